package check

import (
	"iter"
	"slices"

	"ledger/internal/ir"
	"ledger/lang/internal/syntax"
)

func (w *catalogInfo) lookup(name string, kinds Kind) *Symbol {
	for sym := w.names[name]; sym != nil; sym = sym.next {
		if sym.Kind&kinds != 0 {
			return sym
		}
	}
	return nil
}

func (w *catalogInfo) namesOf(kinds Kind) iter.Seq[string] {
	return func(yield func(string) bool) {
		for k := kinds; k != 0; k &= k - 1 {
			for _, sym := range w.kinds[k.slot()] {
				if !yield(sym.Name) {
					return
				}
			}
		}
	}
}

// word is a name after any argument of a template has been put in its place.
// Its Name is nil if there is no name. That is reported, except in a template that nothing uses.
type word struct {
	*syntax.Name
	portion *syntax.Name // of an argument such as Resist.Fire
}

// substituteName replaces a template's parameter with its argument. The parameter's own name is kept where it fits and the
// argument does not, so that a template may say `with size = size`.
func (c *checker) substituteName(n *syntax.Name, fits func(string) bool) word {
	if n.Text == "" {
		return word{}
	}
	if c.use == nil {
		return word{Name: n}
	}
	arg := c.trace(n)
	w := writtenNameOf(arg)
	if w.Name == n {
		return w
	}
	if arg != nil && (w.Name == nil || !fits(w.Text)) && fits(n.Text) {
		return word{Name: n}
	}
	c.referParams(n)
	if _, broken := arg.(*syntax.Bad); w.Name == nil && arg != nil && !broken {
		c.errorf(arg.Where(), CodeKind, "the parameter %s stands for a name, and %s is not one", quote(n.Text), quoteSpan(arg.Where()))
	}
	return w
}

func writtenNameOf(e syntax.Expr) word {
	switch e := e.(type) {
	case *syntax.Name:
		return word{Name: e}
	case *syntax.Member:
		if stat, ok := e.X.(*syntax.Name); ok {
			return word{stat, e.Name}
		}
	default:
	}
	return word{}
}

// withoutNone leaves out of a list the parameters that stand for none, so that a table's cell may name an optional part.
func (c *checker) withoutNone(names []*syntax.Name) []*syntax.Name {
	if c.use == nil || c.names["none"] != nil {
		return names
	}
	return slices.DeleteFunc(slices.Clone(names), func(n *syntax.Name) bool {
		if n.Text == "none" || !isNone(c.trace(n)) {
			return false
		}
		c.referParams(n)
		return true
	})
}

// nameOfKind is substituteName for a place that takes the given kinds of symbol.
func (c *checker) nameOfKind(n *syntax.Name, kinds Kind) word {
	if c.use == nil && n.Text != "" {
		return word{Name: n}
	}
	return c.substituteName(n, func(text string) bool { return c.lookup(text, kinds) != nil })
}

// singleName returns a word's name, and reports an error if the word has a portion.
func (c *checker) singleName(w word) *syntax.Name {
	if w.portion != nil {
		at := w.Through(w.portion.Span)
		c.errorf(at, CodeKind, "a single name is needed here, and %s is not one", quoteSpan(at))
		return nil
	}
	return w.Name
}

// find resolves a name as one of some kinds. It reports an error and returns nil if there is none.
func (c *checker) find(n *syntax.Name, kinds Kind, role Role) *Symbol {
	return c.resolve(c.singleName(c.nameOfKind(n, kinds)), kinds, role)
}

// resolve is find for a name that has already been substituted.
func (c *checker) resolve(n *syntax.Name, kinds Kind, role Role) *Symbol {
	if n == nil {
		return nil
	}
	sym := c.lookup(n.Text, kinds)
	if sym == nil {
		c.reportMissing(n, kinds, c.namesOf(kinds))
	}
	c.refer(n.Span, sym, role)
	return sym
}

// findID is find for an optional name, and returns only the id.
func findID[ID ~int32](c *checker, n *syntax.Name, kind Kind, role Role) ID {
	if n == nil {
		return ir.None
	}
	return idOf[ID](c.find(n, kind, role))
}

func idOf[ID ~int32](sym *Symbol) ID {
	if sym == nil {
		return ir.None
	}
	return ID(sym.id)
}

func (w *catalogInfo) isSuppressed(name string) bool {
	return w.incomplete || w.suppressed[name] || name == ""
}

