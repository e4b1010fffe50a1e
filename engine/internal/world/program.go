package world

import (
	"slices"

	"ledger/internal/ir"
	"ledger/internal/num"
)

// A program is a compiled catalog. It never changes, and all the catalog's worlds share it.
type program struct {
	*ir.Catalog
	compiler *compiler

	stats       []*stat
	pools       []*pool
	archetypes  []*archetype
	noArchetype *archetype
	effects     []*effect
	abilities   []*ability
	causes      []*cause
	cooldownsBy []cooldownKey
	meanings    map[string]*meaning

	untyped  ir.PortionID // the portion of untyped damage, after all the declared ones
	unknowns []Num        // an unknown for each slot
	// maxReading is how deep stats may depend on each other before the stack would be at risk.
	maxReading int
}

// A stat has one slot, or if it is by type one for each portion and a last for its bare name.
type stat struct {
	*ir.Stat
	id                   ir.StatID
	slot, bare           int32
	byDefault, low, high number
	filtered             bool // a modifier with a filter reaches it
}

func (s *stat) slotOf(portion ir.PortionID) int32 {
	if portion == ir.None {
		return s.bare
	}
	return s.slot + int32(portion)
}

type archetype struct {
	*ir.Archetype
	id      ir.ArchetypeID
	tags    tagSet
	bases   map[int32]base // by slot
	starts  map[ir.PoolID]start
	traits  []trait
	effects []ir.EffectID
	grants  []*grant
}

type base struct {
	value number
	pos   ir.Pos
}

type start struct {
	full   bool
	amount number
}

type grant struct {
	ability *ability
	auto    bool
	rank    *rank
	effect  ir.EffectID // the one that grants it, or None
}

// A cause is the ability or effect that raises an event, and lends it its tags.
type cause struct {
	index int32
	kind  string
	name  string
	tags  tagSet
}

var noCause cause

// A cooldownKey is a cooldown that an actor can have: a shared one, or one of an ability's own.
type cooldownKey struct {
	name    string
	ability *ability      // nil if it is shared
	line    *cooldownLine // the first that names it
}

func programOf(catalog *ir.Catalog) *program {
	return catalog.Compiled(func() any { return compile(catalog) }).(*program)
}

func compile(catalog *ir.Catalog) *program {
	p := &program{Catalog: catalog, untyped: ir.PortionID(len(catalog.Portions)), causes: []*cause{&noCause}}
	c := newCompiler(p)
	p.compiler = c
	p.declare()
	for _, s := range p.stats {
		s.byDefault, s.low, s.high = c.liveNumber(s.Default), c.liveNumber(s.Min), c.liveNumber(s.Max)
	}
	for _, each := range p.pools {
		each.low, each.high = c.liveNumber(each.Min), c.liveNumber(each.Max)
		each.live = !literal(each.Min) || !literal(each.Max)
	}
	shared := map[string]int32{}
	for _, a := range p.abilities {
		c.ability(a, shared)
	}
	for _, e := range p.effects {
		c.effect(e)
	}
	for _, a := range p.archetypes {
		c.archetype(a)
	}
	p.maxReading = max(64, 2_000_000/(c.deepest+16))
	p.learnNames()
	return p
}

func literal(e ir.Expr) bool {
	_, is := e.(*ir.Literal)
	return is || e == nil
}

// declare makes everything that code can refer to, before any code is compiled.
func (p *program) declare() {
	var slots int32
	for id, s := range p.Stats {
		made := &stat{Stat: s, id: ir.StatID(id), slot: slots, bare: slots}
		if s.ByType {
			made.bare += int32(p.untyped)
		}
		p.stats, slots = append(p.stats, made), made.bare+1
	}
	p.unknowns = slices.Repeat([]Num{unknown}, int(slots))
	for id, each := range p.Pools {
		p.pools = append(p.pools, &pool{Pool: each, id: ir.PoolID(id)})
	}
	for id, e := range p.Effects {
		made := &effect{Effect: e, id: ir.EffectID(id)}
		p.addCause(&made.cause, "effect", e.Name, e.Tags)
		p.effects = append(p.effects, made)
		for _, m := range e.Modifiers {
			if m.Filter != nil {
				made.filtered, p.stats[m.Stat].filtered = true, true
			}
		}
	}
	for id, a := range p.Abilities {
		made := &ability{Ability: a, id: ir.AbilityID(id)}
		p.addCause(&made.cause, "ability", a.Name, a.Tags)
		p.abilities = append(p.abilities, made)
	}
	for id, a := range p.Archetypes {
		p.archetypes = append(p.archetypes, &archetype{Archetype: a, id: ir.ArchetypeID(id), tags: newTagSet(a.Tags)})
	}
	p.noArchetype = &archetype{Archetype: &ir.Archetype{Parent: ir.None}, id: ir.None}
}

func (p *program) addCause(c *cause, kind, name string, tags ir.Tags) {
	*c = cause{int32(len(p.causes)), kind, name, newTagSet(tags)}
	p.causes = append(p.causes, c)
}

func (p *program) second() Num { return num.FromInt(int64(p.Rate)) }
