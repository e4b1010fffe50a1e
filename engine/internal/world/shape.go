package world

import (
	"cmp"
	"slices"

	"ledger/internal/ir"
)

// A trait is one thing that an actor has beyond its archetype: a pool, a base of its own, or an effect.
// Traits sort in that order, and within a kind in declared order.
type trait int32

const (
	poolTrait trait = iota << 29
	baseTrait
	effectTrait

	// several marks an effect of which the actor holds more than one instance.
	several trait = 1
)

func traitOf[ID ~int32](kind trait, id ID) trait { return kind | trait(id)<<1 }

func (t trait) kind() trait { return t >> 29 << 29 }
func (t trait) id() int32   { return int32(t-t.kind()) >> 1 }

// A shape is what actors with one archetype and the same traits have in common: the layout of their words, their
// rules in order, and every stat that depends on nothing else. Applying an effect moves an actor to another shape.
type shape struct {
	id   int32
	ears ears
	// limits names the limits of its pools if the shape alone decides them, and they have been worked out.
	limits    int32
	values    []Num // by slot; unknown until worked out, and for good if it differs between actors
	builtIn   [ir.FirstDeclared]*hearing
	poolAt    []int32 // by pool, the offset of its words, or None
	archetype *archetype
	traits    []trait
	pools     []*pool
	bases     []trait
	held      []trait
	basesAt   int32
	heldAt    int32 // each effect has two words: the ends of its list of instances, and their stacks

	tags      tagSet
	grants    []*grant
	autos     []*grant
	immune    []ir.Name
	blocks    []ir.Name
	blocksAll bool
	hindered  bool // it blocks something
	bounded   bool // a limit of one of its pools is not a constant
	filtered  bool // one of its modifiers has a filter
	deaths    []*death
	rosters   []int32

	declared map[ir.EventID]*hearing
	planOf   []int32 // by slot, one more than an index of plans
	plans    []*plan
	cellOf   []int32 // by slot, one more than the cell where its actors keep a personal value
	cells    int32
	twin     *shape // the next with the same hash
}

// shapeTable holds a world's shapes. It only grows, so snapshots share it, and a world that has outgrown it starts another.
type shapeTable struct {
	all      []*shape
	byHash   map[uint64]*shape
	start    map[ir.ArchetypeID]int32
	moves    [1 << moveBits]move
	hits     [1 << hitBits]rememberedHit
	limitsBy map[string]int32
	weight   int // roughly, in words
	limit    int
	traits   []trait
}

// move remembers where a change of one trait leads.
type move struct {
	from, to int32
	change   trait
}

const (
	moveBits      = 9
	minShapeLimit = 1 << 21
)

func newShapeTable(p *program) *shapeTable {
	t := &shapeTable{byHash: map[uint64]*shape{}, start: map[ir.ArchetypeID]int32{}, limitsBy: map[string]int32{}, limit: minShapeLimit}
	t.intern(p, p.noArchetype, nil)
	return t
}

func (t *shapeTable) intern(p *program, kind *archetype, traits []trait) *shape {
	hash := uint64(kind.id)
	for _, each := range traits {
		hash = (hash ^ hash>>29 + uint64(each)) * 0x9e3779b97f4a7c15
	}
	for s := t.byHash[hash]; s != nil; s = s.twin {
		if s.archetype == kind && slices.Equal(s.traits, traits) {
			return s
		}
	}
	s := newShape(p, kind, slices.Clone(traits))
	s.id, s.twin = int32(len(t.all)), t.byHash[hash]
	t.all, t.byHash[hash] = append(t.all, s), s
	t.weight += 64 + len(traits) + len(s.grants) + len(p.pools) + len(p.unknowns)
	return s
}

func newShape(p *program, kind *archetype, traits []trait) *shape {
	s := &shape{archetype: kind, traits: traits, values: p.unknowns, tags: kind.tags, grants: slices.Clip(kind.grants)}
	firstBase, _ := slices.BinarySearch(traits, baseTrait)
	firstEffect, _ := slices.BinarySearch(traits, effectTrait)
	s.bases, s.held = traits[firstBase:firstEffect], traits[firstEffect:]

	s.poolAt = slices.Repeat([]int32{ir.None}, len(p.pools))
	s.basesAt = int32(len(p.Links))
	for _, t := range traits[:firstBase] {
		pool := p.pools[t.id()]
		s.pools = append(s.pools, pool)
		s.poolAt[pool.id] = s.basesAt
		s.basesAt += pool.words()
		s.bounded = s.bounded || pool.live
	}
	s.heldAt = s.basesAt + int32(len(s.bases))

	var gives ir.Tags
	for _, t := range s.held {
		e := p.effects[t.id()]
		gives = append(gives, e.Gives...)
		s.grants = append(s.grants, e.grants...)
		s.immune = append(s.immune, e.Immune...)
		s.blocks = append(s.blocks, e.Blocks...)
		s.deaths = append(s.deaths, e.deaths...)
		s.rosters = append(s.rosters, e.rosters...)
		s.ears |= e.ears
		s.hindered = s.hindered || e.BlocksAll || len(e.Blocks) > 0
		s.blocksAll = s.blocksAll || e.BlocksAll
		s.filtered = s.filtered || e.filtered
	}
	if len(gives) > 0 {
		s.tags = newTagSet(append(gives, kind.Tags...))
	}
	for _, g := range s.grants {
		if g.auto && !slices.ContainsFunc(s.autos, func(other *grant) bool { return other.ability == g.ability }) {
			s.autos = append(s.autos, g)
		}
	}
	if len(s.autos) > 0 {
		s.rosters = append(s.rosters, withAutos)
	}
	slices.Sort(s.rosters)
	s.rosters = slices.Compact(s.rosters)
	return s
}

