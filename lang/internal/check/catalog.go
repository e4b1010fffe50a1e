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
	// SkipUnknown skips the overrides that name nothing, as in a catalog that a play only reloads.
	SkipUnknown bool
	// List returns the names in a folder, or nothing if it cannot. It may be nil.
	List func(folder string) []string
	// Peek returns the text of a file that is no part of the catalog, or "". It serves only for advice, and may be nil.
	Peek func(path string) string
	// ReadTable returns the contents of a table's file. Its error ends the sentence "cannot read the file:".
	ReadTable func(path string) (string, error)
}

// Catalog is the outcome of checking a catalog. It never changes.
type Catalog struct {
	IR          *ir.Catalog // nil if there is an error
	Files       []*syntax.File
	Diagnostics []diag.Diagnostic
	Index       Index
	TableLines  map[string]Span // for each file of a table, a line that names it

	catalogInfo *catalogInfo
	immediate   []diag.Diagnostic // all except the deferred warnings, which a play may make untrue
}

// owned is the key of a name that means something only within its owner.
type owned struct {
	owner *Symbol
	kind  Kind
	name  string
}

// catalogInfo is all that is known of one catalog.
type catalogInfo struct {
	out           *ir.Catalog
	names         map[string]*Symbol
	kinds         [len(kindNames)][]*Symbol
	owned         map[owned]*Symbol
	curves        []*ir.Curve
	tables        []*table
	tableOfSource map[*diag.Source]*table // of those that come from files
	asked         map[string]bool         // the names that any ability asks for
	parentTags    [][]*syntax.Name        // by tag
	tagClosures   []ir.Tags               // by tag: itself and all that it is under
	defs          map[*Symbol]*definition
	values        map[*ir.Const]num.Num // of the consts that are plain
	inCycle       map[*Symbol]bool
	nextUseBuffs  map[*Symbol][]*ir.Effect // by stat
	hasDeaths     bool                     // an actor can die and leave the world

	// A name may be missing because of an error that is already reported. Its uses are then not reported too.
	incomplete  bool
	suppressed  map[string]bool
	namesDamage bool

	// A play file adds to these, in a copy.
	tableCache          tableCache
	specializations     map[specializationKey]*specialization
	specializationCount map[*Symbol]int // how many specializations a formula or a routine has
	usage               usage
	deferred            []deferredWarning
}

func (w *catalogInfo) fork() *catalogInfo {
	copied := *w
	copied.specializations, copied.specializationCount = maps.Clone(w.specializations), maps.Clone(w.specializationCount)
	copied.tableCache = w.tableCache.clone()
	copied.usage, copied.deferred = w.usage.clone(), slices.Clip(w.deferred)
	return &copied
}

// checker is the state of one run, over a catalog or a play file.
type checker struct {
	*catalogInfo
	scope
	reporter
	index        *indexer
	nearby       nearbyFiles
	icons        iconFinder
	playCatalogs *playCatalogs // of a play file

	locals  map[string]*local
	stack   []*local
	chain   []*Symbol // the current declarations, each referred to by the one before
	lastArg substitution
	sources map[syntax.Stmt]string

	depth, terms, filled, constCost int

	templateSizes map[*Symbol]*templateTerms
	overrides     map[*Symbol][]syntax.Stmt
	graph         graph
	mistakes      mistakeNotes
	beforeRules   []beforeRule
	deaths        map[*Symbol]Span
	oldNames      map[owned]*syntax.Name // the name that each now has
	portionBlocks []*syntax.List         // the `portions` lines that have words under them
	sharedRates   map[string]sharedRate
	sharedRenames []sharedRename
}

func newChecker(opts Options) *checker {
	return &checker{
		scope:       scope{summary: &specialization{}},
		reporter:    newReporter(),
		index:       newIndexer(opts.Index),
		nearby:      nearbyFiles{folders: folders{list: opts.List}, peek: opts.Peek},
		icons:       iconFinder{folders{list: opts.List}, map[string]string{}},
		locals:      map[string]*local{},
		sharedRates: map[string]sharedRate{},
		sources:     map[syntax.Stmt]string{},
		oldNames:    map[owned]*syntax.Name{},
	}
}

