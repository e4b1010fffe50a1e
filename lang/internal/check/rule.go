package check

import (
	"ledger/internal/ir"
	"ledger/internal/num"
	"ledger/lang/internal/syntax"
)

var whos = map[string]ir.Who{"holder": ir.Self, "ally": ir.Ally, "ally or self": ir.AllyOrSelf, "enemy": ir.Enemy, "source": ir.OwnSource}

// beforeRule is a before rule on a declared event, which may yet turn out to be a death.
type beforeRule struct {
	event *Symbol
	at    Span
	from  origin
}

func (c *checker) rule(s *syntax.Rule) *ir.Rule {
	c.event = c.heardEvent(s.Event)
	out := &ir.Rule{
		Pos: pos(s.Span), Text: oneLine(s.Span), After: s.After, Event: idOf[ir.EventID](c.event),
		By: s.By, Who: whos[s.Who], Stage: findID[ir.StageID](c, s.Stage, Stage, Uses),
	}
	if s.After {
		c.allow("an `after` rule", readsAndDraws|instance|hasEvent|hasLanded)
	} else {
		c.allow("a `before` rule", readsAndDraws|instance|hasEvent)
		if !c.eventIsOneOf(changes | applied | declared) {
			c.errorf(s.Event.Span, CodeEvent, "%s is heard only `after`", quote(c.event.Name))
			c.event = nil
		} else if eventSet(c.event) == declared {
			c.beforeRules = append(c.beforeRules, beforeRule{c.event, s.Event.Span, c.origin})
		}
	}
	if s.EvenProcs && (!s.After || !c.eventIsOneOf(damage)) {
		c.warnf(s.Span, CodeNoEffect, "`even procs` matters only in an `after Damage` rule")
	}
	out.Filter, out.When = c.eventFilter(s.Filter), c.condition(s.When)
	c.warnIfRuleMissesOthers(s, out)
	c.mistakes.ruleFilter = out.Filter
	c.usage.hearsDealer = c.usage.hearsDealer || out.Event == ir.Damage && s.By
	header := c.origin
	if !s.After {
		c.can |= isBefore
	}
	raises := c.raisedBy(func() { out.Body = c.body(s.Body) })
	out.SkipsProcs = s.After && out.Event == ir.Damage && raises&damage != 0 && !s.EvenProcs
	c.warnAboutRule(s, out, header)
	return out
}

func (c *checker) rejectBeforeDeathRules() {
	for _, h := range c.beforeRules {
		if dies, ok := c.deaths[h.event]; ok {
			c.origin = h.from
			c.errorf(h.at, CodeEvent, "%s is a death, which is heard only `after`; to cheat one, `resize` the hit", quote(h.event.Name)).
				note(dies, "it is raised here")
		}
	}
}

// mayChange reports whether a statement that changes the current event can stand here.
func (c *checker) mayChange(what string, of events) bool {
	switch {
	case c.may(isBefore) && c.eventIsOneOf(of):
		return true
	case c.may(isBefore):
		c.errorf(c.line, CodeEvent, "%s cannot change the event %s", what, quote(c.event.Name))
	case c.frame.deferred != nil:
		c.errorf(c.line, CodeMisplaced, "%s cannot stand in a `wait` or a `launch`, whose block runs when any event is over", what)
	default:
		c.errorf(c.line, CodeMisplaced, "%s stands only in a `before` rule, and this is %s", what, c.place)
	}
	return false
}

// perPortion checks the value of a `scale` or an `add`.
func (c *checker) perPortion(word string, e syntax.Expr, allowed bool) ir.Expr {
	place, can := c.place, c.can
	c.can |= hasCurrentPortion
	if !allowed || c.eventIsOneOf(changes) {
		c.can |= hasPortion
	}
	if allowed {
		c.allow(word, c.can&^mayDraw)
	}
	x := c.number(e)
	c.allow(place, can)
	return x
}

func (c *checker) add(s *syntax.AddTo, at ir.At) ir.Stmt {
	if s.Portion != nil && s.Portion.Text == "once" && c.lookup("once", Portion) == nil && c.param(c.use, "once") == nil {
		c.mayChange("`add`", changes)
		c.warnIfPercentOfEvent(s.Amount, "event.amount")
		return &ir.Add{At: at, Value: c.number(s.Amount), Portion: ir.None, Once: true}
	}
	what, of := "`add`", changes
	if s.Portion != nil {
		what, of = "`add` of a portion", damage
	}
	c.mistakes.readsPortion = false
	value := c.perPortion("`add`", s.Amount, c.mayChange(what, of))
	switch {
	case s.Portion != nil:
		c.usage.mixesTypes = true
		c.warnIfPercentOfEvent(s.Amount, "event.amount")
	case c.wholePercent(s.Amount) != nil:
		c.warnIfPercentOfEvent(s.Amount, "portion")
	case !c.mistakes.readsPortion:
		c.warnIfAddedToEach(s)
	}
	return &ir.Add{At: at, Value: value, Portion: findID[ir.PortionID](c, s.Portion, Portion, Modifies)}
}

func (c *checker) convert(s *syntax.Convert, at ir.At) ir.Stmt {
	c.mayChange("`convert`", damage)
	value := c.number(s.Amount)
	c.warnIfShareAboveOne(s.Amount, value, "`convert`")
	if share, ok := c.smallConstant(value); !ok || share != num.One {
		c.usage.mixesTypes = true
	}
	return &ir.Convert{
		At: at, Value: value,
		From: findID[ir.PortionID](c, s.Of, Portion, Modifies), To: findID[ir.PortionID](c, s.To, Portion, Modifies),
	}
}

func (c *checker) redirect(s *syntax.Redirect, at ir.At) ir.Stmt {
	if c.mayChange("`redirect`", damage) {
		c.usage.recordTags(c.out.Redirected, damage)
	}
	c.warnIfPercentOfEvent(s.Amount, "event.amount")
	return &ir.Redirect{At: at, Value: c.number(s.Amount), To: c.actor(s.To)}
}

func (c *checker) mark(s *syntax.Mark, at ir.At) ir.Stmt {
	tags := sortedSet(c.addTags(nil, []*syntax.Name{s.Tag}))
	if c.mayChange("`mark`", changes|declared) {
		c.usage.recordTags(tags, eventSet(c.event))
	}
	return &ir.Mark{At: at, Tags: tags}
}

func (c *checker) absorb(s *syntax.Absorb, at ir.At) ir.Stmt {
	allowed := c.mayChange("`absorb`", changes)
	out := &ir.Absorb{At: at, Limit: c.number(s.Limit), Pool: ir.None, Keep: ir.None, Local: ir.None}
	c.warnIfPercentOfEvent(s.Limit, "event.amount")
	if s.Into != nil && allowed {
		c.absorbInto(s.Into, out)
	}
	if s.As != nil {
		c.let(s.As, ir.Number, s, &out.Local)
	}
	return out
}

func (c *checker) absorbInto(n *syntax.Name, out *ir.Absorb) {
	n = c.singleName(c.substituteName(n, func(text string) bool { return c.def.keepOf[text] != nil || c.lookup(text, Pool) != nil }))
	if n == nil {
		return
	}
	if k := c.def.keepOf[n.Text]; k != nil {
		c.refer(n.Span, k.sym, Modifies)
		out.Keep = k.index
	} else if pool := c.lookup(n.Text, Pool); pool != nil {
		c.refer(n.Span, pool, Modifies)
		out.Pool = ir.PoolID(pool.id)
	} else if !c.def.partial {
		c.reportMissing(n, Pool|Keep, chain(c.def.keepNames, c.namesOf(Pool)))
	}
}
