package check

import (
	"fmt"
	"slices"
	"strings"

	"ledger/internal/ir"
	"ledger/lang/internal/syntax"
)

// This file warns of effects and abilities that are legal, and do not behave as their author meant.

// mistakeNotes is what the checker notes as it goes, to look at when a line or a declaration ends.
type mistakeNotes struct {
	readsSource, readsKeep, readsPortion bool       // since they were last cleared
	ruleFilter                           *ir.Filter // of the current rule
	poolReads                            []poolRead
	cost                                 costLine   // the current one
	paidInFull                           []costLine // the current ability's `cost ... all` lines
	cleanups                             []origin   // the lines of the current effect's `on end` that act on others
	setTarget                            Span       // of the `set` whose value is being checked
	usesStacks                           bool       // of the current effect
	perStackFix                          *edit      // for the current effect's first modifier
	lateWait                             *edit      // freezes the outermost `wait` around the current statement
}

// poolRead is a read of a pool in the current ability.
type poolRead struct {
	pool              ownedPool
	at                Span
	from              origin
	inBody, inOwnCost bool // the second: in a `cost` line of that same pool
	isAll             bool // it is the whole amount of that line
}

// ownedPool is a pool, and its actor as that is written.
type ownedPool struct {
	owner string
	sym   *Symbol
}

type costLine struct {
	*syntax.Cost
	paid ownedPool
}

// warnIfNoTicks checks a line that only a tick makes work.
func (c *checker) warnIfNoTicks(at Span, what, remedy string, fix *edit) {
	c.warnLaterWithFix(at, CodeNoTicks, fix, func(f *usage) string {
		if f.takesTime || !f.takesTurns {
			return ""
		}
		return what + " only in a tick, and nothing here takes time, so the game may never tick; " + remedy
	})
}

// warnAboutApply checks an `apply` against the effect's own lines, which may not be checked yet.
func (c *checker) warnAboutApply(s *syntax.Apply, out *ir.Apply) {
	if out.Effect == ir.None || c.playCatalogs != nil {
		return
	}
	if out.To == holder {
		c.usage.own[out.Effect] = true
	} else {
		c.usage.inflicted[out.Effect] = true
	}
	if out.For == nil {
		c.usage.endless[out.Effect] = true
		c.usage.endlessWith[out.Effect] = c.usage.endlessWith[out.Effect] || len(out.Keeps) > 0
		return
	}
	c.warnIfForCountsCancelled(s, out)
	effect, events := c.out.Effects[out.Effect], c.all(Event)
	c.warnLaterWithFix(s.For.Span, CodeForDropsCount, c.timeInLastsFix(s, out), func(*usage) string {
		switch lasts := effect.Lasts; {
		case lasts == nil || lasts.Event == ir.None:
		case out.For.Event == ir.None && lasts.Time == nil:
			return fmt.Sprintf("`for` replaces the whole `lasts` of %s, so no event will end it; to end it at whichever comes first, "+
				"start the effect's line with %s", quote(effect.Name), quote("lasts "+oneLine(s.For.Span)+" or"))
		case out.For.Event == lasts.Event && (lasts.By || lasts.Source || lasts.Filter != nil || lasts.When != nil):
			return fmt.Sprintf("`for` replaces the count in the `lasts` of %s, so it counts every such event that happens to the holder; "+
				"count a keep in the `lasts`, and set it by `with`", quote(effect.Name))
		// One kind of turn may well stand in for another, but not for a count of hits or uses.
		case out.For.Event != ir.None && out.For.Event != lasts.Event && eventSet(events[lasts.Event]) != declared:
			return fmt.Sprintf("`for` replaces the count in the `lasts` of %s, so no %s will end it; "+
				"to end it at whichever comes first, hear that event in an `after` rule with `remove this`", quote(effect.Name), quote(events[lasts.Event].Name))
		}
		return ""
	})
	at := s.For.Span
	if len(out.Keeps) > 0 {
		at = s.With[0].Span
	}
	c.warnLater(at, CodeKeepOverwritten, func(f *usage) string {
		if len(out.Keeps) == 0 && !f.endlessWith[out.Effect] {
			return ""
		}
		if effect.Lasts != nil || effect.While != nil || !f.endless[out.Effect] || effect.Stacking.Mode == ir.Each || effect.Stacking.BySource {
			return ""
		}
		return fmt.Sprintf("%s is also applied with no end, and has one instance, so this would change that one's keeps permanently; "+
			"give the effect `stacks each`, and its modifiers `strongest`", quote(effect.Name))
	})
}

// timeInLastsFix returns the edit that adds the constant time of a `for` to the effect's own `lasts` line, or nil.
func (c *checker) timeInLastsFix(s *syntax.Apply, out *ir.Apply) *edit {
	def := c.defs[c.all(Effect)[out.Effect]]
	if _, constant := c.smallConstant(out.For.Length); !constant || out.For.Event != ir.None || len(def.layers) != 1 || def.layers[0].use != nil {
		return nil
	}
	for _, line := range firstFew(def.layers[0].body) {
		if lasts, ok := line.(*syntax.Lasts); ok && lasts.Timer != nil {
			return c.replacing(lasts.Timer.Span, oneLine(s.For.Span)+" or "+lasts.Timer.Raw())
		}
	}
	return nil
}

