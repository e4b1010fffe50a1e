package state

import (
	"slices"

	"ledger/engine/internal/store"
	"ledger/internal/num"
)

// A Flight is what a shot has beyond its actor and the wait that holds its block.
type Flight struct {
	wait    int32
	victims store.Span // the ids of the actors that it has hit, in order of id
	info    FlightInfo
}

// FlightInfo says where a shot is going, and when it goes.
type FlightInfo struct {
	Shot Ref
	Aim  Ref   // the pinned actor or point that it lands on, or 0
	Hits int64 // how many are left
	// Lands and Ends are the ticks in which it lands by itself and in which its time runs out. Each is 0 for never.
	Lands, Ends int64
	// From, Toward and Speed are as at the launch. They are kept for a game that moves the shot itself.
	From, Toward Point
	Speed        num.Num
}

// Info returns where the shot is going, and when it goes.
func (f *Flight) Info() FlightInfo { return f.info }

// Wait returns the slot of the shot's wait.
func (f *Flight) Wait() int32 { return f.wait }

// Flight returns the flight of a shot, or nil for any other actor.
func (s *State) Flight(a *Actor) *Flight {
	if a.flight == 0 {
		return nil
	}
	return s.flights.At(a.flight)
}

// FlightOf returns the flight of a ShotWait.
func (s *State) FlightOf(w *Wait) *Flight { return s.flights.At(w.flight) }

// StartFlight makes a living actor the shot of a ShotWait.
func (s *State) StartFlight(wait int32, info *FlightInfo) *Flight {
	slot, f := s.flights.New()
	f.info, f.wait = *info, wait
	shot := s.Living(info.Shot)
	shot.flight, shot.flags, s.waits.At(wait).flight = slot, shot.flags|Hidden, slot
	s.scheduleFlight(f)
	return f
}

// CancelLanding keeps a shot from landing by itself.
func (s *State) CancelLanding(f *Flight) {
	s.Unpin(f.info.Aim)
	f.info.Aim, f.info.Lands = 0, 0
	s.scheduleFlight(f)
}

func (s *State) scheduleFlight(f *Flight) {
	due, t := f.info.Lands, &s.waits.At(f.wait).timer
	if due == 0 || f.info.Ends != 0 && f.info.Ends < due {
		due = f.info.Ends
	}
	if *t = (Timer{}); due > s.tick {
		t.unit, t.due = Ticks, due
		s.ScheduleWait(f.wait)
	}
}

// Victims returns the ids of the actors that a shot has hit. The slice is good until the state next grows.
func (s *State) Victims(f *Flight) []num.Num { return s.arena.Of(f.victims) }

// AddVictim notes that a shot has hit an actor, and is false if it had already.
func (s *State) AddVictim(f *Flight, id int64) bool {
	at, found := slices.BinarySearch(s.Victims(f), num.Num(id))
	if !found {
		s.arena.Insert(&f.victims, f.victims.Len, int32(at), 1)
		s.Victims(f)[at] = num.Num(id)
	}
	return !found
}

// SpendHit counts a hit on an actor, unless the shot has hit that actor before.
// The last victim is not noted, as the shot then goes.
func (s *State) SpendHit(f *Flight, id int64) (counted, last bool) {
	if last = f.info.Hits <= 1; last {
		_, found := slices.BinarySearch(s.Victims(f), num.Num(id))
		counted = !found
	} else {
		counted = s.AddVictim(f, id)
	}
	if counted {
		f.info.Hits--
	}
	return counted, last
}

// EndFlight makes a shot an actor with no flight. The caller removes its wait.
func (s *State) EndFlight(shot *Actor) {
	f := s.Flight(shot)
	s.Unpin(f.info.Aim)
	s.arena.Free(&f.victims)
	s.flights.Free(shot.flight)
	shot.flight = 0
}
