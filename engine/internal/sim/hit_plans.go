package sim

import (
	"iter"
	"math/bits"

	"ledger/engine/internal/budget"
	"ledger/engine/internal/event"
	"ledger/engine/internal/layout"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
)

// Much of what a hit does is fixed by its statement and by the rules that its two actors hold: which rules hear it, in
// what order, and which portions each touches. A plan is that, worked out once, as a flat list of steps. It holds no
// number of any actor, so fighters that differ in every stat still share a plan, and its dice are rolled at each hit.
//
// A hit has a plan when every before rule that could hear it only scales and marks.

const (
	maxPlanParts = 8
	planBits     = 9
)

type planSizes [maxPlanParts]Num

// Which of a hit's two actors holds a rule.
const (
	ofSource = iota
	ofTarget
	// ofPlan stands for the plan's own constants, where a step names cells.
	ofPlan
	// ofNobody stands for cells that never hold a value.
	ofNobody
)

// A PlanStatement is a statement of a rule that a plan can hold: a scale, or else a mark.
// Its expressions read nothing of the event but the source and the target.
type PlanStatement struct {
	Scale *Scale
	Marks uint64
	Pos   *ir.Pos
}

// A RulePlan is a before rule in the form that plans are made of.
type RulePlan struct {
	Statements []PlanStatement
	// Filtered is set if the rule reads a stat of its holder that has modifiers with filters.
	Filtered bool
}

type planKey struct {
	change         *PoolChange
	source, target *layout.RuleTable
	tags           uint64
}

type plan struct {
	planKey
	usable bool
	// after holds the steps of the after rules that may hear the hit. A plan that takes this one's place while they
	// run makes a list of its own.
	after []heldStep
	// steady is set if it has no when, and every operand is cached or constant.
	steady bool
	// filtered is set for an actor whose rules the plan follows only if that actor has no modifier with a filter.
	filtered  [2]bool
	runs      []planRun
	steps     []planStep // of all runs
	constants fixedCells
	// missed is the last other key that was looked for here.
	missed planKey
}

// A planRun is some statements that run together or not at all.
type planRun struct {
	// A run that starts a rule that may not hear the hit is guarded by that rule's tags and its when.
	// If those fail, more runs are skipped too.
	guarded     bool
	holder      uint8
	more        int32
	first, last int32 // its steps
	work        int64
	marks       uint64
	mask        layout.Mask
	when        BoolExpr
	pos         *ir.Pos
}

// A planStep scales one part.
type planStep struct {
	part uint8
	// The factor, and the divisor if there is one.
	factor, divisor cellName
	divides         bool
	holder          uint8
	// rest has a bit for this part, and for each later one that the same statement scales.
	rest    uint8
	portion ir.PortionID
	scale   *Scale
}

// A cellName names a fixed cell of one of the hit's actors, or of ofPlan or ofNobody.
type cellName struct{ of, index uint8 }

// cellOf returns where a step finds an operand. A constant is put at an index of the plan's own cells.
func (p *plan) cellOf(o *Operand, holder uint8, portion ir.PortionID, constant int) cellName {
	switch {
	case o.Constant != state.Unknown && constant < len(p.constants):
		p.constants[constant] = o.Constant
		return cellName{ofPlan, uint8(constant)}
	case o.Cached == nil || o.Cached.FixedEnd == 0:
		return cellName{of: ofNobody}
	case o.PerPortion:
		return cellName{holder, uint8(o.Cached.FixedEnd - o.Cached.Members + int32(portion))}
	}
	return cellName{holder, uint8(o.Cached.FixedEnd - 1)}
}

// A planTable holds a world's plans. Each key has one place.
type planTable [1 << planBits]*plan

func planPlace(c *PoolChange, source, target *layout.RuleTable, tags uint64) uint64 {
	return (uint64(c.ID)<<40 + uint64(source.ID)<<20 + uint64(target.ID) + tags<<7) * 0x9e3779b97f4a7c15 >> (64 - planBits)
}

// fits reports whether a hit with the plan's key can follow the plan now.
func (p *plan) fits(w *World, source, target *state.Actor) bool {
	return p.usable && w.Meter.Ordinary() && !target.Gone() && !target.Is(state.Dying|state.Followed) && !source.Is(state.Followed) &&
		w.State.RosterLen(layout.Bystanders(p.change.Kind)) == 0 &&
		(!p.filtered[ofSource] || !source.HasFilteredModifiers()) && (!p.filtered[ofTarget] || !target.HasFilteredModifiers())
}

