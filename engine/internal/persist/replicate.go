package persist

import (
	"ledger/engine/internal/action"
	"ledger/engine/internal/layout"
	"ledger/engine/internal/savefile"
	"ledger/engine/internal/sim"
	"ledger/engine/internal/state"
	"ledger/engine/internal/store"
	"ledger/engine/internal/wire"
	"ledger/internal/ir"
	"ledger/internal/num"
)

// Replicate returns what a client is told of an actor, except its key. Everies are left out, as a client runs none.
// So are ages, which would tell of what hidden actors do.
func Replicate(w *action.World, a *state.Actor, codec *wire.Codec, withStats bool) *wire.Actor {
	if a.Gone() {
		return new(wire.Actor)
	}
	s, x := &w.State, saver{State: &w.State, program: w.Program, blocks: w.Blocks}
	one := savefile.State{Actors: []savefile.Actor{x.actor(a)}}
	one.EachAge(func(seq *int64) { *seq = 0 })
	told := &wire.Actor{Actor: one.Actors[0], Hidden: a.Is(state.Hidden)}
	if s.Side(a) != a.ID() {
		told.Side = s.Side(a)
	}
	for _, id := range s.Shape(a).Pools {
		told.Limits = append(told.Limits, wire.Limits{Min: s.Pool(a, id).Min(), Max: s.Pool(a, id).Max()})
	}
	for queue := range ir.QueueID(len(w.Program.Queues)) {
		if length := s.Length(a, s.QueueList(queue)); length > 0 {
			told.Queues = append(append(told.Queues, make([]int64, int(queue)-len(told.Queues))...), length)
		}
	}
	if flight := s.Flight(a); flight != nil {
		info, source := flight.Info(), s.Living(s.Wait(flight.Wait()).Info().Other)
		told.Flight = &wire.Flight{Source: source.ID(), From: info.From, Toward: info.Toward, Speed: info.Speed}
	}
	if withStats {
		told.Stats = readStats(w, a, codec.Reaching)
	}
	return told
}

// readStats also caches the stats, so that the actor is noted as written when what they read changes.
func readStats(w *action.World, a *state.Actor, stats []*sim.Stat) (values []num.Num) {
	quiet := w.Notices.Quiet
	w.Notices.Quiet = true
	for _, s := range stats {
		for member := range layout.Member(s.Members) {
			w.Begin()
			values = append(values, w.Stats.Read(a, s, member))
			w.Recover()
		}
	}
	w.Notices.Quiet = quiet
	return values
}

// CheckReplica refuses what no world under a program could have told of a living actor.
func CheckReplica(program *action.Program, told *wire.Actor) error {
	// The actors that it names are not checked, as one that is missing is none.
	one := savefile.State{
		Rate: 1, LastID: store.MaxID, Export: true, Actors: []savefile.Actor{told.Actor}, Archetypes: []savefile.Archetype{{Name: told.Archetype}},
	}
	one.Actors[0].Links, one.Actors[0].Piles = nil, nil
	one.EachAge(func(seq *int64) {
		one.Seq++
		*seq = one.Seq
	})
	sound := program.Names.Resolve(told.Archetype).Archetype != ir.None && told.Side >= 0 && len(told.Queues) <= len(program.Queues)
	for _, limits := range told.Limits {
		sound = sound && limits.Min <= limits.Max
	}
	for _, length := range told.Queues {
		sound = sound && length >= 0 && length <= sim.MaxLimit
	}
	if !sound || one.Validate(store.MaxID, state.MaxTicks) != nil {
		return wire.Refuse("no world could have written what it says of actor %d", told.ID)
	}
	return nil
}

// A Patcher changes the actors of a replica one by one, and runs no rule.
type Patcher struct{ l *loader }

// NewPatcher returns a patcher that is good while the world runs the same program.
func NewPatcher(w *action.World) *Patcher {
	saved := &savefile.State{Digest: w.Program.Digest, Rate: int64(w.Program.Rate)}
	for _, a := range w.Program.Archetypes {
		saved.Archetypes = append(saved.Archetypes, savefile.Archetype{Name: a.Name})
	}
	return &Patcher{newLoader(w, saved, w.Program, w.Blocks)}
}

// Clear leaves the actor with an id holding nothing, and makes that actor if there is none. What names it stays.
func (p *Patcher) Clear(told *wire.Actor) {
	l := p.l
	l.asStep(func() { l.Renew(told.ID, l.archetypes[told.Archetype].id) })
}

// Fill loads a record that has been checked into an actor that has been cleared. Its timers are as of the world's tick.
func (p *Patcher) Fill(told *wire.Actor) {
	l := p.l
	s, a := &l.State, l.State.ByID(told.ID)
	one := savefile.State{Actors: []savefile.Actor{told.Actor}}
	one.EachAge(func(seq *int64) { *seq = s.NextSeq() })
	saved := &one.Actors[0]
	l.asStep(func() {
		saved.Piles = nil
		l.actor(a, saved)
		for _, pile := range told.Piles {
			for _, id := range pile.Actors {
				l.Actors.Take(s.ByID(id))
				l.pile(a, savefile.Pile{Name: pile.Name, Actors: []int64{id}})
				// A sum over a link skips a member that lies in a pile.
				if member := s.ByID(id); !member.Gone() {
					l.Stats.InvalidateAll(member)
				}
			}
		}
	})
	l.unfinished, l.dropped, l.losses = nil, tally{}, tally{}
	for i, id := range s.Shape(a).Pools[:min(len(told.Limits), len(s.Shape(a).Pools))] {
		s.SetLimits(s.Pool(a, id), told.Limits[i].Min, told.Limits[i].Max)
	}
	for queue, length := range told.Queues {
		s.SetLength(a, s.QueueList(ir.QueueID(queue)), length)
	}
	if s.SetSide(a, told.Side); told.Hidden {
		s.Mark(a, state.Hidden)
	}
	l.asStep(func() { l.Actors.FinishInitializing(a) })
}

// Release makes a world an ordinary one that holds what a replica does. The two may be the same.
func Release(w, replica *action.World) {
	saved := Save(replica)
	MendReplica(replica, saved)
	w.Follower = sim.Follower{}
	newLoader(w, saved, replica.Program, replica.Blocks).replace()
}

// MendReplica gives one more tick to the timers in a replica's save that have run out, with nothing to end them.
func MendReplica(w *action.World, saved *savefile.State) {
	for i := range saved.Actors {
		a := &saved.Actors[i]
		for _, in := range a.Instances {
			if in.Timer != nil && in.Timer.Event == "" {
				in.Timer.Left = max(in.Timer.Left, 1)
			}
		}
		if c := a.Cast; c != nil {
			if c.Timer.Left = max(c.Timer.Left, 1); w.State.Wait(w.State.ByID(a.ID).Cast()).Info().Kind == state.ChannelWait {
				c.Ends = max(c.Ends, c.Timer.Left)
			}
		}
	}
}
