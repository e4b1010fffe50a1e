package compile

import (
	"slices"

	"ledger/engine/internal/sim"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
)

// This file compiles what differs in a catalog that has a frozen block. Any other catalog pays for none of it.

// holder returns the holder that a change reaches.
func (c *Compiler) holder() sim.ActorExpr {
	if c.uses |= usesHolder; !c.program.Freezes {
		return theHolder
	}
	return func(f *frame) *state.Actor { return f.W.State.Real(f.Holder) }
}

// whereFrozen compiles code that may, or may not, meet a frozen copy.
func (c *Compiler) whereFrozen(may bool, compile func()) {
	outer := c.neverFrozen
	c.neverFrozen = !may
	compile()
	c.neverFrozen = outer
}

// notePoolRead notes a pool that the code in hand reads, perhaps from a frozen copy.
func (c *Compiler) notePoolRead(pool ir.PoolID) {
	if p := c.program; c.graph != nil && (!c.neverFrozen || c.mode == live) && !slices.Contains(p.FrozenPools, pool) {
		p.FrozenPools = append(p.FrozenPools, pool)
	}
}

// seen compiles an actor that is read, which may give a frozen copy.
func (c *Compiler) seen(e ir.Expr) sim.ActorExpr {
	local, isLocal := e.(*ir.Local)
	_, isChoice := e.(*ir.Choice)
	switch {
	case isRole(e, ir.Holder):
		c.uses |= usesHolder
		return theHolder
	case !c.program.Freezes || c.mode != plain:
	case isRole(e, ir.Source):
		c.uses |= usesInstance | usesSource
		return seenSource
	case isChoice || isRole(e, ir.EventSource) || isLocal && !c.lets.live[local.Index]:
		of := c.ref(e)
		return func(f *frame) *state.Actor { return f.Seen(of(f)) }
	}
	return c.actor(e)
}

func seenSource(f *frame) *state.Actor {
	switch source := f.Instance.Source(); {
	case f.W.Freezer.Source != nil:
		return f.W.Freezer.Source
	case f.Holder.Is(state.Frozen) && f.Holder.Original() == source:
		return f.Holder
	default:
		return f.W.State.Living(source)
	}
}

// noteLocal notes whether a local is given an actor that is live even if it turns out to be the holder, such as a
// target or what a selector found. A nil value stands for such an actor.
func (c *Compiler) noteLocal(index int, value ir.Expr, outer *lets) {
	isLive := !isRole(value, ir.Holder) && !isRole(value, ir.EventSource)
	switch value := value.(type) {
	case *ir.Local:
		isLive = outer.live[value.Index]
	case *ir.Choice, *ir.Call:
		isLive = false
	default:
	}
	if c.program.Freezes && isLive {
		if c.lets.live == nil {
			c.lets.live = map[int]bool{}
		}
		c.lets.live[index] = true
	}
}

// site compiles live code. If a frozen copy could not work the code out by itself, site adds it to a list.
func (c *Compiler) site(list *[]*sim.Site, site sim.Site, e ir.Expr) sim.NumExpr {
	nodes, formulas := len(c.reads.nodes), len(c.reads.formulas)
	code := c.number(e)
	if !c.program.Freezes || !c.graph.readsOutside(c.reads.nodes[nodes:], c.reads.formulas[formulas:]) {
		return code
	}
	p := c.program
	site.ID, site.Code = int32(len(p.Sites)), code
	p.Sites, *list = append(p.Sites, &site), append(*list, &site)
	return site.Value
}

// conditionSite is site for a condition.
func (c *Compiler) conditionSite(list *[]*sim.Site, site sim.Site, e ir.Expr) sim.BoolExpr {
	if e == nil || !c.program.Freezes {
		return c.Condition(e)
	}
	word := c.site(list, site, e)
	return func(f *frame) bool { return word(f) != 0 }
}

// readsOutside reports whether live code reads what a frozen copy lacks.
func (g *graph) readsOutside(nodes []nodeRead, formulas []*readSet) bool {
	outside := func(read nodeRead) bool {
		return read.ofOther || read.node == g.casting || read.node == g.dying || read.node >= g.piles && read.node < g.effects
	}
	return slices.ContainsFunc(nodes, outside) || slices.ContainsFunc(formulas, func(r *readSet) bool { return r.outside })
}
