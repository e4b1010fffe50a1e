package world

import (
	"ledger/internal/ir"
	"ledger/internal/num"
)

type modifier struct {
	*ir.Modifier
	effect     *effect
	amount     number
	when       test
	filter     *filter
	ofInstance bool // it reads its instance's source, keeps or stacks
}

// A term is what one modifier of one instance brings to a value.
type term struct {
	*modifier
	value   Num
	each    Num // the amount, which value counts as many times as times says
	times   int64
	seq     int64
	beaten  bool // by a stronger one of its group
	receipt *Receipt
}

// compute works a stat out from its base and modifiers. Those with filters count only when rule is given.
// Reads, receipts and the host all come here: there is no other way to a stat's value.
func (w *World) compute(a *actor, s *stat, slot int32, rule *frame) Num {
	f := w.enter(a)
	f.portion = ir.PortionID(slot - s.slot)
	value, first := w.baseOf(f, s, slot), len(w.terms)
	for _, m := range w.planOf(w.shapeOf(a), s, slot).modifiers {
		w.gather(f, m, rule)
	}
	if terms := w.terms[first:]; len(terms) > 0 {
		value = w.combine(value, terms)
		w.terms = w.terms[:first]
	}
	// The min comes last, so that it wins if the two cross, as a pool's does.
	if s.high != nil {
		value = w.held(s, "held at its max", value, min(value, s.high(f)))
	}
	if s.low != nil {
		value = w.held(s, "held at its min", value, max(value, s.low(f)))
	}
	if s.Whole {
		value = w.held(s, "cut to a whole number", value, num.Cut(value))
	}
	w.exit()
	return value
}

func (w *World) held(s *stat, how string, was, value Num) Num {
	if w.note != nil && value != was {
		w.noteLimit(s, how, was, value)
	}
	return value
}

// gather adds a term for each instance in which a modifier counts.
func (w *World) gather(f *frame, m heldModifier, rule *frame) {
	sh := w.shapeOf(f.holder)
	many := sh.held[m.held]&several != 0
	if many || m.PerStack {
		w.taint |= personal
	}
	passes := m.filter == nil || rule != nil && rule.passes(m.filter)
	if !passes && w.note == nil {
		return
	}
	// Instances that a sum cannot tell apart are one term, so that a thousand of them cost what one does.
	alike := many && !m.ofInstance && m.Op <= ir.Percent && m.Group == "" && w.note == nil &&
		(m.PerStack || m.effect.Stacking.Mode == ir.Each)
	for slot := w.firstInstance(f.holder, m.held); slot != 0 && w.spend(8); slot = f.instance.next {
		f.instance, f.slot = w.instances.At(slot), slot
		t := term{modifier: m.modifier, seq: f.instance.seq}
		times := int64(1)
		if alike {
			times = int64(*w.heldStacks(f.holder, m.held))
		} else if m.PerStack {
			times = f.instance.stacks
		}
		note := w.note
		if note != nil {
			t.receipt = w.noteModifier(m.modifier, f.instance)
		}
		counts := passes && (m.when == nil || m.when(f))
		if counts {
			t.each, t.times = m.amount(f), times
			t.value = w.repeated(m.modifier, t.each, times)
			w.terms = append(w.terms, t)
			w.cover(m.Modifier)
		}
		if w.note = note; note != nil {
			t.receipt.settleTerm(t, counts, passes)
		}
		if alike {
			return
		}
	}
}

// passes tests a modifier's filter on the event in hand: on the portion in hand, if there is one.
func (f *frame) passes(test *filter) bool {
	if f.portion != ir.None {
		return test.passesWith(f.event, f.portion)
	}
	return test.passesAny(f.event)
}

// repeated returns a modifier's amount counted several times.
func (w *World) repeated(m *modifier, amount Num, times int64) Num {
	switch {
	case times == 1 || m.Op == ir.Override:
		return amount
	case m.Op != ir.Factor:
		return w.mul(&m.Pos, amount, num.FromInt(times))
	}
	w.spend(powerWork)
	power, ok := num.Pow(amount, num.FromInt(times))
	if !ok {
		w.fault(m.Pos, outOfRange)
	}
	return power
}

func (w *World) combine(base Num, terms []term) Num {
	w.keepStrongest(terms)
	value, percents := base, num.One
	var override, lastPercent *term
	for i := range terms {
		switch t := &terms[i]; {
		case t.beaten:
		case t.Op == ir.Flat:
			value = w.add(&t.Pos, value, t.value)
		case t.Op == ir.Percent:
			percents, lastPercent = w.add(&t.Pos, percents, t.value), t
		case t.Op == ir.Override && override == nil:
			override = t
		case t.Op == ir.Override:
			// Which is newer is not a thing that a shape knows.
			w.taint |= personal
			older := t
			if t.seq >= override.seq {
				older, override = override, t
			}
			older.receipt.passOver(ReasonOverridden)
		}
	}
	if override != nil {
		return override.value
	}
	if lastPercent != nil {
		value = w.mul(&lastPercent.Pos, value, max(percents, 0))
	}
	for i := range terms {
		if t := &terms[i]; t.Op == ir.Factor && !t.beaten {
			value = w.multiplied(value, t)
		}
	}
	return value
}

// maxFactors is how many stacks of a factor are multiplied in one by one, as that many instances would be. More are
// one power, which costs the same for any count, but is rounded before it meets the value.
const maxFactors = 100

func (w *World) multiplied(value Num, t *term) Num {
	if t.times > maxFactors {
		return w.mul(&t.Pos, value, t.value)
	}
	for range t.times {
		value = w.mul(&t.Pos, value, t.each)
	}
	return value
}

// strength is how far a term moves a value, up or down.
func (t *term) strength() Num {
	if t.Op == ir.Factor {
		return gap(num.One, t.value)
	}
	return t.value
}

// keepStrongest leaves the largest rise and the largest fall of each kind in each group.
func (w *World) keepStrongest(terms []term) {
	leaders := make([]*term, 0, 8)
next:
	for i := range terms {
		t := &terms[i]
		if t.Group == "" || t.Op == ir.Override {
			continue
		}
		for j, leader := range leaders {
			if leader.Op == t.Op && leader.Group == t.Group && leader.strength() < 0 == (t.strength() < 0) {
				if num.Abs(t.strength()) > num.Abs(leader.strength()) {
					leaders[j], t = t, leader
				}
				t.beaten = true
				t.receipt.passOver(ReasonWeaker)
				continue next
			}
		}
		leaders = append(leaders, t)
	}
}