// consider is told of a hit that follows no plan. It makes one when the same hit comes twice in a row to one place,
// so that hits which never repeat, or which share a place, do not pay for a plan each time.
func (es *Events) consider(key planKey, h *hit) {
	s, place := &es.w.State, &es.plans[planPlace(key.change, key.source, key.target, key.tags)]
	es.w.Misses[HitPlans]++
	switch p := *place; {
	case key.source == layout.UnknownRules || key.target == layout.UnknownRules:
		s.Shapes().Rules(s.Shape(h.actors[ofSource]), key.change.Kind)
		s.Shapes().Rules(s.Shape(h.actors[ofTarget]), key.change.Kind)
	case p == nil:
		*place = &plan{missed: key}
	case p.planKey == key:
	case p.missed != key:
		p.missed = key
	default:
		*p = plan{planKey: key, steady: true, runs: p.runs[:0], steps: p.steps[:0]}
		p.usable = p.build(es.w.Program)
	}
}

// build lists the steps of the plan's key, and reports whether they are all that the before rules can do.
func (p *plan) build(program *Program) bool {
	var marks uint64 // the tags that the hit may have gained so far
	open := false
	for holder, step := range p.stepsOf(layout.Before) {
		parts, r := p.partsFor(step, marks), program.Rules[step.Rule]
		if step.Work > 0 || parts != 0 && (r.Plan == nil || r.Test != nil && !r.Test.Exact) {
			return false
		}
		if parts == 0 {
			continue
		}
		first, guarded := len(p.runs), r.When != nil || (step.Need|step.Ban)&marks != 0
		open, p.steady = open && !guarded, p.steady && r.When == nil
		for _, statement := range r.Plan.Statements {
			open = p.add(statement, holder, parts, open)
			p.steady = p.steady && open
			marks |= statement.Marks
		}
		if guarded {
			run := &p.runs[first]
			run.guarded, run.holder, run.mask, run.when, run.more = true, holder, step.Mask, r.When, int32(len(p.runs)-first-1)
			open = false
		}
		p.filtered[holder] = p.filtered[holder] || r.Plan.Filtered
	}
	for holder, step := range p.stepsOf(layout.After) {
		if step.Work > 0 || p.partsFor(step, marks) != 0 {
			p.after = append(p.after, heldStep{step, holder})
		}
	}
	return true
}

// stepsOf yields the steps of a phase in the order that they run, each with its holder.
func (k *planKey) stepsOf(phase layout.Phase) iter.Seq2[uint8, *layout.Step] {
	return func(yield func(uint8, *layout.Step) bool) {
		for by, of, goesOn := k.source.Phases[phase].By, k.target.Phases[phase].Of, true; goesOn && len(by)+len(of) > 0; {
			if sourceFirst(by, of) {
				goesOn, by = yield(ofSource, &by[0]), by[1:]
			} else {
				goesOn, of = yield(ofTarget, &of[0]), of[1:]
			}
		}
	}
}

// A heldStep is a step of the source's table or of the target's.
type heldStep struct {
	*layout.Step
	holder uint8
}

func (s heldStep) shapeIn(ev *event.Event) *layout.Shape {
	if s.holder == ofSource {
		return ev.SourceShape
	}
	return ev.TargetShape
}

// partsFor returns a bit for each part that a step may touch, given that the hit may have gained some tags.
func (p *plan) partsFor(step *layout.Step, marks uint64) (parts uint8) {
	if !step.AllowsTags(p.tags | marks&step.Need) {
		return 0
	}
	for i, part := range p.change.Parts {
		if step.AllowsPortion(part.Portion) {
			parts |= 1 << i
		}
	}
	return parts
}

// add adds a statement, to the last run if that is open, and reports whether the next statement may join it.
// A statement that may draw ends its run, so that it draws only if the step has not stopped.
func (p *plan) add(statement PlanStatement, holder, parts uint8, open bool) bool {
	if !open {
		p.runs = append(p.runs, planRun{first: int32(len(p.steps)), pos: statement.Pos})
	}
	scale := statement.Scale
	for ; scale != nil && parts != 0; parts &= parts - 1 {
		part := bits.TrailingZeros8(parts)
		step := planStep{part: uint8(part), holder: holder, rest: parts, portion: p.change.Parts[part].Portion, scale: scale}
		step.factor = p.cellOf(&scale.Factor, holder, step.portion, 2*len(p.steps))
		if step.divides = scale.Divisor != nil; step.divides {
			step.divisor = p.cellOf(scale.Divisor, holder, step.portion, 2*len(p.steps)+1)
		}
		p.steps = append(p.steps, step)
	}
	run := &p.runs[len(p.runs)-1]
	run.last, run.work, run.marks = int32(len(p.steps)), run.work+budget.Statement, run.marks|statement.Marks
	return scale == nil || scale.Factor.steady() && (scale.Divisor == nil || scale.Divisor.steady())
}
