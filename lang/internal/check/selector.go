package check

import (
	"ledger/internal/ir"
	"ledger/lang/internal/syntax"
)

var ranks = map[string]ir.RankBy{
	"nearest": ir.Nearest, "farthest": ir.Farthest, "lowest": ir.Lowest, "highest": ir.Highest, "random": ir.Shuffled,
}

func (c *checker) selector(s *syntax.Selector) *ir.Selector {
	if s == nil {
		return nil
	}
	filter, seen := c.withoutSeen(s.Filter)
	out := &ir.Selector{
		Seen: s.Seen || seen,
		Pos:  pos(s.Span), One: s.One, Limit: c.number(s.Limit), Side: whos[s.Side], Filter: c.actorFilter(filter),
		Pile: ir.None, Within: c.number(s.Within), Centre: c.actorOrPoint(s.Of),
	}
	if s.In != nil {
		of, pile := c.pileOrQueue(s.In, Pile, Reads)
		out.PileOf, out.Pile = of, idOf[ir.PileID](pile)
	}
	if a := s.Area; a != nil {
		out.Area = &ir.Area{Cone: a.Cone, Size: c.number(a.Size), Toward: *c.position(a.Toward)}
		c.needHolder(a.Span, "a cone or a line starts from the holder")
	}
	if out.Seen {
		c.needHolder(s.Span, "`seen` asks what the holder can see")
	}
	outer := c.can
	c.can |= hasIt
	out.Where, out.Rank = c.condition(s.Cond), c.rank(s.Rank)
	c.can = outer
	if s.Side != "" {
		c.needHolder(s.Span, "nobody is its "+s.Side+", so compare links in a `where`")
	}
	if s.Of == nil && (s.Within != nil || out.Rank != nil && out.Rank.By <= ir.Farthest) {
		c.needHolder(s.Span, "say where to measure from, with `within ... of`")
	}
	if out.Rank != nil && out.Rank.By == ir.Shuffled {
		c.need(mayDraw, s.Rank.Span)
	}
	return out
}

// withoutSeen takes the word `seen` off the end of a filter's names, unless the catalog has a tag or an effect of that name.
func (c *checker) withoutSeen(f *syntax.Filter) (_ *syntax.Filter, seen bool) {
	if f == nil || c.lookup("seen", Tag|Effect) != nil || c.param(c.use, "seen") != nil {
		return f, false
	}
	rest := *f
	for _, names := range []*[]*syntax.Name{&rest.Having, &rest.Unless} {
		if last := len(*names) - 1; last > 0 && (*names)[last].Text == "seen" {
			*names, seen = (*names)[:last], true
		}
	}
	return &rest, seen
}

func (c *checker) rank(r *syntax.Rank) *ir.Rank {
	if r == nil {
		return nil
	}
	out := &ir.Rank{By: ranks[r.Word]}
	if r.X != nil {
		out.Key = c.numberOrDuration(r.X)
	}
	return out
}

// pick checks a selector that stands as a value.
func (c *checker) pick(s *syntax.Selector) ir.Expr {
	if !c.need(mayReadUntracked, s.Span) {
		return bad
	}
	selector := c.selector(s)
	if !s.One {
		c.errorf(s.Span, CodeType, "only a `one` selector is a value; go through several with `for`, or `count` them")
		return bad
	}
	return &ir.Pick{Selector: selector}
}

// group checks what `for` and `count` take: a selector, or an actor's pile or queue.
func (c *checker) group(e syntax.Expr, kinds Kind) (*ir.Selector, ir.Expr, *Symbol) {
	if s, ok := unparen(e).(*syntax.Selector); ok {
		return c.selector(s), nil, nil
	}
	of, sym := c.pileOrQueue(e, kinds, Reads)
	return nil, of, sym
}

func (c *checker) position(p *syntax.Place) *ir.Place {
	if p == nil {
		return nil
	}
	out := &ir.Place{Of: c.actorOrPoint(p.Actor)}
	for i, axis := range [...]*ir.Expr{&out.X, &out.Y, &out.Z} {
		if i < len(p.Coords) {
			*axis = c.number(p.Coords[i])
		}
	}
	return out
}
