package sim

import (
	"slices"

	"ledger/engine/internal/budget"
	"ledger/engine/internal/group"
	"ledger/engine/internal/layout"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
)

// Groups keeps the sums, counts, mins and maxes of live code current.
//
// Each member has a node for its term, which depends on what the term reads as a stat's node would. When that node is
// dropped, the member is marked in its owner's tally, and the owner's readers are dropped. The next read works out only
// the marked terms. The readers are found with no help from the tally, so tallies need not be part of a snapshot.
type Groups struct {
	w       *World
	owners  group.Owners
	context []Num
}

// A Group is one such sum in live code. Its members are those whose Link points to an owner or, if Link is None, those
// in the owner's Pile.
type Group struct {
	ID   int32
	Link ir.LinkID
	Pile ir.PileID
	// Term is the node of a member's term. Read has a value in an owner's cache while something depends on the total.
	Term Node
	Read *Stat

	// The rest is only for a group that has a tally.
	Op  ir.Op
	Pos *ir.Pos
	// Test says whether an actor counts. It is nil if every member does.
	Test  func(f *Frame, a, owner *state.Actor) bool
	Value NumExpr
	// Context appends what the terms read from the frame.
	Context   func(f *Frame, values []Num) []Num
	ByPortion bool
	// Nested is set if it stands in a term of another group. Heavy is set if its terms are never kept.
	Nested, Heavy bool
}

// explainedMembers is how many members of a group a receipt shows.
const explainedMembers = 24

func (gs *Groups) ownerOf(a *state.Actor, g *Group) *state.Actor {
	if g.Link != ir.None {
		return gs.w.State.Linked(a, g.Link)
	}
	if owner, pile := gs.w.State.PileOf(a); pile == g.Pile {
		return owner
	}
	return gs.w.State.None()
}

// dropTerm drops an actor's term in the group that the actor is in, if it is in one.
func (gs *Groups) dropTerm(a *state.Actor, g *Group) {
	if owner := gs.ownerOf(a, g); !owner.Gone() && !a.Gone() {
		gs.owners.Mark(owner.Ref(), g.ID, a.Ref())
		gs.w.Stats.drop(owner, g.Read.Node, false)
	}
}

func (gs *Groups) dropTerms(a *state.Actor) {
	for _, g := range gs.w.Program.Groups {
		gs.dropTerm(a, g)
	}
}

// moving drops all an actor's terms. It comes just before and just after the actor changes its link or its pile.
func (gs *Groups) moving(a *state.Actor) {
	if w := gs.w; len(w.Program.Groups) > 0 {
		w.Meter.Charge(int64(len(w.Program.Groups) / budget.FreeTerms))
		w.Stats.addWideRisk()
		gs.dropTerms(a)
		w.Stats.dropDependents()
	}
}

// relink moves an actor between the followers of two owners, either of which may be none.
func (gs *Groups) relink(a *state.Actor, link ir.LinkID, from, to *state.Actor) {
	if from == to || !gs.owners.Indexed(link) {
		return
	}
	if !to.Gone() {
		gs.owners.Followers(to.Ref(), link).Join(a.Ref())
	}
	if !from.Gone() {
		if followers := gs.owners.Followers(from.Ref(), link); followers.Leave() {
			followers.Tidy(func(r state.Ref) bool { return r != a.Ref() && gs.follows(r, link, from) })
		}
	}
}

// inUse reports whether anything is known, or may depend, on who is in a group.
func (gs *Groups) inUse() bool { return len(gs.w.Program.Groups) > 0 || !gs.owners.Empty() }

// actorGoing takes an actor that is about to be removed out of its groups, and forgets those that it owns.
func (gs *Groups) actorGoing(a *state.Actor) {
	gs.moving(a)
	for link := range ir.LinkID(len(gs.w.Program.Links)) {
		gs.relink(a, link, gs.w.State.Linked(a, link), gs.w.State.None())
	}
	gs.owners.Remove(a.Ref())
}

// Forget drops the tallies and the lists of followers. Whoever writes links in the state itself must call it.
func (gs *Groups) Forget() { gs.owners.Forget() }

func (gs *Groups) follows(r state.Ref, link ir.LinkID, owner *state.Actor) bool {
	return gs.w.State.Linked(gs.w.State.Living(r), link) == owner
}

// EachMember calls visit for the actors whose link points to an owner, oldest first, or else for those in its pile.
// It stops when visit, which must not change the world, returns false.
func (gs *Groups) EachMember(owner *state.Actor, link ir.LinkID, pile ir.PileID, visit func(*state.Actor) bool) {
	s := &gs.w.State
	switch {
	case owner.Gone():
	case link == ir.None:
		for a := s.FirstInPile(owner, pile); !a.Gone() && visit(a); {
			a = s.NextInPile(a)
		}
	default:
		for _, r := range gs.followers(owner, link) {
			if gs.follows(r, link, owner) && !visit(s.Living(r)) {
				return
			}
		}
	}
}

