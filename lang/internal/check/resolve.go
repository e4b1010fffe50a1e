package check

import (
	"iter"
	"maps"
	"slices"

	"ledger/internal/ir"
	"ledger/lang/internal/syntax"
)

// builtinWords are the words that mean something by themselves in an expression. A local or a keep may hide one.
var builtinWords = []string{"holder", "source", "target", "event", "it", "none", "now", "stacks", "portion", "expired"}

// resolveWord resolves a name that stands as an expression, or as the owner of a member.
// Locals and keeps of the current template come first, then its parameters, then outer locals and the catalog's names.
func (c *checker) resolveWord(n *syntax.Name, owner bool, role Role) path {
	l, k := c.local(n.Text), c.visibleKeep(n.Text)
	if param := c.param(c.use, n.Text); param != nil && (l == nil || l.use != c.use) && (k == nil || k.use != c.use) {
		return c.substitute(n, param, owner, role)
	}
	// A template's own locals and keeps do not hide a const that was given as an argument.
	if c.use != c.lineUse && c.lookup(n.Text, Const) != nil {
		l, k = nil, nil
	}
	if l != nil && l.stale {
		c.errorf(n.Span, CodeScope, "%s holds a name or a row of the catalog before the `reload`; work it out again", quote(n.Text))
		return badPath
	}
	if l != nil {
		c.refer(n.Span, l.sym, Reads)
		return path{expr: l.expr}
	}
	if k != nil {
		c.refer(n.Span, k.sym, role)
		return path{keep: k}
	}
	if in := c.visibleInput(n.Text); in != nil && (c.use == c.lineUse || c.lookup(n.Text, Const) == nil) {
		c.refer(n.Span, in.sym, Reads)
		return path{expr: c.frame.capture(n.Text, in.value)}
	}
	// Where a word such as `target` has no meaning of its own, it may be the name of a link.
	if c.may(bareNames) && !c.may(hasIt) && n.Text != "holder" && n.Text != "none" && c.lookup(n.Text, members) != nil {
		return c.global(n, owner)
	}
	if p, ok := c.builtinWord(n); ok {
		return p
	}
	return c.global(n, owner)
}

func (c *checker) visibleKeep(name string) *keep {
	if c.def == nil || !c.may(hasInstance) {
		return nil
	}
	if k := c.def.keepOf[name]; k != nil && k.index < c.keeps {
		return k
	}
	return nil
}

func (c *checker) substitute(n *syntax.Name, param *Symbol, owner bool, role Role) path {
	c.refer(n.Span, param, Reads)
	f := c.use
	if c.usedArgument = true; f.args == nil {
		return badPath
	}
	arg := f.args[param.id]
	c.use = f.outer
	p := c.path(arg, owner, role)
	c.use = f
	if c.lastArg.param != arg.Where() {
		c.lastArg.arg = arg.Where()
	}
	c.lastArg.param = n.Span
	return p
}

func (c *checker) builtinWord(n *syntax.Name) (path, bool) {
	var x ir.Expr
	var needs permission
	switch n.Text {
	case "holder":
		return c.needed(hasHolder, n, holder), true
	case "none":
		if takesNone(c.hint) {
			return path{expr: nobody}, true
		}
		return c.needed(mayRead, n, nobody), true
	case "now":
		return c.needed(mayReadUntracked, n, &ir.Now{}), true
	case "event":
		if c.may(hasEvent) {
			return path{event: true}, true
		}
	case "it":
		if c.may(hasIt) {
			return path{expr: &ir.ReadRole{Typed: typed(c.it), Role: ir.It}}, true
		}
	case "portion":
		if c.may(hasPortion) {
			c.mistakes.readsPortion = true
			return path{expr: &ir.ReadPortion{Portion: ir.InHand}}, true
		}
	case "source":
		x, needs = &ir.ReadRole{Typed: typed(ir.Actor), Role: ir.Source}, hasSource
		c.mistakes.readsSource = true
	case "target":
		x, needs = &ir.ReadRole{Typed: typed(c.target), Role: ir.Target}, hasTarget
		if c.may(hasTarget) && !c.hasTargetLine {
			c.warnf(n.Span, CodeNoEffect, "`target` is always `none` here, since the ability has no line such as `target one`")
		}
	case "stacks":
		x, needs = &ir.Stacks{}, hasInstance
		c.mistakes.usesStacks = c.mistakes.usesStacks || c.may(hasInstance)
	case "expired":
		x, needs = &ir.Expired{}, hasExpired
	default:
		return path{}, false
	}
	if !c.may(needs) {
		c.outOfScope(n)
		return badPath, true
	}
	return path{expr: c.frame.capture(n.Text, x)}, true
}

func (c *checker) needed(p permission, n *syntax.Name, x ir.Expr) path {
	if !c.need(p, n.Span) {
		return badPath
	}
	return path{expr: x}
}

var wordMeanings = map[string]string{
	"source":  "it is who applied an effect",
	"target":  "it is what an ability is used on",
	"event":   "it is what a rule hears",
	"it":      "it is the candidate in a selector's `where` and `by`",
	"stacks":  "it is the count of an effect's own instance",
	"portion": "it is the size of each portion in a `scale` or an `add`",
	"expired": "it says why an effect's `on end` runs",
}

