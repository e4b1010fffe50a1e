package check

import (
	"ledger/internal/ir"
	"ledger/lang/internal/syntax"
)

// selectorIn returns the selector that an expression is, or nil. Before a comma, the parser takes a bare `all` for a name.
func (c *checker) selectorIn(e syntax.Expr) *syntax.Selector {
	switch e := unparen(e).(type) {
	case *syntax.Selector:
		return e
	case *syntax.Name:
		if e.Text == "all" && !c.isValueName(e.Text) && c.param(c.use, e.Text) == nil {
			return &syntax.Selector{Span: e.Span}
		}
	default:
	}
	return nil
}

// isGroup tells `max(holder.Hand, it.Cost)` from the larger of two numbers.
func (c *checker) isGroup(e syntax.Expr) bool {
	if c.selectorIn(e) != nil {
		return true
	}
	last := unparen(c.trace(unparen(e)))
	if member, ok := last.(*syntax.Member); ok {
		last = c.trace(member.Name)
	} else if name, ok := last.(*syntax.Name); ok && (!c.may(bareNames) || c.lookup(name.Text, Const) != nil) {
		return false
	}
	name, ok := last.(*syntax.Name)
	return ok && c.lookup(name.Text, Pile) != nil
}

// group checks what `for`, `count` and `sum` take: a selector, or an actor's pile or queue.
func (c *checker) group(e syntax.Expr, kinds Kind) (*ir.Selector, ir.Expr, *Symbol) {
	if s := c.selectorIn(e); s != nil {
		return c.selector(s), nil, nil
	}
	of, sym := c.pileOrQueue(e, kinds, Reads)
	return nil, of, sym
}

// mayReadGroup reports whether a call can read a group here. Only some groups can be followed as they change.
func (c *checker) mayReadGroup(e *syntax.Call) bool {
	s := c.selectorIn(e.Args[0])
	if s == nil {
		return c.need(mayRead, e.Span)
	}
	usesPlace := s.Within != nil || s.Area != nil || s.Seen || s.Rank != nil && (s.Rank.Word == "nearest" || s.Rank.Word == "farthest")
	if _, seen := c.withoutSeen(s.Filter); (s.In != nil || s.Link != nil || s.RowsOf != nil) && !usesPlace && !seen {
		return c.need(mayRead, e.Span)
	}
	if c.summary.needs(mayReadUntracked, e.Span); !c.may(mayReadUntracked) {
		c.reportForbidden(mayReadUntracked, e.Span, quoteSpan(e.Span)).note(Span{}, "a group can be followed if it is a pile or has `whose`, and uses no place")
	}
	return c.may(mayReadUntracked)
}

func (c *checker) countOf(e *syntax.Call) ir.Expr {
	if !c.mayReadGroup(e) {
		return bad
	}
	selector, of, sym := c.group(e.Args[0], Pile|Queue)
	switch {
	case selector != nil:
		return &ir.Count{Selector: selector}
	case sym == nil || sym.Kind == Pile:
		return &ir.CountPile{Of: of, Pile: idOf[ir.PileID](sym)}
	case !c.need(mayReadUntracked, e.Span):
		return bad
	}
	return &ir.CountQueue{Of: of, Queue: ir.QueueID(sym.id)}
}

// aggregate checks `sum`, `min` or `max` over a group.
func (c *checker) aggregate(op ir.Op, e *syntax.Call) ir.Expr {
	if !c.mayReadGroup(e) {
		return bad
	}
	selector, of, pile := c.group(e.Args[0], Pile)
	out := &ir.Aggregate{Pos: pos(e.Span), Op: op, Selector: selector, Of: of, Pile: idOf[ir.PileID](pile)}
	c.withIt(elementOf(selector), func() { out.Value = c.numberOrDuration(e.Args[1]) })
	out.T = out.Value.Type()
	return out
}

// elementOf returns the type of a group's members. The selector is nil for a pile.
func elementOf(s *ir.Selector) ir.Type {
	switch {
	case s == nil:
		return ir.Actor
	case s.Rows != nil && s.Rows.Table == ir.None:
		return unknown
	}
	return s.Element()
}

// withIt runs check with `it` as a value of some type.
func (c *checker) withIt(t ir.Type, check func()) {
	can, it := c.can, c.it
	c.can, c.it = can|hasIt, t
	check()
	c.can, c.it = can, it
}
