package action

import (
	"cmp"
	"slices"

	"ledger/engine/internal/layout"
	"ledger/engine/internal/sim"
	"ledger/engine/internal/spatial"
	"ledger/engine/internal/state"
)

// Auras gives effects to the actors that auras find, and ends them when the auras no longer do.
type Auras struct {
	w       *World
	pending []auraTarget
	// idle is set if the last pass had nothing to do, and seen holds the counts of writes at that time.
	idle bool
	seen state.Changes
	// replaced is the world's Replaced at that time.
	replaced int64
	// uncovered is scratch memory.
	uncovered []state.Handle
	// updating is set while steps are those of a pass.
	updating bool
}

// An auraTarget is an actor that an aura has found, and that does not hold the aura's effect from that source.
type auraTarget struct {
	effect         *sim.Effect
	holder, source state.Ref
}

// changes returns the counts of the writes that could change what auras find.
func (as *Auras) changes() state.Changes {
	changes := as.w.State.Changes()
	if !as.w.Program.AurasReadPools {
		changes.Pools = 0
	}
	return changes
}

// settled reports whether another pass would have nothing to do.
func (as *Auras) settled() bool {
	return as.idle && as.replaced == as.w.Replaced && as.seen == as.changes()
}

// pass first sees whom every aura finds, then ends the instances that no aura covers, and then gives the new ones.
// So no aura's search sees what another aura did in the same tick.
func (as *Auras) pass() {
	w := as.w
	if as.settled() && !w.Off[sim.IdleAuras] {
		return
	}
	w.Misses[sim.IdleAuras]++
	faults := w.Faults
	as.seen, as.replaced = as.changes(), w.Replaced
	for _, r := range w.State.Roster(layout.WithAuras) {
		w.Begin()
		as.collectTargets(w.State.Living(r))
		w.End()
	}
	// An application that is refused for any other reason than immunity may draw, or raise an event, each time.
	as.idle = !w.Program.AurasReadTime && w.Faults == faults && !slices.ContainsFunc(as.pending, as.needsWork)
	as.endUncovered()
	for _, target := range as.pending {
		w.Begin()
		as.give(target)
		w.End()
	}
	as.pending = as.pending[:0]
}

// collectTargets marks the instances that an actor's auras cover, and lists the targets that call for a change.
func (as *Auras) collectTargets(source *state.Actor) {
	w := as.w
	for _, id := range w.State.Shape(source).Auras {
		for slot := w.State.FirstInstance(source, id); slot != 0; slot = w.State.Instance(slot).Next() {
			f := w.EnterInstance(slot, w.State.Instance(slot))
			for _, aura := range w.Program.Auras[id] {
				first, listed := aura.Selector.Find(f, true), len(as.pending)
				as.markCovered(w.Found[first:], aura.Effect, source)
				w.Found = w.Found[:first]
				// Sorting the few that are new costs less than sorting all that were found.
				if aura.Selector.Rank == nil && aura.Selector.PileOf == nil {
					slices.SortFunc(as.pending[listed:], func(a, b auraTarget) int { return cmp.Compare(a.holder, b.holder) })
				}
			}
			w.Exit()
		}
	}
}

func (as *Auras) markCovered(found []spatial.Candidate, e *sim.Effect, source *state.Actor) {
	s := &as.w.State
	for i := range found {
		c := s.CoverOf(s.Living(found[i].Ref), e.ID, source)
		if c != nil && c.Found {
			continue
		}
		// The instance goes to the oldest aura that covers it.
		if c != nil {
			c.Found, c.HandedOver = true, c.Source() != source.Ref()
		}
		if c == nil || c.HandedOver {
			as.pending = append(as.pending, auraTarget{e, found[i].Ref, source.Ref()})
		}
	}
}

// needsWork is false for a target that is immune, and has no instance to hand over.
func (as *Auras) needsWork(target auraTarget) bool {
	holder := as.w.State.Living(target.holder)
	return !as.w.Effects.Immune(holder, target.effect) || as.w.State.FirstInstance(holder, target.effect.ID) != 0
}

func (as *Auras) endUncovered() {
	w, s := as.w, &as.w.State
	as.uncovered = s.AppendUncovered(as.uncovered)
	slices.SortFunc(as.uncovered, func(a, b state.Handle) int {
		x, y := s.Instance(a.Slot), s.Instance(b.Slot)
		return cmp.Or(cmp.Compare(s.Holder(x).Ref(), s.Holder(y).Ref()), cmp.Compare(x.Effect(), y.Effect()), cmp.Compare(a.Seq, b.Seq))
	})
	for i := range len(as.uncovered) {
		if h := as.uncovered[i]; s.Holds(h) {
			w.Begin()
			w.Effects.End(h.Slot, false)
			w.End()
		}
	}
	as.uncovered = as.uncovered[:0]
}

func (as *Auras) give(target auraTarget) {
	w := as.w
	app := sim.Application{
		Effect: target.effect, Holder: w.State.Living(target.holder), Source: w.State.Living(target.source),
		Count: 1, Flags: state.FromAura,
	}
	if c := w.State.CoverOf(app.Holder, app.Effect.ID, app.Source); c == nil {
		w.Effects.Apply(&app)
	} else if c.HandedOver {
		c.HandedOver = false
		w.State.SetSource(c.Slot(), app.Source.Ref())
		w.Stats.Changed(app.Holder, &app.Effect.Change)
	}
}