// reportMissing reports a name that is none of the kinds that its place takes.
func (c *checker) reportMissing(n *syntax.Name, kinds Kind, candidates iter.Seq[string]) {
	if c.isSuppressed(n.Text) {
		return
	}
	if len(c.out.Slots) == 0 && kinds != Slot {
		kinds &^= Slot
	}
	other := c.names[n.Text]
	if other == nil {
		c.adviseUse(c.errorf(n.Span, CodeUnknown, "there is no %s %s", kinds, quote(n.Text)).suggestNearest(n.Span, n.Text, candidates), n, kinds)
		return
	}
	p := c.errorf(n.Span, CodeKind, "%s is %s, not %s", quote(n.Text), withArticle(other.Kind), withArticle(kinds)).
		suggestNearest(n.Span, n.Text, candidates).declared(other)
	if other.Kind == Portion && kinds&Tag != 0 {
		p.explainPortion(n.Text)
	} else if other.Kind == Archetype && kinds == Tag|Effect {
		p.note(Span{}, "to test an actor's archetype, write `is`, as in %s", quote("where it is "+n.Text))
	}
}

// explainPortion adds to an error where a portion's name was wanted for a tag.
func (p problem) explainPortion(name string) {
	p.note(Span{}, "a hit of that type passes %s with no tag; to label an effect, an ability or an actor, declare a tag such as %s",
		quote("having "+name), quote(name+"Kind"))
}

func (p problem) declared(sym *Symbol) problem {
	if sym.Def.Source == nil {
		return p
	}
	return p.note(sym.Def, "the %s %s is declared here", sym.Kind, quote(sym.Name))
}

// resolveAllKinds resolves a name as each of some kinds that it is. The span is zero if it is none of them.
func (c *checker) resolveAllKinds(n *syntax.Name, kinds Kind) (ir.Name, Span) {
	n = c.singleName(c.nameOfKind(n, kinds))
	if n == nil {
		return ir.Unresolved(""), Span{}
	}
	if c.lookup(n.Text, kinds) == nil {
		c.reportMissing(n, kinds, c.namesOf(kinds))
		return ir.Unresolved(n.Text), Span{}
	}
	return c.idsOfName(n, kinds), n.Span
}

func (c *checker) idsOfName(n *syntax.Name, kinds Kind) ir.Name {
	name := ir.Unresolved(n.Text)
	for sym := c.names[n.Text]; sym != nil; sym = sym.next {
		switch sym.Kind & kinds {
		case Tag:
			name.Tag = ir.TagID(sym.id)
		case Portion:
			name.Portion = ir.PortionID(sym.id)
		case Effect:
			name.Effect = ir.EffectID(sym.id)
		case Ability:
			name.Ability = ir.AbilityID(sym.id)
		case Pool:
			name.Pool = ir.PoolID(sym.id)
		default:
			continue
		}
		c.refer(n.Span, sym, Uses)
	}
	return name
}

// member resolves `Name` or `Stat.Portion`, where no actor is written.
func (c *checker) member(name syntax.StatName, kinds Kind, role Role) (*Symbol, ir.PortionID) {
	w := c.nameOfKind(name.Name, kinds)
	if name.Portion != nil {
		w = word{c.singleName(w), c.singleName(c.nameOfKind(name.Portion, Portion))}
	}
	sym := c.resolve(w.Name, kinds, role)
	if w.portion == nil {
		return sym, ir.None
	}
	portion, ok := c.portionOf(sym, w.portion)
	if !ok {
		return nil, ir.None
	}
	return sym, portion
}

// portionOf resolves the portion after a stat, which may itself be unknown.
func (c *checker) portionOf(sym *Symbol, n *syntax.Name) (ir.PortionID, bool) {
	if sym != nil && !c.byType(sym) {
		if !sym.Decl.Head().Broken {
			c.errorf(n.Span, CodeByType, "%s is not a stat `by type`, so it has no member %s", quote(sym.Name), quote(n.Text)).declared(sym)
		}
		return ir.None, false
	}
	portion := c.resolve(n, Portion, Uses)
	return idOf[ir.PortionID](portion), portion != nil
}

func (w *catalogInfo) byType(sym *Symbol) bool { return sym.Kind == Stat && w.out.Stats[sym.id].ByType }

// implicitName resolves a name that is declared by being used: a shared cooldown or a group.
func (c *checker) implicitName(n *syntax.Name, kind Kind) string {
	n = c.singleName(c.substituteName(n, func(string) bool { return false }))
	if n == nil {
		return ""
	}
	sym, role := c.owned[owned{nil, kind, n.Text}], Uses
	if sym == nil {
		sym = c.declareOwned(nil, kind, n, nil, 0)
	}
	if sym.Def == n.Span {
		role = Defines
	}
	c.refer(n.Span, sym, role)
	return n.Text
}
