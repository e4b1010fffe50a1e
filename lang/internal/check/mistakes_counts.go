package check

import (
	"slices"
	"strings"

	"ledger/internal/ir"
	"ledger/internal/num"
	"ledger/lang/internal/syntax"
)

// This file warns of counts and rules that wait for events which never reach them.

// warnIfCountsCancelled checks an effect's `lasts` line against its rules.
func (c *checker) warnIfCountsCancelled(effect *ir.Effect, line origin) {
	lasts := effect.Lasts
	if lasts == nil || lasts.Event == ir.None {
		return
	}
	if rule := cancellingRule(effect, lasts, oneLine(line.line), c.tagClosures); rule != nil {
		c.origin = line
		c.warnf(c.line, CodeCountsCancelled, "%s", c.countsCancelled(lasts)).offer(c.removeThisFix(lasts, rule))
	}
}

// warnIfForCountsCancelled checks the `for` of an `apply` against the effect's rules, which may not be checked yet.
func (c *checker) warnIfForCountsCancelled(s *syntax.Apply, out *ir.Apply) {
	if out.For.Event == ir.None {
		return
	}
	effect, lasts, closures := c.out.Effects[out.Effect], &ir.Lasts{Span: *out.For}, c.tagClosures
	message := c.countsCancelled(lasts)
	c.warnLater(s.For.Span, CodeCountsCancelled, func(*usage) string {
		if cancellingRule(effect, lasts, "", closures) == nil {
			return ""
		}
		return message
	})
}

func (c *checker) countsCancelled(lasts *ir.Lasts) string {
	remedy := "give the effect `stacks`, apply that many, and write `remove 1 this` above the `cancel`"
	if count, ok := c.smallConstant(lasts.Length); ok && count == num.One {
		remedy = "write `remove this` above the `cancel`"
	}
	return "a cancelled event is not counted, and the effect cancels all that it would count; " + remedy
}

// cancellingRule returns the rule of an effect that cancels every event of a count and leaves the effect on, or nil.
// line is the count as it is written.
func cancellingRule(effect *ir.Effect, lasts *ir.Lasts, line string, closures []ir.Tags) *ir.Rule {
	removesEffect := func(stmt ir.Stmt) bool {
		remove, ok := stmt.(*ir.Remove)
		return ok && (remove.Name.Text == effect.Name || slices.Contains(effect.Tags, remove.Name.Tag))
	}
	_, countedWhen, _ := strings.Cut(line, " when ")
	for _, rule := range firstFew(effect.Rules) {
		hears := rule.Who == ir.Anyone || rule.By == lasts.By && (rule.Who == ir.Self && !lasts.Source || rule.Who == ir.OwnSource && lasts.Source)
		_, when, _ := strings.Cut(rule.Text, " when ")
		compare, isCompare := rule.When.(*ir.Compare)
		sameWhen := isCompare && when == countedWhen && !strings.Contains(compare.XText+compare.YText, "(") // a call may draw
		if stmts := firstFew(rule.Body.Stmts); rule.Event == lasts.Event && hears && (rule.When == nil || sameWhen) &&
			covers(rule.Filter, lasts.Filter, closures) && holds[*ir.Cancel](stmts) && !holds[*ir.RemoveThis](stmts) && !slices.ContainsFunc(stmts, removesEffect) {
			return rule
		}
	}
	return nil
}

// removeThisFix returns the edit that ends an effect at the one event that it cancels, or nil.
func (c *checker) removeThisFix(lasts *ir.Lasts, rule *ir.Rule) *edit {
	if count, ok := c.smallConstant(lasts.Length); !ok || count != num.One || lasts.When != nil && rule.When == nil ||
		!covers(lasts.Filter, rule.Filter, c.tagClosures) || len(c.def.layers) != 1 {
		return nil
	}
	for _, line := range firstFew(c.def.layers[0].body) {
		if s, ok := line.(*syntax.Rule); ok && pos(s.Span) == rule.Pos {
			return lineAbove(s.Body[len(s.Body)-1], "remove this")
		}
	}
	return nil
}

func holds[T ir.Stmt](stmts []ir.Stmt) bool {
	return slices.ContainsFunc(stmts, func(s ir.Stmt) bool { _, ok := s.(T); return ok })
}

