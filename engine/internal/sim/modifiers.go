package sim

import (
	"ledger/engine/internal/budget"
	"ledger/engine/internal/layout"
	"ledger/engine/internal/receipt"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
	"ledger/internal/num"
)

// A term is what one modifier of one instance brings to a value.
type term struct {
	*ir.Modifier
	value  Num
	each   Num // the amount, which value counts as many times as times says
	times  int64
	seq    int64
	beaten bool // by a stronger one of its group
	line   *receipt.Line
}

// sums holds a base with its flat terms, and 1 with its percents.
type sums struct {
	flat, percents Num
	lastPercent    *ir.Pos
}

func (s *sums) add(w *World, m *ir.Modifier, value Num) {
	sum := &s.flat
	if m.Op == ir.Percent {
		sum, s.lastPercent = &s.percents, &m.Pos
	}
	var fits bool
	if *sum, fits = num.Add(*sum, value); !fits {
		w.Fault(&m.Pos, outOfRange)
	}
}

func (s *sums) value(w *World) Num {
	if s.lastPercent == nil {
		return s.flat
	}
	return w.Mul(s.lastPercent, s.flat, max(s.percents, 0))
}

// compute works a stat out from its base and modifiers. Those with filters count only when rule is given.
// Reads, receipts and the host all come here: there is no other way to a stat's value.
func (st *Stats) compute(a *state.Actor, s *Stat, member layout.Member, rule *Frame) Num {
	w := st.w
	f := w.Enter(a)
	f.Portion = member
	value, first := st.baseOf(f, s, member), len(st.terms)
	total := sums{flat: value, percents: num.One}
	if held := w.State.Held(a); len(s.ModifiedBy) > 0 && st.Charge(int64(held.Len())) {
		for i := range held.Len() {
			if effect, oldest := held.At(i); s.modifiedBy(effect) {
				st.gatherEffect(f, s, w.Program.Effects[effect], oldest, rule, &total)
			}
		}
	}
	if terms := st.terms[first:]; len(terms) > 0 {
		value = st.combine(&total, terms)
		st.terms = st.terms[:first]
	} else {
		value = total.value(w)
	}
	// The min comes last, so that it wins if the two cross, as a pool's does.
	if s.Max != nil {
		value = st.limited(s, "held at its max", value, min(value, s.Max(f)))
	}
	if s.Min != nil {
		value = st.limited(s, "held at its min", value, max(value, s.Min(f)))
	}
	if s.Whole {
		value = st.limited(s, "cut to a whole number", value, num.Cut(value))
	}
	if w.Exit(); w.Follower.Told != nil {
		return st.asTold(statOf{a, s.ID, member}, s, value, rule)
	}
	return value
}

func (s *Stat) modifiedBy(effect ir.EffectID) bool {
	word := uint(effect) / 64
	return word < uint(len(s.ModifiedBy)) && s.ModifiedBy[word]>>(uint(effect)%64)&1 != 0
}

// gatherEffect gathers what one effect's modifiers bring to the member in hand.
func (st *Stats) gatherEffect(f *Frame, s *Stat, e *Effect, oldest int32, rule *Frame, total *sums) {
	w, modifiers := st.w, e.Modifiers
	if len(modifiers) > 1 {
		modifiers = e.modifiersOf(s.ID)
	}
	for _, m := range modifiers {
		switch in := w.State.Instance(oldest); {
		case m.Portion != ir.None && m.Portion != f.Portion:
		case m.Plain && s.Additive && in.Next() == 0 && w.Recorder.Reading == nil && w.Recorder.Reached == nil && !w.Meter.Exact():
			// Most modifiers are one instance's plain addition, which needs none of what gather does.
			f.Instance, f.Slot = in, oldest
			total.add(w, m.Modifier, m.Amount(f))
		default:
			st.gather(f, m, oldest, rule, s.Additive, total)
		}
	}
}

func (e *Effect) modifiersOf(stat ir.StatID) []*Modifier {
	all := e.Modifiers
	for len(all) > 8 && all[len(all)/2].Stat != stat {
		if middle := len(all) / 2; all[middle].Stat < stat {
			all = all[middle:]
		} else {
			all = all[:middle]
		}
	}
	for len(all) > 0 && all[0].Stat < stat {
		all = all[1:]
	}
	for len(all) > 0 && all[len(all)-1].Stat > stat {
		all = all[:len(all)-1]
	}
	return all
}

func (st *Stats) hasFilteredModifier(a *state.Actor, s *Stat, member layout.Member) bool {
	held := st.w.State.Held(a)
	st.Charge(int64(held.Len()))
	for i := range held.Len() {
		effect, _ := held.At(i)
		if !s.modifiedBy(effect) {
			continue
		}
		for _, m := range st.w.Program.Effects[effect].modifiersOf(s.ID) {
			if m.Filter != nil && (m.Portion == ir.None || m.Portion == member) {
				return true
			}
		}
	}
	return false
}

