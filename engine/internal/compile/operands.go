package compile

import (
	"slices"

	"ledger/engine/internal/sim"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
)

// operand compiles a number that a before rule brings to a hit, and gives it a place in the cache if it can have one.
func (c *Compiler) operand(e ir.Expr, at ir.Pos) sim.Operand {
	var value compiled
	used := c.usesOf(func() { value = c.value(e) })
	made := sim.Operand{Code: value.expr(), Constant: value.constant}
	if value.code != nil {
		made.Constant = state.Unknown
	}
	made.PerPortion, made.Filtered = used&usesPortion != 0, used&usesFilteredStats != 0
	if used&usesStats == 0 || !c.readsOnly(e, mayReadHolder|mayReadFiltered) {
		return made
	}
	if read, is := e.(*ir.ReadStat); is && (read.Portion == ir.InHand || read.Portion == ir.None && !made.Filtered) {
		made.Cached = c.program.Stats[read.Stat]
	} else {
		made.Cached = c.graph.addStat(made.PerPortion, at)
		made.Cached.Default = c.base(made.Cached, e)
	}
	c.program.FixCells(made.Cached)
	return made
}

// enemyWithin returns the range within which an ability needs an enemy, if that can be known with no code run.
func (c *Compiler) enemyWithin(ab *ir.Ability) *sim.Operand {
	// Counting charges may meet a fault, which must be reported whether or not there is a target.
	s := ab.Target
	if s == nil || s.Side != ir.Enemy || s.Within == nil || s.Centre != nil || s.PileOf != nil || s.Area != nil ||
		ab.Charges != nil || !c.readsOnly(s.Within, mayReadHolder) {
		return nil
	}
	if read, is := s.Within.(*ir.ReadStat); is && c.program.Stats[read.Stat].Members == 1 {
		return &sim.Operand{Cached: c.program.Stats[read.Stat]}
	}
	if value := c.value(s.Within); value.code == nil {
		return &sim.Operand{Constant: value.constant}
	}
	return nil
}

// A mayRead says what an expression may read, beyond constants.
type mayRead uint8

const (
	mayReadHolder   mayRead = 1 << iota // the holder's stats, if they have no modifiers with filters
	mayReadFiltered                     // the holder's other stats
	mayReadInstance
	mayReadLocals
)

type pureKey struct {
	formula *ir.Formula
	may     mayRead
}

// readsOnly reports whether an expression neither draws nor reads anything else than it may.
func (c *Compiler) readsOnly(e ir.Expr, may mayRead) bool {
	all := func(operands ...ir.Expr) bool {
		return !slices.ContainsFunc(operands, func(x ir.Expr) bool { return !c.readsOnly(x, may) })
	}
	switch e := e.(type) {
	case *ir.Literal, *ir.ReadConst:
		return true
	case *ir.Local:
		return may&mayReadLocals != 0
	case *ir.ReadKeep, *ir.Stacks:
		return may&mayReadInstance != 0
	case *ir.ReadStat:
		return isRole(e.Of, ir.Holder) && (may&mayReadFiltered != 0 || !c.program.Stats[e.Stat].Filtered)
	case *ir.ReadSlot:
		return isRole(e.Of, ir.Holder)
	case *ir.Binary:
		return e.Op != ir.Random && e.Op != ir.Roll && all(e.X, e.Y)
	case *ir.Call:
		return c.formulaReadsOnly(e.Formula, may) && all(e.Args...)
	default:
		operands, is := operandsOf(e)
		return is && all(operands...)
	}
}

func (c *Compiler) formulaReadsOnly(f *ir.Formula, may mayRead) bool {
	key := pureKey{f, may | mayReadLocals}
	pure, known := c.pure[key]
	if !known {
		pure = c.readsOnly(f.Value, key.may)
		c.pure[key] = pure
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
	case *ir.FindRow:
		return []ir.Expr{e.Key}, true
	case *ir.ReadCell:
		return []ir.Expr{e.Row}, true
	case *ir.CrossCell:
		return []ir.Expr{e.Row, e.Heading}, true
	case *ir.Choice:
		return []ir.Expr{e.Cond, e.Then, e.Else}, true
	default:
		return nil, false
	}
}
