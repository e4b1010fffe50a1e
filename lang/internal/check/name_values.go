package check

import (
	"slices"

	"ledger/internal/ir"
	"ledger/internal/num"
	"ledger/lang/internal/syntax"
)

// nameKinds are the kinds whose names can be values.
const nameKinds = Effect | Ability | Archetype | Portion

var nameTypes = map[Kind]ir.Type{Effect: ir.EffectName, Ability: ir.AbilityName, Archetype: ir.ArchetypeName, Portion: ir.PortionName}

// kindOfType returns the kind of a type of name, or 0.
func kindOfType(t ir.Type) Kind {
	if !t.IsName() {
		return 0
	}
	return [...]Kind{Effect, Ability, Archetype, Portion}[t-ir.EffectName]
}

// takesNone reports whether `none` is a value of a type, besides being an actor.
func takesNone(t ir.Type) bool { return t.IsName() || t.Table() != ir.None }

func (c *checker) nameKindsOfText(name string) (kinds Kind) {
	for sym := c.names[name]; sym != nil; sym = sym.next {
		kinds |= sym.Kind & nameKinds
	}
	return kinds
}

// isValueName reports whether a name has a value of its own here, and so is not to be taken for a key or an effect's name.
func (c *checker) isValueName(name string) bool {
	return c.local(name) != nil || c.visibleKeep(name) != nil || c.visibleInput(name) != nil || c.lookup(name, Const) != nil ||
		slices.Contains(builtinWords, name) || c.may(bareNames) && c.lookup(name, members) != nil && c.nameKindsOfText(name) == 0
}

func (c *checker) nameLiteral(sym *Symbol, at Span) ir.Expr {
	if sym == nil {
		return bad
	}
	c.refer(at, sym, Uses)
	return &ir.Literal{Typed: typed(nameTypes[sym.Kind]), Value: num.Num(sym.id + 1)}
}

// nameAsValue checks a bare name that no hint has settled. It returns nil if the name cannot be a value here.
func (c *checker) nameAsValue(n *syntax.Name) ir.Expr {
	kinds := c.nameKindsOfText(n.Text)
	if kinds == 0 || c.hint != unknown && !takesNone(c.hint) {
		return nil
	}
	sym := c.lookup(n.Text, kinds&-kinds)
	if kinds != sym.Kind {
		c.errorf(n.Span, CodeKind, "%s could be %s, so write its kind first", quote(n.Text), withArticle(kinds)).suggest(n.Span, sym.Kind.String()+" "+n.Text)
		return bad
	}
	return c.nameLiteral(sym, n.Span)
}

// isAmbiguousName reports whether an expression is a bare name that needs a hint.
func (c *checker) isAmbiguousName(e syntax.Expr) bool {
	name, ok := e.(*syntax.Name)
	return ok && c.nameKindsOfText(name.Text)&(c.nameKindsOfText(name.Text)-1) != 0 && !c.isValueName(name.Text) && c.param(c.use, name.Text) == nil
}

// nameOrValueArgument checks an argument that is the name of an effect or an ability, or a value that holds one.
// It returns one or the other, or neither after an error.
func (c *checker) nameOrValueArgument(e syntax.Expr, kind Kind) (*syntax.Name, ir.Expr) {
	if written, ok := unparen(e).(*syntax.Name); ok {
		traced := c.trace(written)
		name, isName := traced.(*syntax.Name)
		if traced == nil || isName && (c.lookup(name.Text, kind) != nil || !c.isValueName(name.Text)) || !isName && c.lookup(written.Text, kind) != nil {
			return written, nil
		}
	}
	return nil, c.want(e, nameTypes[kind])
}

// slotBase checks an archetype's `base` for a slot.
func (c *checker) slotBase(slot *Symbol, e syntax.Expr) ir.SlotBase {
	x := c.want(e, c.out.Slots[slot.id].T)
	value, ok := c.fold(x)
	if !ok && x.Type() != unknown {
		c.errorf(e.Where(), CodeValue, "the base of a slot is a plain name, or `none`")
	}
	return ir.SlotBase{Slot: ir.SlotID(slot.id), Value: value}
}

func (c *checker) turn(s *syntax.Turn, at ir.At) ir.Stmt {
	return &ir.Turn{
		At: at, Of: c.actor(s.Actor), Archetype: findID[ir.ArchetypeID](c, s.Archetype, Archetype, Uses), Named: c.want(s.Named, ir.ArchetypeName),
	}
}