func (c *checker) outOfScope(n *syntax.Name) {
	if c.suppressed[n.Text] {
		return
	}
	p := c.errorf(n.Span, CodeScope, "%s has no meaning in %s: %s", quote(n.Text), c.place, wordMeanings[n.Text])
	switch {
	case n.Text == "target" && c.may(hasEvent):
		p.suggest(n.Span, "event.target")
	case n.Text == "target" && c.may(hasIt):
		p.suggest(n.Span, "it")
	case n.Text == "target" && c.may(hasInstance), n.Text == "source" && c.may(hasTarget):
		p.suggest(n.Span, "holder")
	case c.owner != nil && c.owner.Kind&(Formula|Routine) != 0:
		p.note(Span{}, "pass what it needs as an argument")
	}
}

// global resolves a name that the catalog declares.
func (c *checker) global(n *syntax.Name, owner bool) path {
	if wanted := c.lookup(n.Text, kindOfType(c.hint)); wanted != nil && !owner {
		return path{expr: c.nameLiteral(wanted, n.Span)}
	}
	var member *Symbol
	if c.may(bareNames) {
		member = c.lookup(n.Text, members)
	}
	if archetype := c.lookup(n.Text, Archetype); owner && archetype != nil && (member == nil || member.Kind != Link && !c.byType(member)) {
		c.refer(n.Span, archetype, Reads)
		return path{archetype: archetype}
	}
	// A const wins over a bare stat of the same name, so that `base Speed Speed` is no cycle.
	if constant := c.lookup(n.Text, Const); constant != nil && (member == nil || !owner) {
		c.refer(n.Span, constant, Reads)
		return path{expr: c.constant(constant, n.Span)}
	}
	if member != nil {
		c.refer(n.Span, member, Reads)
		return path{of: holder, sym: member, portion: ir.None}
	}
	if !owner {
		if x := c.nameAsValue(n); x != nil {
			return path{expr: x}
		}
	}
	c.unknownWord(n, owner)
	return badPath
}

func (c *checker) unknownWord(n *syntax.Name, owner bool) {
	other := c.names[n.Text]
	if member := c.lookup(n.Text, members); member != nil {
		other = member
	}
	switch {
	case c.isSuppressed(n.Text), c.use != nil && c.use.template.Decl.Head().Broken:
	case c.def != nil && c.def.keepOf[n.Text] != nil:
		c.errorf(n.Span, CodeScope, "the keep %s is not worked out yet in %s: a keep reads only those above it", quote(n.Text), c.place)
	case c.def != nil && c.def.inputs[n.Text] != nil:
		c.errorf(n.Span, CodeScope, "%s is not known yet in %s", quote(n.Text), c.place)
	case c.locals[n.Text] != nil && c.frame == nil && c.def != nil:
		c.errorf(n.Span, CodeScope, "%s belongs to the ability's body, which has not run when %s is worked out", quote(n.Text), c.place)
	case other == nil && c.def != nil && c.def.mayLackNames():
	case other == nil:
		message := "nothing is named " + quote(n.Text) + " here"
		if _, cell, _, inTable := c.cellAt(n.Span); inTable {
			message = quote(cell.Text) + " is not a number, a percent, a duration or a declared name"
		}
		p := c.errorf(n.Span, CodeUnknown, "%s", message).suggestNearest(n.Span, n.Text, c.wordsInScope(owner))
		c.adviseUse(p, n, Const|Archetype|members)
	case other.Kind&members != 0:
		p := c.errorf(n.Span, CodeKind, "%s is %s, so it is read on an actor", quote(n.Text), withArticle(other.Kind))
		if c.may(hasIt) {
			p.suggest(n.Span, "it."+n.Text)
		} else if c.may(hasHolder) {
			p.suggest(n.Span, "holder."+n.Text)
		}
	case other.Kind&(Formula|Curve) != 0:
		c.errorf(n.Span, CodeKind, "%s is %s, so it needs its arguments in parentheses", quote(n.Text), withArticle(other.Kind)).declared(other)
	default:
		c.errorf(n.Span, CodeKind, "%s is %s, not a value", quote(n.Text), withArticle(other.Kind)).
			suggestNearest(n.Span, n.Text, c.wordsInScope(owner)).declared(other)
	}
}

// mayLackNames reports whether unknown lines may declare names. An unused template has no unknown lines,
// except for an effect's, which may read the keeps of the effects made from it.
func (def *definition) mayLackNames() bool {
	return def.unread && (!def.unusedTemplate || templateKind(def.sym) == "effect")
}

func (c *checker) wordsInScope(owner bool) iter.Seq[string] {
	kinds := Const | kindOfType(c.hint)
	if owner {
		kinds = Archetype
	}
	if c.may(bareNames) {
		kinds |= members
	}
	all := []iter.Seq[string]{slices.Values(builtinWords), c.namesOf(kinds), c.localNames}
	if c.def != nil {
		all = append(all, c.def.keepNames, maps.Keys(c.def.inputs))
	}
	if c.use != nil {
		all = append(all, func(yield func(string) bool) {
			for _, param := range c.use.template.Decl.(*syntax.Def).Params {
				if !yield(param.Text) {
					return
				}
			}
		})
	}
	return chain(all...)
}

func chain(all ...iter.Seq[string]) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, names := range all {
			for name := range names {
				if !yield(name) {
					return
				}
			}
		}
	}
}
