package engine

import (
	"ledger/engine/internal/names"
	"ledger/engine/internal/state"
)

// FindTarget returns the best actor to aim an ability at, or 0 if none passes its target line. They go by that line's
// rank, or else by nearest, and one for which the requirements and costs hold comes first. It changes nothing, and tells
// nothing of the next draw.
func (w *World) FindTarget(a Actor, ability *Name) (target Actor, err error) {
	s, r := &w.sim, w.resolve(ability)
	if err := w.check(r, names.AbilityOrTag); err != nil {
		return 0, err
	}
	defer w.quietly()()
	defer s.State.LoadDraws(s.State.SaveDraws())
	s.State.Seed(0)
	err = w.read(a, func(a *state.Actor) {
		if ab := s.Abilities.Granted(a, &r.Name); ab != nil {
			target = Actor(s.State.Living(s.Abilities.BestTarget(a, ab)).ID())
		}
	})
	return target, err
}
