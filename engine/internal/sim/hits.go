package sim

import (
	"math/bits"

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
	ID   uint32 // tells it from most others
	Kind ir.EventID
	Pool *Pool
	// Parts has a part for each portion, which holds what is constant. The Index of a varying amount is that of its part.
	Parts   []event.Part
	Varying []GivenExpr
	Fields  []GivenExpr
	// To is nil for the holder, and By is nil for the actor that the block's events are credited to.
	To, By ActorExpr
	Tags   layout.TagSet
	Pos    *ir.Pos
	Lets   []*ir.Let // those that it reads, for its receipt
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

// Statement returns the code of the change. The change follows a plan where it can, and only becomes an event in hand
// if something needs one.
//
// This is one long function because it is most of what a game does, and inside Godot each further level of calls
// costs as much as a rule does.
//
//nolint:gocognit,gocyclo,cyclop,funlen // see above
func (c *PoolChange) Statement() func(*Frame) bool {
	if len(c.Parts) > maxPlanParts || len(c.Fields) > 0 {
		return c.runInFull
	}
	var fixed planSizes
	for i, p := range c.Parts {
		fixed[i] = p.Size
	}
	return func(f *Frame) bool {
		w, s := f.W, &f.W.State
		if w.Recorder.Watching() || w.Off[HitPlans] {
			return c.runInFull(f)
		}
		sizes := fixed
		for _, amount := range c.Varying {
			size := &sizes[amount.Index%maxPlanParts]
			if more := max(amount.Value(f), 0); *size == 0 {
				*size = more
			} else {
				*size = w.Add(c.Pos, *size, more)
			}
		}
		actors := [2]*state.Actor{f.Holder, f.Holder}
		if c.To != nil {
			actors[ofTarget] = c.To(f)
		}
		if c.By != nil {
			actors[ofSource] = c.By(f)
		} else if f.Credit != f.Holder.Ref() {
			actors[ofSource] = s.Living(f.Credit)
		}
		source, target := actors[ofSource], actors[ofTarget]

		tags := c.Tags.First | f.Cause.Tags.First
		if f.Periodic {
			tags |= 1 << ir.TagPeriodic
		}
		if w.Events.procs > 0 && c.Kind == ir.Damage {
			tags |= 1 << ir.TagProc
		}
		targetShape := s.Shape(target)
		key := planKey{c, s.Shape(source).KnownRules(c.Kind), targetShape.KnownRules(c.Kind), tags}
		p := w.Events.plans.at(&key)
		if p.change != c || p.source != key.source || p.target != key.target || p.tags != tags || !p.usable ||
			target.Gone() || target.Is(state.Dying) || s.RosterLen(layout.Bystanders(c.Kind)) > 0 || !w.Meter.Ordinary() ||
			p.filtered[ofSource] && source.HasFilteredModifiers() || p.filtered[ofTarget] && target.HasFilteredModifiers() {
			w.Events.consider(p, &key, source, target)
			w.Events.ChangePool(c.draft(f, &sizes), c.Pool, source, target)
			return true
		}

		for i := 0; i < len(p.steps); i++ {
			step := &p.steps[i]
			a := actors[step.holder&1]
			if step.guarded && !(step.mask.AllowsTags(tags) && (step.when == nil || w.Events.holds(step.when, a, source, target))) {
				i += int(step.more)
				continue
			}
			if !w.Meter.Charge(budget.Statement) {
				w.ReportStop(*step.Pos)
				return true
			}
			tags |= step.Marks
			left := step.parts
			// A factor that is cached, and a product that fits in 64 bits, need no call.
			if cells := w.Stats.cellsOf(a, step.stat); cells != nil {
				for ; left != 0; left &= left - 1 {
					part := bits.TrailingZeros8(left) % maxPlanParts
					factor := cells[step.members[part]]
					product, small := num.MulSmall(sizes[part], factor)
					if !small || factor < 0 {
						break
					}
					sizes[part] = product
				}
			}
			if left != 0 {
				w.Events.scale(step, left, &sizes, a, source, target)
			}
		}
		if w.Meter.Stopped() {
			return true
		}

		if p.heard || w.Notices.Wants(notice.Damaged|notice.Healed) || source.CountsEvents() || target.CountsEvents() {
			ev := c.draft(f, &sizes)
			if ev.Tags.First = tags; c.Kind >= ir.Gain {
				ev.Pool = c.Pool.ID
			}
			w.Events.open(ev, source, target)
			w.Events.land(ev, c.Pool)
			w.Events.after(ev)
			w.Meter.Leave(budget.Events)
			return true
		}
		var amount Num
		for _, size := range sizes[:len(c.Parts)] {
			// No part is negative, so a negative sum has wrapped around.
			if amount += size; amount < 0 {
				amount = num.Max
				break
			}
		}
		if amount = c.Pool.cut(amount); c.Kind == ir.Damage || c.Kind == ir.Lose {
			amount = -amount
		}
		w.Events.Raised[c.Kind]++
		if stored := s.PoolIn(target, targetShape, c.Pool.ID); !w.Pools.addQuietly(c.Pool, stored, amount) {
			w.Pools.Add(target, c.Pool, amount, source)
		}
		return true
	}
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
	target, source := f.Holder, w.State.Living(f.Credit)
	if c.To != nil {
		target = c.To(f)
	}
	if c.By != nil {
		source = c.By(f)
	}
	f.SetFields(ev, c.Fields)
	w.Misses[HitPlans]++
	w.Events.ChangePool(ev, c.Pool, source, target)
	return true
}
