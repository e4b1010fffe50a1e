// Package ir is a checked catalog: what lang makes and engine runs. It imports only num.
//
// Every name is resolved to a dense id, which indexes a slice of the Catalog in declared order. Templates are filled
// in, archetypes include what they inherit, and every expression is well typed for the place where it stands, so the
// engine checks nothing again. Nothing here changes once it is checked.
package ir

import (
	"strconv"
	"sync"

	"ledger/internal/num"
)

// Pos is a place in a file. Line and Column count from 1.
type Pos struct {
	File         string
	Line, Column int
}

// String writes the place as file:line.
func (p Pos) String() string { return p.File + ":" + strconv.Itoa(p.Line) }

// The ids. Where one is optional, None stands for its absence.
type (
	// PortionID indexes Catalog.Portions.
	PortionID int32
	// StageID indexes Catalog.Stages.
	StageID int32
	// TagID indexes Catalog.Tags.
	TagID int32
	// LinkID indexes Catalog.Links.
	LinkID int32
	// StatID indexes Catalog.Stats.
	StatID int32
	// PoolID indexes Catalog.Pools.
	PoolID int32
	// EventID indexes Catalog.Events.
	EventID int32
	// PileID indexes Catalog.Piles.
	PileID int32
	// QueueID indexes Catalog.Queues.
	QueueID int32
	// ArchetypeID indexes Catalog.Archetypes.
	ArchetypeID int32
	// EffectID indexes Catalog.Effects.
	EffectID int32
	// AbilityID indexes Catalog.Abilities.
	AbilityID int32
	// SlotID indexes Catalog.Slots.
	SlotID int32
	// TableID indexes Catalog.Tables.
	TableID int32
)

// None is the absent id or index. As a portion it means untyped, or the bare name of a stat.
const None = -1

// InHand is the portion of a stat by type that is read bare: the portion, or the member, being worked out.
const InHand PortionID = -2

// The built-in tags open Catalog.Tags.
const (
	TagPeriodic TagID = iota
	TagProc
)

// The built-in events open Catalog.Events.
const (
	Damage EventID = iota
	Heal
	Gain
	Lose
	Applied
	Removed
	Used
	Created
	// FirstDeclared is the id of the first event that a catalog declares.
	FirstDeclared
)

// Decl is what every declaration has. A built-in has no Pos.
type Decl struct {
	Name string
	Pos  Pos
	// Was lists the older names, from "was". A save or a hot reload treats each as Name. No older name is the name, or
	// an older name, of anything else of the same kind (for a keep: of the same effect). If a save has several of the
	// names, Name wins, then the earliest in Was, and the loss is reported.
	Was []string
	// Words is what players are shown of an ability, an effect, an archetype, a stat, a pool or a portion. It may be nil.
	Words *Words
}

// Catalog is the checked form of one file and of every file that its uses reach.
type Catalog struct {
	Files      []string // as diagnostics name them, in declared order, and then the files of tables
	Digest     uint64   // of the text of the files and of any overrides: the same catalog has the same digest
	Rate       int      // ticks a second, at least 1
	Portions   []Decl
	Stages     []Decl
	Tags       []Decl
	Links      []Decl
	Piles      []Decl
	Queues     []Decl
	Allegiance LinkID // or None
	DamagePool PoolID // or None, and then nothing deals or heals
	Stats      []*Stat
	Pools      []*Pool
	Events     []*Event
	Consts     []*Const
	Archetypes []*Archetype
	Effects    []*Effect
	Abilities  []*Ability
	Slots      []*Slot
	Tables     []*Table
	// AurasAtOnce brings auras up to date at the end of every step, as well as in each tick.
	AurasAtOnce bool
	// SharedCooldowns lists each name that a Cooldown.Shared may hold, with its older names.
	SharedCooldowns []Decl
	// RemovedArchetypes lists the names in "removed archetype" lines. None is a name or an older name of an archetype.
	// A save that holds such actors opens, and they are dropped and reported.
	RemovedArchetypes []string
	Metric            Metric

	// Some built-ins come after all that a catalog declares, so that they move no id. Each has a zero Pos.
	//
	// CastStarted and Interrupted are None if the catalog declares an event of that name: that event is then an
	// ordinary one, and the engine does not raise it. Otherwise no statement and no host may raise them. Both are heard
	// only after, and have the name and the tags of the ability and nothing else, as Used has.
	// CastStarted is raised when an ability with a Cast or a Channel is accepted, even if that takes no time, once its
	// length is worked out. Its source is the caster, and its target is as for Used.
	// Interrupted is raised when a cast or a channel is broken off. Its source is whoever did that, and its target is the caster.
	CastStarted, Interrupted EventID
	// Redirected is the tag of that name, built in or declared, with all that it is under. Redirect adds it to a hit.
	// It is empty if a portion has the name.
	Redirected Tags
	// TagsWithParents holds, by tag, the tag and all that it is under.
	TagsWithParents []Tags

	sources  *Sources
	once     sync.Once
	compiled any
	checker  any
}

