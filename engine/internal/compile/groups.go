package compile

import (
	"slices"

	"ledger/engine/internal/budget"
	"ledger/engine/internal/group"
	"ledger/engine/internal/selector"
	"ledger/engine/internal/sim"
	"ledger/engine/internal/spatial"
	"ledger/internal/ir"
	"ledger/internal/num"
)

// This file compiles sums, counts, mins and maxes. Most are a walk over what a selector finds. In live code, one over
// all of an owner's members has a tally instead, so that a change to one member does not walk the rest.

var (
	theOne = &ir.Literal{Typed: ir.Typed{T: ir.Number}, Value: num.One}
	roleIt = &ir.ReadRole{Typed: ir.Typed{T: ir.Actor}, Role: ir.It}
	roleMe = &ir.ReadRole{Typed: ir.Typed{T: ir.Actor}, Role: ir.Holder}
)

func (c *Compiler) countSelector(e *ir.Count) sim.NumExpr {
	if c.mode == live {
		return c.aggregate(&ir.Aggregate{Pos: e.Selector.Pos, Op: ir.Plus, Selector: e.Selector, Value: theOne})
	}
	s := c.selector(e.Selector)
	return func(f *frame) number { return num.FromInt(int64(s.Count(f))) }
}

func (c *Compiler) aggregate(e *ir.Aggregate) sim.NumExpr {
	switch s := e.Selector; {
	case c.mode != live:
		return walk(e, c.Listing(&ir.For{Selector: s, Owner: e.Of, Pile: e.Pile}), c.term(e.Value), false)
	case s != nil && s.Element() != ir.Actor:
		return c.liveValues(e)
	case s != nil && (s.One || s.Limit != nil):
		return c.liveBest(e)
	}
	return c.tallied(e)
}

// term compiles what is worked out for each member. It pays for its own length.
func (c *Compiler) term(e ir.Expr) sim.NumExpr {
	unpaid := c.unpaid
	code := c.Value(e)
	c.unpaid = unpaid
	return code
}

// walk returns code that works out a value for each candidate of a list.
func walk(e *ir.Aggregate, list func(*frame) int, value sim.NumExpr, isLive bool) sim.NumExpr {
	return func(f *frame) number {
		w, total, it := f.W, group.Total{Op: e.Op}, f.It
		first := list(f)
		for i, last := first, len(w.Found); i < last; i++ {
			if isLive && !w.Stats.Charge(budget.Statement) || !isLive && !w.Meter.Charge(budget.Statement) {
				break
			}
			f.It = w.Found[i].Ref
			total.Add(value(f))
		}
		f.It, w.Found = it, w.Found[:first]
		return w.TotalOf(&e.Pos, total)
	}
}

// liveWalk compiles a walk in live code. A heavy one is never cached, and always pays, as a heavy formula does.
func liveWalk(e *ir.Aggregate, s *selector.Selector, value sim.NumExpr, heavy bool) sim.NumExpr {
	s.Live = !heavy
	return walk(e, func(f *frame) int {
		if heavy {
			f.W.Stats.DoNotCache()
		}
		return s.Find(f, true)
	}, value, !heavy)
}

// inside compiles the parts of a group that are worked out for each member.
func (c *Compiler) inside(isTerm bool, compile func()) {
	outer := c.within
	c.within = groupScope{nested: true, term: isTerm || outer.term}
	compile()
	c.within = outer
}

// A groupScope says what the live code in hand is part of.
type groupScope struct {
	nested bool // it is worked out for each member of a group
	term   bool // its result belongs to a member, so the holder is another actor
}

// liveValues compiles a live group of rows.
func (c *Compiler) liveValues(e *ir.Aggregate) sim.NumExpr {
	var s *selector.Selector
	var value sim.NumExpr
	start := c.reads.weight
	c.inside(false, func() { s, value = c.selector(e.Selector), c.term(e.Value) })
	weight := (c.reads.weight - start + budget.Statement) * int64(len(s.RowOrder))
	heavy := weight > maxCachedWeight
	if !heavy {
		c.reads.weight += weight
	}
	return liveWalk(e, s, value, heavy)
}

// newGroup adds a group of actors to the program, and compiles its owner.
func (c *Compiler) newGroup(e *ir.Aggregate) (*sim.Group, sim.ActorExpr) {
	p := c.program
	g := &sim.Group{
		ID: int32(len(p.Groups)), Link: ir.None, Pile: e.Pile, Op: e.Op, Pos: &e.Pos, Nested: c.within.nested,
		Term: c.graph.addNodes(1), Read: c.graph.addStat(false, e.Pos),
	}
	p.Groups, p.Nodes[g.Term].Group, g.Read.Simple = append(p.Groups, g), g, false
	owner, reads := e.Of, []sim.Node{g.Read.Node}
	if s := e.Selector; s != nil && s.PileOf != nil {
		owner, g.Pile = s.PileOf, s.Pile
	} else if s != nil {
		owner, g.Link = s.Whose.Is, s.Whose.Link
	}
	if s := e.Selector; s != nil && s.PileOf != nil && (s.One || s.Limit != nil) {
		reads = append(reads, c.graph.piles+sim.Node(g.Pile)) // for its order
	}
	c.graph.addMembership(g, e.Selector)
	c.reads.nodes = append(c.reads.nodes, nodeRead{sim.AliveNode, true})
	return g, c.watchedLive(owner, func(*graph) []sim.Node { return reads })
}