// followers returns a list that holds at least an owner's followers, oldest first.
func (gs *Groups) followers(owner *state.Actor, link ir.LinkID) []state.Ref {
	w, s := gs.w, &gs.w.State
	if w.Off[Tallies] {
		return s.Roster(layout.Everyone)
	}
	if !gs.owners.Indexed(link) {
		gs.owners.Index(link)
		for _, r := range s.Roster(layout.Everyone) {
			if to := s.Linked(s.Living(r), link); !to.Gone() {
				gs.owners.Followers(to.Ref(), link).Join(r)
			}
		}
	}
	followers := gs.owners.Followers(owner.Ref(), link)
	if followers.Untidy() {
		followers.Tidy(func(r state.Ref) bool { return gs.follows(r, link, owner) })
	}
	return followers.Refs()
}

// Follow notes that the value being worked out depends on who is in an owner's group.
func (gs *Groups) Follow(owner *state.Actor, g *Group) {
	if !owner.Gone() {
		gs.w.Stats.store(owner, g.Read, 0, 0)
	}
}

// Total returns the total of an owner's group.
func (gs *Groups) Total(f *Frame, owner *state.Actor, g *Group) Num {
	w, index := gs.w, 0
	if owner.Gone() {
		return 0
	}
	if gs.Follow(owner, g); g.ByPortion {
		index = int(f.Portion) + 1
	}
	// A receipt must leave the tally as it is, and a ring of stats may come back to a tally that is in use.
	t := gs.owners.Tally(owner.Ref(), g.ID, index)
	if t.Busy || w.Stats.explaining || w.Recorder.Reading != nil || w.Off[Tallies] {
		return w.TotalOf(g.Pos, gs.walk(f, owner, g))
	}
	if gs.context = g.Context(f, gs.context[:0]); !t.Started || !slices.Equal(t.Context, gs.context) {
		t.Restart(g.Op, gs.context)
		gs.EachMember(owner, g.Link, g.Pile, func(a *state.Actor) bool {
			t.Mark(a.Ref())
			return true
		})
	}
	t.Refresh(func(member state.Ref) (value Num, counts, kept bool) {
		if a := w.State.Living(member); gs.ownerOf(a, g) == owner {
			return gs.term(f, a, owner, g)
		}
		return 0, false, true
	})
	return w.TotalOf(g.Pos, t.Total())
}

// walk works out every term, and keeps none.
func (gs *Groups) walk(f *Frame, owner *state.Actor, g *Group) group.Total {
	w, total, reading := gs.w, group.Total{Op: g.Op}, gs.w.Recorder.Reading
	var members []state.Ref
	gs.EachMember(owner, g.Link, g.Pile, func(a *state.Actor) bool {
		members = append(members, a.Ref())
		return true
	})
	slices.Sort(members)
	for i, r := range members {
		if i == explainedMembers && reading != nil {
			w.Recorder.MoreMembers(len(members) - i)
			w.Recorder.Reading = nil
		}
		if value, counts, _ := gs.term(f, w.State.Living(r), owner, g); counts {
			total.Add(value)
		}
	}
	w.Recorder.Reading = reading
	return total
}

// term works out what a member brings to a total, and whether that may be kept.
func (gs *Groups) term(f *Frame, a, owner *state.Actor, g *Group) (value Num, counts, kept bool) {
	w, st := gs.w, &gs.w.Stats
	w.Misses[Tallies]++
	it, watcher, uncacheable := f.It, st.watcher, st.uncacheable
	stopped := g.Nested && w.Meter.Stopped()
	f.It, st.watcher, st.uncacheable = a.Ref(), nodeOf{a, g.Term}, g.Heavy || stopped
	if !stopped && st.Charge(budget.Statement) && (g.Test == nil || g.Test(f, a, owner)) {
		value, counts = g.Value(f), true
	}
	// Terms that are not kept, in groups inside groups, could take for ever. Every peer works those out, and so can pay.
	if kept = !st.uncacheable; !kept && g.Nested {
		w.Meter.Charge(budget.Statement)
	}
	f.It, st.watcher, st.uncacheable = it, watcher, uncacheable || !kept
	return value, counts, kept
}

// TotalOf returns the value of a total, and faults if that is out of range.
func (w *World) TotalOf(at *ir.Pos, total group.Total) Num {
	value, fits := total.Value()
	if !fits {
		w.Fault(at, outOfRange)
	}
	return value
}
