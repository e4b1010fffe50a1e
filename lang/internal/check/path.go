package check

import (
	"slices"

	"ledger/internal/ir"
	"ledger/lang/internal/syntax"
)

// path is what a chain of names and dots refers to. It may be read, set, counted or followed further, so it is not
// turned into IR until its use is known. It is one of: a value; a keep; the event; an archetype; a declared field (sym alone);
// or a member (sym) of an actor or an archetype.
type path struct {
	expr      ir.Expr
	keep      *keep
	event     bool
	archetype *Symbol
	of        ir.Expr
	sym       *Symbol
	portion   ir.PortionID
}

var badPath = path{expr: bad}

func (p path) isBad() bool { return p.expr != nil && p.expr.Type() == unknown }

// path checks an expression as far as it can without knowing its use. An owner is followed by a dot.
func (c *checker) path(e syntax.Expr, owner bool, role Role) path {
	switch e.(type) {
	case *syntax.Name, *syntax.Member, *syntax.Paren:
	default:
		return path{expr: c.hinted(e, c.hint)}
	}
	if !c.descend(e.Where()) {
		return badPath
	}
	var p path
	switch e := e.(type) {
	case *syntax.Name:
		p = c.resolveWord(e, owner, role)
	case *syntax.Paren:
		p = c.path(e.X, owner, role)
	case *syntax.Member:
		p = c.dot(c.path(e.X, true, role), e, owner, role)
	default:
	}
	c.depth--
	return p
}

// dot follows a path through one more name.
func (c *checker) dot(from path, e *syntax.Member, owner bool, role Role) path {
	switch {
	case from.event:
		return c.field(e.Name, role)
	case from.sym != nil && from.sym.Kind&(Stat|Pool) != 0 && from.portion == ir.None:
		return c.withPortion(from, c.singleName(c.nameOfKind(e.Name, Portion)))
	case from.archetype != nil && from.sym == nil:
		return c.memberOf(path{archetype: from.archetype}, e.Name, Stat, Reads)
	}
	of := c.read(from, e.X.Where())
	if of.Type().Table() != ir.None {
		return c.cellOfRow(of, e.Name)
	}
	if axis := c.axis(e.Name); axis >= 0 && (of.Type() != unknown || !c.isHeading(e.Name.Text)) {
		if of.Type() != ir.Point {
			of = c.requireType(e.X, of, ir.Actor)
		}
		if !c.need(mayReadUntracked, e.Span) {
			return badPath
		}
		return path{expr: &ir.Coordinate{Of: of, Axis: axis}}
	}
	of = c.requireType(e.X, of, ir.Actor)
	if of.Type() == unknown {
		// A value of unknown type may be anything that takes a dot, unless it is a parameter of a formula.
		if _, isLocal := of.(*ir.Local); !isLocal {
			if n := c.nameOfKind(e.Name, members).Name; n != nil {
				c.refer(n.Span, c.lookup(n.Text, members|Portion), role)
			}
			return badPath
		}
	}
	// Such a parameter may also be a row, whose headings are not known here.
	if of.Type() == unknown && c.isHeading(e.Name.Text) {
		return badPath
	}
	if owner && role == Modifies && c.lookup(e.Name.Text, Link) != nil {
		role = Reads
	}
	return c.memberOf(path{of: of}, e.Name, members, role)
}

// axis returns 0, 1 or 2 if a name after a dot is x, y or z and means no member of the catalog's own. Otherwise it returns -1.
func (c *checker) axis(n *syntax.Name) int {
	axis := slices.Index([]string{"x", "y", "z"}, n.Text)
	if axis < 0 || c.lookup(n.Text, members) != nil || c.isSuppressed(n.Text) {
		return -1
	}
	// A template's parameter may have such a name, and stand for a member.
	if arg := c.trace(n); arg == nil || writtenNameOf(arg).Name != nil && c.lookup(writtenNameOf(arg).Text, members) != nil {
		return -1
	}
	return axis
}

func (c *checker) memberOf(p path, n *syntax.Name, kinds Kind, role Role) path {
	w := c.nameOfKind(n, kinds)
	if p.sym, p.portion = c.resolve(w.Name, kinds, role), ir.None; p.sym == nil {
		return badPath
	}
	if w.portion != nil {
		return c.withPortion(p, w.portion)
	}
	return p
}

