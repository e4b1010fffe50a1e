package sim

import (
	"cmp"

	"ledger/engine/internal/budget"
	"ledger/engine/internal/notice"
	"ledger/engine/internal/state"
)

// realActors is actors for a frame whose holder is frozen. Neither is the copy.
func (c *PoolChange) realActors(f *Frame) (source, target *state.Actor) {
	if c.To != nil {
		target = c.To(f)
	} else {
		target = f.W.State.Real(f.Holder)
	}
	if c.By != nil {
		return c.By(f), target
	}
	return f.W.State.Living(f.Credit), target
}

// runFrozen is Run for a frame whose holder is frozen. The hit follows the plan of the copy's before rules, and the
// real source hears it afterwards. Its result is never repeated.
func (c *PoolChange) runFrozen(f *Frame, tags uint64) bool {
	w, s, h := f.W, &f.W.State, hit{sizes: c.fixed, tags: tags}
	for _, amount := range c.Varying {
		size := &h.sizes[uint(amount.Index)%maxPlanParts]
		*size = w.Add(c.Pos, *size, max(amount.Value(f), 0))
	}
	source, target := c.realActors(f)
	frozen := f.FrozenSource(source)
	h.actors[ofSource], h.actors[ofTarget] = cmp.Or(frozen, source), target
	key := planKey{c, s.Shape(h.actors[ofSource]).KnownRules(c.Kind), s.Shape(target).KnownRules(c.Kind), tags}
	p := w.Events.plans[planPlace(c, key.source, key.target, tags)]
	if p == nil || p.planKey != key || !p.fits(w, h.actors[ofSource], target) {
		w.Events.consider(key, &h)
		ev := c.draft(f, &h.sizes)
		ev.Frozen = frozen
		w.Events.ChangePool(ev, c.Pool, source, target)
		return true
	}
	if len(p.runs) > 0 && !w.Events.follow(p, &h) {
		return true
	}
	h.actors[ofSource] = source
	if len(p.after) == 0 && s.Shape(source).KnownRules(c.Kind) == key.source && !w.Notices.Wants(notice.Damaged|notice.Healed) &&
		!source.CountsEvents() && !target.CountsEvents() {
		c.land(w, c.signed(h.amount(len(c.Parts))), source, target)
		return true
	}
	w.Events.after(w.Events.landPlanned(f, c, &h))
	w.Meter.Leave(budget.Events)
	return true
}
