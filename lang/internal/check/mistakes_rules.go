package check

import (
	"fmt"
	"slices"
	"strings"

	"ledger/internal/ir"
	"ledger/lang/internal/syntax"
)

// This file warns of rules that hear more, later or less than their author expects.

// warnAboutRule checks the statements that stand directly in a rule.
func (c *checker) warnAboutRule(s *syntax.Rule, rule *ir.Rule, header origin) {
	if rule.Who != ir.Self || c.event == nil {
		return
	}
	defer func(last origin) { c.origin = last }(c.origin)
	c.origin = header
	c.warnIfBodyMissesOthers(s, rule)
	if !rule.After {
		return
	}
	c.warnIfTicksRenew(s, rule)
	c.warnIfRescueIsLate(s, rule)
	c.warnIfEchoIsRefused(s, rule)
}

// warnIfTicksRenew looks for an effect whose own ticks pass the rule that applies it.
func (c *checker) warnIfTicksRenew(s *syntax.Rule, rule *ir.Rule) {
	if _, lucky := rule.When.(*ir.Chance); rule.Event != ir.Damage || rule.When != nil && !lucky {
		return
	}
	var applies []*ir.Apply
	for _, stmt := range rule.Body.Stmts {
		if apply, ok := stmt.(*ir.Apply); ok && apply.Effect != ir.None && len(applies) < mostLinesCompared &&
			(isRole(apply.To, ir.EventTarget) || apply.To == holder && !rule.By) && (apply.By == nil || !rule.By) {
			applies = append(applies, apply)
		}
	}
	if applies == nil {
		return
	}
	var fix *edit
	switch {
	case s.Filter == nil:
		fix = c.replacing(endOf(whoOf(s)), " unless Periodic")
	case len(s.Filter.Unless) == 0:
		fix = c.replacing(endOf(s.Filter.Span), " unless Periodic")
	default:
		fix = c.replacing(endOf(s.Filter.Unless[len(s.Filter.Unless)-1].Span), " Periodic")
	}
	effects := c.out.Effects
	c.warnLaterWithFix(s.Span, CodeTicksRenew, fix, func(*usage) string {
		for _, apply := range applies {
			effect := effects[apply.Effect]
			if (effect.Lasts != nil || apply.For != nil) && effect.Stacking.Mode != ir.Fixed && ticksPass(effect, rule.Filter) {
				return fmt.Sprintf("this rule also hears the ticks of %s, so they apply it again and again; write `unless Periodic`", quote(effect.Name))
			}
		}
		return ""
	})
}

// mostLinesCompared bounds a warning that compares each line of one block with each line of another.
const mostLinesCompared = 20

func firstFew[T any](all []T) []T { return all[:min(len(all), mostLinesCompared)] }

// ticksPass reports whether an effect's `every` deals a hit to its holder that passes a filter, which may be nil.
func ticksPass(effect *ir.Effect, filter *ir.Filter) bool {
	for _, every := range firstFew(effect.Everies) {
		for _, stmt := range firstFew(every.Body.Stmts) {
			deal, ok := stmt.(*ir.Deal)
			if !ok || deal.To != holder || deal.By != nil && !isRole(deal.By, ir.Source) {
				continue
			}
			has := func(n ir.Name) bool {
				_, onEffect := slices.BinarySearch(effect.Tags, n.Tag)
				_, onHit := slices.BinarySearch(deal.Tags, n.Tag)
				return n.Tag == ir.TagPeriodic || onEffect || onHit || n.Portion != ir.None && n.Portion == deal.Parts[0].Portion
			}
			if passes(filter, has) {
				return true
			}
		}
	}
	return false
}

// passes reports whether an event passes a filter, which may be nil. A very long filter is taken to fail.
func passes(f *ir.Filter, has func(ir.Name) bool) bool {
	switch {
	case f == nil:
		return true
	case len(f.Having)+len(f.Unless) > mostLinesCompared || slices.ContainsFunc(f.Unless, has):
		return false
	case f.Any:
		return slices.ContainsFunc(f.Having, has)
	}
	return !slices.ContainsFunc(f.Having, func(n ir.Name) bool { return !has(n) })
}