// addMembership makes a group's term depend on what says whether a member is found.
func (g *graph) addMembership(made *sim.Group, s *ir.Selector) {
	g.inputs[made.Read.Node], g.readByOthers = []sim.Node{made.Term}, append(g.readByOthers, made.Read.Node)
	if s == nil {
		return
	}
	g.inputs[made.Term] = append(g.inputs[made.Term], g.dying)
	if s.Filter != nil {
		for _, name := range slices.Concat(s.Filter.Having, s.Filter.Unless) {
			g.inputs[made.Term] = append(g.inputs[made.Term], g.nodesOfName(&name)...)
		}
	}
}

// memberTest compiles a live selector. The parts that read other actors than the member go into its where, which notes
// what it reads.
func (c *Compiler) memberTest(s *ir.Selector, keepsOrder bool) *selector.Selector {
	rest := *s
	if rest.Side = ir.Anyone; s.PileOf != nil && s.Whose != nil {
		linked := &ir.ReadLink{Of: roleIt, Link: s.Whose.Link}
		rest.Where = both(both(&ir.Compare{Op: ir.Equal, X: linked, Y: s.Whose.Is}, &ir.Compare{Op: ir.Unequal, X: linked, Y: &ir.ReadRole{Typed: roleIt.Typed, Role: ir.Nobody}}), s.Where)
		rest.Whose = nil
	}
	if !keepsOrder {
		rest.Rank, rest.Whose, rest.PileOf = nil, nil, nil
	}
	made := c.selector(&rest)
	if made.Live = true; s.PileOf != nil && !keepsOrder {
		made.PileOf = theHolder // the group gives the owner
	}
	if s.Side != ir.Anyone {
		side, where := c.side(s.Side), made.Where
		made.Where = func(f *frame) bool { return side(f) && (where == nil || where(f)) }
	}
	return made
}

func both(x, y ir.Expr) ir.Expr {
	if y == nil {
		return x
	}
	return &ir.Logic{X: x, Y: y}
}

// side compiles whether "it" is on some side of the holder's.
func (c *Compiler) side(word ir.Who) sim.BoolExpr {
	holder := c.actor(roleMe)
	var teams []sim.RefExpr
	if link := c.program.Allegiance; link != ir.None {
		teams = []sim.RefExpr{c.readLink(&ir.ReadLink{Of: roleMe, Link: link}), c.readLink(&ir.ReadLink{Of: roleIt, Link: link})}
	}
	return func(f *frame) bool {
		for _, noteRead := range teams {
			noteRead(f)
		}
		s, self := &f.W.State, holder(f)
		sides := spatial.Sides{Word: word, Self: self.Ref(), Side: s.Side(self)}
		return sides.Include(f.It, s.Side(s.Living(f.It)))
	}
}

// liveBest compiles a live group that takes only its first few members, and so has no tally.
func (c *Compiler) liveBest(e *ir.Aggregate) sim.NumExpr {
	g, owner := c.newGroup(e)
	var s *selector.Selector
	var value sim.NumExpr
	c.inside(false, func() { s, value = c.memberTest(e.Selector, true), c.term(e.Value) })
	total := liveWalk(e, s, value, g.Nested)
	return func(f *frame) number {
		f.W.Groups.Follow(owner(f), g)
		return total(f)
	}
}

func (c *Compiler) tallied(e *ir.Aggregate) sim.NumExpr {
	g, owner := c.newGroup(e)
	var locals []int
	used := c.usesOf(func() {
		c.program.Weight += budget.Statement + c.live(g.Term, func() {
			c.inside(true, func() {
				if g.Value = c.term(e.Value); e.Selector != nil {
					g.Test = c.memberTest(e.Selector, false).Admits
				}
			})
			locals = c.reads.locals
		})
	})
	// Inside another group, the context may differ at each read.
	g.ByPortion, g.Context = used&usesPortion != 0, contextOf(used, locals)
	g.Heavy = g.Nested && (used&(usesHolder|usesInstance) != 0 || len(locals) > 0)
	return func(f *frame) number { return f.W.Groups.Total(f, f.W.State.Real(owner(f)), g) }
}

// contextOf returns code that lists what the terms of a group read from the frame.
func contextOf(used uses, locals []int) func(*frame, []number) []number {
	return func(f *frame, values []number) []number {
		if used&usesHolder != 0 {
			values = append(values, number(f.Self))
		}
		if in := f.Instance; used&usesInstance != 0 {
			values = append(values, number(in.Stacks()), number(in.Source()))
			for i := range f.W.Program.Effects[in.Effect()].Keeps {
				values = append(values, f.W.State.Keep(in, i))
			}
		}
		for _, index := range locals {
			values = append(values, f.W.Stack[f.Base+index])
		}
		return values
	}
}
