package sim

import (
	"slices"

	"ledger/engine/internal/state"
	"ledger/engine/internal/store"
)

// Cached stats, and the limits of pools, stay current by one rule: whatever writes an actor calls Changed with what it
// wrote. That drops the cached values that depend on the write, and then works out the limits that may have moved.
//
// Within one actor the catalog says what depends on what. When a stat reads another actor, that actor records the
// reader as a watcher of the thing that was read.

// A Node is one thing about an actor that live code can read, or that is worked out by live code.
type Node int32

// The nodes that every program has.
const (
	// LimitsNode stands for the limits of all an actor's pools, and for the conditions that its instances last while.
	LimitsNode Node = iota
	// AliveNode changes when the actor goes.
	AliveNode
	// FirstNode is the first that a compiler gives out.
	FirstNode

	everyNode Node = -1
)

// A Graph says what depends on what.
type Graph struct {
	Nodes []NodeInfo
	// What changes when a link or a slot is set, and when a pile is changed.
	LinkChanges, SlotChanges, PileChanges []Change
	Groups                                []*Group
	// CastChange is what changes when a cast starts or ends.
	CastChange Change
	// DyingChange is what changes when an actor falls, or is dying no more.
	DyingChange Change
	// ReadsOthers is set if any live code reaches another actor.
	ReadsOthers bool
	// Weight is the most that working out all of an actor's stats can cost, apart from its instances.
	// InstanceWeight is the most that one instance can add to that.
	Weight, InstanceWeight int64
}

// NodeInfo describes a Node.
type NodeInfo struct {
	Stat       *Stat  // nil unless the node is a stat
	Group      *Group // nil unless the node is the term of a member
	Dependents []Node // those whose code reads it, of the same actor or of another
	// Reaches is set if its own code reads another actor or a pile.
	Reaches bool
}

// A Change is what one kind of write changes.
type Change struct {
	Nodes []Node
	// Wide is set if other actors' stats may depend on the write.
	Wide bool
}

type nodeOf struct {
	actor *state.Actor
	node  Node
}

func (g *Graph) RiskOf(a *state.Actor) int64 {
	return g.Weight + g.InstanceWeight*int64(a.InstanceCount())
}

// Changed brings all that depends on a write up to date.
func (st *Stats) Changed(a *state.Actor, change *Change) {
	if st.w.State.Touch(a); len(change.Nodes) > 0 || len(st.unsettled) > 0 {
		st.invalidate(a, change)
		st.Settle()
	}
}

// invalidate drops the cached values that depend on a write, and lists the actors whose limits may have moved.
func (st *Stats) invalidate(a *state.Actor, change *Change) {
	st.addRiskOf(a, change)
	for _, node := range change.Nodes {
		st.drop(a, node, true)
	}
	if len(st.dropped) > 0 {
		st.dropDependents()
	}
}

// invalidatePool is invalidate for a pool's amount, which is written far more often than live code has read it.
func (st *Stats) invalidatePool(a *state.Actor, p *Pool) {
	if a.Cache.PoolsRead&p.Bit() != 0 {
		st.invalidate(a, &p.Change)
	} else {
		st.addRiskOf(a, &p.Change)
	}
}

func (st *Stats) addRiskOf(a *state.Actor, change *Change) {
	if len(change.Nodes) > 0 {
		st.w.Meter.AddRisk(st.w.Program.RiskOf(a))
	}
	if change.Wide {
		st.w.Meter.AddWideRisk(st.wideRisk())
	}
}

// InvalidateAll drops all that is cached about an actor, and all that depends on that. It settles nothing.
func (st *Stats) InvalidateAll(a *state.Actor) {
	st.w.Meter.AddRisk(st.w.Program.RiskOf(a))
	st.dropAll(a)
	st.dropDependents()
}

// drop drops one node. A stat that is not cached has no cached dependents, unless the stat is too simple to be given
// a cell. Such a stat reads nothing, so only a write to the stat itself can change it.
func (st *Stats) drop(a *state.Actor, node Node, written bool) {
	info := &st.w.Program.Nodes[node]
	if a.Cache.Observed {
		st.w.Observers.note(a)
	}
	switch st.w.State.Touch(a); {
	case a.Cache.Faulted:
		// A value that was not cached leaves no trail to follow.
		st.dropAll(a)
	case info.Group != nil:
		st.w.Groups.dropTerm(a, info.Group)
	case node == LimitsNode:
		st.unsettle(a)
	case (info.Stat != nil && forget(st.cells(a, info.Stat)) || written) && len(info.Dependents) > 0:
		st.dropped = append(st.dropped, nodeOf{a, node})
	}
}

