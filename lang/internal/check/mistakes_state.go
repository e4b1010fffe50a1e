package check

import (
	"fmt"
	"slices"

	"ledger/internal/ir"
	"ledger/internal/num"
	"ledger/lang/internal/diag"
	"ledger/lang/internal/syntax"
)

// This file warns of stacks, bases, waits and pools that do not build up as their author expects.

// noteStacksUsed records that the count of an effect matters. With None, that of any effect may.
func (c *checker) noteStacksUsed(effect ir.EffectID) {
	switch {
	case c.playCatalogs != nil:
	case effect == ir.None:
		c.usage.anyStacksUsed = true
	default:
		c.usage.stacksUsed[effect] = true
	}
}

// warnIfStacksUnused ends an effect. line is its `stacks` line.
func (c *checker) warnIfStacksUnused(effect *ir.Effect, line origin) {
	notes := c.mistakes
	c.mistakes.usesStacks, c.mistakes.perStackFix = false, nil
	limit, constant := c.smallConstant(effect.Stacking.Limit)
	if mode := effect.Stacking.Mode; mode != ir.Refresh && mode != ir.Fixed || constant && limit < 2*num.One || notes.usesStacks ||
		len(effect.Modifiers)+len(effect.Everies) == 0 || c.inUnusedTemplate() {
		return
	}
	// With no limit, these two are only a way to say who shares an instance and how its time is renewed.
	if effect.Stacking.Limit == nil && (effect.Stacking.BySource || effect.Stacking.Mode == ir.Fixed) {
		return
	}
	remedy, id := "write `per stack` after a modifier", c.def.sym.id
	if len(effect.Modifiers) == 0 {
		remedy = "multiply an amount by `stacks`"
	}
	c.origin = line
	c.warnLaterWithFix(c.line, CodeStacksUnused, notes.perStackFix, func(f *usage) string {
		if f.stacksUsed[id] || f.anyStacksUsed {
			return ""
		}
		return fmt.Sprintf("nothing reads the stacks of %s, so many do the same as one; %s", quote(effect.Name), remedy)
	})
}

// noteModifier records what a modifier means for the warnings of this file.
func (c *checker) noteModifier(s *syntax.Modifier, stat *Symbol) {
	c.usage.modified[stat.id] = true
	c.mistakes.usesStacks = c.mistakes.usesStacks || s.PerStack
	if c.mistakes.perStackFix == nil && s.Op != syntax.Eq {
		c.mistakes.perStackFix = c.replacing(endOf(s.Amount.Where()), " per stack")
	}
}

// warnIfBuffsAreKept checks a read of a stat. In the value of a `set` of the same stat, it puts modifiers into the base.
func (c *checker) warnIfBuffsAreKept(stat *Symbol, at Span) {
	if c.mistakes.setTarget.Source == nil || c.playCatalogs != nil || !sameTokens(at, c.mistakes.setTarget) {
		return
	}
	c.warnLater(at, CodeBuffsKept, func(f *usage) string {
		if !f.modified[stat.id] {
			return ""
		}
		return fmt.Sprintf("this reads %s with its modifiers and writes its base, so a buff would stay for good; "+
			"apply an endless effect that has `stacks` and %s", quote(stat.Name), quote(stat.Name+" + 1 per stack"))
	})
}

const waitGoesOn = "`wait` does not hold up the lines after its block, so "

// warnIfWaitsEndTogether checks a statement of a block against the one above it.
func (c *checker) warnIfWaitsEndTogether(above, stmt ir.Stmt, line origin) {
	first, isFirst := c.fixedWait(above)
	if second, isSecond := c.fixedWait(stmt); isFirst && isSecond && first == second {
		c.report(line, diag.Warning, line.line, CodeWaitsTogether, waitGoesOn+"this one ends with the one above; put it inside that one's block, or give it a longer time")
	}
}

// warnIfRepeatedWait checks a `repeat`.
func (c *checker) warnIfRepeatedWait(s *syntax.Repeat, stmts []ir.Stmt, line origin) {
	if !slices.ContainsFunc(stmts, func(stmt ir.Stmt) bool { _, ok := c.fixedWait(stmt); return ok }) {
		return
	}
	c.report(line, diag.Warning, s.Span, CodeWaitsTogether, waitGoesOn+"all the waits of this loop end together; write %s, and multiply the time by `step`",
		quote("for step from 1 to "+oneLine(s.Count.Where())))
}

// waitLength is what decides when a wait ends, and what its block sees.
type waitLength struct {
	length num.Num
	event  ir.EventID
	frozen bool
}

// fixedWait returns the length of a statement that is a wait of a constant length, in no queue.
func (c *checker) fixedWait(stmt ir.Stmt) (waitLength, bool) {
	wait, ok := stmt.(*ir.Wait)
	if !ok || wait.Queue != ir.None || c.playCatalogs != nil {
		return waitLength{}, false
	}
	length, constant := c.smallConstant(wait.Length)
	return waitLength{length, wait.Event, wait.Frozen}, constant
}

// warnIfMortalWithNoPool checks a `has` line. A parent may leave the pool to its children, and a `create` may give it.
func (c *checker) warnIfMortalWithNoPool(s *syntax.List, name *syntax.Name, effect ir.EffectID) {
	pool := c.out.DamagePool
	if pool == ir.None || c.inUnusedTemplate() {
		return
	}
	out, id := c.out, c.def.sym.id
	line := "full " + c.all(Pool)[pool].Name
	if c.all(Pool)[pool].Decl.(*syntax.Pool).Max == nil {
		line = "with " + c.all(Pool)[pool].Name + " = 1"
	}
	c.warnLaterWithFix(name.Span, CodeMortalWithNoPool, lineAbove(s, line), func(f *usage) string {
		if f.poolLeftOpen[id] || !slices.ContainsFunc(firstFew(out.Effects[effect].Deaths), func(d ir.Death) bool { return d.Pool == pool }) ||
			slices.ContainsFunc(out.Archetypes[id].Pools, func(start ir.Start) bool { return start.Pool == pool }) {
			return ""
		}
		return fmt.Sprintf("%s dies at no %s but has no such pool, so no hit can harm it; write %s",
			quote(out.Archetypes[id].Name), quote(out.Pools[pool].Name), quote(line))
	})
}

// notePoolGiven records a `create` or a `launch` whose `with` gives the damage pool.
func (c *checker) notePoolGiven(archetype ir.ArchetypeID, with []ir.With) {
	if archetype != ir.None && slices.ContainsFunc(with, func(w ir.With) bool { return w.Pool != ir.None && w.Pool == c.out.DamagePool }) {
		c.usage.poolLeftOpen[archetype] = true
	}
}
