package persist

import (
	"slices"

	"ledger/engine/internal/savefile"
	"ledger/engine/internal/sim"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
	"ledger/internal/num"
)

// This file saves and loads frozen copies, shots, and the pace of cooldowns.

// addFrozen adds the frozen copies that a record's waits name, in that order, and gives the waits their numbers.
func (x *saver) addFrozen(saved *savefile.State) {
	numbers := map[int64]int64{}
	for i := range saved.Waits {
		w := &saved.Waits[i]
		if w.Frozen != 0 && numbers[w.Frozen] == 0 {
			saved.Frozen = append(saved.Frozen, x.frozen(x.Frozen(int32(w.Frozen))))
			numbers[w.Frozen] = int64(len(saved.Frozen))
		}
		w.Frozen = numbers[w.Frozen]
	}
}

func (x *saver) frozen(c *state.Actor) savefile.Frozen {
	saved := savefile.Frozen{Copy: x.actor(c), Side: x.Side(c), Latest: x.Real(c).FrozenID() == c.FrozenID()}
	saved.Copy.ID = c.Original().ID()
	// A copy's pools never change, so only their amounts matter.
	for i, pool := range saved.Copy.Pools {
		saved.Copy.Pools[i] = savefile.Pool{Name: pool.Name, Amount: pool.Amount}
	}
	for i, slot := range x.slots {
		in := &saved.Copy.Instances[i]
		// The original is still the source of its own instances once it has gone.
		if in.FromAura, in.Innate, in.OwnCount = false, false, false; x.Instance(slot).Source() == c.Original() {
			in.Source = saved.Copy.ID
		}
	}
	for i := range x.FixedCount(c) {
		each := x.FixedAt(c, i)
		site := x.program.Sites[each.Site]
		fixed := savefile.Fixed{Name: site.Name, Seq: each.Seq, Value: each.Value}
		if site.Stat.Members > 1 {
			fixed.Portion = x.program.PortionName(ir.PortionID(each.Member))
		}
		saved.Fixed = append(saved.Fixed, fixed)
	}
	return saved
}

func (x *saver) shot(flight *state.Flight) *savefile.Shot {
	info := flight.Info()
	saved := &savefile.Shot{
		Actor: info.Shot.ID(), Hits: info.Hits, Aim: x.subject(info.Aim),
		Lands: max(info.Lands-x.Tick(), 0), Ends: max(info.Ends-x.Tick(), 0),
		From: info.From, Toward: info.Toward, Speed: info.Speed,
	}
	for _, id := range x.Victims(flight) {
		saved.Victims = append(saved.Victims, int64(id))
	}
	return saved
}

func (x *saver) pace(c *state.Cooldown) *savefile.Pace {
	if pace := x.Pace(c); pace.Whole > 0 {
		return new(savefile.Pace(pace))
	}
	return nil
}

// pace gives a loaded cooldown its pace. One that has lost its rate runs on at a rate of 1.
func (l *loader) pace(a *state.Actor, c *state.Cooldown, saved *savefile.Pace) {
	if saved == nil || c.Timer().Unit() != state.Ticks {
		return
	}
	pace := state.Pace{Rate: saved.Rate, Left: max(l.rescaled(saved.Left), 1), Whole: max(l.rescaled(saved.Whole), 1)}
	if l.Program.Cooldowns[c.Key()].Line.Rate != nil {
		l.State.SetPace(c, pace)
	} else if l.State.Running(c) {
		l.State.ResumeTimer(a, c.Timer(), state.Ticks, ir.None, sim.ToTicks(pace.Left), sim.ToTicks(max(pace.Left, pace.Whole)), 0)
	}
}

// whyNotFrozen says why a wait cannot go on with a block, as far as shots and frozen copies go. It is empty if it can.
func (l *loader) whyNotFrozen(saved *savefile.Wait, block *sim.WaitBlock) string {
	switch {
	case block.Shot != (saved.Shot != nil):
		return "its block has changed between a wait and a launch"
	case saved.Shot != nil && l.State.RefOf(saved.Shot.Actor) == 0:
		return "its shot is gone"
	case saved.Frozen != 0 && l.Program.Freezes && l.archetypeOf(&l.saved.Frozen[saved.Frozen-1]) == ir.None:
		return "the rules no longer have the archetype of its frozen holder"
	}
	return ""
}

func (l *loader) archetypeOf(saved *savefile.Frozen) ir.ArchetypeID {
	return l.resolve(l.renames.archetypes.Of(saved.Copy.Archetype).To).Archetype
}

