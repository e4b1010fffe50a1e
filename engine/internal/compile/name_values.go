package compile

import (
	"ledger/engine/internal/sim"
	"ledger/internal/ir"
)

// This file compiles names as values: slots, and the "(VALUE)" that stands for a name.

// A named is the id of an effect, an ability or an archetype, as written or else as a value gives it.
type named[ID ~int32] struct {
	written ID
	value   sim.NumExpr
}

func nameOf[ID ~int32](c *Compiler, written ID, value ir.Expr) named[ID] {
	return named[ID]{written, c.number(value)}
}

// in returns the id, or None.
func (n named[ID]) in(f *frame) ID {
	if n.value == nil {
		return n.written
	}
	return ID(n.value(f) - 1)
}

// A nameOrTag is a name that may also mean a tag, as written or else as a value gives it.
type nameOrTag struct {
	written *ir.Name
	value   sim.NumExpr
	byWord  []ir.Name // the first means nothing
}

func (c *Compiler) nameOrTag(written *ir.Name, value ir.Expr) *nameOrTag {
	if value == nil {
		return &nameOrTag{written: written}
	}
	return &nameOrTag{value: c.Value(value), byWord: c.program.Names.OnlyAs(value.Type())}
}

func (n *nameOrTag) in(f *frame) *ir.Name {
	if n.value == nil {
		return n.written
	}
	return &n.byWord[n.value(f)]
}

// effectNodes returns the nodes that say whether an effect is held. For None, which a value stands for, that is any.
func (g *graph) effectNodes(effect ir.EffectID) []sim.Node {
	if effect == ir.None {
		return []sim.Node{g.anyEffect}
	}
	return []sim.Node{g.effects + sim.Node(effect)}
}

func (c *Compiler) readSlot(e *ir.ReadSlot) sim.NumExpr {
	c.uses |= usesStats
	of := c.watched(e.Of, func(g *graph) []sim.Node { return []sim.Node{g.slots + sim.Node(e.Slot)} })
	return func(f *frame) number {
		w, a := f.W, of(f)
		word := w.State.Slot(a, e.Slot)
		if w.Recorder.Reading != nil {
			w.Recorder.ReadSlot(a, w.Program.Slots[e.Slot].Name, show(w.Program, e.T, word))
		}
		return word
	}
}

// kindOf compiles an actor whose archetype is read. A turn drops all that depends on an actor, so any node will do.
func (c *Compiler) kindOf(e ir.Expr) sim.ActorExpr {
	return c.watched(e, func(*graph) []sim.Node { return []sim.Node{sim.AliveNode} })
}

func (c *Compiler) archetypeOf(e *ir.ArchetypeOf) sim.NumExpr {
	of := c.kindOf(e.Of)
	return func(f *frame) number { return number(of(f).Archetype() + 1) }
}

func (c *Compiler) is(e *ir.Is) sim.BoolExpr {
	of, ancestor := c.kindOf(e.Of), nameOf(c, e.Archetype, e.Named)
	return func(f *frame) bool {
		a, id := of(f), ancestor.in(f)
		return id != ir.None && f.W.Program.Is(a.Archetype(), id)
	}
}

func (c *Compiler) turn(s *ir.Turn) func(*frame) {
	of, into := c.actor(s.Of), nameOf(c, s.Archetype, s.Named)
	return func(f *frame) {
		if a, id := of(f), into.in(f); id != ir.None {
			f.W.Actors.Turn(a, f.W.Program.Archetypes[id])
		}
	}
}

// namedParts compiles the parts of a deal whose portions are values, and returns the other parts too.
func (c *Compiler) namedParts(all []ir.Part) (made []sim.NamedPart, rest []ir.Part) {
	for _, p := range all {
		if p.Named == nil {
			rest = append(rest, p)
		} else {
			made = append(made, sim.NamedPart{Amount: c.number(p.Amount), Portion: c.Value(p.Named), Sole: len(all) == 1})
		}
	}
	return made, rest
}
