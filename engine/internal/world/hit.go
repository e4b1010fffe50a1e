package world

import (
	"slices"

	"ledger/internal/ir"
	"ledger/internal/num"
)

// change raises a drafted Damage, Heal, Gain or Lose, lands it on a pool, and returns what landed.
func (w *World) change(ev *event, p *pool, source, target *actor) Num {
	if target == w.none || target.flags&dying != 0 && ev.kind != ir.Lose {
		return 0
	}
	if ev.kind >= ir.Gain {
		ev.about.Pool = p.id
	}
	if !w.open(ev, source, target) {
		return 0
	}
	w.finishChange(ev, p, w.before(ev))
	return ev.landed
}

// finishChange does what follows the before rules.
func (w *World) finishChange(ev *event, p *pool, goesOn bool) {
	if goesOn {
		w.land(ev, p)
		w.after(ev)
	}
	w.close(ev)
}

func (w *World) land(ev *event, p *pool) {
	amount := p.cut(ev.amount())
	switch {
	case ev.kind == ir.Damage || ev.kind == ir.Lose:
		ev.landed = w.shift(ev.target, p, -amount, ev.source)
	case ev.target.flags&dying == 0:
		ev.landed = w.shift(ev.target, p, amount, ev.source)
	}
	ev.excess = amount - ev.landed
	if ev.receipt != nil {
		w.noteLanding(ev, p)
	}
	if w.listening&(Damaged|Healed) != 0 {
		w.tellLanded(ev)
	}
}

// grow adds to a portion of an event, which never falls below 0.
func (w *World) grow(at *ir.Pos, p *part, more Num) { p.size = max(w.add(at, p.size, more), 0) }

// hitStatement compiles the statements of a before rule, and returns nil for any other.
func (c *compiler) hitStatement(s ir.Stmt) func(*frame) bool {
	switch s := s.(type) {
	case *ir.Scale:
		return c.scale(s)
	case *ir.Add:
		return c.addPortion(s)
	case *ir.Convert:
		return c.convert(s)
	case *ir.Resize:
		size := c.number(s.Value)
		return func(f *frame) bool { return f.event.resize(max(size(f), 0)) }
	case *ir.Absorb:
		return c.absorb(s)
	case *ir.Mark:
		tags := newTagSet(s.Tags)
		return func(f *frame) bool {
			f.event.tags.add(&tags)
			return true
		}
	case *ir.SetField:
		c.uses |= usesState
		value := c.number(s.Value)
		return func(f *frame) bool {
			f.event.setField(s.Index, value(f))
			return true
		}
	case *ir.Cancel:
		return func(f *frame) bool {
			f.event.cancelled = true
			return false
		}
	}
	return nil
}

func (c *compiler) addPortion(s *ir.Add) func(*frame) bool {
	more := c.number(s.Value)
	if s.Portion == ir.None {
		return eachPortion(func(f *frame, size Num) Num { return f.w.add(&s.Pos, size, more(f)) })
	}
	test := c.ruleFilter
	return func(f *frame) bool {
		f.portion = s.Portion
		f.w.join(&s.Pos, f.event, s.Portion, more(f), test)
		f.portion = ir.None
		return true
	}
}

// join adds to one portion of a hit. A portion is made only to hold something, and the running rule goes on to
// touch it if it passes the rule's filter.
func (w *World) join(at *ir.Pos, ev *event, portion ir.PortionID, more Num, test *filter) {
	p := ev.part(portion)
	if p == nil && more > 0 {
		p = ev.partFor(portion)
		p.matched = ev.choosy && test.passesWith(ev, portion)
	}
	if p != nil {
		w.grow(at, p, more)
	}
}

func (c *compiler) convert(s *ir.Convert) func(*frame) bool {
	share, test := c.number(s.Value), c.ruleFilter
	return func(f *frame) bool {
		w, ev := f.w, f.event
		fraction, moved := min(max(share(f), 0), num.One), Num(0)
		ev.parts = slices.DeleteFunc(ev.parts, func(p part) bool {
			if ev.converts(s, &p) && p.size > 0 && fraction == num.One {
				moved = w.add(&s.Pos, moved, p.size)
				return true
			}
			return false
		})
		for i := range ev.parts {
			if p := &ev.parts[i]; ev.converts(s, p) {
				taken := w.mul(&s.Pos, p.size, fraction)
				p.size, moved = p.size-taken, w.add(&s.Pos, moved, taken)
			}
		}
		w.join(&s.Pos, ev, s.To, moved, test)
		return true
	}
}

// converts reports whether a convert takes from a part.
func (ev *event) converts(s *ir.Convert, p *part) bool {
	return p.portion != s.To && (p.portion == s.From || s.From == ir.None && ev.touches(p))
}

func (ev *event) matchedAmount() (sum Num) {
	for i := range ev.parts {
		if p := &ev.parts[i]; ev.touches(p) {
			sum, _ = num.Add(sum, p.size)
		}
	}
	return sum
}

// resize rounds the running sum and not each portion, so that the portions add up to exactly size.
// With no proportions to keep, the first matching portion takes it all.
func (ev *event) resize(size Num) bool {
	total := ev.matchedAmount()
	var sum, given Num
	for i := range ev.parts {
		if p := &ev.parts[i]; ev.touches(p) {
			sum, _ = num.Add(sum, p.size)
			upTo := size
			if total > 0 {
				upTo, _ = num.MulDiv(sum, size, total)
			}
			p.size, given = upTo-given, upTo
		}
	}
	return true
}

// absorb takes an amount, which they have, from the matching portions in declared order.
func (ev *event) absorb(amount Num) {
	ev.absorbed, _ = num.Add(ev.absorbed, amount)
	for i := range ev.parts {
		if p := &ev.parts[i]; ev.touches(p) {
			taken := min(p.size, amount)
			p.size, amount = p.size-taken, amount-taken
		}
	}
}

func (c *compiler) absorb(s *ir.Absorb) func(*frame) bool {
	limit, name := c.number(s.Limit), c.assign(s.Local, ir.Number)
	if s.Keep != ir.None {
		c.uses |= usesInstance
	}
	if s.Keep != ir.None || s.Pool != ir.None {
		c.uses |= usesWorld
	}
	return func(f *frame) bool {
		w, ev := f.w, f.event
		taken := ev.matchedAmount()
		if limit != nil {
			taken = min(taken, max(limit(f), 0))
		}
		switch {
		case w.stopped():
			return false
		case s.Pool != ir.None:
			p := w.pools[s.Pool]
			taken = w.shift(f.holder, p, -p.cut(taken), ev.source)
			if ev.receipt != nil && taken > 0 {
				w.trace.remember(f.holder.id(), p.id, ev.receipt)
				w.noteAbsorbed(ReceiptPool, f.holder, p.Name, taken, w.amount(f.holder, p.id))
			}
		case s.Keep != ir.None:
			left := *w.keep(f.instance, int32(s.Keep))
			taken = min(taken, max(left, 0))
			w.setKeep(f.instance, int32(s.Keep), left-taken)
			if ev.receipt != nil && taken > 0 {
				w.noteAbsorbed(ReceiptKeep, f.holder, w.Effects[f.instance.effect].Keeps[s.Keep].Name, taken, left-taken)
			}
		}
		ev.absorb(taken)
		name(f, taken)
		return true
	}
}
