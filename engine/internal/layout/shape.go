package layout

import (
	"slices"

	"ledger/internal/ir"
)

// A Trait is one thing that an actor's shape has beyond its archetype: a pool or an effect.
// Traits sort in that order, and within a kind in declared order.
type Trait int32

const (
	effectTrait Trait = 1 << 30
	severalFlag Trait = 1
)

// PoolTrait returns the trait of having a pool.
func PoolTrait(pool ir.PoolID) Trait { return Trait(pool) << 1 }

// EffectTrait returns the trait of holding one instance of an effect, or several.
func EffectTrait(effect ir.EffectID, several bool) Trait {
	if several {
		return effectTrait | Trait(effect)<<1 | severalFlag
	}
	return effectTrait | Trait(effect)<<1
}

func (t Trait) id() int32 { return int32(t&^effectTrait) >> 1 }

// How many words a pool takes on an actor, and how many more if it keeps its ratio or carries.
const (
	PlainPoolWords = 3
	ratioWords     = 2
	carryWords     = 2
)

// A Shape is what actors with one archetype and the same traits have in common: the layout of their words, their
// tags, their abilities and their rules. An actor's own bases, and effects that only modify stats, are no part of it.
type Shape struct {
	ID        int32
	Archetype ir.ArchetypeID // None for the shape of no actor
	Listens   EventMask
	Hindered  bool // it blocks something
	BlocksAll bool
	// Bounded is set if a limit of one of its pools is not a literal.
	Bounded bool
	Tags    TagSet
	// PoolAt holds the offset of each pool's words, or None. An actor's words are its links, and then its pools.
	PoolAt []int32
	// builtIn and declared hold the rules for each event, once they have been asked for.
	builtIn [ir.FirstDeclared]*RuleTable

	Grants, Autos  []Grant
	Pools          []ir.PoolID
	Size           int32 // in words
	Immune, Blocks []ir.Name
	Deaths         []Death
	Rosters        []Roster
	// Auras lists the effects with auras, and Conditional those that last while a condition holds.
	Auras, Conditional []ir.EffectID

	traits, effects []Trait
	declared        map[ir.EventID]*RuleTable
	nextInBucket    *Shape
}

// A Death is a dies line, with its effect.
type Death struct {
	*ir.Death
	Effect ir.EffectID
}

// HasLiveLimits reports whether a limit of a pool is not a literal.
func HasLiveLimits(p *ir.Pool) bool { return !isLiteral(p.Min) || !isLiteral(p.Max) }

func isLiteral(e ir.Expr) bool {
	_, is := e.(*ir.Literal)
	return is || e == nil
}

func (f *Facts) newShape(archetype ir.ArchetypeID, traits []Trait) *Shape {
	s := &Shape{Archetype: archetype, traits: traits, Size: int32(len(f.Links))}
	firstEffect, _ := slices.BinarySearch(traits, effectTrait)
	s.effects, s.PoolAt = traits[firstEffect:], slices.Repeat([]int32{ir.None}, len(f.Pools))
	for _, t := range traits[:firstEffect] {
		pool := f.Pools[t.id()]
		s.Pools, s.PoolAt[t.id()] = append(s.Pools, ir.PoolID(t.id())), s.Size
		s.Size += PoolWords(pool)
		s.Bounded = s.Bounded || HasLiveLimits(pool)
	}
	var tags ir.Tags
	if archetype != ir.None {
		tags, s.Grants = slices.Clip(f.Archetypes[archetype].Tags), slices.Clip(f.archetypeGrants[archetype])
	}
	for _, t := range s.effects {
		s.addEffect(f, ir.EffectID(t.id()))
		tags = append(tags, f.Effects[t.id()].Gives...)
	}
	s.Tags = NewTagSet(tags)
	for kind := range ir.FirstDeclared {
		s.builtIn[kind] = UnknownRules
	}
	for _, g := range s.Grants {
		if g.Auto && !slices.ContainsFunc(s.Autos, func(other Grant) bool { return other.Ability == g.Ability }) {
			s.Autos = append(s.Autos, g)
		}
	}
	if len(s.Autos) > 0 {
		s.Rosters = append(s.Rosters, WithAutos)
	}
	slices.Sort(s.Rosters)
	s.Rosters = slices.Compact(s.Rosters)
	return s
}

func (s *Shape) addEffect(f *Facts, id ir.EffectID) {
	e := f.Effects[id]
	s.Grants = append(s.Grants, f.EffectFacts[id].grants...)
	s.Rosters = append(s.Rosters, f.EffectFacts[id].rosters...)
	s.Immune, s.Blocks = append(s.Immune, e.Immune...), append(s.Blocks, e.Blocks...)
	s.BlocksAll = s.BlocksAll || e.BlocksAll
	s.Hindered = s.BlocksAll || len(s.Blocks) > 0
	for i := range e.Deaths {
		s.Deaths = append(s.Deaths, Death{&e.Deaths[i], id})
	}
	for _, r := range e.Rules {
		s.Listens |= maskOfRule(r)
	}
	if len(e.Auras) > 0 {
		s.Auras = append(s.Auras, id)
	}
	if e.While != nil {
		s.Conditional = append(s.Conditional, id)
	}
}

// PoolWords returns how many words a pool takes on an actor.
func PoolWords(p *ir.Pool) int32 {
	words := int32(PlainPoolWords)
	if p.KeepsRatio {
		words += ratioWords
	}
	if p.Carries {
		words += carryWords
	}
	return words
}
