package world

import (
	"math"
	"slices"

	"ledger/internal/ir"
	"ledger/internal/num"
)

type selector struct {
	*ir.Selector
	limit, within number
	pileOf        finder
	centre        who
	where         test
	rank          *rank
	anyone        bool   // it asks nothing of a candidate
	needs         uint64 // its filter as bits, if all that it asks is to have some of the first 64 tags
	draws         bool   // its where draws, so every candidate must be tested, and in order
}

type rank struct {
	by  ir.RankBy
	key number
}

func (c *compiler) selector(s *ir.Selector) *selector {
	if s == nil {
		return nil
	}
	c.uses |= usesState
	made := &selector{Selector: s, limit: c.number(s.Limit), within: c.number(s.Within), pileOf: c.actorOr(s.PileOf, nil)}
	made.centre = c.role(ir.Holder)
	if s.Centre != nil {
		made.centre = c.who(s.Centre)
	}
	made.draws = c.watching(func() { made.where = c.test(s.Where) })&usesDraws != 0
	made.rank = c.rank(s.Rank)
	made.anyone = s.Side == ir.Anyone && s.Filter == nil && s.PileOf == nil && s.Within == nil && s.Where == nil
	notPlain := func(name ir.Name) bool { return name.Effect != ir.None || name.Tag == ir.None || name.Tag >= 64 }
	if f := s.Filter; f != nil && !f.Any && len(f.Unless) == 0 && !slices.ContainsFunc(f.Having, notPlain) {
		for _, name := range f.Having {
			made.needs |= 1 << name.Tag
		}
	}
	return made
}

func (c *compiler) rank(r *ir.Rank) *rank {
	if r == nil {
		return nil
	}
	if r.By == ir.Shuffled {
		c.uses |= usesDraws
	}
	return &rank{r.By, c.number(r.Key)}
}

// A candidate is an actor that a selector has found. Candidates rank by key, and then by order.
type candidate struct {
	ref   ref
	order int64
	key   num.Square
}

var farthestKey = num.Square{High: math.MaxUint64}

func (c *candidate) ahead(other *candidate) bool {
	return c.key.Less(other.key) || c.key == other.key && c.order < other.order
}

// A search is a selector in use.
type search struct {
	*selector
	frame  *frame
	self   ref
	side   int64
	centre *actor
	radius Num // the largest number, when there is no within
	// auto is the ability whose requirements and costs a candidate must meet, or nil.
	auto *ability
	// anyOrder is set when all that is found is wanted, in no order.
	anyOrder bool
}

func (w *World) startSearch(q *search, f *frame, s *selector) {
	q.selector, q.frame, q.self, q.radius = s, f, f.self, num.Max
	if s.Side != ir.Anyone {
		q.side = w.sideOf(w.lingering(f.self))
	}
	q.centre = w.lingering(s.centre(f))
	if s.within != nil {
		q.radius = min(s.within(f), num.Max-1)
	}
}

// fits makes the tests that are not about side, range or pile, and need no expression.
func (w *World) fits(s *selector, a *actor) bool {
	if a.flags&dying != 0 {
		named := func(name ir.Name) bool { return name.Effect == a.down }
		if a.flags&knockedOut == 0 || s.Filter == nil || !slices.ContainsFunc(s.Filter.Having, named) {
			return false
		}
	}
	if s.needs != 0 {
		return w.shapeOf(a).tags.first&s.needs == s.needs
	}
	return s.Filter == nil || w.labour(filterWork(s.Filter)) && passes(s.Filter, w.shapeOf(a).has)
}

func (q *search) holds(a *actor) bool {
	return q.where == nil && q.auto == nil || q.tests(a)
}

func (q *search) tests(a *actor) bool {
	f := q.frame
	it, target := f.it, f.target
	f.it = a.ref
	holds := q.where == nil || q.where(f)
	if holds && q.auto != nil {
		f.target = a.ref
		holds = f.w.affords(f, q.auto) == Done
	}
	f.it, f.target = it, target
	return holds
}

// admits tests the target that an ability was given.
func (w *World) admits(f *frame, s *selector, a *actor) Outcome {
	switch {
	case s.anyone && a.ref != 0 && a.flags&dying == 0 && a.owner == 0:
		return Done
	case a == w.none || !w.fits(s, a):
		return BadTarget
	case s.pileOf == nil && a.owner != 0:
		return BadTarget
	case s.pileOf != nil && (a.pile != s.Pile || w.actors.At(a.owner) != s.pileOf(f)):
		return BadTarget
	}
	var q search
	w.startSearch(&q, f, s)
	switch {
	case !onSide(s.Side, q.self, q.side, a.ref, w.sideOf(a)) || !q.holds(a):
		return BadTarget
	case s.within != nil && !within(q.centre, a, q.radius):
		return OutOfRange
	}
	return Done
}

// find appends to w.found what a selector finds, in order unless any will do, and returns where that starts.
func (w *World) find(f *frame, s *selector, anyOrder bool) int {
	limit := int64(math.MaxInt64)
	if s.One {
		limit = 1
	} else if s.limit != nil {
		limit = num.Int(s.limit(f))
	}
	q := search{anyOrder: anyOrder && limit == math.MaxInt64}
	w.startSearch(&q, f, s)
	return w.search(&q, s.rank, limit)
}

func (w *World) count(f *frame, s *selector) int {
	first := w.find(f, s, true)
	count := len(w.found) - first
	w.found = w.found[:first]
	return count
}

// pick returns the best-ranked actor that a selector finds and that auto, if given, could be used on; or none.
func (w *World) pick(f *frame, s *selector, by *rank, auto *ability) *actor {
	q := search{auto: auto}
	w.startSearch(&q, f, s)
	first, best := w.search(&q, by, 1), w.none
	if len(w.found) > first {
		best = w.living(w.found[first].ref)
	}
	w.found = w.found[:first]
	return best
}
