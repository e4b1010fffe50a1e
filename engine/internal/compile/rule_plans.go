package compile

import (
	"slices"

	"ledger/engine/internal/sim"
	"ledger/internal/ir"
)

// rulePlan returns the form of a before rule that a hit's plan can hold, or nil if the rule has none.
func (c *Compiler) rulePlan(r *ir.Rule, used uses) *sim.RulePlan {
	if len(r.Body.Stmts) == 0 || r.Body.Locals > 0 || r.When != nil && !c.needsNoEvent(r.When) {
		return nil
	}
	made := &sim.RulePlan{Filtered: used&usesFilteredStats != 0}
	for _, stmt := range r.Body.Stmts {
		planned := sim.PlanStatement{Pos: new(stmt.Where().Pos)}
		switch s := stmt.(type) {
		case *ir.Scale:
			if planned.Scale = c.scales[s]; !c.needsNoEvent(s.Value) {
				return nil
			}
		case *ir.Mark:
			for _, tag := range s.Tags {
				if planned.Marks |= 1 << tag; tag >= 64 {
					return nil
				}
			}
		default:
			return nil
		}
		made.Statements = append(made.Statements, planned)
	}
	return made
}

// needsNoEvent reports whether an expression is known to read nothing of the event but its source and its target.
// Modifiers with filters read more, so a stat that has any may be read only of the holder, which a plan checks.
func (c *Compiler) needsNoEvent(e ir.Expr) bool {
	all := func(operands ...ir.Expr) bool {
		return !slices.ContainsFunc(operands, func(x ir.Expr) bool { return x != nil && !c.needsNoEvent(x) })
	}
	switch e := e.(type) {
	case *ir.Literal, *ir.ReadConst, *ir.ReadRole, *ir.Now:
		return true
	case *ir.ReadStat:
		return isRole(e.Of, ir.Holder) || !c.program.Stats[e.Stat].Filtered && all(e.Of)
	case *ir.ReadPool:
		return all(e.Of)
	case *ir.ReadLink:
		return all(e.Of)
	case *ir.ReadSlot:
		return all(e.Of)
	case *ir.Has:
		return all(e.Of, e.Named)
	case *ir.Is:
		return all(e.Of, e.Named)
	case *ir.StacksOf:
		return all(e.Of, e.From, e.Named)
	case *ir.Distance:
		return all(e.X, e.Y)
	case *ir.Chance:
		return all(e.X)
	case *ir.Call:
		return c.formulaReadsOnly(e.Formula, mayReadHolder|mayReadFiltered) && all(e.Args...)
	default:
		operands, is := operandsOf(e)
		return is && all(operands...)
	}
}
