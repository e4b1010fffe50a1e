package world

import (
	"slices"

	"ledger/engine/internal/savefile"
	"ledger/internal/ir"
	"ledger/internal/num"
)

// actor loads what an actor holds, working nothing out.
func (l *loader) actor(a *actor, saved *savefile.Actor) {
	if saved.Place != nil {
		l.move(a, (*Point)(saved.Place))
	}
	kind, gifts := l.shapeOf(a).archetype, l.gifts[saved.Archetype]
	for _, p := range saved.Pools {
		id := l.meaningOf(p.Name).Pool
		if _, stillGiven := kind.starts[id]; id == ir.None || !stillGiven && slices.Contains(gifts.Pools, p.Name) {
			l.dropped["pool "+p.Name]++
			continue
		}
		l.addPool(a, l.pools[id])
		words := l.poolOf(a, id)
		words[amountWord], words[lowWord], words[highWord] = l.pools[id].cut(p.Amount), num.Min, num.Max
		if l.pools[id].KeepsRatio {
			words[filledWord], words[roomWord] = p.Filled, p.Room
		}
	}
	for _, b := range saved.Bases {
		if slot := l.meaningOf(b.Name).slot; slot != ir.None {
			l.setBase(a, slot, b.Value)
		} else {
			l.dropped["base "+b.Name]++
		}
	}
	for _, each := range saved.Links {
		if link := l.meaningOf(each.Name).member.Link; link != ir.None {
			l.setLink(a, link, l.byID(Actor(each.To)))
		} else {
			l.dropped["link "+each.Name]++
		}
	}
	for _, each := range saved.Piles {
		pile := l.meaningOf(each.Name).pile
		if pile == ir.None {
			l.dropped["pile "+each.Name]++
			continue
		}
		for _, id := range each.Actors {
			l.put(l.byID(Actor(id)), a, pile, false)
		}
	}
	for i := range saved.Instances {
		l.instance(a, &saved.Instances[i])
	}
	if down := l.meaningOf(saved.Down).Effect; down != ir.None && l.shapeOf(a).holds(down) {
		a.flags, a.down = a.flags|dying|knockedOut, down
	}
	for i := range saved.Cooldowns {
		l.cooldown(a, &saved.Cooldowns[i])
	}
	if saved.Cast != nil {
		l.cast(a, saved.Cast)
	}
}

func (l *loader) instance(a *actor, saved *savefile.Instance) {
	id := l.meaningOf(saved.Effect).Effect
	if id == ir.None || !l.countable(saved.Timer) || saved.FromAura && !l.effects[id].auraGives ||
		saved.Innate && l.edited && !slices.Contains(l.shapeOf(a).archetype.Effects, id) {
		l.dropped["effect "+saved.Effect]++
		return
	}
	e := l.effects[id]
	app := application{effect: e, holder: a, source: l.byID(Actor(saved.Source))}
	if saved.FromAura {
		app.flags |= fromAura
	}
	if saved.Innate {
		app.flags |= innate
	}
	if saved.OwnCount && saved.Timer != nil && e.Lasts != nil && e.Lasts.Event != ir.None && l.Events[e.Lasts.Event].Name == saved.Timer.Event {
		app.flags |= ownCount
	}
	// An effect that no longer keeps its applications apart gathers them in the oldest.
	if l.edited && e.Stacking.Mode != ir.Each && (!e.Stacking.BySource || app.source != l.none) {
		if slot, old := l.oldestWith(&app); old != nil {
			l.merge(slot, old, saved)
			return
		}
	}
	slot, in := l.draftInstance(e, a, app.source, app.flags)
	in.stacks = saved.Stacks
	l.hold(slot, in, saved.Seq)
	h := handle{in.seq, slot}
	l.instanceBy[in.seq] = h
	if saved.Timer != nil {
		l.timer(a, &in.timer, saved.Timer)
		l.scheduleExpiry(slot, in)
	}
	for i, beat := range saved.Beats[:min(len(saved.Beats), len(e.everies))] {
		l.scheduleBeat(slot, in, int32(i), l.tick+min(l.ticks(max(beat.Left, 1)), maxTicks), l.carry(&beat))
	}
	var keeps []givenValue
	for _, k := range saved.Keeps {
		if i := slices.IndexFunc(e.Keeps, func(d ir.KeepDecl) bool { return d.Name == k.Name }); i >= 0 {
			*l.keep(in, int32(i)), keeps = k.Value, append(keeps, givenValue{i, k.Value})
		} else {
			l.dropped["keep "+k.Name+" of effect "+e.Name]++
		}
	}
	if l.edited || len(keeps) < len(e.keeps) || len(saved.Beats) < len(e.everies) {
		l.unfinished = append(l.unfinished, func() { l.update(h, keeps, len(saved.Beats)) })
	}
}

