package compile

import (
	"ledger/engine/internal/action"
	"ledger/engine/internal/event"
	"ledger/engine/internal/sim"
	"ledger/internal/ir"
)

// This file compiles an ability's own lines, which read stats as if during an event with the ability's name and tags.

func (c *Compiler) newHeader(ab *action.Ability) *event.Event {
	ev := new(event.Event)
	ev.Reset(ir.Used, ab.Cause)
	ev.Ability, ev.Parts = ab.ID, []event.Part{{Portion: c.program.Untyped}}
	return ev
}

// during compiles lines during a header, which may be nil.
func (c *Compiler) during(header *event.Event, compile func()) {
	outer := c.header
	c.header = header
	compile()
	c.header = outer
}

// valueDuringHeader compiles a whole expression of such a line.
func (c *Compiler) valueDuringHeader(e ir.Expr) (made compiled) {
	header := c.header
	if c.usesOf(func() { c.during(nil, func() { made = c.value(e) }) })&usesFilteredStats == 0 {
		return made
	}
	code := made.expr()
	return compiled{code: func(f *frame) number {
		outer := f.Event
		f.Event = header
		value := code(f)
		f.Event = outer
		return value
	}}
}

// rate compiles the rate of a cooldown. Live code reads no filtered modifier, so a rate that meets one is compiled
// twice: once to note what it depends on, and once for its value.
func (c *Compiler) rate(e ir.Expr) sim.NumExpr {
	if e == nil {
		return nil
	}
	var watched, filtered sim.NumExpr
	c.during(nil, func() { c.program.Weight += c.live(sim.LimitsNode, func() { watched = c.number(e) }) })
	if c.header == nil || c.usesOf(func() { filtered = c.number(e) })&usesFilteredStats == 0 {
		return watched
	}
	return func(f *frame) number {
		value := watched(f)
		// How often a rate is worked out depends on what was cached, so it must not spend the step's budget.
		meter := f.W.Meter
		if exact := filtered(f); !f.W.Meter.Stopped() {
			value = exact
		}
		f.W.Meter = meter
		return value
	}
}