// covers reports whether every event that passes narrow is sure to pass wide. Either may be nil. closures has, for each
// tag, all that it is under.
func covers(wide, narrow *ir.Filter, closures []ir.Tags) bool {
	if wide == nil {
		return true
	}
	if narrow == nil || max(len(wide.Having)+len(wide.Unless), len(narrow.Having)+len(narrow.Unless)) > mostLinesCompared {
		return false
	}
	implies := func(a, b ir.Name) bool {
		if a == b || a.Tag == ir.None {
			return a == b
		}
		_, under := slices.BinarySearch(closures[a.Tag], b.Tag)
		return under
	}
	impliesOneOf := func(names []ir.Name) func(ir.Name) bool {
		return func(a ir.Name) bool { return slices.ContainsFunc(names, func(b ir.Name) bool { return implies(a, b) }) }
	}
	switch {
	case !allPass(wide.Unless, impliesOneOf(narrow.Unless)):
		return false
	case len(wide.Having) == 0:
		return true
	case narrow.Any:
		return (wide.Any || len(wide.Having) == 1) && allPass(narrow.Having, impliesOneOf(wide.Having))
	case wide.Any:
		return slices.ContainsFunc(narrow.Having, impliesOneOf(wide.Having))
	}
	return allPass(wide.Having, func(b ir.Name) bool { return slices.ContainsFunc(narrow.Having, impliesOneOf([]ir.Name{b})) })
}

func allPass(names []ir.Name, test func(ir.Name) bool) bool {
	return !slices.ContainsFunc(names, func(n ir.Name) bool { return !test(n) })
}

// othersEvent returns the actor whose event a condition waits for, where only the holder's events are heard. It returns
// "" if the condition does no such thing.
func othersEvent(when ir.Expr, by bool) string {
	fixed := ir.EventTarget
	if by {
		fixed = ir.EventSource
	}
	for {
		logic, ok := when.(*ir.Logic)
		if !ok || logic.Or {
			break
		}
		if other := othersEvent(logic.Y, by); other != "" {
			return other
		}
		when = logic.X
	}
	compare, ok := when.(*ir.Compare)
	if !ok {
		return ""
	}
	other, text := compare.Y, compare.YText
	if isRole(compare.Y, fixed) {
		other, text = compare.X, compare.XText
	} else if !isRole(compare.X, fixed) {
		return ""
	}
	link, linked := other.(*ir.ReadLink)
	switch {
	case compare.Op == ir.Unequal && other == holder:
		return "another actor"
	case compare.Op == ir.Equal && (isRole(other, ir.Source) || linked && (link.Of == holder || isRole(link.Of, ir.Source))):
		return quote(text)
	}
	return ""
}

func isRole(x ir.Expr, role ir.Role) bool {
	read, ok := x.(*ir.ReadRole)
	return ok && read.Role == role
}

const onlyHoldersEvents = "only the holder's own events are heard here, so this never hears those of %s; "

func (c *checker) warnIfRuleMissesOthers(s *syntax.Rule, out *ir.Rule) {
	if s.When != nil {
		c.warnIfConditionMissesOthers(s, out, out.When, s.When.Where())
	}
}

func (c *checker) warnIfConditionMissesOthers(s *syntax.Rule, out *ir.Rule, condition ir.Expr, at Span) {
	if other := othersEvent(condition, out.By); other != "" && out.Who == ir.Self {
		who := "anyone"
		if other == quote("source") {
			who = "source"
		}
		c.warnf(at, CodeOthersEvent, onlyHoldersEvents+"write `%s` in place of `holder`", other, who).
			offer(c.replacing(whoOf(s), who))
	}
}

// warnIfBodyMissesOthers checks a rule whose whole body is one `if`, which is then the same as a `when`.
func (c *checker) warnIfBodyMissesOthers(s *syntax.Rule, out *ir.Rule) {
	if len(out.Body.Stmts) != 1 || len(s.Body) != 1 || othersEvent(out.When, out.By) != "" {
		return
	}
	if only, ok := out.Body.Stmts[0].(*ir.If); ok && len(only.Branches) == 1 {
		c.warnIfConditionMissesOthers(s, out, only.Branches[0].Cond, s.Span)
	}
}

func (c *checker) warnIfLastsMissesOthers(s *syntax.Lasts, out *ir.Lasts) {
	switch other := othersEvent(out.When, out.By); {
	case other == "" || out.Source:
	case other == quote("source"):
		part := " of source"
		if out.By {
			part = " by source"
		}
		p := c.warnf(s.When.Where(), CodeOthersEvent, onlyHoldersEvents+"write %s", other, quote("lasts "+oneLine(s.Timer.Span)+part))
		if _, alone := out.When.(*ir.Compare); alone && s.Filter == nil {
			p.offer(&edit{s.Timer.Source.Span(int(s.Timer.End), int(s.When.Where().End)), part})
		}
	default:
		c.warnf(s.When.Where(), CodeOthersEvent, onlyHoldersEvents+"write a rule that hears `anyone`, with `remove this` in it", other)
	}
}
