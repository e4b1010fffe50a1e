package sim

import (
	"slices"

	"ledger/engine/internal/event"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
	"ledger/internal/num"
)

// Redirect takes up to some amount from the portions that the running rule touches, and deals that to another actor.
// The rule is an index of Facts.RuleFacts.
func (es *Events) Redirect(f *Frame, rule int32, at *ir.Pos, most Num, to *state.Actor) {
	w, from := es.w, f.Event
	total := from.MatchedAmount()
	if most = min(most, total); most <= 0 || es.isRedirected(from) || to.Gone() || to.Is(state.Dying) || w.Meter.Stopped() {
		return
	}
	ev := es.Draft(ir.Damage, from.Cause)
	ev.Tags.Set(&from.Tags)
	ev.Tags.Add(&w.Program.RedirectedTags)
	ev.Pos, ev.Fields, ev.Frozen = at, append(ev.Fields, from.Fields...), from.Frozen
	ev.RedirectAt(event.Turn{Rule: rule, Holder: f.Self})
	// Rounding the running sum makes the portions add up to exactly the amount.
	var sum, taken Num
	for i := range from.Parts {
		if p := &from.Parts[i]; from.Touches(p) && p.Size > 0 {
			sum, _ = num.Add(sum, p.Size)
			upTo, _ := num.MulDiv(sum, most, total)
			ev.Parts = append(ev.Parts, event.Part{Portion: p.Portion, Size: upTo - taken})
			p.Size, taken = p.Size-(upTo-taken), upTo
		}
	}
	es.ChangePool(ev, w.Program.Pools[w.Program.DamagePool], from.Source, to)
}

// isRedirected reports whether a hit has been passed on, or has been given the tag that says so.
func (es *Events) isRedirected(ev *event.Event) bool {
	tags := es.w.Program.Redirected
	return ev.Redirected != nil || len(tags) > 0 && !slices.ContainsFunc(tags, func(tag ir.TagID) bool { return !ev.Tags.Has(tag) })
}

// hasRun reports whether a step is about the source of a redirected hit, and had its turn before the redirect.
// Those steps are the source's own, and the bystanders' rules that say "by". All of the new target's rules run.
func (es *Events) hasRun(ev *event.Event, b boundStep) bool {
	turn, facts := ev.Redirected, es.w.Program.RuleFacts
	rule, redirecting := &facts[b.Rule], &facts[turn.Rule]
	switch own := rule.Who == ir.Self; {
	case !rule.By || !own && b.actor == ev.Target:
		return false
	case b.Stage != redirecting.Order:
		return b.Stage < redirecting.Order
	case own != (redirecting.Who == ir.Self) || own && !redirecting.By:
		return own
	case !own && b.actor.Ref() != turn.Holder:
		return b.actor.Ref() < turn.Holder
	}
	return b.Rule <= turn.Rule
}
