package engine

import (
	"ledger/engine/internal/names"
	"ledger/engine/internal/state"
)

// Hit reports that a shot has hit an actor, and runs the shot's block. It is false, and does nothing, if the shot is
// not in flight, if the victim has gone or is the shot itself, or if the shot has hit the victim before.
func (w *World) Hit(shot, victim Actor) (hit bool, err error) {
	if !w.known(victim) {
		return false, w.checkIDs(victim)
	}
	err = w.step(shot, func(shot *state.Actor) { hit = w.sim.Shots.Hit(shot, w.actor(victim)) })
	return hit, err
}

// TakeOverShots keeps the shots of an archetype, and of those made from it, from landing by themselves: the game
// moves them, and calls [World.Hit]. This lasts through a restore and a reload. It is no part of a save or of a fork,
// and peers in a game must agree on it.
func (w *World) TakeOverShots(archetype *Name) error {
	r := w.resolve(archetype)
	if err := w.checkSetting(r, names.Archetype); err != nil {
		return err
	}
	if w.sim.Shots.TakenOver == nil {
		w.sim.Shots.TakenOver = map[string]bool{}
	}
	w.sim.Shots.TakenOver[r.Text] = true
	return nil
}

// GiveBackShots undoes [World.TakeOverShots] for one archetype. A shot whose time to land has passed stays in flight.
func (w *World) GiveBackShots(archetype *Name) { delete(w.sim.Shots.TakenOver, archetype.String()) }

// A Flight is how a shot was launched.
type Flight struct {
	// Source is the actor that is credited with the shot, or 0 if that actor has gone.
	Source Actor
	// Toward is From for a shot that was aimed at no place.
	From, Toward Point
	// Speed is in distance a second. It is 0 if the launch gave none.
	Speed Number
}

// Flight returns how a shot was launched, and false for an actor that is not a shot in flight.
func (w *World) Flight(shot Actor) (Flight, bool) {
	if w.replica != nil {
		if told := w.replica.Flight(int64(shot)); told != nil {
			return Flight{Actor(told.Source), pointOf(told.From), pointOf(told.Toward), Number(told.Speed)}, true
		}
	}
	s := &w.sim.State
	flight := s.Flight(w.actor(shot))
	if flight == nil {
		return Flight{}, false
	}
	info, source := flight.Info(), s.Living(s.Wait(flight.Wait()).Info().Other)
	return Flight{Actor(source.ID()), pointOf(info.From), pointOf(info.Toward), Number(info.Speed)}, true
}

// SetSight gives the world a function to ask for a selector's "seen". With nil, everyone is seen.
//
// The function runs in the middle of a step. It may read the world, and there "seen" keeps everyone. A call that would
// change the world returns [ErrInSight]. Peers in a game must get the same answers. A fork asks the same function.
func (w *World) SetSight(sees func(viewer, other Actor) bool) {
	if w.sim.Sight.Ask = nil; sees != nil {
		w.sim.Sight.Ask = func(viewer, other int64) bool { return sees(Actor(viewer), Actor(other)) }
	}
}

// InSight reports whether the function given to [World.SetSight] is running.
func (w *World) InSight() bool { return w.sim.Sight.Asking }
