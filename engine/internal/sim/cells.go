package sim

import (
	"ledger/engine/internal/layout"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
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
	maxSimpleCells = 64
	usualInstances = 64
	// usualCells is how many cells an actor gets at once.
	usualCells = 32
)

// A cellRange names the cells of a stat.
type cellRange struct {
	stat    ir.StatID
	members int32
}

// cells returns the cached members of an actor's stat, or nil. They are good until the cache next grows.
func (st *Stats) cells(a *state.Actor, s *Stat) []Num {
	return st.cellsOf(a, cellRange{s.ID, s.Members})
}

func (st *Stats) cellsOf(a *state.Actor, r cellRange) []Num {
	if ends := st.numberings[a.Archetype()+1].ends; uint(r.stat) < uint(len(ends)) && uint32(ends[r.stat]-1) < uint32(a.Cache.Cells.Len) {
		end := a.Cache.Cells.At + ends[r.stat]
		return st.w.State.Cache.Words[end-r.members : end]
	}
	return nil
}

// store caches a value.
func (st *Stats) store(a *state.Actor, s *Stat, member layout.Member, value Num) {
	w, n := st.w, &st.numberings[a.Archetype()+1]
	if n.ends == nil {
		n.ends = make([]int32, len(w.Program.Stats))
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
		w.State.Cache.Resize(cells, max(end, min(n.count, usualCells)))
		forget(w.State.Cache.Of(*cells)[had:])
	}
	w.State.Cache.Words[cells.At+end-s.Members+int32(member)] = value
}

// forget empties some cells, and reports whether any held a value.
func forget(cells []Num) (held bool) {
	for i := range cells {
		held = held || cells[i] != state.Unknown
		cells[i] = state.Unknown
	}
	return held
}
