package event

import (
	"ledger/engine/internal/layout"
	"ledger/internal/ir"
	"ledger/internal/num"
)

// PassesWith tests one portion of the event.
func (ev *Event) PassesWith(f *layout.Filter, portion ir.PortionID) bool {
	if f.Exact {
		return f.AllowsTags(ev.Tags.First) && f.AllowsPortion(portion)
	}
	return f.Passes(func(name *ir.Name) bool { return name.Portion == portion || ev.Carries(name) })
}

// Passes reports whether any portion of the event passes.
func (ev *Event) Passes(f *layout.Filter) bool {
	for i := range ev.Parts {
		if ev.PassesWith(f, ev.Parts[i].Portion) {
			return true
		}
	}
	return false
}

// Match is Passes for a rule's filter, and also notes which parts the rule touches.
func (ev *Event) Match(f *layout.Filter) (found bool) {
	if !f.Typed {
		return ev.PassesWith(f, ev.Parts[0].Portion)
	}
	ev.PortionsFiltered = true
	for i := range ev.Parts {
		p := &ev.Parts[i]
		p.Matched = ev.PassesWith(f, p.Portion)
		found = found || p.Matched
	}
	return found
}

// Touches reports whether the running rule touches a part.
func (ev *Event) Touches(p *Part) bool { return !ev.PortionsFiltered || p.Matched }

// MatchedAmount returns the sum of the parts that the running rule touches.
func (ev *Event) MatchedAmount() (sum num.Num) {
	for i := range ev.Parts {
		if p := &ev.Parts[i]; ev.Touches(p) {
			sum, _ = num.Add(sum, p.Size)
		}
	}
	return sum
}

// Resize makes the touched parts add up to exactly size, by rounding their running sum and not each part.
// With no proportions to keep, the first touched part takes it all.
func (ev *Event) Resize(size num.Num) {
	total := ev.MatchedAmount()
	var sum, given num.Num
	for i := range ev.Parts {
		if p := &ev.Parts[i]; ev.Touches(p) {
			sum, _ = num.Add(sum, p.Size)
			upTo := size
			if total > 0 {
				upTo, _ = num.MulDiv(sum, size, total)
			}
			p.Size, given = upTo-given, upTo
		}
	}
}

// Absorb takes an amount from the touched parts, in declared order. They must hold that much.
func (ev *Event) Absorb(amount num.Num) {
	ev.Absorbed, _ = num.Add(ev.Absorbed, amount)
	for i := range ev.Parts {
		if p := &ev.Parts[i]; ev.Touches(p) {
			taken := min(p.Size, amount)
			p.Size, amount = p.Size-taken, amount-taken
		}
	}
}
