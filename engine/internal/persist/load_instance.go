package persist

import (
	"slices"

	"ledger/engine/internal/savefile"
	"ledger/engine/internal/sim"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
)

func (l *loader) instance(a *state.Actor, saved *savefile.Instance) {
	id := l.resolve(saved.Effect).Effect
	if saved.Count != nil && id != ir.None {
		l.fitTimers(l.Program.Effects[id], saved)
	}
	if why := l.whyDropped(a, id, saved); why != "" {
		l.drop("effect "+saved.Effect, why)
		return
	}
	e := l.Program.Effects[id]
	app := sim.Application{Effect: e, Holder: a, Source: l.State.ByID(saved.Source), Flags: l.flagsOf(e, saved)}
	// An effect that no longer keeps its applications apart gathers them in the oldest.
	if l.edited && (!e.Stacking.BySource || !app.Source.Gone()) {
		if slot := l.Effects.Existing(&app); slot != 0 {
			l.merge(slot, saved)
			l.lose("an instance of effect " + e.Name + " is merged into an older one, because the effect no longer keeps them apart")
			return
		}
	}
	slot, in := l.State.Draft(id, a, app.Source.Ref(), app.Flags)
	l.State.SetStacks(in, saved.Stacks)
	l.State.Hold(slot, saved.Seq)
	h := l.State.HandleOf(slot)
	if _, named := l.instances[saved.Seq]; named {
		l.instances[saved.Seq] = h
	}
	if count := countOf(saved); count != nil {
		l.timer(a, l.State.Count(in), count)
	}
	if saved.Timer != nil && saved.Timer.Event == "" {
		l.timer(a, in.Timer(), saved.Timer)
		l.State.ScheduleExpiry(slot, in)
	}
	for i := range min(len(saved.Beats), len(e.Everies)) {
		l.State.ScheduleEvery(slot, int32(i), l.timerTicks(max(saved.Beats[i].Left, 1)), l.carry(&saved.Beats[i]))
	}
	var found [4]sim.Given
	if keeps := l.keeps(found[:0], in, saved); l.edited || len(keeps) < len(e.Keeps) || len(saved.Beats) < len(e.Everies) {
		kept := slices.Clone(keeps)
		l.unfinished = append(l.unfinished, func() { l.update(h, kept, len(saved.Beats)) })
	}
}

// fitTimers leaves an instance that was saved with a time and a count only what its effect can still have.
func (l *loader) fitTimers(e *sim.Effect, saved *savefile.Instance) {
	switch {
	case !l.countable(saved.Count):
		saved.Count = nil
	case e.OrCount != nil:
	case e.Lasts != nil && e.Lasts.Event != ir.None:
		saved.Timer, saved.Count = saved.Count, nil
	default:
		saved.Count = nil
	}
}

// countOf returns the timer with which a saved instance counts events, or nil.
func countOf(saved *savefile.Instance) *savefile.Timer {
	if saved.Timer != nil && saved.Timer.Event != "" {
		return saved.Timer
	}
	return saved.Count
}

// whyDropped says why an instance cannot be loaded, and is empty if it can.
func (l *loader) whyDropped(a *state.Actor, id ir.EffectID, saved *savefile.Instance) string {
	switch archetype := l.Program.Archetypes[a.Archetype()]; {
	case id == ir.None:
		return whyUnknown(saved.Effect, l.renames.effects.Of(saved.Effect))
	case !l.countable(saved.Timer):
		return whyUncountable(saved.Timer)
	case saved.FromAura && !l.Program.EffectFacts[id].AuraGives:
		return "no aura gives it any more"
	case saved.Innate && l.edited && !slices.Contains(archetype.Effects, id):
		return "archetype " + archetype.Name + " no longer has it"
	}
	return ""
}

func (l *loader) flagsOf(e *sim.Effect, saved *savefile.Instance) (flags state.InstanceFlags) {
	if saved.FromAura {
		flags |= state.FromAura
	}
	if saved.Innate {
		flags |= state.Innate
	}
	if count, lasts := countOf(saved), e.Effect.Lasts; saved.OwnCount && count != nil && lasts != nil && lasts.Event != ir.None &&
		lasts.Event == l.resolve(count.Event).Event {
		flags |= state.OwnCount
	}
	return flags
}

