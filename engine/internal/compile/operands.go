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
	case *ir.Binary:
		return e.Op != ir.Random && e.Op != ir.Roll && all(e.X, e.Y)
	case *ir.Call:
		return c.formulaReadsOnlyHolder(e.Formula) && all(e.Args...)
	default:
		operands, is := operandsOf(e)
		return is && all(operands...)
	}
}

func (c *Compiler) formulaReadsOnlyHolder(f *ir.Formula) bool {
	pure, known := c.pure[f.Value]
	if !known {
		pure = c.readsOnlyHolder(f.Value, true)
		c.pure[f.Value] = pure
	}
	return pure
}

// operandsOf returns the operands of an operator, and false for an expression that is not an operator.
func operandsOf(e ir.Expr) ([]ir.Expr, bool) {
	switch e := e.(type) {
	case *ir.Unary:
		return []ir.Expr{e.X}, true
	case *ir.Not:
		return []ir.Expr{e.X}, true
	case *ir.ReadCurve:
		return []ir.Expr{e.X}, true
	case *ir.Binary:
		return []ir.Expr{e.X, e.Y}, true
	case *ir.Compare:
		return []ir.Expr{e.X, e.Y}, true
	case *ir.Logic:
		return []ir.Expr{e.X, e.Y}, true
	case *ir.Choice:
		return []ir.Expr{e.Cond, e.Then, e.Else}, true
	default:
		return nil, false
	}
}