func (st *Stats) dropAll(a *state.Actor) {
	if a.Cache.Observed {
		st.w.Observers.note(a)
	}
	forget(st.w.State.Cache.Of(a.Cache.Cells))
	a.Cache.Faulted, a.Cache.PoolsRead = false, 0
	st.w.State.Touch(a)
	st.unsettle(a)
	if a.Cache.Watchers.Len > 0 || len(st.w.Program.Groups) > 0 {
		st.dropped = append(st.dropped, nodeOf{a, everyNode})
	}
}

func (st *Stats) dropDependents() {
	w := st.w
	for len(st.dropped) > 0 {
		next := st.dropped[len(st.dropped)-1]
		st.dropped = st.dropped[:len(st.dropped)-1]
		if next.node != everyNode {
			dependents := w.Program.Nodes[next.node].Dependents
			for _, node := range dependents {
				st.drop(next.actor, node, false)
			}
			w.Meter.ChargeCache(int64(len(dependents)))
		} else {
			w.Groups.dropTerms(next.actor)
		}
		if next.actor.Cache.Watchers.Len > 0 {
			st.dropWatchers(next.actor, next.node)
		}
	}
}

// An actor's Watchers span holds an entry of these words for each of its nodes that has been watched.
// The entry's list has a word for each watcher: the id of an actor, and the node of that actor that did the reading.
const (
	watchedNode = iota
	watchersAt
	watchersLen
	watchersTidyAt // the length at which the list is next cleared of repeats and of actors that have gone
	watchWords

	nodeBits = 26
)

func listOf(entry []Num) store.Span {
	return store.Span{At: int32(entry[watchersAt]), Len: int32(entry[watchersLen])}
}

// Watch notes that the value being worked out has read a node of an actor, which may be the value's own actor.
func (st *Stats) Watch(a *state.Actor, node Node) {
	watcher := st.watcher.actor
	if watcher == nil || a == watcher || a.Gone() || watcher.Gone() {
		return
	}
	cache, note := &st.w.State.Cache, Num(watcher.ID()<<nodeBits|int64(st.watcher.node))
	at := int32(0)
	for at < a.Cache.Watchers.Len && cache.Words[a.Cache.Watchers.At+at] != Num(node) {
		at += watchWords
	}
	if at == a.Cache.Watchers.Len {
		cache.Insert(&a.Cache.Watchers, at, at, watchWords)
		cache.Words[a.Cache.Watchers.At+at] = Num(node)
	}
	at += a.Cache.Watchers.At
	list := listOf(cache.Words[at:])
	notes := cache.Of(list)
	if len(notes) > 0 && notes[len(notes)-1] == note {
		return
	}
	if Num(len(notes)) >= cache.Words[at+watchersTidyAt] {
		slices.Sort(notes)
		notes = slices.DeleteFunc(slices.Compact(notes), func(note Num) bool { return st.w.State.RefOf(int64(note>>nodeBits)) == 0 })
		cache.Words[at+watchersTidyAt] = Num(2*len(notes) + 8)
	}
	cache.Resize(&list, int32(len(notes))+1)
	cache.Words[list.At+list.Len-1] = note
	cache.Words[at+watchersAt], cache.Words[at+watchersLen] = Num(list.At), Num(list.Len)
}

// dropWatchers drops what other actors have worked out from one node of an actor, or from every node.
func (st *Stats) dropWatchers(a *state.Actor, node Node) {
	s := &st.w.State
	for entry := s.Cache.Of(a.Cache.Watchers); len(entry) > 0; entry = entry[watchWords:] {
		if node != everyNode && entry[watchedNode] != Num(node) {
			continue
		}
		list := listOf(entry)
		for _, note := range s.Cache.Of(list) {
			if watcher := s.ByID(int64(note >> nodeBits)); !watcher.Gone() {
				st.drop(watcher, Node(note&(1<<nodeBits-1)), false)
			}
		}
		s.Cache.Free(&list)
		clear(entry[watchersAt:watchWords])
	}
	if node == everyNode {
		s.Cache.Free(&a.Cache.Watchers)
	}
}

// actorGoing drops all that other actors have worked out from one that is about to be removed.
func (st *Stats) actorGoing(a *state.Actor) {
	if st.w.Groups.inUse() {
		st.w.Groups.actorGoing(a)
	}
	if st.w.Program.ReadsOthers {
		st.addWideRisk()
		st.dropWatchers(a, everyNode)
		st.dropDependents()
	}
}
