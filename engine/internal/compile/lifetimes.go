package compile

import (
	"ledger/engine/internal/budget"
	"ledger/engine/internal/sim"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
)

// lasts compiles an effect's lasts line.
func (c *Compiler) lasts(e *sim.Effect) {
	p, from := c.program, e.Effect
	if from.While != nil {
		p.InstanceWeight = max(p.InstanceWeight, budget.Statement+c.live(sim.LimitsNode, func() { e.While = c.Condition(from.While) }))
	}
	if from.Lasts == nil {
		return
	}
	e.Lasts, e.Counts, e.CountsWhen = c.span(&from.Lasts.Span), p.NewFilter(from.Lasts.Filter), c.Condition(from.Lasts.When)
	if from.Lasts.Time != nil {
		e.Lasts, e.OrCount = &sim.Span{Length: c.number(from.Lasts.Time), Event: ir.None}, e.Lasts
	}
}

func (c *Compiler) dying(e *ir.Dying) sim.BoolExpr {
	of := c.watchedLive(e.Of, func(g *graph) []sim.Node { return []sim.Node{g.dying} })
	return func(f *frame) bool { return of(f).Is(state.Dying) }
}

func (c *Compiler) together(s *ir.Together) statement {
	block := c.Block(s.Stmts)
	return func(f *frame) bool { return f.W.Pools.Together(f, &block) }
}

// Until compiles the condition of an advance, and reports whether it can change in a tick in which nothing is due.
func (c *Compiler) Until(e ir.Expr) (holds sim.BoolExpr, eachTick bool) {
	used := c.usesOf(func() { holds = c.Condition(e) })
	return holds, used&(usesTime|usesDraws) != 0
}