// Metric says how Distance, a selector's Within, Nearest and Farthest, and an ability's Reach measure.
// It does not change an Area, or the flight of a shot, which are always straight.
type Metric uint8

// The metrics. dx, dy and dz are the differences on each axis.
const (
	Straight Metric = iota
	Square          // max(|dx|, |dy|, |dz|)
	Taxicab         // |dx| + |dy| + |dz|
	Hex             // (|dx| + |dy| + |dx + dy|) / 2; z does not count
)

// Compiled returns what build returned the first time, so that the worlds of one catalog share their code.
func (c *Catalog) Compiled(build func() any) any {
	c.once.Do(func() { c.compiled = build() })
	return c.compiled
}

// Stat is a stat. Its expressions may be nil, and are live: they read through Holder, and neither draw nor read
// what changes by itself.
type Stat struct {
	Decl
	ByType, Whole     bool
	Default, Min, Max Expr
}

// Pool is a pool. Its expressions may be nil, and are live as a Stat's are.
type Pool struct {
	Decl
	Whole, KeepsRatio bool
	Min, Max          Expr
	// KeepsMissing moves the amount as far as the max moves. A falling max takes it no lower than 1, or than the amount
	// that it had if that is less, except where the max itself is lower. Such a pool has a Max, and not KeepsRatio.
	KeepsMissing bool
	// Carries adds the fraction that Whole cuts from a change to the next change in the same direction, so each actor
	// has two such fractions for the pool. It is set only with Whole.
	Carries bool
}

// Slot gives every actor a place for one name, of the type T. It is none at first.
type Slot struct {
	Decl
	T Type
}

// SlotBase is an archetype's base for a slot: what the slot holds until it is set.
type SlotBase struct {
	Slot  SlotID
	Value num.Num
}

// Event is a built-in or declared event.
type Event struct {
	Decl
	Fields []string // the declared ones only
}

// Const is a named number or duration. Value reads no actor and no world, and may use other consts, formulas and
// curves, with no cycle.
type Const struct {
	Decl
	Value Expr
}

// Formula is a formula, checked for one list of argument types. The parameters are its locals.
// It may read Holder, which is then the caller's.
type Formula struct {
	Decl
	Params []Type
	Value  Expr
}

// Routine is a routine, checked for one list of argument types. The parameters are the first locals of Body.
type Routine struct {
	Decl
	Params []Type
	Body   Body
}

// Curve is a curve. It has at least one point, and X rises strictly.
type Curve struct {
	Decl
	Steps  bool
	Points []CurvePoint
}

// CurvePoint is one point of a Curve.
type CurvePoint struct{ X, Y num.Num }

// Tags is a sorted set of tags that includes all that they are under.
type Tags []TagID

// Archetype is an archetype with all that it inherits. Nothing appears twice in one of its lists.
type Archetype struct {
	Decl
	Parent  ArchetypeID // or None
	Tags    Tags
	Bases   []Base
	Slots   []SlotBase
	Pools   []Start
	Effects []EffectID // as written, the parent's first
	Grants  []Grant    // as written, the parent's first
	Hidden  bool       // no selector finds its actors, except one with a pile; a child inherits this
}

// Base is an archetype's base for a stat. Value is live, as a Stat's expressions are.
type Base struct {
	Pos     Pos
	Stat    StatID
	Portion PortionID // None on the bare name
	Value   Expr
}

// Start gives an archetype a pool: at Amount if that is not nil, else at its max if Full, else at its min.
// Amount may read Holder and does not draw. A Full pool has a max.
type Start struct {
	Pool   PoolID
	Full   bool
	Amount Expr
}

// Grant grants an ability. An auto's ability has no point for a target, and its Rank may be nil.
type Grant struct {
	Ability AbilityID
	Auto    bool
	Rank    *Rank
}

// Handle carries a Catalog inside an exported type without showing it to other modules.
type Handle struct{ c *Catalog }

// Seal returns the Handle of c, for lang.Catalog to embed under an unexported alias.
func Seal(c *Catalog) Handle { return Handle{c} }

func (h Handle) catalog() *Catalog { return h.c }

// Open returns the Catalog inside a value that embeds a Handle.
func Open(sealed interface{ catalog() *Catalog }) *Catalog { return sealed.catalog() }
