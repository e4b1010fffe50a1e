package sim

import (
	"math/bits"

	"ledger/engine/internal/event"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
	"ledger/internal/num"
)

// follow does to a hit what its before rules would, and reports whether the hit goes on.
func (es *Events) follow(p *plan, h *hit) bool {
	w, cells := es.w, [...]*fixedCells{ofPlan: &p.constants, ofNobody: &noCells}
	for i := 0; i < len(p.runs); i++ {
		run := &p.runs[i]
		// Any call may move the cells.
		if run.when != nil {
			cells[ofSource] = nil
		}
		if run.guarded && (!run.mask.AllowsTags(h.tags) || run.when != nil && !es.holds(run, h)) {
			i += int(run.more)
			continue
		}
		if !w.Meter.Charge(run.work) {
			w.ReportStop(*run.pos)
			return false
		}
		h.tags |= run.marks
		for steps := p.steps[run.first:run.last]; len(steps) > 0; {
			if cells[ofSource] == nil {
				cells[ofSource], cells[ofTarget] = w.Stats.fixedCells(h.actors[ofSource]), w.Stats.fixedCells(h.actors[ofTarget])
			}
			if steps = scaleByCells(steps, &h.sizes, &cells); len(steps) == 0 {
				break
			}
			steps, cells[ofSource] = steps[es.scaleByCode(steps, h):], nil
		}
	}
	return !w.Meter.Stopped()
}

// scaleByCells takes steps for as long as their operands are cached and their products fit in 64 bits, and returns the
// rest. It calls nothing, so that its loop stays in registers. Unknown is negative, and so ends the loop too.
func scaleByCells(steps []planStep, sizes *planSizes, cells *[ofNobody + 1]*fixedCells) []planStep {
	for i := range steps {
		step := &steps[i]
		size, factor := &sizes[step.part%maxPlanParts], cells[step.factor.of%4][step.factor.index%maxFixedCells]
		if factor < 0 {
			return steps[i:]
		}
		if !step.divides {
			if product, small := num.MulSmall(*size, factor); small {
				*size = product
				continue
			}
		} else if quotient, small := num.MulDivSmall(*size, factor, cells[step.divisor.of%4][step.divisor.index%maxFixedCells]); small {
			*size = quotient
			continue
		}
		return steps[i:]
	}
	return nil
}

// scaleByCode takes the steps that are left of one statement, as Scale.Run would, and returns how many those were.
func (es *Events) scaleByCode(steps []planStep, h *hit) int {
	w, s := es.w, steps[0].scale
	f, count := es.enterPlanned(h.actors[steps[0].holder], h), bits.OnesCount8(steps[0].rest)
	var factor, divisor Num
	for i, step := range steps[:count] {
		if s.perPortion() {
			f.Portion = step.portion
		}
		if i == 0 || s.perPortion() {
			factor, divisor = s.operands(f)
		}
		h.sizes[step.part] = s.apply(w, h.sizes[step.part], factor, divisor)
	}
	if w.Exit(); w.Meter.Stopped() {
		w.ReportStop(*s.Pos)
	}
	return count
}

func (es *Events) holds(run *planRun, h *hit) bool {
	holds := run.when(es.enterPlanned(h.actors[run.holder&1], h))
	es.w.Exit()
	return holds
}

// enterPlanned returns a frame for an expression of a plan, whose event has only a source and a target.
func (es *Events) enterPlanned(holder *state.Actor, h *hit) *Frame {
	f := es.w.Enter(holder)
	f.Event, es.planned.Source, es.planned.Target = &es.planned, h.actors[ofSource], h.actors[ofTarget]
	if es.planned.Frozen = nil; es.planned.Source.Is(state.Frozen) {
		es.planned.Source, es.planned.Frozen = es.w.State.Real(h.actors[ofSource]), h.actors[ofSource]
		if holder.Is(state.Frozen) {
			f.Self, f.Credit = holder.Original(), holder.Original()
		}
	}
	return f
}

// landPlanned makes a hit that has followed its plan an event in hand, and lands it.
func (es *Events) landPlanned(f *Frame, c *PoolChange, h *hit) *event.Event {
	ev := c.draft(f, &h.sizes)
	if ev.Tags.First = h.tags; c.Kind >= ir.Gain {
		ev.Pool = c.Pool.ID
	}
	es.open(ev, h.actors[ofSource], h.actors[ofTarget])
	es.land(ev, c.Pool)
	return ev
}
