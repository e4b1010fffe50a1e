package compile

import (
	"ledger/engine/internal/budget"
	"ledger/engine/internal/sim"
	"ledger/internal/ir"
)

type formulaKey struct {
	of     any // a formula or a const
	mode   mode
	within groupScope
}

type formula struct {
	compiled
	uses  uses
	reads *readSet
	depth int
}

// formula compiles a formula or a const, once for each mode.
func (c *Compiler) formula(of any, value ir.Expr) *formula {
	key := formulaKey{of, plain, c.within}
	if c.mode == live {
		key.mode = live
	}
	made := c.formulas[key]
	if made == nil {
		made = &formula{reads: new(readSet)}
		depth, deepest, unpaid, outerLets, reads := c.depth, c.deepest, c.unpaid, c.lets, c.reads
		c.depth, c.deepest, c.lets, c.reads = 0, 0, lets{}, made.reads
		made.uses = c.shared(key.mode, func() { made.compiled = c.value(value) })
		if made.depth = c.deepest; key.mode == live {
			made.reads.outside = c.graph.readsOutside(made.reads.nodes, made.reads.formulas)
		}
		c.depth, c.deepest, c.unpaid, c.lets, c.reads = depth, deepest, unpaid, outerLets, reads
		c.formulas[key] = made
	}
	c.uses |= made.uses
	c.deepest = max(c.deepest, c.depth+made.depth)
	return made
}

// shared compiles code that has many callers, any of which may be frozen, and returns what the code uses.
func (c *Compiler) shared(m mode, compile func()) uses {
	return c.usesOf(func() { c.whereFrozen(true, func() { c.in(m, compile) }) })
}

// readConst runs a const that does not fold as a formula, so that its faults are reported and its cost is counted.
func (c *Compiler) readConst(e *ir.ReadConst) compiled {
	value := c.formula(e.Const, e.Const.Value)
	if value.code == nil {
		return value.compiled
	}
	return compiled{code: c.call(value, nil)}
}

// maxCachedWeight is the most work that a formula can be for a stat that calls it to be cached. Formulas that each
// call the next one twice could take for ever, and filling a cache is usually not paid for. So a stat that calls
// a heavier formula is never cached, and always pays.
const maxCachedWeight = 2500 * budget.Statement

// maxHeavy keeps sums of weights in range.
const maxHeavy = 1 << 32

func (c *Compiler) call(to *formula, args []sim.NumExpr) sim.NumExpr {
	value, work := to.expr(), int64(budget.Statement)
	cached := c.mode == live && to.reads.weight <= maxCachedWeight
	heavy := c.mode == live && !cached
	if c.mode == live {
		c.reads.formulas = append(c.reads.formulas, to.reads)
		c.reads.heavy = min(c.reads.heavy+to.reads.heavy, maxHeavy)
		if c.reads.weight += budget.Statement; cached {
			c.reads.weight += to.reads.weight
		} else {
			work += to.reads.weight
			c.reads.heavy += to.reads.weight
		}
	}
	return func(f *frame) number {
		w := f.W
		if heavy {
			w.Stats.DoNotCache()
		}
		if cached && !w.Stats.Charge(work) || !cached && !w.Meter.Charge(work) {
			return 0
		}
		outer, base := f.Base, f.Push(args)
		f.Base = base
		result := value(f)
		f.Base, w.Stack = outer, w.Stack[:base]
		return result
	}
}

type routine struct {
	body sim.Body
	uses uses
}

func (c *Compiler) routine(r *ir.Routine) *routine {
	made := c.routines[r]
	if made == nil {
		made = &routine{}
		made.uses = c.shared(plain, func() { made.body = c.body(r.Body) })
		c.routines[r] = made
	}
	c.uses |= made.uses
	return made
}
