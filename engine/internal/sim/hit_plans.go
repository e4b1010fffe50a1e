package sim

import (
	"math/bits"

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
	// heard is set if an after rule may hear the hit.
	heard bool
	// filtered is set for an actor whose rules the plan follows only if that actor has no modifier with a filter.
	filtered [2]bool
	steps    []planStep
	// missed is the last other key that was looked for here.
	missed planKey
}

// A planStep is one statement of one rule.
type planStep struct {
	PlanStatement
	holder uint8
	parts  uint8 // a bit for each part that it scales
	// The first statement of a rule that may not run is guarded by the rule's tags and its when.
	// If those fail, more statements are skipped too.
	guarded bool
	more    int32
	// stat is the cached factor of a scale with no divisor, or names no stat. members holds each part's member.
	stat    cellRange
	members [maxPlanParts]uint8
	mask    layout.Mask
	when    BoolExpr
	change  *PoolChange
}

// planTable holds a world's plans. Each key has one place.
type planTable struct{ all *[1 << planBits]*plan }

var noPlan plan

func (t *planTable) place(key *planKey) uint64 {
	return (uint64(key.change.ID)<<40 + uint64(key.source.ID)<<20 + uint64(key.target.ID) + key.tags<<7) * 0x9e3779b97f4a7c15 >> (64 - planBits)
}

func (t *planTable) at(key *planKey) *plan {
	if t.all != nil {
		if p := t.all[t.place(key)]; p != nil {
			return p
		}
	}
	return &noPlan
}

// consider is told of a hit that follows no plan. It makes one when the same hit comes twice in a row to one place,
// so that hits which never repeat, or which share a place, do not pay for a plan each time.
func (es *Events) consider(p *plan, key *planKey, source, target *state.Actor) {
	s := &es.w.State
	if es.w.Misses[HitPlans]++; p.planKey == *key {
		return
	}
	if key.source == layout.UnknownRules || key.target == layout.UnknownRules {
		s.Shapes().Rules(s.Shape(source), key.change.Kind)
		s.Shapes().Rules(s.Shape(target), key.change.Kind)
		return
	}
	if t := &es.plans; p == &noPlan {
		if t.all == nil {
			t.all = new([1 << planBits]*plan)
		}
		t.all[t.place(key)] = &plan{missed: *key}
	} else if p.missed != *key {
		p.missed = *key
	} else {
		*p = plan{planKey: *key, steps: p.steps[:0]}
		p.usable = p.build(es.w.Program)
	}
}

// build lists the steps of the plan's key, and reports whether they are all that the before rules can do.
func (p *plan) build(program *Program) bool {
	var marks uint64 // the tags that the hit may have gained so far
	by, of := p.source.Phases[layout.Before].By, p.target.Phases[layout.Before].Of
	for len(by)+len(of) > 0 {
		holder, list := uint8(ofTarget), &of
		if len(by) > 0 && (len(of) == 0 || by[0].Stage <= of[0].Stage) {
			holder, list = ofSource, &by
		}
		step := &(*list)[0]
		*list = (*list)[1:]
		parts, r := p.partsFor(step, marks), program.Rules[step.Rule]
		if step.Work > 0 || parts != 0 && (r.Plan == nil || r.Test != nil && !r.Test.Exact) {
			return false
		}
		if parts == 0 {
			continue
		}
		first := len(p.steps)
		for _, statement := range r.Plan.Statements {
			p.steps = append(p.steps, p.stepOf(statement, holder, parts))
		}
		guard := &p.steps[first]
		guard.guarded = r.When != nil || (step.Need|step.Ban)&marks != 0
		guard.mask, guard.when, guard.more = step.Mask, r.When, int32(len(r.Plan.Statements)-1)
		p.filtered[holder] = p.filtered[holder] || r.Plan.Filtered
		for _, statement := range r.Plan.Statements {
			marks |= statement.Marks
		}
	}
	for _, steps := range [...][]layout.Step{p.source.Phases[layout.After].By, p.target.Phases[layout.After].Of} {
		for i := range steps {
			p.heard = p.heard || steps[i].Work > 0 || p.partsFor(&steps[i], marks) != 0
		}
	}
	return true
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

func (p *plan) stepOf(statement PlanStatement, holder, parts uint8) planStep {
	step, scale := planStep{PlanStatement: statement, holder: holder, stat: cellRange{stat: ir.None}, change: p.change}, statement.Scale
	if scale == nil {
		return step
	}
	if step.parts = parts; scale.Divisor == nil && scale.Factor.Cached != nil && scale.Factor.Cached.Members <= 256 {
		step.stat = cellRange{scale.Factor.Cached.ID, scale.Factor.Cached.Members}
		for i, part := range p.change.Parts {
			if scale.Factor.PerPortion {
				step.members[i] = uint8(part.Portion)
			}
		}
	}
	return step
}

// enterPlanned returns a frame for an expression of a plan, whose event has only a source and a target.
func (es *Events) enterPlanned(holder, source, target *state.Actor) *Frame {
	f := es.w.Enter(holder)
	f.Event, es.planned.Source, es.planned.Target = &es.planned, source, target
	return f
}

func (es *Events) holds(when BoolExpr, holder, source, target *state.Actor) bool {
	holds := when(es.enterPlanned(holder, source, target))
	es.w.Exit()
	return holds
}

// scale does to some parts what Scale.Run would.
func (es *Events) scale(step *planStep, parts uint8, sizes *planSizes, holder, source, target *state.Actor) {
	w, s := es.w, step.Scale
	f, perPortion := es.enterPlanned(holder, source, target), s.perPortion()
	var factor, divisor Num
	for first := true; parts != 0; parts, first = parts&(parts-1), false {
		part := bits.TrailingZeros8(parts) % maxPlanParts
		if perPortion {
			f.Portion = step.change.Parts[part].Portion
		}
		if first || perPortion {
			factor, divisor = s.operands(f)
		}
		sizes[part] = s.apply(w, sizes[part], factor, divisor)
	}
	if w.Exit(); w.Meter.Stopped() {
		w.ReportStop(*step.Pos)
	}
}