// baseOf returns the base of a stat for the frame's holder: the member's before the bare name's, and for each the
// actor's own before its archetype's.
func (st *Stats) baseOf(f *Frame, s *Stat, member layout.Member) Num {
	w, a := st.w, f.Holder
	noting, mayHaveBase := w.Recorder.Reading != nil, s.HasBases && a.Archetype() != ir.None || a.HasBases()
	for key := (state.BaseKey{Stat: s.ID, Member: member}); mayHaveBase; key.Member = s.Bare {
		if value, own := w.State.Base(a, key); own {
			if noting {
				st.noteBase(f, "given by set or with", ir.Pos{}, func(*Frame) Num { return value })
			}
			return value
		}
		if archetype := w.Program.Archetypes[a.Archetype()]; s.HasBases {
			if b, found := archetype.Bases[key]; found && noting {
				return st.noteBase(f, "from archetype "+archetype.Name, b.Pos, b.Value)
			} else if found {
				return b.Value(f)
			}
		}
		if key.Member == s.Bare {
			break
		}
	}
	switch {
	case noting && s.Default != nil:
		return st.noteBase(f, "by default", s.Pos, s.Default)
	case noting:
		return st.noteBase(f, "as nothing gives one", s.Pos, func(*Frame) Num { return 0 })
	case s.Default != nil:
		return s.Default(f)
	}
	return 0
}

func (st *Stats) noteBase(f *Frame, from string, at ir.Pos, value NumExpr) Num {
	return st.w.Recorder.Base(from, at, func() Num { return value(f) })
}

func (st *Stats) limited(s *Stat, how string, was, value Num) Num {
	if value != was && st.w.Recorder.Reading != nil {
		st.w.Recorder.StatLimit(s.Pos, how, was, value)
	}
	return value
}

// gather finds what a modifier brings for each instance in which it counts. For an additive stat that goes straight
// into the total. For any other it becomes a term, as terms must be compared before they are combined.
func (st *Stats) gather(f *Frame, m *Modifier, oldest int32, rule *Frame, additive bool, total *sums) {
	w := st.w
	reading := w.Recorder.Reading
	passes := m.Filter == nil || rule != nil && rule.passes(m.Filter)
	if !passes && reading == nil {
		return
	}
	// Instances that a sum cannot tell apart are one term, so that a thousand of them cost what one does.
	summed := m.Summable && reading == nil
	for slot := oldest; slot != 0 && st.Charge(budget.Candidate); slot = f.Instance.Next() {
		f.Instance, f.Slot = w.State.Instance(slot), slot
		var line *receipt.Line
		if reading != nil {
			line = w.Recorder.OpenModifier(m.Modifier, f.Instance)
		}
		switch {
		case !passes:
			line.PassOver(receipt.Filter)
		case m.When != nil && !m.When(f):
			line.PassOver(receipt.When)
		default:
			each, times := m.Amount(f), m.timesIn(f.Instance, summed)
			value := each
			if times != 1 {
				value = st.repeated(m.Modifier, each, times)
			}
			if additive {
				total.add(w, m.Modifier, value)
			} else {
				st.terms = append(st.terms, term{m.Modifier, value, each, times, f.Instance.Seq(), false, line})
			}
			if w.Recorder.Reach(m.Modifier); line != nil {
				line.CloseModifier(m.Modifier, value)
			}
		}
		if w.Recorder.Reading = reading; summed {
			return
		}
	}
}

// timesIn returns how many times a modifier counts for an instance, or if summed for all from that oldest one on.
func (m *Modifier) timesIn(in *state.Instance, summed bool) int64 {
	switch {
	case summed:
		return in.AllStacks()
	case m.PerStack:
		return in.Stacks()
	}
	return 1
}

// passes tests a modifier's filter on the event in hand: on the portion in hand, if there is one.
func (f *Frame) passes(filter *layout.Filter) bool {
	if f.Portion != ir.None {
		return f.Event.PassesWith(filter, f.Portion)
	}
	return f.Event.Passes(filter)
}

// repeated returns a modifier's amount counted several times.
func (st *Stats) repeated(m *ir.Modifier, amount Num, times int64) Num {
	switch {
	case m.Op == ir.Override:
		return amount
	case m.Op != ir.Factor:
		return st.w.Mul(&m.Pos, amount, num.FromInt(times))
	}
	st.Charge(budget.Power)
	power, ok := num.Pow(amount, num.FromInt(times))
	if !ok {
		st.w.Fault(&m.Pos, outOfRange)
	}
	return power
}

func (st *Stats) combine(total *sums, terms []term) Num {
	w := st.w
	keepStrongest(terms)
	var override *term
	for i := range terms {
		switch t := &terms[i]; {
		case t.beaten:
		case t.Op <= ir.Percent:
			total.add(w, t.Modifier, t.value)
		case t.Op == ir.Override && override == nil:
			override = t
		case t.Op == ir.Override:
			older := t
			if t.seq >= override.seq {
				older, override = override, t
			}
			older.line.PassOver(receipt.Overridden)
		}
	}
	if override != nil {
		return override.value
	}
	value := total.value(w)
	for i := range terms {
		if t := &terms[i]; t.Op == ir.Factor && !t.beaten {
			value = st.multiplied(value, t)
		}
	}
	return value
}

// maxFactors is how many stacks of a factor are multiplied in one by one, as that many instances would be. More are
// one power, which costs the same for any count, but is rounded before it meets the value.
const maxFactors = 100

func (st *Stats) multiplied(value Num, t *term) Num {
	if t.times > maxFactors {
		return st.w.Mul(&t.Pos, value, t.value)
	}
	for range t.times {
		value = st.w.Mul(&t.Pos, value, t.each)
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
func keepStrongest(terms []term) {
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
				t.line.PassOver(receipt.Weaker)
				continue next
			}
		}
		leaders = append(leaders, t)
	}
}
