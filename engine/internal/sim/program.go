package sim

import (
	"ledger/engine/internal/layout"
	"ledger/engine/internal/names"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
	"ledger/internal/num"
)

type (
	// Num is a number, or a duration in millionths of a tick.
	Num = num.Num
	// NumExpr is a compiled number or duration.
	NumExpr func(*Frame) Num
	// BoolExpr is a compiled condition.
	BoolExpr func(*Frame) bool
	// RefExpr is a compiled actor or point, which may be a ghost.
	RefExpr func(*Frame) state.Ref
	// ActorExpr is a compiled actor that is living, or none.
	ActorExpr func(*Frame) *state.Actor
)

// A Program is a compiled catalog. It never changes, and all the catalog's worlds share it.
// Its slices are indexed as the catalog's are.
type Program struct {
	*layout.Facts
	Names *names.Table
	// Stats holds the catalog's stats, and then the cached operands.
	Stats      []*Stat
	Pools      []*Pool
	Archetypes []*Archetype
	Effects    []*Effect
	Rules      []*Rule // as Facts.RuleFacts
	Blocks     *Blocks
	// TagsWithParents holds, by tag, the tag and all that it is under. RedirectedTags is that of Redirected.
	TagsWithParents []layout.TagSet
	RedirectedTags  layout.TagSet
	// Freezes is set if the catalog has a frozen block. Other code cannot run with a frozen copy.
	Freezes bool
	// WhoseLinks holds the links that a selector names after "whose".
	WhoseLinks []ir.LinkID
	// FrozenPools holds the pools that code may read from a frozen copy.
	FrozenPools []ir.PoolID
	// Sites holds all sites, by id, and StatSites those in the lines of stats. Both are empty unless a block is frozen.
	Sites, StatSites []*Site
	Graph

	// FixedCells is how many cells are the same for every archetype.
	FixedCells int32
	// MaxReading is how deep stats may depend on each other before the stack would be at risk.
	MaxReading int
}

// A Stat is a stat of the catalog, or a cached operand.
type Stat struct {
	ID ir.StatID
	// Members is the number of its values, and Bare is the member that its bare name reads.
	Members int32
	Bare    layout.Member
	// ModifiedBy is a bit set of the effects that have a modifier for it.
	ModifiedBy        []uint64
	Default, Min, Max NumExpr
	Whole             bool
	// Filtered is set if a modifier with a filter reaches it.
	Filtered bool
	// HasBases is set if some archetype gives it a base. Additive is set if its modifiers only add, in no group.
	HasBases, Additive bool
	// Simple is set if it reads no other value and its code is short, so that it is cheap to work out again.
	Simple bool
	// FixedEnd is the end of its cells if those are the same for every archetype, and 0 if not.
	FixedEnd int32
	Node     Node
	Change   Change // of a base
	Pos      ir.Pos
}

// MemberOf returns the member that a portion names, where None names the bare one.
func (s *Stat) MemberOf(portion ir.PortionID) layout.Member {
	if portion == ir.None {
		return s.Bare
	}
	return portion
}

// A Pool is a compiled pool.
type Pool struct {
	*ir.Pool
	ID       ir.PoolID
	Min, Max NumExpr
	// LiveLimits is set if a limit is not a literal.
	LiveLimits bool
	Change     Change // of its amount
	// Quiet is set if no live code reads it, and it keeps no ratio.
	Quiet bool
}

// An Archetype is a compiled archetype.
type Archetype struct {
	*ir.Archetype
	ID     ir.ArchetypeID
	Bases  map[state.BaseKey]Base
	Starts map[ir.PoolID]Start
	// Innate holds its effects. Those with keeps come last, so that a keep sees the modifiers of all those with none.
	Innate []ir.EffectID
	Sites  []*Site
}

// A Base is an archetype's base for a stat.
type Base struct {
	Value NumExpr
	Pos   ir.Pos
}

// A Start says how an archetype's pool starts.
type Start struct {
	Full   bool
	Amount NumExpr // or nil
}

// An Effect is a compiled effect.
type Effect struct {
	*ir.Effect
	// NamesSource is set if any of its code names the source of its instance.
	NamesSource bool
	Cause       *layout.Cause
	ID          ir.EffectID
	Change      Change // of an instance
	Lasts       *Span
	// OrCount is the count of events in a lasts line that also has a time, which Lasts then is.
	OrCount *Span
	While   BoolExpr
	// The filter and the condition of a lasts line that counts events.
	Counts     *layout.Filter
	CountsWhen BoolExpr
	Limit      NumExpr
	Keeps      []NumExpr
	// LateKeeps are the keeps that read a pool, or read a keep that does. An innate effect works them out last.
	LateKeeps      []Given
	Modifiers      []*Modifier // by stat, and then as written
	Everies        []Every
	OnStart, OnEnd []Body
	Sites          []*Site
}

// Answers reports whether a name is the effect's own, or one of its tags.
func (e *Effect) Answers(name *ir.Name) bool {
	return name.Effect == e.ID || e.Cause.Tags.Has(name.Tag)
}

// A Modifier is a compiled modifier.
type Modifier struct {
	*ir.Modifier
	Amount NumExpr
	When   BoolExpr
	Filter *layout.Filter
	// Plain is set if it has no filter and no when, and is not per stack.
	Plain bool
	// Summable is set if several instances together bring what one instance with all their stacks would.
	Summable bool
}

// An Every is a compiled every block.
type Every struct {
	Period NumExpr
	// Ticks is the period if that is a constant whole number of ticks, and 0 if not.
	Ticks int64
	Body  Body
	// Change is set if there are Ticks, and the body is one change to the holder by the instance's source, whose
	// amounts read only the instance and the holder's stats.
	Change *PoolChange
}

// A Rule is a compiled rule.
type Rule struct {
	*layout.Rule
	When BoolExpr
	Body Body
	// ChangesWorld is set if it changes something other than the event in hand, and so may raise events.
	ChangesWorld bool
	// Stateless is set if it is about its holder's own events, does not change the world, and does not read its instance.
	Stateless bool
	// Plan is nil unless a hit's plan can hold the rule.
	Plan *RulePlan
}

// Blocks holds the compiled wait statements that a world knows: its program's, and perhaps a play's.
// A pending wait is an index of All, and the names that it took.
type Blocks struct {
	All []*WaitBlock
	// HearsCasts is set if any code hears or counts CastStarted or Interrupted.
	HearsCasts bool
}

// A WaitBlock is a compiled wait statement, or the block of a launch.
type WaitBlock struct {
	*ir.Wait
	Body, Else Body
	Shot       bool
	// Actors lists the captures that are actors or points.
	Actors []int
}
