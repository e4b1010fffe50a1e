package sim

import (
	"ledger/engine/internal/budget"
	"ledger/engine/internal/event"
	"ledger/engine/internal/layout"
	"ledger/engine/internal/notice"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
	"ledger/internal/num"
)

// A PoolChange is a compiled deal, heal, gain or lose.
type PoolChange struct {
	ID   uint32 // tells it from the others that a world runs, and is not 0
	Of   ir.Stmt
	Kind ir.EventID
	Pool *Pool
	// Parts has a part for each portion, which holds what is constant. The Index of a varying amount is that of its part.
	Parts   []event.Part
	Varying []GivenExpr
	Named   []NamedPart
	Fields  []GivenExpr
	// To is nil for the holder, and By is nil for the actor that the block's events are credited to.
	To, By ActorExpr
	// Steady is set if it goes from the holder to the ability's target, and its amounts read only the holder's stats.
	Steady bool
	Tags   layout.TagSet
	Pos    *ir.Pos
	Lets   []*ir.Let // those that it reads, for its receipt

	plannable bool
	fixed     planSizes
}

// A NamedPart is an amount whose portion is a value. If that is none, a Sole amount is untyped, and any other is left out.
type NamedPart struct {
	Amount, Portion NumExpr
	Sole            bool
}

// A GivenExpr is the compiled value of a field, a keep or a part, by its index.
type GivenExpr struct {
	Index int
	Value NumExpr
}

// SetFields works out the fields of an event.
func (f *Frame) SetFields(ev *event.Event, fields []GivenExpr) {
	for _, g := range fields {
		ev.SetField(g.Index, g.Value(f))
	}
}

// Prepare finishes a change whose exported fields are set.
func (c *PoolChange) Prepare() {
	c.plannable = len(c.Parts) <= maxPlanParts && len(c.Fields)+len(c.Named) == 0 && !c.Pool.Carries
	for i, p := range c.Parts {
		c.fixed[i%maxPlanParts] = p.Size
	}
}

// Run makes the change. It follows a plan where it can, and the change only becomes an event in hand if something
// needs one.
func (c *PoolChange) Run(f *Frame) bool {
	w, tags := f.W, c.Tags.First|f.Cause.Tags.First
	if !c.plannable || w.Recorder.Watching() || w.Off[HitPlans] {
		return c.runInFull(f)
	}
	if f.Periodic {
		tags |= 1 << ir.TagPeriodic
	}
	if w.Events.procs > 0 && c.Kind == ir.Damage {
		tags |= 1 << ir.TagProc
	}
	if f.Holder.Is(state.Frozen) {
		return c.runFrozen(f, tags)
	}
	if c.Steady && c.repeat(f, tags) {
		return true
	}
	s := &w.State
	h, left, faults := hit{sizes: c.fixed, tags: tags}, w.Meter.Left(), w.Faults
	for _, amount := range c.Varying {
		if more, size := max(amount.Value(f), 0), &h.sizes[uint(amount.Index)%maxPlanParts]; *size == 0 {
			*size = more
		} else {
			*size = w.Add(c.Pos, *size, more)
		}
	}
	source, target := c.actors(f)
	h.actors[ofSource], h.actors[ofTarget] = source, target
	bySource, ofTarget := s.Shape(source).KnownRules(c.Kind), s.Shape(target).KnownRules(c.Kind)
	p := w.Events.plans[planPlace(c, bySource, ofTarget, tags)]
	switch {
	case p == nil || p.change != c || p.source != bySource || p.target != ofTarget || p.tags != tags || !p.fits(w, source, target):
		w.Events.consider(planKey{c, bySource, ofTarget, tags}, &h)
		w.Events.ChangePool(c.draft(f, &h.sizes), c.Pool, source, target)
	case len(p.runs) > 0 && !w.Events.follow(p, &h):
	case len(p.after) > 0 || w.Notices.Wants(notice.Damaged|notice.Healed) || source.CountsEvents() || target.CountsEvents():
		ev := w.Events.landPlanned(f, c, &h)
		// The rules run from here, and not from a deeper call: inside Godot each level costs as much as a rule does.
		if w.Events.Raised[c.Kind]++; len(p.after) > 0 {
			rule := w.Enter(source)
			rule.Event = ev
			for _, step := range p.after {
				if !w.Events.runStep(rule, h.actors[step.holder&1], step.shapeIn(ev), step.Step) {
					break
				}
			}
			w.Exit()
		}
		if source.CountsEvents() || target.CountsEvents() {
			w.Events.count(ev)
		}
		w.Meter.Leave(budget.Events)
	default:
		amount := c.signed(h.amount(len(c.Parts)))
		if work := left - w.Meter.Left(); p.steady && w.Faults == faults && work < budget.MinLimit*budget.Statement/2 && !w.Off[RepeatedHits] {
			c.remember(f, &h, state.HitResult{Stamp: s.NextStamp(), Amount: amount, Work: int32(work), NoSource: source.Gone()}, tags)
		}
		w.Misses[RepeatedHits]++
		c.land(w, amount, source, target)
	}
	return true
}