// freezeWait gives a wait its frozen copy, which is loaded the first time. Rules with no frozen block can use none.
func (l *loader) freezeWait(info *state.WaitInfo, saved *savefile.Wait) {
	if saved.Frozen == 0 || !l.Program.Freezes {
		return
	}
	if c := l.frozen[saved.Frozen]; c != nil {
		l.State.Share(c)
	} else {
		l.frozen[saved.Frozen] = l.frozenCopy(&l.saved.Frozen[saved.Frozen-1], l.State.Pin(info.Holder))
	}
	if info.Frozen = l.frozen[saved.Frozen].FrozenID(); saved.Credit == saved.Holder {
		info.Other = info.Holder
	}
}

func (l *loader) frozenCopy(saved *savefile.Frozen, original state.Ref) *state.Actor {
	s := &l.State
	c := s.LoadFrozen(original, l.archetypeOf(saved))
	known := func(kind, name string, found bool) bool {
		if !found {
			l.lose("a frozen holder loses " + kind + " " + name + ", which the rules no longer have")
		}
		return found
	}
	for _, p := range saved.Copy.Pools {
		if id := l.resolve(p.Name).Pool; known("pool", p.Name, id != ir.None) {
			l.Pools.Load(c, l.Program.Pools[id], p.Amount, 0, 0)
		}
	}
	for _, b := range saved.Copy.Bases {
		if m := l.resolve(b.Name).Member; known("base", b.Name, m.Stat != ir.None) {
			s.SetBase(c, state.BaseKey{Stat: m.Stat, Member: l.Program.MemberOf(m.Stat, m.Portion)}, b.Value)
		}
	}
	l.setSlots(c, saved.Copy.Slots)
	for _, each := range saved.Copy.Links {
		if link := l.resolve(each.Name).Member.Link; known("link", each.Name, link != ir.None) {
			s.SetLink(c, link, s.ByID(each.To))
		}
	}
	effects := map[int64]ir.EffectID{}
	for i := range saved.Copy.Instances {
		in := &saved.Copy.Instances[i]
		if id := l.resolve(in.Effect).Effect; known("effect", in.Effect, id != ir.None) {
			source := s.RefOf(in.Source)
			if effects[in.Seq] = id; in.Source == saved.Copy.ID {
				source = original
			}
			l.keeps(nil, s.LoadFrozenInstance(c, id, in.Seq, in.Stacks, source), in)
		}
	}
	s.FinishFrozen(c, saved.Side, l.fixed(c, saved.Fixed, effects), saved.Latest)
	return c
}

// fixed returns the saved values whose sites the rules still have. A copy works out any other site as it is now.
func (l *loader) fixed(c *state.Actor, saved []savefile.Fixed, effects map[int64]ir.EffectID) (all []state.Fixed) {
	// Two modifiers of one effect may have the same text, and then have the same value.
	type key struct {
		name, portion string
		seq           int64
	}
	values := make(map[key]num.Num, len(saved))
	for _, each := range saved {
		values[key{each.Name, each.Portion, each.Seq}] = each.Value
	}
	add := func(sites []*sim.Site, seq int64) {
		for _, site := range sites {
			for member := range site.Stat.Members {
				wanted := key{name: site.Name, seq: seq}
				if site.Stat.Members > 1 {
					wanted.portion = l.Program.PortionName(ir.PortionID(member))
				}
				if value, found := values[wanted]; found {
					all = append(all, state.Fixed{Site: site.ID, Member: member, Seq: seq, Value: value})
				}
			}
		}
	}
	if len(saved) == 0 {
		return nil
	}
	add(l.Program.StatSites, 0)
	add(l.Program.Archetypes[c.Archetype()].Sites, 0)
	for seq, effect := range effects {
		add(l.Program.Effects[effect].Sites, seq)
	}
	slices.SortFunc(all, state.CompareFixed)
	return all
}

func (l *loader) flight(wait int32, saved *savefile.Shot) {
	info := state.FlightInfo{Shot: l.State.RefOf(saved.Actor), Aim: l.subject(saved.Aim), Hits: saved.Hits}
	info.From, info.Toward, info.Speed = saved.From, saved.Toward, saved.Speed
	if saved.Lands > 0 {
		info.Lands = l.State.Tick() + l.timerTicks(saved.Lands)
	}
	if saved.Ends > 0 {
		info.Ends = l.State.Tick() + l.timerTicks(saved.Ends)
	}
	flight := l.State.StartFlight(wait, &info)
	// An import has renumbered the victims, and made 0 of those that this world lacks.
	for _, id := range slices.Sorted(slices.Values(saved.Victims)) {
		if id != 0 {
			l.State.AddVictim(flight, id)
		}
	}
}

// removeSpentShots removes the shots whose waits were dropped, as nothing else would.
func (l *loader) removeSpentShots() {
	for i := range l.saved.Waits {
		if saved := l.saved.Waits[i].Shot; saved != nil && l.State.Flight(l.State.ByID(saved.Actor)) == nil {
			l.Begin()
			l.Actors.Destroy(l.State.ByID(saved.Actor))
			l.End()
		}
	}
}
