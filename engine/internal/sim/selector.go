package sim

import (
	"math"
	"slices"

	"ledger/engine/internal/geometry"
	"ledger/engine/internal/layout"
	"ledger/engine/internal/spatial"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
	"ledger/internal/num"
)

// Finder runs selectors. A selector is a source of candidates, one test, an order and a limit.
type Finder struct {
	w *World
	// Found is a stack of the lists that searches have found. Whoever asks for a list cuts it back.
	Found []spatial.Candidate
}

// A Selector is a compiled selector.
type Selector struct {
	*ir.Selector
	Limit, Within NumExpr
	PileOf        ActorExpr
	Centre        RefExpr // nil for the holder
	Filter        *layout.Filter
	Where         BoolExpr
	// AreaSize and Toward give the cone or the line, if there is one.
	AreaSize NumExpr
	Toward   func(*Frame) Target
	Rank     *Rank
	// Draws is set if its where draws, so that every candidate must be tested, and in order.
	Draws bool
	// Live is set if it stands in live code, whose work a cache can save.
	Live bool
	// Owner is the actor of a whose. EffectsOf, or else RowOrder, is set if it finds names or rows in place of actors.
	Owner, EffectsOf ActorExpr
	RowOrder         []state.Ref
}

// A Rank is a compiled rank.
type Rank struct {
	By  ir.RankBy
	Key NumExpr
}

// A search is a selector in use.
type search struct {
	*Selector
	frame     *Frame
	sides     spatial.Sides
	centre    *state.Actor
	radius    Num // the largest number when there is no within
	pileOwner *state.Actor
	owner     *state.Actor // of the whose
	area      geometry.Area
	// auto is the ability whose requirements and costs a candidate must meet, or nil.
	auto *Ability
	// anyOrder is set when all that is found is wanted, in no order.
	anyOrder bool
	// These are set when the source of candidates, or the caller, tests the side, the range or the sight itself.
	sideKnown, rangeKnown, sightKnown bool
	// changedSide is set if the holder is frozen, and is now on another side than its copy. The grid cannot tell that.
	changedSide bool
}

func (q *search) start(f *Frame, s *Selector) {
	st := &f.W.State
	q.Selector, q.frame, q.radius = s, f, num.Max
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
func (s *Selector) areaIn(f *Frame) geometry.Area {
	size := s.AreaSize(f)
	toward, aimed := f.W.PlaceOf(s.Toward(f))
	from, placed := f.W.PlaceOf(Target{Actor: f.Self})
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
	case !q.rangeKnown && !spatial.Within(q.frame.W.Space.Metric, q.centre, a, q.radius):
		return false
	case q.Area != nil && (!a.Is(state.Placed) || !q.area.Contains(a.Place())):
		return false
	case q.owner != nil && (q.owner.Gone() || q.frame.W.State.Linked(a, q.Whose.Link) != q.owner):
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
	return q.sides.Include(a.Ref(), q.frame.W.State.Side(a))
}

// namesKnockout reports whether the filter asks for the effect that keeps an actor knocked out.
func (q *search) namesKnockout(a *state.Actor) bool {
	return a.Is(state.KnockedOut) && q.Filter != nil &&
		slices.ContainsFunc(q.Filter.Having, func(name ir.Name) bool { return name.Effect == a.KnockoutEffect() })
}

func (q *search) inPile(a *state.Actor) bool {
	owner, pile := q.frame.W.State.PileOf(a)
	if pile != q.Pile || owner.Gone() {
		return false
	}
	if q.pileOwner == nil {
		q.pileOwner = q.PileOf(q.frame)
	}
	return owner == q.pileOwner
}

func (q *search) passesFilter(a *state.Actor) bool {
	w := q.frame.W
	w.Finder.charge(q, q.Filter.Work)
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
		passes = f.W.Abilities.checkCosts(f, q.auto) == Done
	}
	f.It, f.Target = it, target
	return passes && (q.sightKnown || q.sees(a))
}

func (q *search) sees(a *state.Actor) bool {
	w := q.frame.W
	return !q.Seen || w.Sight.sees(w.State.Living(q.frame.Self), a)
}

// checkTarget tests the target that an ability was given. The range is tested late, so that OutOfRange means that
// coming closer may help. Only the sight comes after it.
func (fd *Finder) checkTarget(f *Frame, s *Selector, a *state.Actor) Outcome {
	if a.Gone() {
		return BadTarget
	}
	var q search
	q.start(f, s)
	q.rangeKnown, q.sightKnown = true, true
	switch {
	case !q.matches(a):
		return BadTarget
	case s.Within != nil && !spatial.Within(fd.w.Space.Metric, q.centre, a, q.radius):
		return OutOfRange
	case s.Seen && !q.sees(a):
		return BadTarget
	}
	return Done
}

// Find appends to Found what a selector finds, in order unless any order will do, and returns where that starts.
func (fd *Finder) Find(f *Frame, s *Selector, anyOrder bool) int {
	limit := int64(math.MaxInt64)
	if s.One {
		limit = 1
	} else if s.Limit != nil {
		limit = num.Int(s.Limit(f))
	}
	q := search{anyOrder: anyOrder && limit == math.MaxInt64}
	q.start(f, s)
	return fd.search(&q, s.Rank, limit)
}

// Count returns how many actors a selector finds.
func (fd *Finder) Count(f *Frame, s *Selector) int {
	first := fd.Find(f, s, true)
	count := len(fd.Found) - first
	fd.Found = fd.Found[:first]
	return count
}

// Pick returns the best-ranked actor that a selector finds, or 0.
func (fd *Finder) Pick(f *Frame, s *Selector) state.Ref { return fd.pick(f, s, s.Rank, nil) }

// pick is Pick with another rank, for an actor that auto, if it is not nil, could be used on.
func (fd *Finder) pick(f *Frame, s *Selector, rank *Rank, auto *Ability) (best state.Ref) {
	q := search{auto: auto}
	q.start(f, s)
	first := fd.search(&q, rank, 1)
	if len(fd.Found) > first {
		best = fd.Found[first].Ref
	}
	fd.Found = fd.Found[:first]
	return best
}