// size returns the number of words that its actors use.
func (s *shape) size() int32 { return s.heldAt + 2*int32(len(s.held)) }

// holding returns the index of an effect in held, and whether it is there.
func (s *shape) holding(e ir.EffectID) (int32, bool) {
	wanted := traitOf(effectTrait, e)
	low, high := 0, len(s.held)
	for low < high {
		if middle := (low + high) >> 1; s.held[middle] < wanted {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return int32(low), low < len(s.held) && s.held[low]&^several == wanted
}

func (s *shape) holds(e ir.EffectID) bool {
	_, held := s.holding(e)
	return held
}

// has reports whether actors of the shape have a tag or an effect of that name.
func (s *shape) has(name *ir.Name) bool {
	return s.tags.has(name.Tag) || name.Effect != ir.None && s.holds(name.Effect)
}

func (s *shape) baseIndex(slot int32) (int32, bool) {
	i, found := slices.BinarySearch(s.bases, traitOf(baseTrait, slot))
	return int32(i), found
}

// gain gives an actor a trait, or changes whether it has several of an effect. The caller lays out the words.
func (w *World) gain(a *actor, t trait) { w.reshape(a, w.follow(a.shape, t)) }

// lose takes a trait from an actor.
func (w *World) lose(a *actor, t trait) { w.reshape(a, w.follow(a.shape, ^t)) }

func (w *World) follow(from int32, change trait) int32 {
	t := w.shapes
	m := &t.moves[(uint32(from)*0x9e3779b1+uint32(change))*0x85ebca6b>>(32-moveBits)]
	if m.from == from && m.change == change {
		return m.to
	}
	s, changed := t.all[from], max(change, ^change)
	traits := append(t.traits[:0], s.traits...)
	i, found := slices.BinarySearchFunc(traits, changed, func(a, b trait) int { return cmp.Compare(a&^several, b&^several) })
	switch {
	case change < 0:
		traits = slices.Delete(traits, i, i+1)
	case found:
		traits[i] = changed
	default:
		traits = slices.Insert(traits, i, changed)
	}
	weight := t.weight
	t.traits = traits
	*m = move{from, t.intern(w.program, s.archetype, traits).id, change}
	w.spend(int64(t.weight - weight))
	return m.to
}

// reshape moves an actor to a shape, and into and out of the rosters that this implies.
func (w *World) reshape(a *actor, to int32) {
	was, now := w.shapeOf(a).rosters, w.shapes.all[to].rosters
	a.shape, a.autosSleep = to, 0
	if len(was)+len(now) > 0 {
		w.changeRosters(a, was, now)
	}
}

func (w *World) changeRosters(a *actor, was, now []int32) {
	for _, id := range now {
		if _, stays := slices.BinarySearch(was, id); !stays {
			w.rosters[id].Join(a.ref)
		}
	}
	for _, id := range was {
		if _, stays := slices.BinarySearch(now, id); !stays {
			w.leave(id)
		}
	}
}

func (w *World) leave(roster int32) {
	if w.rosters[roster].Leave() {
		w.tidy(roster)
	}
}

func (w *World) tidy(roster int32) {
	w.rosters[roster].Tidy(func(r ref) bool {
		a := w.living(r)
		_, member := slices.BinarySearch(w.shapeOf(a).rosters, roster)
		return member || roster == everyone && a != w.none
	})
}

// roster returns a roster's members, oldest first, with perhaps some that have left it.
// The slice is good only while nobody joins or leaves.
func (w *World) roster(id int32) []ref {
	if !w.rosters[id].Sorted() {
		w.tidy(id)
	}
	return w.rosters[id].Refs()
}

// renewShapes starts a table with only the shapes in use, so that a long game's memory does not grow with every
// combination of effects that it has seen. No event may be in hand.
func (w *World) renewShapes() {
	old, fresh := w.shapes, newShapeTable(w.program)
	for _, r := range w.roster(everyone) {
		if a := w.living(r); a != w.none {
			s := old.all[a.shape]
			a.shape = fresh.intern(w.program, s.archetype, s.traits).id
			// The new table will number its cells and its limits anew.
			a.limits = 0
			w.arena.Free(&a.cells)
		}
	}
	fresh.limit = max(minShapeLimit, 2*fresh.weight, 16*w.index.Len())
	w.shapes, w.model = fresh, nil
}
