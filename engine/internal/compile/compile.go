// Package compile turns a checked catalog into a program of closures, once for all the catalog's worlds.
// It imports action, and the packages below that.
package compile

import (
	"maps"
	"slices"

	"ledger/engine/internal/action"
	"ledger/engine/internal/budget"
	"ledger/engine/internal/event"
	"ledger/engine/internal/layout"
	"ledger/engine/internal/names"
	"ledger/engine/internal/sim"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
	"ledger/internal/num"
)

type (
	number = num.Num
	frame  = sim.Frame
)

// A mode is the kind of place that code is compiled for.
type mode uint8

const (
	plain mode = iota
	// live code works out a stat or a pool's limit, and notes what it reads so that the result can be cached.
	live
	// scripted code is a line of a play, whose locals outlast any one world.
	scripted
)

// uses says what a piece of code needs, which lets its caller skip the rest.
type uses uint16

const (
	usesInstance uses = 1 << iota // it reads the running instance
	usesPortion                   // it differs from one portion to the next
	usesDraws
	usesSource // it names the source of the running instance
	usesPools
	usesStats
	usesFilteredStats
	usesHolder
	usesTime  // it reads the clock, a timer, a queue, a cast or the host's sight
	usesWorld // it changes something other than the event in hand, and so may raise events
)

// A Compiler turns expressions and statements into closures.
type Compiler struct {
	program *action.Program
	blocks  *sim.Blocks
	graph   *graph // nil once the program is whole
	play    *Play
	mode    mode
	uses    uses
	// reads collects what the live code in hand reads.
	reads  *readSet
	within groupScope
	// asksInHand is how many things the ability being compiled asks for.
	asksInHand int
	rowOrders  map[rowOrderKey][]state.Ref
	// ruleFilter is the filter of the rule being compiled.
	ruleFilter *layout.Filter
	lets       lets
	// scales holds the compiled form of each scale statement of that rule.
	scales map[*ir.Scale]*sim.Scale
	// charges counts the pieces of code that pay for their length.
	charges     int
	poolChanges uint32
	lastChange  *sim.PoolChange

	// header is set while an ability's own lines are compiled.
	header *event.Event
	// sawFrozen is set once a frozen block has been compiled. The catalog is then compiled again, knowing that.
	sawFrozen bool
	// neverFrozen is set while the code in hand cannot meet a frozen copy.
	neverFrozen bool
	queries     queries

	formulas map[formulaKey]*formula
	routines map[*ir.Routine]*routine
	pure     map[pureKey]bool

	depth, deepest int
	// unpaid is the work of the terms that have been compiled, and that no code pays for yet.
	unpaid int64
}

// A Play holds what the lines of a play share.
type Play struct {
	// Locals holds the play's names. An actor is held as its id, which outlasts a save.
	Locals []number
	// The answer to the play's own last act.
	Outcome action.Outcome
	Refusal action.Refusal
}

// Program returns the program of a catalog, which is compiled the first time.
func Program(catalog *ir.Catalog) *action.Program { return compilerOf(catalog).program }

func compilerOf(catalog *ir.Catalog) *Compiler {
	return catalog.Compiled(func() any {
		if c := compile(catalog, false); !c.sawFrozen {
			return c
		}
		return compile(catalog, true)
	}).(*Compiler)
}

// ForPlay returns a compiler that can add a play's code to a catalog's, without changing the catalog's program.
func ForPlay(catalog *ir.Catalog, play *Play) *Compiler {
	c := compilerOf(catalog)
	return &Compiler{
		program: c.program, blocks: &sim.Blocks{All: slices.Clip(c.blocks.All), HearsCasts: c.blocks.HearsCasts},
		play: play, mode: scripted,
		formulas: maps.Clone(c.formulas), routines: maps.Clone(c.routines), reads: new(readSet), poolChanges: c.poolChanges,
	}
}

// Blocks returns the wait blocks that the compiler knows, which grow as it compiles.
func (c *Compiler) Blocks() *sim.Blocks { return c.blocks }

func compile(catalog *ir.Catalog, freezes bool) *Compiler {
	facts := layout.NewFacts(catalog)
	p := &action.Program{Auras: make([][]action.Aura, len(catalog.Effects))}
	p.Facts, p.Names, p.Blocks, p.Freezes = facts, names.NewTable(facts), new(sim.Blocks), freezes
	c := &Compiler{
		program: p, blocks: p.Blocks, reads: new(readSet),
		formulas: map[formulaKey]*formula{}, routines: map[*ir.Routine]*routine{}, pure: map[pureKey]bool{},
	}
	c.declare()
	for id, s := range catalog.Stats {
		c.stat(p.Stats[id], s)
	}
	for _, pool := range p.Pools {
		c.pool(pool)
	}
	shared := map[string]int32{}
	for _, ab := range p.Abilities {
		c.whereFrozen(false, func() { c.ability(ab, shared) })
	}
	for _, e := range p.Effects {
		e.NamesSource = c.usesOf(func() { c.effect(e) })&usesSource != 0
	}
	for _, a := range p.Archetypes {
		c.archetype(a)
	}
	for _, rank := range facts.Ranks {
		p.Ranks = append(p.Ranks, c.rank(rank))
	}
	p.MaxReading = max(64, 2_000_000/(c.deepest+16))
	c.graph.finish()
	c.graph, c.pure = nil, nil
	return c
}

func (c *Compiler) in(m mode, compile func()) {
	outer := c.mode
	c.mode = m
	compile()
	c.mode = outer
}

// usesOf returns what the code that a function compiles uses.
func (c *Compiler) usesOf(compile func()) uses {
	outer := c.uses
	c.uses = 0
	compile()
	inner := c.uses
	c.uses |= outer
	return inner
}

func (c *Compiler) descend() {
	c.depth++
	c.deepest = max(c.deepest, c.depth)
	c.addCost(budget.Term)
}

func (c *Compiler) ascend() { c.depth-- }

func (c *Compiler) addCost(work int64) {
	c.unpaid += work
	c.reads.weight += work
}

// withCost returns code that pays for what has been compiled since c.unpaid had some value. A statement pays for an
// expression of the usual length, so only longer code pays more, and shorter code is no slower.
func withCost[T any, F ~func(*frame) T](c *Compiler, since int64, code F) F {
	work := c.unpaid - since
	if work <= budget.FreeTerms*budget.Term || code == nil {
		return code
	}
	c.unpaid = since
	c.charges++
	isLive := c.mode == live
	return func(f *frame) (result T) {
		if isLive && f.W.Stats.Charge(work) || !isLive && f.W.Meter.Charge(work) {
			return code(f)
		}
		return result
	}
}
