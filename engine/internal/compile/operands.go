package compile

import (
	"slices"

	"ledger/engine/internal/sim"
	"ledger/internal/ir"
)

// operand compiles a number that a before rule brings to a hit, and gives it a place in the cache if it can have one.
func (c *Compiler) operand(e ir.Expr, at ir.Pos) sim.Operand {
	var made sim.Operand
	used := c.usesOf(func() { made.Code = c.number(e) })
	made.PerPortion, made.Filtered = used&usesPortion != 0, used&usesFilteredStats != 0
	if used&usesStats == 0 || !c.readsOnlyHolder(e, false) {
		return made
	}
	if read, is := e.(*ir.ReadStat); is && (read.Portion == ir.InHand || read.Portion == ir.None && !made.Filtered) {
		made.Cached = c.program.Stats[read.Stat]
		return made
	}
	made.Cached = c.graph.addStat(made.PerPortion, at)
	made.Cached.Default = c.base(made.Cached, e)
	return made
}

// readsOnlyHolder reports whether an expression depends on nothing but its holder's stats. In a formula it may also
// depend on the parameters.
func (c *Compiler) readsOnlyHolder(e ir.Expr, inFormula bool) bool {
	all := func(operands ...ir.Expr) bool {
		return !slices.ContainsFunc(operands, func(x ir.Expr) bool { return !c.readsOnlyHolder(x, inFormula) })
	}
	switch e := e.(type) {
	case *ir.Literal, *ir.ReadConst:
		return true
	case *ir.Local:
		return inFormula
	case *ir.ReadStat:
		return isRole(e.Of, ir.Holder)
	case *ir.Unary:
		return all(e.X)
	case *ir.ReadCurve:
		return all(e.X)
	case *ir.Binary:
		return e.Op != ir.Random && e.Op != ir.Roll && all(e.X, e.Y)
	case *ir.Compare:
		return all(e.X, e.Y)
	case *ir.Logic:
		return all(e.X, e.Y)
	case *ir.Not:
		return all(e.X)
	case *ir.Choice:
		return all(e.Cond, e.Then, e.Else)
	case *ir.Call:
		pure, known := c.pure[e.Formula.Value]
		if !known {
			pure = c.readsOnlyHolder(e.Formula.Value, true)
			c.pure[e.Formula.Value] = pure
		}
		return pure && all(e.Args...)
	default:
		return false
	}
}
