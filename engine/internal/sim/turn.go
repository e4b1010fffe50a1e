package sim

import (
	"slices"

	"ledger/engine/internal/budget"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
)

// Turn gives an actor another archetype. The actor gains and loses the pools and effects that the two differ by.
func (as *Actors) Turn(a *state.Actor, to *Archetype) {
	w := as.w
	if a.Gone() || a.Archetype() == to.ID || !w.roomForWords(w.Program.ExtraWordsOf(to.ID)) || !w.Meter.Enter(budget.Creates) {
		return
	}
	from, first := w.Program.Archetypes[a.Archetype()], len(w.handles)
	w.Meter.Charge(int64((len(from.Innate) + 1) * (len(to.Innate) + 1)))
	// No pool is fitted to its limits until the actor is whole again.
	w.State.Mark(a, state.Initializing)
	w.Stats.addWideRisk()
	w.Stats.InvalidateAll(a)
	for _, id := range from.Innate {
		if !slices.Contains(to.Innate, id) {
			w.Effects.loseInnate(a, id)
		}
	}
	w.Stats.InvalidateAll(a)
	w.State.Turn(a, to.ID)
	w.Space.Invalidate()
	var gained []ir.PoolID
	for _, start := range to.Pools {
		if !w.State.Pool(a, start.Pool).Exists() {
			gained = append(gained, start.Pool)
			w.State.AddPool(a, start.Pool)
		}
	}
	slices.Sort(gained)
	as.reshaped(a)
	for _, id := range to.Innate {
		if !slices.Contains(from.Innate, id) {
			w.handles = w.Effects.GainInnate(w.handles, a, id)
		}
	}
	w.Stats.InvalidateAll(a)
	w.Pools.FillAll(a, gained, nil)
	as.FinishInitializing(a)
	w.Effects.startInnate(first)
	w.Meter.Leave(budget.Creates)
}

// GainInnate gives an actor an effect that its archetype has gained, as AddInnate does. If the actor holds the effect
// already, that instance becomes the archetype's.
func (es *Effects) GainInnate(handles []state.Handle, a *state.Actor, id ir.EffectID) []state.Handle {
	s, e := &es.w.State, es.w.Program.Effects[id]
	slot := es.Existing(&Application{Effect: e, Holder: a, Source: a})
	if slot == 0 {
		return es.AddInnate(handles, a, []ir.EffectID{id})
	}
	old := s.Instance(slot)
	if s.SetFlags(old, old.Flags()|state.Innate); e.Lasts == nil {
		s.StopTimer(a, old.Timer())
	}
	return handles
}

// loseInnate takes away the instances of an effect that an actor has from its archetype, with no block and no event.
func (es *Effects) loseInnate(a *state.Actor, id ir.EffectID) {
	s := &es.w.State
	for slot := s.FirstInstance(a, id); slot != 0; es.w.Meter.Charge(1) {
		in := s.Instance(slot)
		next := in.Next()
		if in.Flags()&state.Innate != 0 {
			s.PinInstance(in)
			es.release(slot, in)
			s.UnpinInstance(slot, in)
		}
		slot = next
	}
}

// SetSlot writes a slot of a living actor.
func (as *Actors) SetSlot(a *state.Actor, slot ir.SlotID, word Num) {
	as.w.State.SetSlot(a, slot, word)
	as.w.Stats.Changed(a, &as.w.Program.SlotChanges[slot])
}
