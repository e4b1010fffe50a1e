package compile

import (
	"ledger/engine/internal/action"
	"ledger/engine/internal/layout"
	"ledger/engine/internal/sim"
	"ledger/engine/internal/spatial"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
	"ledger/internal/num"
)

// This file compiles the numbers that come from the world.

// memberIn returns a member of a stat, where the portion in hand may pick it.
func memberIn(f *frame, s *sim.Stat, portion ir.PortionID) layout.Member {
	if portion == ir.InHand {
		portion = f.Portion
	}
	return s.MemberOf(portion)
}

func (c *Compiler) readStat(e *ir.ReadStat) sim.NumExpr {
	s, portion := c.program.Stats[e.Stat], e.Portion
	of := c.watched(e.Of, func(*graph) []sim.Node { return []sim.Node{s.Node} })
	if c.uses |= usesStats; portion == ir.InHand {
		c.uses |= usesPortion
	}
	member := s.MemberOf(portion)
	switch {
	case s.Filtered && c.mode != live:
		c.uses |= usesPortion | usesFilteredStats
		return func(f *frame) number { return f.W.Stats.ReadFiltered(f, of(f), s, memberIn(f, s, portion)) }
	case portion == ir.InHand:
		return func(f *frame) number { return f.W.Stats.Read(of(f), s, f.Portion) }
	case isRole(e.Of, ir.Holder) && !c.within.term:
		return func(f *frame) number { return f.W.Stats.Read(f.Holder, s, member) }
	}
	return func(f *frame) number { return f.W.Stats.Read(of(f), s, member) }
}

func (c *Compiler) readBase(e *ir.ReadBase) sim.NumExpr {
	if e.Portion == ir.InHand {
		c.uses |= usesPortion
	}
	// An archetype never changes, but its base may read other stats, so a stat that reads it is not a simple one.
	c.reads.nodes = append(c.reads.nodes, nodeRead{node: sim.AliveNode})
	s := c.program.Stats[e.Stat]
	return func(f *frame) number { return f.W.Stats.ArchetypeBase(e.Archetype, s, memberIn(f, s, e.Portion)) }
}

func (c *Compiler) readPool(e *ir.ReadPool) sim.NumExpr {
	c.uses |= usesPools
	c.notePoolRead(e.Pool)
	of := c.watched(e.Of, func(g *graph) []sim.Node { return []sim.Node{g.pools + sim.Node(e.Pool)} })
	var bit uint64
	if c.mode == live {
		bit = c.program.Pools[e.Pool].Bit()
	}
	return func(f *frame) number {
		w, a := f.W, of(f)
		if a.Cache.PoolsRead |= bit; w.Recorder.Reading != nil {
			w.Recorder.ReadPool(a, e.Pool)
		}
		return w.State.Amount(a, e.Pool)
	}
}

func (c *Compiler) readKeep(e *ir.ReadKeep) sim.NumExpr {
	c.uses |= usesInstance
	index := e.Index
	return func(f *frame) number {
		if f.W.Recorder.Reading != nil {
			f.W.Recorder.ReadKeep(f.Instance, index)
		}
		return f.W.State.Keep(f.Instance, index)
	}
}

func (c *Compiler) ownStacks() sim.NumExpr {
	c.uses |= usesInstance
	return func(f *frame) number { return num.FromInt(f.Instance.Stacks()) }
}

func readField(field int) sim.NumExpr {
	switch field {
	case ir.FieldAmount:
		return func(f *frame) number { return f.Event.Amount() }
	case ir.FieldAbsorbed:
		return func(f *frame) number { return f.Event.Absorbed }
	case ir.FieldLanded:
		return func(f *frame) number { return f.Event.Landed }
	case ir.FieldExcess:
		return func(f *frame) number { return f.Event.Excess }
	case ir.FieldStacks:
		return func(f *frame) number { return f.Event.Stacks }
	}
	return func(f *frame) number { return f.Event.Field(field) }
}

func (c *Compiler) readPortion(e *ir.ReadPortion) sim.NumExpr {
	if e.Portion == ir.InHand {
		c.uses |= usesPortion
		return func(f *frame) number { return f.Event.SizeOf(f.Portion) }
	}
	return func(f *frame) number { return f.Event.SizeOf(e.Portion) }
}

func (c *Compiler) distance(e *ir.Distance) sim.NumExpr {
	x, y := c.ref(e.X), c.ref(e.Y)
	return func(f *frame) number {
		return spatial.Distance(f.W.Program.Metric, f.W.State.LivingOrGhost(x(f)), f.W.State.LivingOrGhost(y(f)))
	}
}

func (c *Compiler) countPile(e *ir.CountPile) sim.NumExpr {
	of := c.pileOwner(e.Of, e.Pile)
	return func(f *frame) number { return num.FromInt(f.W.State.Length(of(f), state.PileList(e.Pile))) }
}

func (c *Compiler) countQueue(e *ir.CountQueue) sim.NumExpr {
	c.uses |= usesTime
	of := c.actor(e.Of)
	return func(f *frame) number { return num.FromInt(f.W.State.Length(of(f), f.W.State.QueueList(e.Queue))) }
}

func (c *Compiler) stacksOf(e *ir.StacksOf) sim.NumExpr {
	of := c.watched(e.Of, func(g *graph) []sim.Node { return g.effectNodes(e.Effect) })
	effect, from, isLive := nameOf(c, e.Effect, e.Named), c.sourceOrAny(e.From), c.mode == live
	if isLive && e.From != nil {
		c.reads.nodes = append(c.reads.nodes, nodeRead{sim.AliveNode, true})
	}
	return func(f *frame) number {
		a, id, source := of(f), effect.in(f), from(f)
		if id == ir.None {
			return 0
		}
		return num.FromInt(f.W.Effects.ReadStacks(a, id, source, isLive))
	}
}

func (c *Compiler) remaining(e *ir.Remaining) sim.NumExpr {
	c.uses |= usesTime
	of, effect, from := c.actor(e.Of), nameOf(c, e.Effect, e.Named), c.sourceOrAny(e.From)
	return func(f *frame) number {
		if a, id, source := of(f), effect.in(f), from(f); id != ir.None {
			return num.FromInt(f.W.Effects.Remaining(a, id, source))
		}
		return 0
	}
}

func (c *Compiler) cooldownOf(e *ir.CooldownOf) sim.NumExpr {
	c.uses |= usesTime
	of, ability := c.actor(e.Of), nameOf(c, e.Ability, e.Named)
	return func(f *frame) number {
		if a, id := of(f), ability.in(f); id != ir.None {
			return num.FromInt(action.Of(f).Cooldowns.Left(a, action.Of(f).Program.Abilities[id]))
		}
		return 0
	}
}

func (c *Compiler) now() sim.NumExpr {
	c.uses |= usesTime
	return func(f *frame) number { return num.FromInt(f.W.State.Tick()) }
}
