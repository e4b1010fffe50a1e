// Package selector finds the actors, effects or rows that a selector means. A selector is a source of candidates, one
// test, an order and a limit. What a search finds lies on the world's stack Found, which the caller cuts back.
package selector

import (
	"math"
	"slices"

	"ledger/engine/internal/geometry"
	"ledger/engine/internal/layout"
	"ledger/engine/internal/sim"
	"ledger/engine/internal/spatial"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
	"ledger/internal/num"
)

// Num is a number.
type Num = num.Num

// A Selector is a compiled selector.
type Selector struct {
	*ir.Selector
	Limit, Within sim.NumExpr
	PileOf        sim.ActorExpr
	Centre        sim.RefExpr // nil for the holder
	Filter        *layout.Filter
	Where         sim.BoolExpr
	// AreaSize and Toward give the cone or the line, if there is one.
	AreaSize sim.NumExpr
	Toward   func(*sim.Frame) sim.Target
	Rank     *Rank
	// Draws is set if its where draws, so that every candidate must be tested, and in order.
	Draws bool
	// Live is set if it stands in live code, whose work a cache can save.
	Live bool
	// Owner is the actor of a whose. EffectsOf, or else RowOrder, is set if it finds names or rows in place of actors.
	Owner, EffectsOf sim.ActorExpr
	RowOrder         []state.Ref
}

// A Rank is a compiled rank.
type Rank struct {
	By  ir.RankBy
	Key sim.NumExpr
}

// An Ability is what a search may be looking for the target of.
type Ability interface {
	// Usable reports whether the requirements and the costs hold for the frame's target.
	Usable(f *sim.Frame) bool
}

// A search is a selector in use.
type search struct {
	*Selector
	w         *sim.World
	frame     *sim.Frame
	sides     spatial.Sides
	centre    *state.Actor
	radius    Num // the largest number when there is no within
	pileOwner *state.Actor
	owner     *state.Actor // of the whose
	area      geometry.Area
	// auto is the ability whose requirements and costs a candidate must meet, or nil.
	auto Ability
	// anyOrder is set when all that is found is wanted, in no order.
	anyOrder bool
	// These are set when the source of candidates, or the caller, tests the side, the range or the sight itself.
	sideKnown, rangeKnown, sightKnown bool
	// changedSide is set if the holder is frozen, and is now on another side than its copy. The grid cannot tell that.
	changedSide bool
}

func (q *search) start(f *sim.Frame, s *Selector) {
	st := &f.W.State
	q.Selector, q.w, q.frame, q.radius = s, f.W, f, num.Max
	if q.centre = f.Holder; q.centre.Gone() {
		q.centre = st.LivingOrGhost(f.Self)
	}
	if q.sideKnown = s.Side == ir.Anyone; !q.sideKnown {
		q.sides.Word, q.sides.Self, q.sides.Side = s.Side, f.Self, st.Side(q.centre)
		if f.Holder.Is(state.Frozen) && st.Side(f.Holder) != q.sides.Side {
			q.sides.Side, q.changedSide = st.Side(f.Holder), true
		}
	}
	if s.Centre != nil {
		q.centre = st.LivingOrGhost(s.Centre(f))
	}
	if q.rangeKnown = s.Within == nil; !q.rangeKnown {
		q.radius = min(s.Within(f), num.Max-1)
	}
	if s.Owner != nil {
		q.owner = s.Owner(f)
	}
	if s.Area != nil {
		q.area = s.areaIn(f)
	}
}

// areaIn works out the cone or the line, which starts at the holder.
func (s *Selector) areaIn(f *sim.Frame) geometry.Area {
	size := s.AreaSize(f)
	toward, aimed := f.W.PlaceOf(s.Toward(f))
	from, placed := f.W.PlaceOf(sim.Target{Actor: f.Self})
	if !aimed || !placed {
		size = -1 // which holds no place
	}
	if s.Area.Cone {
		return geometry.Cone(from, toward, size)
	}
	return geometry.Line(from, toward, size)
}