// warnIfStrongestOfOne checks a `strongest` modifier, just after its amount.
func (c *checker) warnIfStrongestOfOne(s *syntax.Modifier) {
	notes := c.mistakes
	if c.inUnusedTemplate() || !notes.readsSource && !notes.readsKeep {
		return
	}
	id := c.def.sym.id
	effect, line := c.out.Effects[id], "stacks up to 1 by source"
	if !notes.readsSource && !slices.ContainsFunc(c.def.keeps, func(k *keep) bool { return k.readsSource }) {
		line = "stacks each"
	}
	c.warnLaterWithFix(s.Span, CodeStrongestOfOne, c.stacksLineAbove(s, line), func(f *usage) string {
		switch {
		case effect.Stacking.BySource:
		case f.inAura[id] && line != "stacks each":
			return "all auras of " + quote(effect.Name) + " share one instance, whose source is the oldest, so `strongest` has nothing to compare; write " + quote(line)
		case effect.Stacking.Mode != ir.Each && s.Group == nil && !f.inAura[id]:
			return quote(effect.Name) + " has one instance, which the newest application takes over, so `strongest` has nothing to compare; write " + quote(line)
		}
		return ""
	})
}

// stacksLineAbove returns the edit that puts a `stacks` line above another, or nil if the effect has one.
func (c *checker) stacksLineAbove(s syntax.Stmt, line string) *edit {
	if c.def.hasStacksLine {
		return nil
	}
	return lineAbove(s, line)
}

// warnIfNeverMet checks a modifier that has a filter.
func (c *checker) warnIfNeverMet(s *syntax.Modifier, stat *Symbol) {
	c.warnLater(s.Span, CodeNeverMet, func(f *usage) string {
		if f.readInEvent[stat.id] {
			return ""
		}
		return fmt.Sprintf("a modifier with a filter counts only when a rule reads its stat during an event, and no rule reads %s; "+
			"read it in one, as in `scale holder.%s`", quote(stat.Name), stat.Name)
	})
}

// warnIfAddedToEach checks an `add` that names no portion and is the same for each.
func (c *checker) warnIfAddedToEach(s *syntax.AddTo) {
	f := c.mistakes.ruleFilter
	// A rule that lists the types that it wants has chosen to reach each of them.
	listsTypes := f != nil && slices.ContainsFunc(f.Having, func(n ir.Name) bool { return n.Portion != ir.None })
	if listsTypes || c.event == nil || !c.eventIsOneOf(damage) {
		return
	}
	c.warnLaterWithFix(s.Span, CodeAddedToEach, &edit{endOf(s.Span), " once"}, func(f *usage) string {
		if !f.mixesTypes {
			return ""
		}
		return "this adds to each type in a hit, so a hit of two types gets it twice; write " + quote(oneLine(s.Span)+" once")
	})
}

// noteStatRead records a read of a stat. A formula or a routine may be called by a rule.
func (c *checker) noteStatRead(of ir.Expr, stat *Symbol, at Span) {
	c.warnIfBuffsAreKept(stat, at)
	inAbility := c.owner != nil && c.owner.Kind == Ability
	inAbilityLine := inAbility && c.frame == nil && c.place != "a requirement"
	if c.may(hasEvent) || inAbilityLine || c.owner != nil && c.owner.Kind&(Formula|Routine|Template) != 0 {
		c.usage.readInEvent[stat.id] = true
	}
	if inAbility && of == holder && c.frame != nil && c.frame.deferred != nil && !c.frozen {
		c.warnIfBuffSpent(stat, at)
	}
}

// warnIfBuffSpent checks a read of the holder's stat in an ability's `wait`.
func (c *checker) warnIfBuffSpent(stat *Symbol, at Span) {
	ability, info := ir.AbilityID(c.owner.id), c.catalogInfo
	c.warnLaterWithFix(at, CodeBuffSpent, c.mistakes.lateWait, func(*usage) string {
		tags := info.out.Abilities[ability].Tags
		isThis := func(n ir.Name) bool { return n.Ability == ability || slices.Contains(tags, n.Tag) }
		for _, buff := range info.nextUseBuffs[stat] {
			if f := buff.Lasts.Filter; f == nil || (len(f.Having) == 0 || slices.ContainsFunc(f.Having, isThis)) && !slices.ContainsFunc(f.Unless, isThis) {
				return fmt.Sprintf("this use spends %s before the `wait` ends, so the buff is missing from %s; write `frozen` after its time, to keep the buff",
					quote(buff.Name), quoteSpan(at))
			}
		}
		return ""
	})
}

