package persist

import (
	"slices"

	"ledger/engine/internal/savefile"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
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
			l.dropped["base "+b.Name]++
		}
	}
	for _, each := range saved.Links {
		if link := l.resolve(each.Name).Member.Link; link != ir.None {
			l.State.SetLink(a, link, l.State.ByID(each.To))
		} else {
			l.dropped["link "+each.Name]++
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
	for _, p := range saved.Pools {
		id := l.resolve(p.Name).Pool
		_, stillGiven := l.Program.Archetypes[a.Archetype()].Starts[id]
		if id == ir.None || !stillGiven && slices.Contains(l.archetypes[saved.Archetype].Pools, p.Name) {
			l.dropped["pool "+p.Name]++
		} else {
			l.Pools.Load(a, l.Program.Pools[id], p.Amount, p.Filled, p.Room)
		}
	}
}

func (l *loader) pile(owner *state.Actor, saved savefile.Pile) {
	pile := l.resolve(saved.Name).Pile
	if pile == ir.None {
		l.dropped["pile "+saved.Name]++
		return
	}
	for _, id := range saved.Actors {
		l.State.Put(l.State.ByID(id), owner, pile, false)
	}
}

// fillPools fills the pools that an actor's archetype has gained, and holds the rest to their limits.
func (l *loader) fillPools(a *state.Actor, saved *savefile.Actor) {
	var gained []ir.PoolID
	for _, id := range l.State.Shape(a).Pools {
		p := l.Program.Pools[id]
		if !slices.ContainsFunc(saved.Pools, func(had savefile.Pool) bool { return had.Name == p.Name }) {
			l.gained["pool "+p.Name]++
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
	if !known || !l.countable(&saved.Timer) {
		l.dropped["cooldown "+saved.Name]++
		return
	}
	c := l.State.CooldownFor(a, key)
	l.timer(a, c.Timer(), &saved.Timer)
	if l.State.SetCarry(c, l.carry(&saved.Timer)); l.Program.Cooldowns[key].Line.Charged {
		l.State.SetCharges(c, saved.Charges)
	}
	l.Cooldowns.Schedule(a, c)
}

func (l *loader) cast(a *state.Actor, saved *savefile.Cast) {
	id, isChannel := l.resolve(saved.Ability).Ability, saved.Ends > 0
	if id == ir.None || l.Program.Abilities[id].AtPoint != (saved.Target.Point != nil) || isChannel != (l.Program.Abilities[id].Channel != nil) {
		l.dropped["cast of "+saved.Ability]++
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
	slot, _ := l.State.AddWait(saved.Seq, info, ir.None, l.timerTicks(saved.Timer.Length), nil)
	l.State.NextPeriod(slot, l.timerTicks(saved.Timer.Left), carry)
}