// warnIfRescueIsLate looks for a rule that refills its holder's pool once the holder is dying.
func (c *checker) warnIfRescueIsLate(s *syntax.Rule, rule *ir.Rule) {
	pool, event, info := c.out.DamagePool, c.event, c.catalogInfo
	refills := func(stmt ir.Stmt) bool {
		if set, ok := stmt.(*ir.Set); ok {
			return set.Pool == pool && set.Of == holder
		}
		change, ok := stmt.(*ir.Change)
		return ok && change.Event != ir.Lose && change.Pool == pool && (change.On == nil || change.On == holder)
	}
	if rule.By || pool == ir.None || !slices.ContainsFunc(rule.Body.Stmts, refills) {
		return
	}
	deaths, fallen := c.deaths, c.needsEmptyPool(rule.When, pool)
	c.warnLater(s.Span, CodeLateRescue, func(f *usage) string {
		if !info.hasDeaths || f.knocksOut || !fallen && deaths[event].Source == nil {
			return ""
		}
		return fmt.Sprintf("the holder is already dying here, and nothing brings it back; to save it, write a `before Damage` rule with %s",
			quote("resize to holder."+info.out.Pools[pool].Name+" - 1"))
	})
}

// needsEmptyPool reports whether a condition holds only if the holder is dying, or its pool is at 0.
func (c *checker) needsEmptyPool(when ir.Expr, pool ir.PoolID) bool {
	for range mostLinesCompared {
		switch x := when.(type) {
		case *ir.Logic:
			if x.Or {
				return false
			}
			if _, chain := x.Y.(*ir.Logic); !chain && c.needsEmptyPool(x.Y, pool) {
				return true
			}
			when = x.X
		case *ir.Dying:
			return x.Of == holder
		case *ir.Compare:
			read, isPool := x.X.(*ir.ReadPool)
			bound, constant := c.smallConstant(x.Y)
			return isPool && read.Of == holder && read.Pool == pool && c.out.Pools[pool].Min == nil &&
				constant && bound == 0 && (x.Op == ir.AtMost || x.Op == ir.Equal)
		default:
			return false
		}
	}
	return false
}

// warnIfEchoIsRefused looks for a rule that uses an ability again, just after its cooldown has started.
func (c *checker) warnIfEchoIsRefused(s *syntax.Rule, rule *ir.Rule) {
	if rule.Event != ir.Used || !rule.By || rule.Filter == nil || rule.Filter.Any || holds[*ir.Reset](rule.Body.Stmts) {
		return
	}
	for _, stmt := range firstFew(rule.Body.Stmts) {
		act, ok := stmt.(*ir.Act)
		if !ok || act.Of != holder || act.Name.Ability == ir.None || !slices.Contains(rule.Filter.Having, act.Name) {
			continue
		}
		ability := c.out.Abilities[act.Name.Ability]
		c.warnLater(s.Span, CodeActRefused, func(*usage) string {
			if len(ability.Cooldowns) == 0 || ability.Charges != nil {
				return ""
			}
			return fmt.Sprintf("%s is on cooldown after its use, so this rule's `act` is refused; put its body in a routine, and `do` that", quote(ability.Name))
		})
	}
}

// warnIfNeverGranted checks an `act`, whose refusal nothing would report.
func (c *checker) warnIfNeverGranted(at Span, name ir.Name) {
	if c.playCatalogs != nil || name.Ability == ir.None || name.Tag != ir.None {
		return
	}
	c.warnLater(at, CodeActRefused, func(f *usage) string {
		if f.granted[name.Ability] {
			return ""
		}
		return fmt.Sprintf("nothing grants %s, so this `act` is always refused; add %s to the actor's archetype or to an effect",
			quote(name.Text), quote("grants "+name.Text))
	})
}

// warnIfSelfInflicted checks a `deal`. A poison that ticks on its holder's turn is written as a rule, and there, unlike in
// an `every`, the source of a hit is the holder.
func (c *checker) warnIfSelfInflicted(s *syntax.Deal, deal *ir.Deal) {
	if deal.To != holder || s.By != nil || c.place != "an `after` rule" || c.event == nil || eventSet(c.event) != declared || c.inUnusedTemplate() {
		return
	}
	var fix *edit
	if s.With == nil {
		fix = c.replacing(endOf(s.Span), " by source")
	}
	effect := c.def.sym
	c.warnLaterWithFix(s.Span, CodeSelfInflicted, fix, func(f *usage) string {
		if f.own[effect.id] && !f.inflicted[effect.id] || !f.hearsDealer {
			return ""
		}
		return fmt.Sprintf("in a rule the source of a hit is the holder, so its own boosts count, and it is its own killer; "+
			"write `by source` for the actor that applied %s, or else `by holder`", quote(effect.Name))
	})
}

// whoOf returns the word after a rule's `by` or `of`.
func whoOf(s *syntax.Rule) Span {
	rest := s.Source.Text[s.Event.End:s.End]
	start := int(s.Event.End) + max(strings.Index(rest, s.Who), 0)
	return s.Source.Span(start, min(start+len(s.Who), int(s.End)))
}
