package check

import (
	"maps"

	"ledger/internal/ir"
	"ledger/lang/internal/syntax"
)

// input is a name that an ability's `asks` or `cost ... all as` line declares.
type input struct {
	name  *syntax.Name
	value ir.Expr // a ReadInput or a ReadPaid
	sym   *Symbol
}

// declareInputs names an ability's inputs ahead of its lines, since an `act` anywhere may give them.
func (c *checker) declareInputs(def *definition) {
	asks, costs := 0, 0
	for _, l := range def.layers {
		for _, line := range l.body {
			var name *syntax.Name
			var value ir.Expr
			if s, ok := line.(*syntax.Asks); ok {
				t := ir.Number
				if s.Selector != nil {
					t = ir.Actor
				}
				name, value, asks = s.Name, &ir.ReadInput{Typed: typed(t), Index: asks}, asks+1
				c.asked[name.Text] = true
			} else if s, ok := line.(*syntax.Cost); ok {
				name, value, costs = s.As, &ir.ReadPaid{Cost: costs}, costs+1
			}
			if name == nil || name.Text == "" {
				continue
			}
			c.use, c.lineUse = l.use, l.use
			if c.begin(line); def.inputs[name.Text] != nil {
				c.errorf(name.Span, CodeDuplicate, "%s is given twice", quote(name.Text)).note(def.inputs[name.Text].name.Span, "first here")
				continue
			}
			if def.inputs == nil {
				def.inputs = map[string]*input{}
			}
			def.inputs[name.Text] = &input{name, value, c.innerSymbol(Input, name, line)}
		}
	}
}

// visibleInput returns an input that the current line can read. What was paid is known only to the body.
func (c *checker) visibleInput(name string) *input {
	if c.def == nil || !c.may(hasTarget) || c.def.inputs[name] == nil {
		return nil
	}
	in := c.def.inputs[name]
	if asked, ok := in.value.(*ir.ReadInput); ok && asked.Index < len(c.def.inputs)-c.hiddenAsks || !ok && c.frame != nil {
		return in
	}
	return nil
}

func (c *checker) asks(s *syntax.Asks, index int) ir.Ask {
	c.allow("an `asks` line", anyReads|hasTarget)
	c.hiddenAsks = len(c.def.inputs) - index
	out := ir.Ask{Decl: ir.Decl{Name: s.Name.Text, Pos: pos(s.Span)}, From: c.number(s.From), To: c.number(s.To), Selector: c.selector(s.Selector)}
	if c.hiddenAsks = 0; s.Selector != nil && (!s.Selector.One || out.Selector.Element() != ir.Actor) {
		c.errorf(s.Selector.Span, CodeMisplaced, "an ability asks for a number, or for `one` actor")
	}
	return out
}

func (c *checker) act(s *syntax.Act, at ir.At) ir.Stmt {
	out := &ir.Act{At: at, Of: c.actor(s.Actor), Name: c.nameOrTag(s.Ability, Ability), Named: c.want(s.Named, ir.AbilityName), Target: c.position(s.At)}
	c.warnIfNeverGranted(s.Span, out.Name)
	var def *definition
	if out.Name.Ability != ir.None && out.Name.Tag == ir.None {
		def = c.defs[c.all(Ability)[out.Name.Ability]]
	}
	seen := map[string]bool{}
	for _, b := range s.With {
		name := c.singleName(word{b.Name, b.Portion})
		if name == nil {
			continue
		}
		if seen[name.Text] {
			c.givenTwice(b)
		}
		seen[name.Text] = true
		out.Inputs = append(out.Inputs, ir.Input{Name: name.Text, Value: c.inputValue(def, name, b.Value)})
	}
	return out
}

// inputValue checks one input of an `act`. def is nil if the ability is known only when the rules run.
func (c *checker) inputValue(def *definition, name *syntax.Name, e syntax.Expr) ir.Expr {
	if def != nil && def.inputs[name.Text] != nil {
		if asked, ok := def.inputs[name.Text].value.(*ir.ReadInput); ok {
			c.refer(name.Span, def.inputs[name.Text].sym, Modifies)
			return c.want(e, asked.T)
		}
	}
	switch {
	case c.isSuppressed(name.Text) || def != nil && def.partial:
	case def != nil:
		c.errorf(name.Span, CodeUnknown, "%s has no line `asks %s`", quote(def.sym.Name), name.Text).
			suggestNearest(name.Span, name.Text, maps.Keys(def.inputs))
	case !c.asked[name.Text]:
		c.errorf(name.Span, CodeUnknown, "no ability has a line `asks %s`", name.Text).suggestNearest(name.Span, name.Text, maps.Keys(c.asked))
	}
	x := c.hinted(e, ir.Number)
	if x.Type() != ir.Actor {
		return c.requireType(e, x, ir.Number)
	}
	return x
}
