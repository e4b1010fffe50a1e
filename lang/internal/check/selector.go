package check

import (
	"ledger/internal/ir"
	"ledger/lang/internal/syntax"
)

var ranks = map[string]ir.RankBy{
	"nearest": ir.Nearest, "farthest": ir.Farthest, "lowest": ir.Lowest, "highest": ir.Highest, "random": ir.Shuffled,
	"weight": ir.Weighted,
}

func (c *checker) selector(s *syntax.Selector) *ir.Selector {
	if s == nil {
		return nil
	}
	if s.EffectsOf != nil || s.RowsOf != nil {
		return c.selectorOfValues(s)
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
	if s.Link != nil {
		out.Whose = &ir.Whose{Link: findID[ir.LinkID](c, s.Link, Link, Reads), Is: c.actor(s.LinkIs)}
	}
	c.whereAndRank(s, out)
	if s.Side != "" {
		c.needHolder(s.Span, "nobody is its "+s.Side+", so compare links in a `where`")
	}
	if s.Of == nil && (s.Within != nil || out.Rank != nil && out.Rank.By <= ir.Farthest) {
		c.needHolder(s.Span, "say where to measure from, with `within ... of`")
	}
	return out
}

func (c *checker) whereAndRank(s *syntax.Selector, out *ir.Selector) {
	c.withIt(elementOf(out), func() { out.Where, out.Rank = c.condition(s.Cond), c.rank(s.Rank) })
	if out.Rank != nil && out.Rank.By >= ir.Shuffled {
		c.need(mayDraw, s.Rank.Span)
	}
}

// selectorOfValues checks a selector over effects or rows.
func (c *checker) selectorOfValues(s *syntax.Selector) *ir.Selector {
	out := &ir.Selector{Pos: pos(s.Span), One: s.One, Limit: c.number(s.Limit), Pile: ir.None, EffectsOf: c.actor(s.EffectsOf)}
	what := "effects takes only a filter,"
	if s.RowsOf != nil {
		out.Rows, what = &ir.Rows{Table: findID[ir.TableID](c, s.RowsOf, Table, Reads)}, "rows takes only"
	} else if f := s.Filter; f != nil {
		out.Filter = &ir.Filter{Any: f.Any}
		for _, name := range f.Having {
			out.Filter.Having = append(out.Filter.Having, c.nameOrTag(name, Effect))
		}
		for _, name := range f.Unless {
			out.Filter.Unless = append(out.Filter.Unless, c.nameOrTag(name, Effect))
		}
	}
	c.whereAndRank(s, out)
	if s.Side != "" || s.In != nil || s.Within != nil || s.Area != nil || s.Seen || s.Link != nil || s.RowsOf != nil && s.Filter != nil ||
		out.Rank != nil && out.Rank.By <= ir.Farthest {
		c.errorf(s.Span, CodeMisplaced, "a selector over %s `where` and a rank that needs no place", what)
	}
	return out
}

// actorSelector checks a selector that must find actors.
func (c *checker) actorSelector(s *syntax.Selector) *ir.Selector {
	if s != nil && (s.EffectsOf != nil || s.RowsOf != nil) {
		c.errorf(s.Span, CodeMisplaced, "%s finds actors, not effects or rows", c.place)
	}
	return c.selector(s)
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
	if out.By == ir.Weighted {
		out.Key = c.number(r.X)
	} else if r.X != nil {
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
	if elementOf(selector) == unknown {
		return bad
	}
	return &ir.Pick{Selector: selector}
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
