package check

import (
	"slices"

	"ledger/internal/ir"
	"ledger/lang/internal/syntax"
)

func (c *checker) ability(def *definition, out *ir.Ability) {
	c.findTargetType(def)
	c.def = def
	c.openFrame()
	var stmts []ir.Stmt
	var charges origin
	once := seenLines[string]{}
	var words wordsBuilder
	c.lines(def, func(line syntax.Stmt) {
		switch s := line.(type) {
		case *syntax.Words, *syntax.Show:
			c.wordsLine(&words, s, 0)
		case *syntax.List:
			out.Tags = c.addTags(out.Tags, s.Names)
		case *syntax.Target, *syntax.Asks, *syntax.Requires, *syntax.Cost, *syntax.Cooldown, *syntax.Charges, *syntax.Cast:
			// These are worked out before the body runs, so they cannot see its names.
			frame := c.frame
			c.frame = nil
			c.abilityLine(s, out, once)
			c.frame = frame
			if _, ok := s.(*syntax.Charges); ok {
				charges = c.origin
			}
		default:
			c.allow("an ability", readsAndDraws|hasTarget)
			stmts = c.appendStmt(stmts, line)
		}
	})
	out.Tags, out.Body = sortedSet(out.Tags), c.closeFrame(stmts)
	out.Words = c.finishWords(&words, def.partial)
	c.usage.recordTags(out.Tags, c.summary.raises|onAbility)
	c.warnIfPoolReadAfterPayment()
	if out.Charges != nil && !def.partial && !slices.ContainsFunc(out.Cooldowns, func(d ir.Cooldown) bool { return d.Shared == "" }) {
		c.origin = charges
		c.errorf(c.line, CodeMissing, "`charges` needs a `cooldown` that is not shared, to give them back")
	}
}

// findTargetType finds the type of `target`, which a line may read above the one that gives it.
func (c *checker) findTargetType(def *definition) {
	c.target, c.hasTargetLine = ir.Actor, def.partial
	for _, l := range def.layers {
		for _, line := range l.body {
			s, ok := line.(*syntax.Target)
			if !ok {
				continue
			}
			c.target, c.hasTargetLine = ir.Actor, true
			if s.Broken {
				c.target = unknown
			} else if s.Selector == nil {
				c.target = ir.Point
			}
		}
	}
}

// abilityLine checks a line that says when and how an ability is used.
func (c *checker) abilityLine(line syntax.Stmt, out *ir.Ability, once seenLines[string]) {
	switch s := line.(type) {
	case *syntax.Target:
		once.first(c, "target", "`target`")
		c.allow("a `target` line", anyReads)
		out.Target, out.AtPoint, out.Reach = c.actorSelector(s.Selector), s.Selector == nil && !s.Broken, c.number(s.Within)
		if s.Selector != nil && !s.Selector.One {
			c.errorf(s.Selector.Span, CodeMisplaced, "an ability has `one` target, or a `point`; to reach more, put a `for` in its body")
		}
	case *syntax.Asks:
		out.Asks = append(out.Asks, c.asks(s, len(out.Asks)))
	case *syntax.Requires:
		c.allow("a requirement", anyReads|hasTarget)
		requirement := ir.Requirement{Cond: c.condition(s.Cond), Words: oneLine(s.Cond.Where())}
		if s.Words != nil {
			requirement.Words = s.Words.Value
		}
		out.Requires = append(out.Requires, requirement)
	case *syntax.Cost:
		c.allow("a cost", anyReads|hasTarget)
		c.summary.raises |= lose
		pool := c.find(s.Pool, Pool, Modifies)
		c.noteCost(s, pool)
		cost := ir.Cost{Pos: pos(s.Span), Pool: idOf[ir.PoolID](pool), Amount: c.number(s.Amount), On: c.actor(s.On), All: s.As != nil}
		c.warnIfFractionIsCut(s.Amount, cost.Amount, cost.Pool, false)
		c.warnIfPercentOfPool(s.Amount, cost.Pool, actorText(s.On))
		out.Costs = append(out.Costs, cost)
	case *syntax.Cooldown:
		c.allow("a cooldown", anyReads|hasTarget)
		var cooldown ir.Cooldown
		cooldown.Span, _ = c.timer(s.Timer)
		if s.Shared != nil {
			if cooldown.Shared = c.implicitName(s.Shared, Shared); cooldown.Shared != "" && s.Renames != nil {
				c.sharedRenames = append(c.sharedRenames, sharedRename{s, cooldown.Shared, c.origin})
			}
		}
		cooldown.Rate = c.cooldownRate(s, cooldown.Shared)
		out.Cooldowns = append(out.Cooldowns, cooldown)
	case *syntax.Charges:
		once.first(c, "charges", "`charges`")
		c.allow("`charges`", anyReads)
		out.Charges = c.number(s.Count)
	case *syntax.Cast:
		once.first(c, "cast", "a `cast` or a `channel`")
		c.allow("the time of a cast or a channel", anyReads|hasTarget)
		out.Cast, out.Channel, out.Period = c.duration(s.Time), nil, c.duration(s.Every)
		if s.Every != nil {
			out.Cast, out.Channel = nil, out.Cast
		}
	default:
	}
}

// sharedRate is the first `rate` that is given to a shared cooldown.
type sharedRate struct {
	rate ir.Expr
	at   Span
}

func (c *checker) cooldownRate(s *syntax.Cooldown, shared string) ir.Expr {
	if s.Rate == nil {
		return nil
	}
	if s.Timer.Event != nil {
		c.errorf(s.Rate.Where(), CodeMisplaced, "only a cooldown of time has a `rate`, and this one counts events")
	}
	c.allow("the `rate` of a cooldown", liveReads)
	rate, _ := c.liveExpr(s.Rate, ir.Number)
	if shared == "" || c.inUnusedTemplate() {
		return rate
	}
	if first, ok := c.sharedRates[shared]; !ok {
		c.sharedRates[shared] = sharedRate{rate, s.Rate.Where()}
	} else if !sameTokens(first.at, s.Rate.Where()) {
		c.errorf(s.Rate.Where(), CodeDuplicate, "the shared cooldown %s has one `rate`, and this is not the same as the first", quote(shared)).
			note(first.at, "first here")
	}
	return rate
}

// shareRates gives every line that names a shared cooldown the rate that any of them gives it.
func (c *checker) shareRates() {
	for _, ability := range c.out.Abilities {
		for i, cooldown := range ability.Cooldowns {
			if shared, ok := c.sharedRates[cooldown.Shared]; ok && cooldown.Event == ir.None {
				ability.Cooldowns[i].Rate = shared.rate
			}
		}
	}
}
