package estimate

import (
	"bytes"
	"slices"

	"ledger/engine/internal/action"
	"ledger/engine/internal/layout"
	"ledger/engine/internal/notice"
	"ledger/engine/internal/persist"
	"ledger/engine/internal/sim"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
	"ledger/internal/num"
)

// A trial is the small world, and the ability that is used in it.
type trial struct {
	action.World
	start   state.State
	ability *action.Ability
	// The victim is the target, or its stand-in.
	caster, victim state.Ref
	aim            sim.Target
	seed           int64
	firstDraws     []byte
	// cost is roughly what the last run cost: a unit is an event, or copying a few actors.
	cost  int
	taken []taken
}

// taken is the damage and the healing that one actor has had from the caster.
type taken struct {
	actor   int64
	amounts [2]num.Num
}

const (
	maxActors     = 512
	maxBystanders = 32
	// A run ends after this many seconds of the game's time, or this many ticks in which something happens and hits.
	maxSeconds, maxSteps = 60, 1000
	// maxWork is a step's limit on work, in statements, if the world's is larger.
	maxWork = 100_000
)

func (t *trial) prepare(w *action.World, caster *state.Actor, ab *action.Ability, target sim.Target) {
	if t.Program == nil {
		t.Init(w.Program, 0)
	}
	real := w.State.Living(target.Actor)
	t.Meter.SetLimit(min(w.Meter.Limit(), maxWork))
	t.Dice, t.Notices.Wanted, t.ability, t.seed = Middle{}, 0, ab, 0
	persist.Sketch(&t.World, w, relevant(w, caster, real), caster.ID())
	s := &t.State
	own, victim := s.ByID(caster.ID()), s.ByID(real.ID())
	for _, r := range s.Roster(layout.Everyone) {
		// An actor that is Initializing never dies, so every hit counts.
		if a := s.Living(r); a == own || a == victim {
			s.Mark(a, state.Initializing)
		} else {
			s.Mark(a, state.Initializing|state.Offstage)
		}
	}
	place, placed := w.PlaceOf(target)
	if !placed {
		place = own.Place()
	}
	if victim.Gone() {
		victim = t.addStandIns(own, place)
	}
	t.Actors.Move(own, new(own.Place()))
	t.Actors.Move(victim, &place)
	if t.caster, t.victim, t.aim = own.Ref(), victim.Ref(), (sim.Target{Actor: victim.Ref()}); ab.AtPoint {
		t.aim = sim.AtPoint(place)
	}
	s.Seed(0)
	t.firstDraws, t.Notices.Wanted = s.SaveDraws(), notice.Damaged|notice.Healed|notice.Launched
	t.start.CopyFrom(s)
}

// relevant returns two actors and, nearest first, those that they can name or sum, and some with rules about others' hits.
func relevant(w *action.World, caster, target *state.Actor) (all []state.Ref) {
	s, p := &w.State, w.Program
	seen := map[state.Ref]bool{0: true}
	add := func(a *state.Actor) bool {
		if len(all) < maxActors && !seen[a.Ref()] {
			seen[a.Ref()], all = true, append(all, a.Ref())
		}
		return len(all) < maxActors
	}
	add(caster)
	add(target)
	for _, kind := range [...]ir.EventID{ir.Damage, ir.Heal} {
		left := maxBystanders
		for _, r := range s.Roster(layout.Bystanders(kind)) {
			if s.InRoster(r, layout.Bystanders(kind)) {
				if left--; left < 0 || !add(s.Living(r)) {
					break
				}
			}
		}
	}
	for i := 0; i < len(all); i++ { //nolint:intrange // the list grows
		a := s.Living(all[i])
		for link := range ir.LinkID(len(p.Links)) {
			add(s.Linked(a, link))
		}
		for _, slot := range s.AppendInstances(nil, a) {
			if in := s.Instance(slot); p.Effects[in.Effect()].NamesSource {
				add(s.Living(in.Source()))
			}
		}
		for pile := range ir.PileID(len(p.Piles)) {
			w.Groups.EachMember(a, ir.None, pile, add)
		}
		for _, g := range p.Groups {
			if g.Link != ir.None {
				w.Groups.EachMember(a, g.Link, ir.None, add)
			}
		}
		if a == caster || a == target {
			for _, link := range p.WhoseLinks {
				w.Groups.EachMember(a, link, ir.None, add)
			}
		}
	}
	slices.Sort(all)
	return all
}