// remember keeps the result of a steady plan, if the change's own amounts are steady too.
func (c *PoolChange) remember(f *Frame, h *hit, result state.HitResult, tags uint64) {
	switch {
	case h.actors[ofSource].Cache.Faulted || h.actors[ofTarget].Cache.Faulted:
	case c.Steady && h.actors[ofSource] == f.Holder && !f.Holder.Gone():
		f.Holder.Cache.LastHit = state.LastHit{Change: c.ID, Tags: tags, Target: f.Target, HitResult: result}
	default:
		f.W.Events.lastResult, f.W.Events.lastChange = result, c
	}
}

func (c *PoolChange) actors(f *Frame) (source, target *state.Actor) {
	if source, target = f.Holder, f.Holder; c.To != nil {
		target = c.To(f)
	}
	if c.By != nil {
		source = c.By(f)
	} else if f.Credit != source.Ref() {
		source = f.W.State.Living(f.Credit)
	}
	return source, target
}

// A hit is a change that follows a plan.
type hit struct {
	sizes  planSizes
	actors [2]*state.Actor
	tags   uint64
}

func (h *hit) amount(parts int) (sum Num) {
	for _, size := range h.sizes[:parts] {
		// No part is negative, so a negative sum has wrapped around.
		if sum += size; sum < 0 {
			return num.Max
		}
	}
	return sum
}

func (c *PoolChange) draft(f *Frame, sizes *planSizes) *event.Event {
	ev := f.W.Events.DraftFrom(f, c.Kind, &c.Tags)
	ev.Pos = c.Pos
	for i, p := range c.Parts {
		ev.Parts = append(ev.Parts, event.Part{Portion: p.Portion, Size: sizes[i%maxPlanParts]})
	}
	return ev
}

// runInFull runs the change with no plan, and with a receipt if receipts are on.
func (c *PoolChange) runInFull(f *Frame) bool {
	w := f.W
	if w.Recorder.On() {
		defer w.Recorder.EndOperands(w.Recorder.BeginOperands(c.Lets))
	}
	ev := w.Events.DraftFrom(f, c.Kind, &c.Tags)
	ev.Pos, ev.Parts = c.Pos, append(ev.Parts, c.Parts...)
	for _, amount := range c.Varying {
		w.Grow(c.Pos, &ev.Parts[amount.Index], max(amount.Value(f), 0))
	}
	for _, part := range c.Named {
		if amount, word := max(part.Amount(f), 0), part.Portion(f); word != 0 {
			w.Grow(c.Pos, ev.PartFor(ir.PortionID(word-1)), amount)
		} else if part.Sole {
			ev.PartFor(w.Program.Untyped).Size = amount
		}
	}
	var source, target *state.Actor
	if f.Holder.Is(state.Frozen) {
		source, target = c.realActors(f)
	} else {
		source, target = c.actors(f)
	}
	f.SetFields(ev, c.Fields)
	ev.Frozen = f.FrozenSource(source)
	w.Misses[HitPlans]++
	w.Events.ChangePool(ev, c.Pool, source, target)
	return true
}