// matches reports whether an actor is one that the selector means. This is the only such test: a source of
// candidates may leave out actors that cannot match, but never lets one in.
func (q *search) matches(a *state.Actor) bool {
	switch {
	case a.Gone(), a.Is(state.Dying) && !q.namesKnockout(a):
		return false
	case q.PileOf == nil && (a.InPile() || a.Is(state.Hidden)), q.PileOf != nil && !q.inPile(a):
		return false
	case a.Is(state.Offstage) && q.PileOf == nil && q.owner == nil && !q.Live:
		return false
	case !q.sideKnown && !q.onSide(a):
		return false
	case !q.rangeKnown && !spatial.Within(q.w.Space.Metric, q.centre, a, q.radius):
		return false
	case q.Area != nil && (!a.Is(state.Placed) || !q.area.Contains(a.Place())):
		return false
	case q.owner != nil && (q.owner.Gone() || q.w.State.Linked(a, q.Whose.Link) != q.owner):
		return false
	case q.Filter != nil && !q.passesFilter(a):
		return false
	}
	return q.Where == nil && q.auto == nil && !q.Seen || q.passesConditions(a)
}

func (q *search) onSide(a *state.Actor) bool {
	if q.changedSide && a.Ref() == q.sides.Self {
		return q.Side == ir.AllyOrSelf
	}
	return q.sides.Include(a.Ref(), q.w.State.Side(a))
}

// namesKnockout reports whether the filter asks for the effect that keeps an actor knocked out.
func (q *search) namesKnockout(a *state.Actor) bool {
	return a.Is(state.KnockedOut) && q.Filter != nil &&
		slices.ContainsFunc(q.Filter.Having, func(name ir.Name) bool { return name.Effect == a.KnockoutEffect() })
}

func (q *search) inPile(a *state.Actor) bool {
	owner, pile := q.w.State.PileOf(a)
	if pile != q.Pile || owner.Gone() {
		return false
	}
	if q.pileOwner == nil {
		q.pileOwner = q.PileOf(q.frame)
	}
	return owner == q.pileOwner
}

func (q *search) passesFilter(a *state.Actor) bool {
	w := q.w
	q.charge(q.Filter.Work)
	if q.Filter.Exact {
		return q.Filter.AllowsTags(w.State.Shape(a).Tags.First)
	}
	return q.Filter.Passes(func(name *ir.Name) bool { return w.State.Has(a, name) })
}

func (q *search) passesConditions(a *state.Actor) bool {
	f := q.frame
	it, target := f.It, f.Target
	f.It = a.Ref()
	passes := q.Where == nil || q.Where(f)
	if passes && q.auto != nil {
		f.Target = a.Ref()
		passes = q.auto.Usable(f)
	}
	f.It, f.Target = it, target
	return passes && (q.sightKnown || q.sees(a))
}

func (q *search) sees(a *state.Actor) bool {
	w := q.w
	return !q.Seen || w.Sight.Sees(w.State.Living(q.frame.Self), a)
}

// Test tests the target that an ability was given. The range is tested late, so that tooFar means that
// coming closer may help. Only the sight comes after it.
func (s *Selector) Test(f *sim.Frame, a *state.Actor) (passes, tooFar bool) {
	if a.Gone() {
		return false, false
	}
	var q search
	q.start(f, s)
	q.rangeKnown, q.sightKnown = true, true
	switch {
	case !q.matches(a):
		return false, false
	case s.Within != nil && !spatial.Within(f.W.Space.Metric, q.centre, a, q.radius):
		return false, true
	case s.Seen && !q.sees(a):
		return false, false
	}
	return true, false
}

// Find appends to Found what a selector finds, in order unless any order will do, and returns where that starts.
func (s *Selector) Find(f *sim.Frame, anyOrder bool) int {
	limit := int64(math.MaxInt64)
	if s.One {
		limit = 1
	} else if s.Limit != nil {
		limit = num.Int(s.Limit(f))
	}
	q := search{anyOrder: anyOrder && limit == math.MaxInt64}
	q.start(f, s)
	return q.run(s.Rank, limit)
}

// Count returns how many actors a selector finds.
func (s *Selector) Count(f *sim.Frame) int {
	first := s.Find(f, true)
	count := len(f.W.Found) - first
	f.W.Found = f.W.Found[:first]
	return count
}

// Pick returns the best-ranked actor that a selector finds, or 0.
func (s *Selector) Pick(f *sim.Frame) state.Ref { return s.PickBy(f, s.Rank, nil) }

// PickBy is Pick with another rank, for an actor that auto, if it is not nil, could be used on.
func (s *Selector) PickBy(f *sim.Frame, rank *Rank, auto Ability) (best state.Ref) {
	q := search{auto: auto}
	q.start(f, s)
	first := q.run(rank, 1)
	if len(f.W.Found) > first {
		best = f.W.Found[first].Ref
	}
	f.W.Found = f.W.Found[:first]
	return best
}