// addStandIns adds an enemy and an ally that have no archetype, and returns the one that the ability is for.
func (t *trial) addStandIns(caster *state.Actor, place state.Point) *state.Actor {
	s, p := &t.State, t.Program
	add := func() *state.Actor {
		a := s.NewActor(s.LastID()+1, ir.None)
		if t.Actors.Move(a, &place); p.DamagePool != ir.None {
			// A stand-in has as much in its pool as the caster could, and room for any heal.
			amount := s.Amount(caster, p.DamagePool)
			if own := s.Pool(caster, p.DamagePool); own.Exists() && own.Max() < num.Max {
				amount = own.Max()
			}
			t.Pools.Load(a, p.Pools[p.DamagePool], amount, 0, 0)
		}
		return a
	}
	enemy := add()
	if p.Allegiance == ir.None {
		return enemy
	}
	ally := add()
	s.SetLink(ally, p.Allegiance, s.ByID(s.Side(caster)))
	if selector := t.ability.Target; selector != nil && (selector.Side == ir.Ally || selector.Side == ir.AllyOrSelf) {
		return ally
	}
	return enemy
}

// run uses the ability once, and returns the most damage and the most healing that any one actor had from the caster.
func (t *trial) run(dice sim.Dice) (most [2]num.Num) {
	s := &t.State
	t.RollBack(&t.start, t.Stats.Plan)
	s.Seed(t.seed)
	t.Dice, t.taken, t.cost = dice, t.taken[:0], 8+s.ActorCount()/2+s.InstanceCount()/8
	t.Begin()
	t.Abilities.Force(s.Living(t.caster), t.ability, t.aim)
	t.End()
	last, steps := s.Tick()+maxSeconds*int64(t.Program.Rate), 0
	t.Meter.BeginAdvance()
	for t.readNotices(&steps); steps < maxSteps && !t.Meter.GivesUp() && s.NextAlarm(last+1) <= last; steps++ {
		s.SkipTo(s.NextAlarm(last))
		t.RunAlarms()
		t.readNotices(&steps)
	}
	t.cost += steps
	for _, each := range t.taken {
		if each.actor != t.caster.ID() {
			most[0] = max(most[0], each.amounts[0])
		}
		most[1] = max(most[1], each.amounts[1])
	}
	return most
}

// shuffled reports whether the last run drew a random order, which dice do not decide.
func (t *trial) shuffled() bool { return t.seed > 0 || !bytes.Equal(t.State.SaveDraws(), t.firstDraws) }

// readNotices adds up the hits and heals so far, and makes each new shot hit.
func (t *trial) readNotices(steps *int) {
	for n := t.Notices.Next(); n != nil; n = t.Notices.Next() {
		switch t.cost++; {
		case n.Kind == notice.Launched && *steps < maxSteps:
			*steps++
			t.strike(t.State.ByID(n.Actor))
		case n.Kind != notice.Launched && n.Other == t.caster.ID():
			t.add(n)
		}
	}
}

func (t *trial) add(n *notice.Notice) {
	i := slices.IndexFunc(t.taken, func(each taken) bool { return each.actor == n.Actor })
	if i < 0 {
		i, t.taken = len(t.taken), append(t.taken, taken{actor: n.Actor})
	}
	sum := &t.taken[i].amounts[0]
	if n.Kind == notice.Healed {
		sum = &t.taken[i].amounts[1]
	}
	*sum, _ = num.Add(*sum, n.Value+n.Excess)
}

// strike lands a shot on the actor that it would land on by itself, or else makes it hit the victim and go.
func (t *trial) strike(shot *state.Actor) {
	flight, victim := t.State.Flight(shot), t.State.Living(t.victim)
	if flight == nil {
		return
	}
	if t.Begin(); !t.State.Living(flight.Info().Aim).Gone() {
		t.Shots.Land(shot)
	} else {
		t.Actors.Move(shot, new(victim.Place()))
		t.Shots.Hit(shot, victim)
		t.Actors.Destroy(shot)
	}
	t.End()
}
