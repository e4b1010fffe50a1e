package persist

import (
	"slices"

	"ledger/engine/internal/action"
	"ledger/engine/internal/names"
	"ledger/engine/internal/savefile"
	"ledger/engine/internal/sim"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
	"ledger/internal/num"
)

// This file saves and loads slots, and the names that waits and casts have taken. A name or a row is stored as text.

func (x *saver) setSlots(a *state.Actor) (all []savefile.Slot) {
	for id, word := range x.Slots(a) {
		slot := x.program.Slots[id]
		all = append(all, savefile.Slot{Name: slot.Name, Kind: slot.T.String(), Holds: x.program.Names.Spell(slot.T, word)})
	}
	sortByName(all, func(s savefile.Slot) string { return s.Name })
	return all
}

// setSlots loads an actor's slots. One whose name is gone goes back to its archetype's base.
func (l *loader) setSlots(a *state.Actor, saved []savefile.Slot) {
	for _, each := range saved {
		id := l.resolve(each.Name).Member.Slot
		if id == ir.None {
			l.drop("slot "+each.Name, whyUnknown(each.Name, l.renames.slots.Of(each.Name)))
			continue
		}
		of := l.Program.Slots[id].T
		switch word := l.Program.Names.Recall(of, each.Holds); {
		case of.String() != each.Kind:
			l.drop("slot "+each.Name, "it no longer holds that kind of name")
		case word == 0 && each.Holds != "":
			l.drop(each.Holds+" in slot "+each.Name, whyUnknown(each.Holds, names.Rename{}))
		default:
			l.State.SetSlot(a, id, word)
		}
	}
}

// captures returns the values that a wait or a cast holds. Only those of a wait name pinned actors.
func (x *saver) captures(pending *state.Wait, all []ir.Capture) (saved []savefile.Capture) {
	values := x.AppendCaptures(nil, pending)
	for i, each := range all {
		of := each.Value.Type()
		capture := savefile.Capture{Name: each.Name, Type: x.program.Names.TypeName(of)}
		switch {
		case names.IsValue(of):
			capture.Text = x.program.Names.Spell(of, values[i])
		case !sim.IsActor(of):
			capture.Value = values[i]
		case pending.Info().Kind >= state.CastWait:
			capture.Subject.Actor = x.Living(state.Ref(values[i])).ID()
		default:
			capture.Subject = x.subject(state.Ref(values[i]))
		}
		saved = append(saved, capture)
	}
	return saved
}

// nameIn returns the word of a name or a row that a wait has taken.
func (l *loader) nameIn(owner string, of ir.Type, saved *savefile.Capture) num.Num {
	word := l.Program.Names.Recall(of, saved.Text)
	if word == 0 && saved.Text != "" {
		l.lose("a wait in " + owner + " finds " + saved.Name + " empty, because " + whyUnknown(saved.Text, names.Rename{}))
	}
	return word
}

// inputs returns what a cast keeps, and is false if the ability now asks for something that the cast was not given.
func (l *loader) inputs(ab *action.Ability, saved []savefile.Capture) (values []num.Num, complete bool) {
	for i, wanted := range ab.CastInputs() {
		of := wanted.Value.Type()
		at := slices.IndexFunc(saved, func(c savefile.Capture) bool { return c.Name == wanted.Name && c.Type == of.String() })
		switch {
		case at < 0 && i < len(ab.Asks):
			return nil, false
		case at < 0:
			values = append(values, 0)
		case of == ir.Actor:
			values = append(values, num.Num(l.State.RefOf(saved[at].Subject.Actor)))
		default:
			values = append(values, saved[at].Value)
		}
	}
	return values, true
}