// noteNextUseBuff records the stats of an effect that ends when its holder uses an ability.
func (c *checker) noteNextUseBuff(effect *ir.Effect) {
	const most = 20 // for one stat: each read in a wait goes through them
	if effect.Lasts == nil || effect.Lasts.Event != ir.Used || !effect.Lasts.By || c.inUnusedTemplate() {
		return
	}
	for _, modifier := range effect.Modifiers {
		if modifier.Stat == ir.None || modifier.Filter != nil {
			continue
		}
		if stat := c.all(Stat)[modifier.Stat]; len(c.nextUseBuffs[stat]) < most {
			c.nextUseBuffs[stat] = append(c.nextUseBuffs[stat], effect)
		}
	}
}

// noteCost starts a `cost` line. Its pool is nil if it is unknown.
func (c *checker) noteCost(s *syntax.Cost, pool *Symbol) {
	c.mistakes.cost = costLine{s, ownedPool{actorText(s.On), pool}}
	if s.As != nil {
		c.mistakes.paidInFull = append(c.mistakes.paidInFull, c.mistakes.cost)
	}
}

func (c *checker) notePoolRead(pool *Symbol, at Span) {
	if c.def == nil || c.place != "an ability" && c.place != "a cost" {
		return
	}
	owner := at.Raw()[:max(strings.LastIndex(at.Raw(), "."), 0)]
	read := poolRead{pool: ownedPool{owner, pool}, at: at, from: c.origin, inBody: c.place == "an ability"}
	if cost := c.mistakes.cost; !read.inBody && cost.Cost != nil && cost.Amount != nil {
		read.inOwnCost = read.pool == cost.paid
		read.isAll = read.inOwnCost && at == cost.Amount.Where()
	}
	c.mistakes.poolReads = append(c.mistakes.poolReads, read)
}

// warnIfPoolReadAfterPayment ends an ability. It warns of each pool that the body reads, and whose cost is all or a
// share of the pool.
func (c *checker) warnIfPoolReadAfterPayment() {
	const isLeft = "the cost is paid before the body runs, so %s is what is left; "
	paidByShare, paidAs := map[ownedPool]bool{}, map[ownedPool]string{}
	for _, read := range c.mistakes.poolReads {
		paidByShare[read.pool] = paidByShare[read.pool] || read.inOwnCost
	}
	for _, cost := range c.mistakes.paidInFull {
		paidAs[cost.paid] = cost.As.Text
	}
	for _, read := range c.mistakes.poolReads {
		switch name := paidAs[read.pool]; {
		case !read.inBody:
		case name != "":
			c.origin = read.from
			c.warnf(read.at, CodePoolAfterPayment, isLeft+"write %s for what was paid", quoteSpan(read.at), quote(name)).offer(c.replacing(read.at, name))
		case paidByShare[read.pool]:
			c.origin = read.from
			c.warnf(read.at, CodePoolAfterPayment, isLeft+"write %s, and read `paid`; for a share, name it in a `let` and `lose` it",
				quoteSpan(read.at), quote("cost "+read.pool.sym.Name+" all as paid")).offer(c.paidFix(read.pool))
		}
	}
	c.mistakes.poolReads, c.mistakes.paidInFull = c.mistakes.poolReads[:0], nil
}

// paidFix returns the edit that turns a cost of a whole pool, and the body's reads of that pool, into `all as paid`, or nil.
func (c *checker) paidFix(pool ownedPool) *edit {
	var edits []*edit
	if len(c.mistakes.poolReads) > mostLinesCompared {
		return nil
	}
	for _, read := range c.mistakes.poolReads {
		switch {
		case read.pool != pool:
		case read.isAll && read.from.lineUse == nil:
			edits = append(edits, &edit{read.at, "all as paid"})
		case read.inBody && read.from.lineUse == nil:
			edits = append(edits, &edit{read.at, "paid"})
		default:
			return nil
		}
	}
	return joinEdits(edits...)
}

// noteCleanup records a `remove` or a `destroy` that an `on end` does to another actor.
func (c *checker) noteCleanup(of ir.Expr) {
	if c.may(hasExpired) && of != holder {
		c.mistakes.cleanups = append(c.mistakes.cleanups, c.origin)
	}
}

// warnIfCleanupSkipped ends an effect. An effect that hears its holder's death is taken to clean up there.
func (c *checker) warnIfCleanupSkipped(effect *ir.Effect) {
	cleanups, deaths, events := c.mistakes.cleanups, c.deaths, c.all(Event)
	if c.mistakes.cleanups = nil; len(cleanups) == 0 {
		return
	}
	c.origin = cleanups[0]
	info := c.catalogInfo
	c.warnLater(c.line, CodeCleanupSkipped, func(*usage) string {
		if !info.hasDeaths || slices.ContainsFunc(effect.Rules, func(r *ir.Rule) bool { return !r.By && deaths[events[r.Event]].Source != nil }) {
			return ""
		}
		return "`on end` does not run when its holder dies, so this is left undone then; do it also in a rule that hears the death, or give the other effect a `lasts while`"
	})
}