// keeps loads the keeps that an instance's effect still has, and appends them.
func (l *loader) keeps(loaded []sim.Given, in *state.Instance, saved *savefile.Instance) []sim.Given {
	e := l.Program.Effects[in.Effect()].Effect
	for _, k := range saved.Keeps {
		if i := slices.IndexFunc(e.Keeps, func(d ir.KeepDecl) bool { return d.Name == k.Name }); i >= 0 {
			l.State.SetKeep(in, i, k.Value)
			loaded = append(loaded, sim.Given{Index: i, Value: k.Value})
		} else {
			l.drop("keep "+k.Name+" of effect "+e.Name, whyUnknown(k.Name, l.renames.keeps[e.Name].Of(k.Name)))
		}
	}
	return loaded
}

func (l *loader) merge(slot int32, saved *savefile.Instance) {
	in := l.State.Instance(slot)
	l.State.SetStacks(in, min(in.Stacks()+saved.Stacks, state.MaxTicks))
	if t := saved.Timer; t != nil && t.Event == "" && in.Timer().Unit() == state.Ticks && l.ticks(t.Left) > l.State.Left(in.Timer()) {
		l.timer(l.State.Holder(in), in.Timer(), t)
		l.State.ScheduleExpiry(slot, in)
	}
}

// update brings an instance up to its edited effect: new keeps, new everies, and the limit on stacks.
func (l *loader) update(h state.Handle, keeps []sim.Given, everies int) {
	if !l.State.Holds(h) {
		return
	}
	in := l.State.Instance(h.Slot)
	a, e := l.State.Holder(in), l.Program.Effects[in.Effect()]
	f := l.EnterInstance(h.Slot, in)
	defer l.Exit()
	l.Stats.InvalidateAll(a)
	l.Effects.TakeKeeps(f, e, keeps)
	l.Effects.StartEveries(f, everies)
	limit := e.StackLimit(f)
	app := sim.Application{Effect: e, Holder: a, Source: l.State.Living(in.Source()), Flags: in.Flags()}
	switch {
	case !l.edited:
	case limit < 1 || e.Stacking.Mode == ir.Each && l.Effects.StacksWith(&app)-in.Stacks() >= limit:
		// Instances are updated oldest first, so those that go are the ones that would have made room.
		l.dropAs("effect "+e.Name+", past its limit", "effect "+e.Name, "it is past its limit on stacks")
		l.State.Release(h.Slot)
		l.State.FreeInstance(h.Slot)
	case in.Stacks() > limit:
		l.lose("effect " + e.Name + " loses stacks, because it is past its limit on them")
		l.State.SetStacks(in, limit)
	}
	l.Stats.InvalidateAll(a)
}

// gainEffects gives an actor the effects that its archetype has gained, and that it does not hold already.
func (l *loader) gainEffects(a *state.Actor, saved *savefile.Actor) {
	l.Stats.InvalidateAll(a)
	for _, id := range l.Program.Archetypes[a.Archetype()].Innate {
		e := l.Program.Effects[id]
		if l.archetypes[saved.Archetype].effects[id] && !l.lostToNewerName(saved, e.Name) {
			continue
		}
		l.gained.add("effect " + e.Name)
		l.innate = l.Effects.GainInnate(l.innate, a, id)
	}
}

// lostToNewerName reports whether an actor had an effect from its archetype only under an older name, which has lost
// to an instance that was applied under a newer one.
func (l *loader) lostToNewerName(saved *savefile.Actor, effect string) (lost bool) {
	if len(l.renames.effects) == 0 {
		return false
	}
	for _, in := range saved.Instances {
		if in.Innate && in.Effect == effect {
			return false
		}
		lost = lost || in.Innate && l.renames.effects[in.Effect].To == effect
	}
	return lost
}
