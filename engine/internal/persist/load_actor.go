package persist

import (
	"slices"
	"strings"

	"ledger/engine/internal/savefile"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
	"ledger/internal/num"
)

// actor loads what an actor holds, and works nothing out.
func (l *loader) actor(a *state.Actor, saved *savefile.Actor) {
	if saved.Place != nil {
		l.Actors.Move(a, saved.Place)
	}
	l.pools(a, saved)
	for _, b := range saved.Bases {
		if m := l.resolve(b.Name).Member; m.Stat != ir.None {
			l.State.SetBase(a, state.BaseKey{Stat: m.Stat, Member: l.Program.MemberOf(m.Stat, m.Portion)}, b.Value)
		} else {
			l.drop("base "+b.Name, whyUnknown(b.Name, l.renames.base(b.Name)))
		}
	}
	l.setSlots(a, saved.Slots)
	for _, each := range saved.Links {
		if link := l.resolve(each.Name).Member.Link; link != ir.None {
			l.State.SetLink(a, link, l.State.ByID(each.To))
		} else {
			l.drop("link "+each.Name, whyUnknown(each.Name, l.renames.links.Of(each.Name)))
		}
	}
	for _, each := range saved.Piles {
		l.pile(a, each)
	}
	for i := range saved.Instances {
		l.instance(a, &saved.Instances[i])
	}
	if saved.Down != "" {
		if down := l.resolve(saved.Down).Effect; down != ir.None && l.State.FirstInstance(a, down) != 0 {
			l.State.KnockOut(a, down)
		}
	}
	for i := range saved.Cooldowns {
		l.cooldown(a, &saved.Cooldowns[i])
	}
	if saved.Cast != nil {
		l.cast(a, saved.Cast)
	}
}

func (l *loader) pools(a *state.Actor, saved *savefile.Actor) {
	archetype := l.Program.Archetypes[a.Archetype()]
	for _, p := range saved.Pools {
		id := l.resolve(p.Name).Pool
		switch _, stillGiven := archetype.Starts[id]; {
		case id == ir.None:
			l.drop("pool "+p.Name, whyUnknown(p.Name, l.renames.pools.Of(p.Name)))
		case !stillGiven && l.archetypes[saved.Archetype].pools[id]:
			l.drop("pool "+p.Name, "archetype "+archetype.Name+" no longer has it")
		default:
			l.Pools.Load(a, l.Program.Pools[id], p.Amount, p.Filled, p.Room)
			if pool, stored := l.Program.Pools[id].Pool, l.State.Pool(a, id); pool.Carries {
				l.State.SetCarried(stored, pool, state.Rising, p.CarriedUp)
				l.State.SetCarried(stored, pool, state.Falling, p.CarriedDown)
			}
		}
	}
}

func (l *loader) reportCutPools(a *state.Actor, saved *savefile.Actor) {
	for _, p := range saved.Pools {
		if id := l.resolve(p.Name).Pool; slices.Contains(l.State.Shape(a).Pools, id) && l.State.Amount(a, id) < p.Amount {
			l.lose("pool " + p.Name + " is cut, because it can no longer hold as much")
		}
	}
}

func (l *loader) pile(owner *state.Actor, saved savefile.Pile) {
	pile := l.resolve(saved.Name).Pile
	if pile == ir.None {
		l.drop("pile "+saved.Name, whyUnknown(saved.Name, l.renames.piles.Of(saved.Name)))
		return
	}
	for _, id := range saved.Actors {
		if a := l.State.ByID(id); !a.Gone() {
			l.State.Put(a, owner, pile, false)
		}
	}
}

// fillPools fills the pools that an actor's archetype has gained, and holds the rest to their limits.
func (l *loader) fillPools(a *state.Actor, saved *savefile.Actor) {
	var gained []ir.PoolID
	for _, id := range l.State.Shape(a).Pools {
		p := l.Program.Pools[id]
		if !slices.ContainsFunc(saved.Pools, func(had savefile.Pool) bool { return had.Name == p.Name }) {
			l.gained.add("pool " + p.Name)
			gained = append(gained, id)
		} else if !p.LiveLimits {
			// Live limits are worked out once every actor has all its pools.
			l.Pools.UpdateLimits(a, p)
		}
	}
	l.Pools.FillAll(a, gained, nil)
}

func (l *loader) cooldown(a *state.Actor, saved *savefile.Cooldown) {
	key, known := l.cooldowns[saved.Name]
	switch {
	case !known:
		why := "the rules no longer have it"
		if today := l.renames.cooldowns.Of(saved.Name); today.Rank > 0 {
			why = "it is now " + describeCooldown(today.To) + ", and the save has both"
		}
		l.dropAs("cooldown "+saved.Name, describeCooldown(saved.Name), why)
		return
	case !l.countable(&saved.Timer):
		l.dropAs("cooldown "+saved.Name, describeCooldown(saved.Name), whyUncountable(&saved.Timer))
		return
	}
	c := l.State.CooldownFor(a, key)
	l.timer(a, c.Timer(), &saved.Timer)
	l.pace(a, c, saved.Pace)
	if l.State.SetCarry(c, l.carry(&saved.Timer)); l.Program.Cooldowns[key].Line.Charged {
		l.State.SetCharges(c, saved.Charges)
	} else if saved.Charges > 0 {
		l.lose(describeCooldown(saved.Name) + " loses the charges in hand, because the ability no longer has charges")
	}
	l.Cooldowns.Schedule(a, c)
}

// describeCooldown puts a save's "own Sow 1" or "shared Global" into words.
func describeCooldown(name string) string {
	kind, rest, _ := strings.Cut(name, " ")
	switch ability, line, _ := strings.Cut(rest, " "); {
	case kind != "own":
		return "shared cooldown " + rest
	case line == "1":
		return "the cooldown of " + ability
	default:
		return "cooldown " + line + " of " + ability
	}
}

func (l *loader) cast(a *state.Actor, saved *savefile.Cast) {
	id, isChannel := l.resolve(saved.Ability).Ability, saved.Ends > 0
	var why string
	switch {
	case id == ir.None:
		why = "the rules no longer have " + saved.Ability
	case l.Program.Abilities[id].AtPoint != (saved.Target.Point != nil):
		why = "the ability now takes another kind of target"
	case isChannel != (l.Program.Abilities[id].Channel != nil):
		why = "the ability has gained or lost its channel line"
	}
	var inputs []num.Num
	if why == "" {
		var complete bool
		if inputs, complete = l.inputs(l.Program.Abilities[id], saved.Inputs); !complete {
			why = "the ability now asks for something that the cast was not given"
		}
	}
	if why != "" {
		l.drop("cast of "+saved.Ability, why)
		return
	}
	ab, info := l.Program.Abilities[id], state.WaitInfo{Kind: state.CastWait, Code: int32(id), List: state.NoList, Holder: a.Ref()}
	if isChannel {
		info.Kind, info.End = state.ChannelWait, l.State.Tick()+l.timerTicks(saved.Ends)
	}
	if ab.AtPoint {
		info.Other = l.subject(saved.Target)
	} else if ab.Target != nil {
		info.Other = l.State.RefOf(saved.Target.Actor)
	}
	carry := l.carry(&saved.Timer)
	if saved.Spent {
		carry = state.Unknown
	}
	slot, _ := l.State.AddWait(saved.Seq, info, ir.None, l.timerTicks(saved.Timer.Length), inputs)
	l.State.NextPeriod(slot, l.timerTicks(saved.Timer.Left), carry)
}