func (c *checker) withPortion(p path, n *syntax.Name) path {
	ok := false
	if n != nil {
		p.portion, ok = c.portionOf(p.sym, n)
	}
	if !ok {
		return badPath
	}
	return p
}

// read gives the value at the end of a path.
func (c *checker) read(p path, at Span) ir.Expr {
	switch {
	case p.expr != nil:
		return p.expr
	case p.keep != nil:
		c.mistakes.readsKeep = true
		return c.frame.capture(p.keep.name, &ir.ReadKeep{Index: p.keep.index}, p.keep.was...)
	case p.sym == nil:
		c.errorf(at, CodeType, "%s is not a value: read one of its fields, such as `event.source`", quoteSpan(at))
		return bad
	}
	switch p.sym.Kind {
	case Field:
		return c.frame.capture("event."+p.sym.Name, &ir.ReadField{Field: int(p.sym.id)}, affixed("event.", p.sym.was, "")...)
	case Stat:
		return c.readStat(p, at)
	case Pool:
		c.notePoolRead(p.sym, at)
		return &ir.ReadPool{Of: p.of, Pool: ir.PoolID(p.sym.id)}
	case Slot:
		return &ir.ReadSlot{Typed: typed(c.out.Slots[p.sym.id].T), Of: p.of, Slot: ir.SlotID(p.sym.id)}
	case Link:
		return &ir.ReadLink{Of: p.of, Link: ir.LinkID(p.sym.id)}
	}
	c.errorf(at, CodeType, "%s is %s, not a value", quoteSpan(at), withArticle(p.sym.Kind)).suggest(at, "count("+at.Raw()+")")
	return bad
}

func (c *checker) readStat(p path, at Span) ir.Expr {
	if c.byType(p.sym) && p.portion == ir.None {
		if !c.may(hasCurrentPortion) {
			example := "Portion"
			if len(c.out.Portions) > 0 {
				example = c.out.Portions[0].Name
			}
			c.errorf(at, CodeByType, "%s is by type, so name a member, such as %s; it is read bare only in `scale`, `add` and a modifier on a stat by type",
				quote(p.sym.Name), quote(p.sym.Name+"."+example))
			return bad
		}
		p.portion, c.mistakes.readsPortion = ir.InHand, true
	}
	to := node{stat: p.sym, archetype: p.archetype, portion: p.portion}
	if p.archetype == nil {
		c.track(p.of, to, at)
		c.noteStatRead(p.of, p.sym, at)
		return &ir.ReadStat{Pos: pos(at), Of: p.of, Stat: ir.StatID(p.sym.id), Portion: p.portion}
	}
	c.track(holder, to, at)
	return &ir.ReadBase{Archetype: ir.ArchetypeID(p.archetype.id), Stat: ir.StatID(p.sym.id), Portion: p.portion}
}

// pileOrQueue checks `T.Pile` or `T.Queue`, and returns the actor and the member, which is nil if it is wrong.
func (c *checker) pileOrQueue(e syntax.Expr, kinds Kind, role Role) (ir.Expr, *Symbol) {
	p, at := c.path(e, false, role), e.Where()
	switch {
	case p.sym != nil && p.sym.Kind&kinds != 0:
		return p.of, p.sym
	case p.sym != nil:
		c.errorf(at, CodeKind, "%s is %s, not %s", quote(p.sym.Name), withArticle(p.sym.Kind), withArticle(kinds)).declared(p.sym)
	case !p.isBad():
		c.errorf(at, CodeType, "%s of an actor is needed here, and %s is not one", withArticle(kinds), quoteSpan(at))
	}
	return bad, nil
}

// memberID is a stat, a pool, a slot or a link as `set` and `with` reach it.
func (c *checker) memberID(sym *Symbol, portion ir.PortionID) (ir.Member, ir.Type) {
	m := ir.Member{Link: ir.None, Pool: ir.None, Slot: ir.None, Stat: ir.None, Portion: portion}
	switch {
	case sym == nil:
		return m, unknown
	case sym.Kind == Link:
		m.Link = ir.LinkID(sym.id)
		return m, ir.Actor
	case sym.Kind == Slot:
		m.Slot = ir.SlotID(sym.id)
		return m, c.out.Slots[sym.id].T
	case sym.Kind == Pool:
		m.Pool = ir.PoolID(sym.id)
	default:
		m.Stat, c.usage.nonZero[sym.id] = ir.StatID(sym.id), true
	}
	return m, ir.Number
}