func (l *loader) merge(slot int32, in *instance, saved *savefile.Instance) {
	l.setStacks(in, min(in.stacks+saved.Stacks, maxTicks))
	if t := saved.Timer; t != nil && t.Event == "" && in.unit == inTicks && l.ticks(t.Left) > l.left(&in.timer) {
		l.timer(l.actors.At(in.holder), &in.timer, t)
		l.scheduleExpiry(slot, in)
	}
}

// update brings an instance up to its edited effect: new keeps, new everies, and the limit on stacks.
func (l *loader) update(h handle, keeps []givenValue, beats int) {
	if !l.lasting(h) {
		return
	}
	in := l.instances.At(h.slot)
	a, e := l.actors.At(in.holder), l.effects[in.effect]
	f := l.enterInstance(h.slot, in)
	defer l.exit()
	l.touch(a)
	l.takeKeeps(f, e, keeps)
	for i := beats; i < len(e.everies); i++ {
		l.beat(f, int32(i), 0)
	}
	limit := l.stackLimit(f, e)
	app := application{effect: e, holder: a, source: l.living(in.source), flags: in.flags}
	switch {
	case !l.edited:
	case limit < 1 || e.Stacking.Mode == ir.Each && l.countWith(&app)-in.stacks >= limit:
		// Instances are updated oldest first, so those that go are the ones that would have made room.
		l.dropped["effect "+e.Name+", past its limit"]++
		l.release(in)
		l.freeInstance(h.slot, in)
	default:
		l.setStacks(in, min(in.stacks, limit))
	}
	l.touch(a)
}

// gainEffects gives an actor the effects that its archetype has gained, and that it does not hold already.
func (l *loader) gainEffects(a *actor, saved *savefile.Actor) {
	l.touch(a)
	for _, id := range l.shapeOf(a).archetype.effects {
		e := l.effects[id]
		if slices.Contains(l.gifts[saved.Archetype].Effects, e.Name) {
			continue
		}
		l.gained["effect "+e.Name]++
		if _, old := l.again(&application{effect: e, holder: a, source: a}); old != nil {
			old.flags |= innate
			if e.Lasts == nil {
				l.halt(a, &old.timer)
			}
		} else {
			l.endow(a, []ir.EffectID{id})
		}
	}
}

// fillPools fills the pools that an actor's archetype has gained, and holds the rest to their limits.
func (l *loader) fillPools(a *actor, saved *savefile.Actor) {
	var gained []*pool
	for _, p := range l.shapeOf(a).pools {
		if slices.ContainsFunc(saved.Pools, func(had savefile.Pool) bool { return had.Name == p.Name }) {
			// The live ones settle once every actor has all its pools.
			if !p.live {
				l.refit(a, p)
			}
			continue
		}
		l.gained["pool "+p.Name]++
		gained = append(gained, p)
	}
	l.fillAll(a, gained, nil)
}

// checkRatios takes a pool's ratio anew where the saved one does not give its amount under the new limits.
func (l *loader) checkRatios(a *actor, _ *savefile.Actor) {
	for _, p := range l.shapeOf(a).pools {
		if words := l.poolOf(a, p.id); p.KeepsRatio && p.atRatio(words) != words[amountWord] {
			keepRatio(words)
		}
	}
}

func (l *loader) cooldown(a *actor, saved *savefile.Cooldown) {
	key, known := l.cooldownBy[saved.Name]
	if !known || !l.countable(&saved.Timer) {
		l.dropped["cooldown "+saved.Name]++
		return
	}
	c := l.cooldownFor(a, key)
	l.timer(a, &c.timer, &saved.Timer)
	if c.carry = l.carry(&saved.Timer); l.cooldownsBy[key].line.charged {
		c.charges = saved.Charges
	}
	l.scheduleRecharge(a, c)
}

func (l *loader) cast(a *actor, saved *savefile.Cast) {
	id := l.meaningOf(saved.Ability).Ability
	if id == ir.None {
		l.dropped["cast of "+saved.Ability]++
		return
	}
	ab, kind := l.abilities[id], castWait
	if saved.Ends > 0 {
		kind = channelWait
	}
	if ab.AtPoint != (saved.Target.Point != nil) || (kind == channelWait) != (ab.channel != nil) {
		l.dropped["cast of "+saved.Ability]++
		return
	}
	slot, cast := l.waits.New()
	cast.seq, cast.kind, cast.code, cast.holder, a.cast = saved.Seq, kind, int32(id), a.ref, slot
	if ab.AtPoint {
		cast.other = l.subject(saved.Target)
	} else if ab.target != nil {
		cast.other = l.refOf(saved.Target.Actor)
	}
	l.timer(a, &cast.timer, &saved.Timer)
	if cast.carry = l.carry(&saved.Timer); saved.Spent {
		cast.carry = unknown
	}
	if kind == channelWait {
		cast.end = l.tick + min(l.ticks(saved.Ends), maxTicks)
	}
	l.scheduleWait(slot, cast)
}
