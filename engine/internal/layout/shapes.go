package layout

import (
	"cmp"
	"slices"

	"ledger/internal/ir"
)

// Shapes holds a world's shapes. It only grows, so the world's snapshots share it. A world that has outgrown it
// starts another.
type Shapes struct {
	// All holds the shapes by id. The first is the shape of no actor.
	All []*Shape

	facts      *Facts
	byHash     map[uint64]*Shape
	first      map[ir.ArchetypeID]*Shape
	ruleTables map[string]*RuleTable
	moves      [1 << moveBits]move
	size       int // roughly, in words
	limit      int
	traits     []Trait
	key        []byte
}

// A move remembers where a change of one trait leads.
type move struct {
	from, to int32
	change   Trait
}

const (
	moveBits = 9
	minLimit = 1 << 21
)

// NewShapes returns a table with only the shape of no actor.
func NewShapes(facts *Facts) *Shapes {
	t := &Shapes{
		facts: facts, byHash: map[uint64]*Shape{}, first: map[ir.ArchetypeID]*Shape{},
		ruleTables: map[string]*RuleTable{}, limit: minLimit,
	}
	t.intern(ir.None, nil)
	return t
}

// Outgrown reports whether it is time to start a table with only the shapes in use.
func (t *Shapes) Outgrown() bool { return t.size > t.limit }

// AllowGrowth lets the table grow enough to pay for starting another.
func (t *Shapes) AllowGrowth(actors int) { t.limit = max(minLimit, 4*t.size, 16*actors) }

// Adopt returns this table's equal of a shape from another table.
func (t *Shapes) Adopt(s *Shape) *Shape { return t.intern(s.Archetype, s.traits) }

// As returns the shape that has the traits of one, and another archetype.
func (t *Shapes) As(from int32, archetype ir.ArchetypeID) int32 {
	return t.intern(archetype, t.All[from].traits).ID
}

// Bare returns the shape with an archetype and no traits.
func (t *Shapes) Bare(archetype ir.ArchetypeID) *Shape { return t.intern(archetype, nil) }

// First returns the shape that an actor starts with, which has its archetype's pools.
func (t *Shapes) First(archetype ir.ArchetypeID) *Shape {
	s := t.first[archetype]
	if s == nil {
		var traits []Trait
		for _, start := range t.facts.Archetypes[archetype].Pools {
			traits = append(traits, PoolTrait(start.Pool))
		}
		slices.Sort(traits)
		s = t.intern(archetype, traits)
		t.first[archetype] = s
	}
	return s
}

// With returns the shape that has one more trait, or that differs in having several of an effect.
func (t *Shapes) With(from int32, trait Trait) int32 { return t.follow(from, trait+1) }

// Without returns the shape that lacks a trait.
func (t *Shapes) Without(from int32, trait Trait) int32 { return t.follow(from, -trait-1) }

// follow takes a change that is never 0, so that it cannot match an unused move.
func (t *Shapes) follow(from int32, change Trait) int32 {
	m := &t.moves[(uint32(from)*0x9e3779b1+uint32(change))*0x85ebca6b>>(32-moveBits)]
	if m.from == from && m.change == change {
		return m.to
	}
	s, trait := t.All[from], max(change, -change)-1
	traits := append(t.traits[:0], s.traits...)
	i, found := slices.BinarySearchFunc(traits, trait, func(a, b Trait) int { return cmp.Compare(a&^severalFlag, b&^severalFlag) })
	switch {
	case change < 0:
		traits = slices.Delete(traits, i, i+1)
	case found:
		traits[i] = trait
	default:
		traits = slices.Insert(traits, i, trait)
	}
	t.traits = traits
	*m = move{from, t.intern(s.Archetype, traits).ID, change}
	return m.to
}

func (t *Shapes) intern(archetype ir.ArchetypeID, traits []Trait) *Shape {
	hash := uint64(archetype)
	for _, each := range traits {
		hash = (hash ^ hash>>29 + uint64(each)) * 0x9e3779b97f4a7c15
	}
	for s := t.byHash[hash]; s != nil; s = s.nextInBucket {
		if s.Archetype == archetype && slices.Equal(s.traits, traits) {
			return s
		}
	}
	s := t.facts.newShape(archetype, slices.Clone(traits))
	s.ID, s.nextInBucket = int32(len(t.All)), t.byHash[hash]
	t.All, t.byHash[hash] = append(t.All, s), s
	t.size += s.Words()
	return s
}

// Words returns roughly how much memory, and so how much work, a shape takes.
func (s *Shape) Words() int {
	return 56 + len(s.traits) + 2*len(s.Grants) + len(s.PoolAt) + 4*(len(s.Immune)+len(s.Blocks)+len(s.Deaths))
}