// newCatalogInfo makes room for about as many declarations as there will be.
func newCatalogInfo(size int) *catalogInfo {
	return &catalogInfo{
		out:                 &ir.Catalog{Rate: 60, Allegiance: ir.None, DamagePool: ir.None},
		names:               make(map[string]*Symbol, size),
		owned:               make(map[owned]*Symbol, size/2),
		defs:                make(map[*Symbol]*definition, size/2),
		values:              map[*ir.Const]num.Num{},
		nextUseBuffs:        map[*Symbol][]*ir.Effect{},
		tableOfSource:       map[*diag.Source]*table{},
		tableCache:          newTableCache(),
		asked:               map[string]bool{},
		inCycle:             map[*Symbol]bool{},
		suppressed:          map[string]bool{},
		specializations:     make(map[specializationKey]*specialization, size/2),
		specializationCount: map[*Symbol]int{},
	}
}

// Load checks the catalog that is made of some files and all that they use.
func Load(roots []Root, open Opener, opts Options) *Catalog {
	c := newChecker(opts)
	c.graph = newGraph()
	c.templateSizes, c.overrides, c.deaths = map[*Symbol]*templateTerms{}, map[*Symbol][]syntax.Stmt{}, map[*Symbol]Span{}

	g := newFileCollector(&c.list, open, opts.List)
	for _, root := range roots {
		g.collect(root)
	}
	size := 0
	for _, file := range g.files {
		size += len(file.Decls)
	}
	c.catalogInfo = newCatalogInfo(size)
	c.incomplete = g.incomplete
	c.declareTables(g.files, opts.ReadTable)
	c.declareAll(g.files)
	c.override(opts)
	c.defineAll()

	result := &Catalog{Files: g.files, TableLines: c.addTableFiles(), catalogInfo: c.catalogInfo, immediate: c.list.Sorted()}
	result.Diagnostics = result.immediate
	if c.list.Errors() == 0 {
		result.IR, c.out.Digest = c.out, digest(g.files, c.tables, opts.Overrides)
		c.out.SetChecker(c.catalogInfo)
		result.Diagnostics = diag.Sort(append(c.remainingWarnings(), result.immediate...))
	}
	if c.index != nil {
		result.Index = c.index.Index
	}
	return result
}

// defineAll checks the declarations' contents. Each kind comes after the kinds that it depends on.
func (c *checker) defineAll() {
	c.each(Tag, func(sym *Symbol) { c.tagClosure(sym, sym.Def) })
	c.out.TagsWithParents = c.tagClosures
	if tag := c.lookup(redirectedTag, Tag); tag != nil {
		c.out.Redirected = c.tagClosures[tag.id]
	}
	c.each(Archetype|Effect|Ability, c.expand)
	c.each(Const, func(sym *Symbol) { c.constant(sym, sym.Def) })
	c.each(Curve, c.curve)
	c.each(Formula|Routine, func(sym *Symbol) { c.checkUntyped(sym, sym.Def) })
	c.each(Stat, c.stat)
	c.each(Pool, c.pool)
	c.each(Stat|Pool, func(sym *Symbol) { c.wordsUnder(sym.Decl, sym) })
	for _, list := range c.portionBlocks {
		c.portionWords(list)
	}
	c.each(Ability, func(sym *Symbol) { c.ability(c.defs[sym], c.out.Abilities[sym.id]) })
	c.each(Archetype, func(sym *Symbol) { c.inherit(sym, sym.Def) })
	c.each(Effect, func(sym *Symbol) { c.effect(c.defs[sym], c.out.Effects[sym.id]) })
	c.each(Template, c.checkUnusedTemplate)
	c.listSharedCooldowns()
	c.shareRates()
	c.rejectBeforeDeathRules()
	c.reportCycles()
}

// each calls check with every symbol of some kinds, in a new scope.
func (c *checker) each(kinds Kind, check func(*Symbol)) {
	top := new(specialization)
	for ; kinds != 0; kinds &= kinds - 1 {
		for _, sym := range c.kinds[kinds.slot()] {
			*top = specialization{}
			c.scope = scope{owner: sym, summary: top}
			if sym.Decl != nil {
				c.begin(sym.Decl)
			}
			check(sym)
		}
	}
}

func (c *checker) all(kind Kind) []*Symbol { return c.kinds[kind.slot()] }
