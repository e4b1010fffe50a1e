package notice

import "ledger/engine/internal/state"

// Remains are what a host may still ask of an actor that has gone, while it reads the notices that name the actor.
type Remains struct {
	id        int64
	Archetype string
	Place     state.Point
	Placed    bool
}

// goneActors holds the remains of the actors that have gone since the queue was last empty.
type goneActors struct {
	all []Remains
	// byID indexes the first of all. It grows only when a host asks.
	byID map[int64]int
	// indexed is how many of all are in byID.
	indexed int
}

func (g *goneActors) forget() {
	if g.all = g.all[:0]; g.indexed > 0 {
		g.byID, g.indexed = nil, 0
	}
}

// KeepRemains notes an actor that is about to go, if a notice that may name it is waiting.
func (q *Queue) KeepRemains(a *state.Actor) {
	if len(q.notices) > len(q.faults) && len(q.gone.all) < maxUnread {
		q.gone.all = append(q.gone.all, Remains{a.ID(), q.state.ArchetypeName(a), a.Place(), a.Is(state.Placed)})
	}
}

// RemainsOf returns the remains of an actor while notices are being read, and otherwise nothing.
func (q *Queue) RemainsOf(id int64) Remains {
	if q.read == 0 {
		return Remains{}
	}
	return q.gone.find(id)
}

func (g *goneActors) find(id int64) Remains {
	if len(g.all) == 0 {
		return Remains{}
	}
	if g.byID == nil {
		g.byID = map[int64]int{}
	}
	for ; g.indexed < len(g.all); g.indexed++ {
		g.byID[g.all[g.indexed].id] = g.indexed
	}
	if i, found := g.byID[id]; found {
		return g.all[i]
	}
	return Remains{}
}
