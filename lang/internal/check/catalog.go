package check

import (
	"maps"
	"slices"

	"ledger/internal/ir"
	"ledger/internal/num"
	"ledger/lang/internal/diag"
	"ledger/lang/internal/syntax"
)

// Options change how a catalog or a play file is checked.
type Options struct {
	Index     bool // record an Index
	Overrides []Override
	// SkipUnknown passes over the overrides that name nothing, as in a catalog that a play only reloads.
	SkipUnknown bool
}

// Catalog is the outcome of checking a catalog. It never changes.
type Catalog struct {
	IR          *ir.Catalog // nil if there is an error
	Files       []*syntax.File
	Diagnostics []diag.Diagnostic
	Index       Index

	world   *world
	certain []diag.Diagnostic // all but the doubts, which a play may settle
}

// owned is the key of a name that means something only within its owner.
type owned struct {
	owner *Symbol
	kind  Kind
	name  string
}

// world is all that is known of one catalog.
type world struct {
	out      *ir.Catalog
	names    map[string]*Symbol
	kinds    [len(kindNames)][]*Symbol
	owned    map[owned]*Symbol
	curves   []*ir.Curve
	unders   [][]*syntax.Name // by tag
	closures []ir.Tags        // by tag: itself and all that it is under
	defs     map[*Symbol]*definition
	values   map[*ir.Const]num.Num // of the consts that are plain
	ringed   map[*Symbol]bool

	// A name may be missing because of an error that is already reported. Then it is no news.
	blind       bool
	excused     map[string]bool
	namesDamage bool

	// A play file adds to these, in a copy.
	variants map[variantKey]*variant
	spread   map[*Symbol]int // how many variants a formula or a routine has
	facts    facts
	doubts   []doubt
}

func (w *world) fork() *world {
	copied := *w
	copied.variants, copied.spread = maps.Clone(w.variants), maps.Clone(w.spread)
	copied.facts, copied.doubts = w.facts.clone(), slices.Clip(w.doubts)
	return &copied
}

// checker is the state of one run, over a catalog or a play file.
type checker struct {
	*world
	scope
	reporter
	index *indexer
	stage *stage // of a play file

	locals  map[string]*local
	stack   []*local
	chain   []*Symbol // the declarations in hand, each referred to by the one before
	lastArg substitution
	sources map[*syntax.Wait]string

	depth, terms, filled, constCost int

	weights   map[*Symbol]*weight
	overrides map[*Symbol][]syntax.Stmt
	graph     graph
	befores   []hearing
	deaths    map[*Symbol]Span
}

func newChecker(opts Options) *checker {
	return &checker{
		scope:    scope{sum: &variant{}},
		reporter: newReporter(),
		index:    newIndexer(opts.Index),
		locals:   map[string]*local{},
		sources:  map[*syntax.Wait]string{},
	}
}

// newWorld makes room for about as many declarations as there will be.
func newWorld(size int) *world {
	return &world{
		out:      &ir.Catalog{Rate: 60, Allegiance: ir.None, DamagePool: ir.None},
		names:    make(map[string]*Symbol, size),
		owned:    make(map[owned]*Symbol, size/2),
		defs:     make(map[*Symbol]*definition, size/2),
		values:   map[*ir.Const]num.Num{},
		ringed:   map[*Symbol]bool{},
		excused:  map[string]bool{},
		variants: make(map[variantKey]*variant, size/2),
		spread:   map[*Symbol]int{},
	}
}

// Load checks the catalog that is made of some files and all that they use.
func Load(roots []Root, open Opener, opts Options) *Catalog {
	c := newChecker(opts)
	c.graph = newGraph()
	c.weights, c.overrides, c.deaths = map[*Symbol]*weight{}, map[*Symbol][]syntax.Stmt{}, map[*Symbol]Span{}

	g := gatherer{list: &c.list, open: open, reached: map[string]bool{}, taken: map[*syntax.File]bool{}}
	for _, root := range roots {
		g.gather(root)
	}
	size := 0
	for _, file := range g.files {
		size += len(file.Decls)
	}
	c.world = newWorld(size)
	c.blind = g.incomplete
	c.declareAll(g.files)
	c.override(opts)
	c.defineAll()

	result := &Catalog{Files: g.files, world: c.world, certain: c.list.Sorted()}
	result.Diagnostics = result.certain
	if c.list.Errors() == 0 {
		result.IR, c.out.Digest = c.out, digest(g.files, opts.Overrides)
		result.Diagnostics = diag.Sort(append(c.unsettled(), result.certain...))
	}
	if c.index != nil {
		result.Index = c.index.Index
	}
	return result
}

// defineAll checks what the declarations say, each kind after those that it looks into.
func (c *checker) defineAll() {
	c.each(Tag, func(sym *Symbol) { c.closeTag(sym, sym.Def) })
	c.each(Archetype|Effect|Ability, c.expand)
	c.each(Const, func(sym *Symbol) { c.constant(sym, sym.Def) })
	c.each(Curve, c.curve)
	c.each(Formula|Routine, func(sym *Symbol) { c.generic(sym, sym.Def) })
	c.each(Stat, c.stat)
	c.each(Pool, c.pool)
	c.each(Ability, func(sym *Symbol) { c.ability(c.defs[sym], c.out.Abilities[sym.id]) })
	c.each(Archetype, func(sym *Symbol) { c.inherit(sym, sym.Def) })
	c.each(Effect, func(sym *Symbol) { c.effect(c.defs[sym], c.out.Effects[sym.id]) })
	c.each(Template, c.tryUnused)
	c.beforeDeaths()
	c.rings()
}

// each calls check with every symbol of some kinds, in a new scope.
func (c *checker) each(kinds Kind, check func(*Symbol)) {
	top := new(variant)
	for ; kinds != 0; kinds &= kinds - 1 {
		for _, sym := range c.kinds[kinds.slot()] {
			*top = variant{}
			c.scope = scope{owner: sym, sum: top}
			if sym.Decl != nil {
				c.begin(sym.Decl)
			}
			check(sym)
		}
	}
}

func (c *checker) all(kind Kind) []*Symbol { return c.kinds[kind.slot()] }
