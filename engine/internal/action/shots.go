package action

import (
	"ledger/engine/internal/budget"
	"ledger/engine/internal/notice"
	"ledger/engine/internal/sim"
	"ledger/engine/internal/spatial"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
	"ledger/internal/num"
)

// Shots launches shots, and runs their blocks as they hit. A shot is a hidden actor with a flight, and a wait that
// holds its block.
type Shots struct {
	w *World
	// TakenOver holds the names of the archetypes whose shots the host lands. It is no part of the state.
	TakenOver map[string]bool
}

// A Launch is a launch statement, worked out.
type Launch struct {
	Code      int32 // of its block
	Archetype *sim.Archetype
	With      []sim.Setting
	Toward    sim.Target
	Speed     Num // 0 if it does not land by itself
	Hits      int64
	Ticks     int64 // 0 if its time never runs out
}

// Launch makes a shot. Once the shot exists, capture pushes the names that its block takes, and says where they start.
func (ss *Shots) Launch(f *sim.Frame, l *Launch, capture func(f *sim.Frame, shot state.Ref) int) {
	w, s := ss.w, &ss.w.State
	frozen := w.Freezer.Freeze(f.Holder)
	var place *state.Point
	var placed, aimed bool
	info := state.FlightInfo{Hits: l.Hits, Speed: max(l.Speed, 0)}
	if info.From, placed = w.PlaceOf(sim.Target{Actor: f.Self}); placed {
		place = &info.From
	}
	if info.Toward, aimed = w.PlaceOf(l.Toward); !aimed {
		info.Toward = info.From
	}
	shot := w.Actors.CreateMarked(l.Archetype, l.With, place, f, state.Hidden)
	base := capture(f, shot.Ref())
	slot := w.Waits.Add(f, state.WaitInfo{Kind: state.ShotWait, Code: l.Code, List: state.NoList}, sim.Length{Event: ir.None}, frozen, base)
	if w.Stack = w.Stack[:base]; slot == 0 || l.Hits < 1 {
		w.Actors.Destroy(shot)
	}
	if slot == 0 {
		return
	}
	if info.Shot = shot.Ref(); l.Ticks > 0 {
		info.Ends = s.Tick() + l.Ticks
	}
	if l.Speed > 0 {
		// With no distance to measure, the shot takes one tick.
		if info.Aim, info.Lands = w.PinTarget(l.Toward), s.Tick()+1; placed && aimed {
			ticks, _ := num.MulDiv(spatial.GapBy(w.Space.Metric, &info.From, &info.Toward).Root(), num.FromInt(int64(w.Program.Rate)), l.Speed)
			info.Lands = s.Tick() + max(sim.ToTicks(ticks), 1)
		}
	}
	if s.StartFlight(slot, &info); w.Notices.Wants(notice.Launched) {
		n := w.Notices.Add(notice.Launched, shot, s.Living(f.Credit), l.Archetype.Name)
		w.Notices.AddDetail(n, notice.Detail{From: info.From, Toward: info.Toward})
	}
}

// Hit runs a shot's block on an actor, and reports whether that counted as a hit.
func (ss *Shots) Hit(shot, victim *state.Actor) bool {
	s := &ss.w.State
	flight := s.Flight(shot)
	if flight == nil || shot.Is(state.Destroyed) || victim.Gone() || victim == shot ||
		!ss.w.Meter.Charge(int64(len(s.Victims(flight))/budget.FreeTerms)) {
		return false
	}
	if counted, last := s.SpendHit(flight, victim.ID()); !counted {
		return false
	} else if last {
		ss.w.Actors.Destroy(shot)
	}
	ss.run(flight, victim.Ref())
	return true
}

// run runs a shot's block. A shot goes only as a step ends, so its wait outlasts the block.
func (ss *Shots) run(flight *state.Flight, target state.Ref) {
	w := ss.w
	pending, base := w.State.Wait(flight.Wait()), len(w.Stack)
	info := pending.Info()
	w.Stack = w.State.AppendCaptures(w.Stack, pending)
	w.Waits.RunBlock(&info, &w.Blocks.All[info.Code].Body, w.State.Frozen(info.Frozen), target, base)
}

// onDue lands a shot, or removes one whose time has run out.
func (ss *Shots) onDue(flight *state.Flight) {
	s, info := &ss.w.State, flight.Info()
	shot := s.Living(info.Shot)
	switch {
	case info.Lands != s.Tick():
		ss.w.Actors.Destroy(shot)
	case !ss.isTakenOver(shot.Archetype()):
		ss.Land(shot)
	case info.Ends == s.Tick():
		ss.w.Actors.Destroy(shot)
	default:
		s.CancelLanding(flight)
	}
}

// Land makes a shot land on what it was aimed at, and go. An actor that has gone is a point at its last place.
func (ss *Shots) Land(shot *state.Actor) {
	w, flight := ss.w, ss.w.State.Flight(shot)
	aim := flight.Info().Aim
	if place, known := w.PlaceOf(sim.Target{Actor: aim}); known {
		w.Actors.Move(shot, &place)
	}
	if victim := w.State.Living(aim); victim.Gone() {
		w.Actors.Destroy(shot)
		ss.run(flight, aim)
	} else {
		ss.Hit(shot, victim)
		w.Actors.Destroy(shot)
	}
}

func (ss *Shots) isTakenOver(id ir.ArchetypeID) bool {
	for all := ss.w.Program.Archetypes; id != ir.None && len(ss.TakenOver) > 0; id = all[id].Parent {
		if ss.TakenOver[all[id].Name] {
			return true
		}
	}
	return false
}

// end ends the flight of a shot that is going.
func (ss *Shots) end(shot *state.Actor) {
	slot := ss.w.State.Flight(shot).Wait()
	ss.w.State.EndFlight(shot)
	ss.w.Waits.Run(slot, nil)
}
