package engine

import (
	"ledger/engine/internal/names"
	"ledger/engine/internal/state"
	"ledger/internal/num"
)

// Slot returns the name that one of an actor's slots holds, or "" for none.
func (w *World) Slot(a Actor, slot *Name) (string, error) {
	p, r := w.sim.Program, w.resolve(slot)
	if err := w.check(r, names.Slot, a); err != nil {
		return "", err
	}
	return p.Names.Spell(p.Slots[r.Member.Slot].T, w.sim.State.Slot(w.actor(a), r.Member.Slot)), nil
}

// SetSlot puts a name in one of an actor's slots. The nil Name, or an empty one, is none.
func (w *World) SetSlot(a Actor, slot, holds *Name) error {
	r := w.resolve(slot)
	if err := w.check(r, names.Slot); err != nil {
		return err
	}
	word, err := w.wordFor(r, holds)
	if err != nil {
		return err
	}
	return w.step(a, func(a *state.Actor) { w.sim.Actors.Set(a, r.Member, word) })
}

// wordFor returns a name as a slot holds it.
func (w *World) wordFor(slot *names.Resolved, holds *Name) (num.Num, error) {
	if holds.String() == "" {
		return 0, nil
	}
	r, of := w.resolve(holds), w.sim.Program.Slots[slot.Member.Slot].T
	return r.Word(of), w.check(r, names.KindOf(of))
}

// Turn gives an actor another archetype, as "turn ... into" does.
func (w *World) Turn(a Actor, archetype *Name) error {
	r := w.resolve(archetype)
	if err := w.check(r, names.Archetype); err != nil {
		return err
	}
	return w.step(a, func(a *state.Actor) { w.sim.Actors.Turn(a, w.sim.Program.Archetypes[r.Archetype]) })
}
