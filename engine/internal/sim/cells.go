package sim

import (
	"slices"

	"ledger/engine/internal/layout"
	"ledger/engine/internal/state"
)

// A CellPlan says where a world's actors cache each stat. It only grows, so the world's snapshots share it.
type CellPlan struct {
	byArchetype []numbering // after one for none
}

func (st *Stats) usePlan(p *CellPlan) { st.Plan, st.numberings = p, p.byArchetype }

// A numbering says where the actors of one archetype cache each stat. Cells are given out as stats are first read,
// so that an actor pays only for the stats that its kind uses.
type numbering struct {
	ends   []int32 // by stat, the end of its members' cells, or 0
	count  int32
	simple int32 // how many of the cells are for simple stats
}

const (
	// A game may have hundreds of simple stats. Only the first few get cells, as the rest are cheap to work out
	// again, unless their actor holds unusually many instances.
	maxSimpleCells = 32
	usualInstances = 64
	// usualCells is how many cells an actor gets at once.
	usualCells = 32
)

// maxFixedCells is how many cells may have a fixed place.
const maxFixedCells = 64

// fixedCells starts with an actor's fixed cells. What follows those belongs to others.
type fixedCells [maxFixedCells]Num

var noCells = fixedCells(slices.Repeat([]Num{state.Unknown}, maxFixedCells))

// fixedCells returns an actor's fixed cells, which are good until the cache next grows.
func (st *Stats) fixedCells(a *state.Actor) *fixedCells {
	if words := st.w.State.Cache.Words[a.Cache.Cells.At:]; a.Cache.Cells.Len > 0 && cap(words) >= maxFixedCells {
		return (*fixedCells)(words[:maxFixedCells])
	}
	return &noCells
}

// FixCells gives a stat the same cells for every archetype, if there is room, so that a hit's plan can name them.
func (p *Program) FixCells(s *Stat) {
	if s.FixedEnd == 0 && p.FixedCells+s.Members <= maxFixedCells {
		p.FixedCells += s.Members
		s.FixedEnd = p.FixedCells
	}
}

// cells returns the cached members of an actor's stat, or nil. They are good until the cache next grows.
func (st *Stats) cells(a *state.Actor, s *Stat) []Num {
	if ends := st.numberings[a.Archetype()+1].ends; uint(s.ID) < uint(len(ends)) && uint32(ends[s.ID]-1) < uint32(a.Cache.Cells.Len) {
		end := a.Cache.Cells.At + ends[s.ID]
		return st.w.State.Cache.Words[end-s.Members : end]
	}
	return nil
}

// Cached returns a cached value, or Unknown.
func (st *Stats) Cached(a *state.Actor, s *Stat, member layout.Member) Num {
	if ends := st.numberings[a.Archetype()+1].ends; uint(s.ID) < uint(len(ends)) && uint32(ends[s.ID]-1) < uint32(a.Cache.Cells.Len) {
		return st.w.State.Cache.Words[a.Cache.Cells.At+ends[s.ID]-s.Members+int32(member)]
	}
	return state.Unknown
}

// store caches a value.
func (st *Stats) store(a *state.Actor, s *Stat, member layout.Member, value Num) {
	w, n := st.w, &st.numberings[a.Archetype()+1]
	if n.ends == nil {
		n.ends, n.count = make([]int32, len(w.Program.Stats)), w.Program.FixedCells
		for i, each := range w.Program.Stats {
			n.ends[i] = each.FixedEnd
		}
	}
	if n.ends[s.ID] == 0 {
		if s.Simple {
			// While a step pays for filling caches, what is cached must not depend on what earlier steps read.
			if n.simple >= maxSimpleCells && a.InstanceCount() <= usualInstances && !w.Meter.Exact() && !st.emptying {
				return
			}
			n.simple += s.Members
		}
		n.count += s.Members
		n.ends[s.ID] = n.count
	}
	cells, end := &a.Cache.Cells, n.ends[s.ID]
	if had := cells.Len; had < end {
		w.State.Cache.Resize(cells, max(end, min(n.count, usualCells), w.Program.FixedCells))
		w.State.Cache.Reserve(maxFixedCells)
		forget(w.State.Cache.Of(*cells)[had:])
	}
	w.State.Cache.Words[cells.At+end-s.Members+int32(member)] = value
}

// forget empties some cells, and reports whether any held a value.
func forget(cells []Num) bool {
	var held Num
	for i, value := range cells {
		held, cells[i] = held|(value^state.Unknown), state.Unknown
	}
	return held != 0
}
