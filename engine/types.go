package engine

import (
	"ledger/engine/internal/savefile"
	"ledger/engine/internal/world"
	"ledger/internal/num"
)

// Number is a count of millionths. Its String method writes it in decimal, and Float converts it for display.
type Number = num.Num

// One is the number 1, so 40 * One is 40. MaxNumber is the largest number, and its negative the smallest.
const (
	One       = num.One
	MaxNumber = num.Max
)

// FromFloat rounds f to the millionth. It is false for NaN, and for what is out of range.
func FromFloat(f float64) (Number, bool) { return num.FromFloat(f) }

// ParseNumber reads a decimal such as "0.25".
func ParseNumber(text string) (Number, error) { return num.Parse(text) }

type (
	// Actor is an actor's id. 0 is none, ids rise from 1, and none is used twice.
	Actor = world.Actor
	// Point is a place: X, Y and Z.
	Point = world.Point
	// Name is a name from a catalog, such as "Health" or "Resist.Fire". It remembers what it last meant, so make
	// each once, with [NewName]. One may serve any world and catalog, on any goroutine.
	Name = world.Name
	// Value is a named argument: a Name, with a Number or, for a link, an Actor.
	Value = world.Value
	// Amount is a named result, such as a portion or a cost: a Name and a Value.
	Amount = world.Amount
	// Target is what an ability is used on: see [AtActor] and [AtPoint]. The zero Target is nothing.
	Target = world.Target
	// Limits are the most living Actors, and the most Instances and waits together.
	Limits = world.Limits
	// Outcome is how using an ability went. Its String method names it as a play does.
	Outcome = world.Outcome
	// Answer is an Outcome, with the Words of a requirement or the name of a pool, and a cost's Need and Have.
	// Its Refused method is true for every outcome but Done and Started.
	Answer = world.Answer

	// Timer is the Remaining and the whole Length of something: in ticks, or in the events that Counts names.
	Timer = world.Timer
	// EffectState is an instance of an Effect, with its Stacks, Source, Tags, Keeps and Timer.
	EffectState = world.EffectState
	// AbilityState is a granted Ability, with its Tags, Charges, MaxCharges and Costs, whether it is Auto, the Timer
	// of its longest cooldown, and that of its Casting.
	AbilityState = world.AbilityState
	// PoolState is a Pool with its Amount, Min and Max.
	PoolState = world.PoolState
)

// NewName returns the Name with a text.
func NewName(text string) *Name { return world.NewName(text) }

// AtActor returns an actor as a Target.
func AtActor(a Actor) Target { return world.AtActor(a) }

// AtPoint returns a place as a Target.
func AtPoint(p Point) Target { return world.AtPoint(p) }

// The outcomes. The refusals stand in the order that they are tested.
const (
	Done         = world.Done
	Started      = world.Started
	NotGranted   = world.NotGranted
	Blocked      = world.Blocked
	Busy         = world.Busy
	Cooldown     = world.Cooldown
	BadTarget    = world.BadTarget
	OutOfRange   = world.OutOfRange
	Requirement  = world.Requirement
	CannotAfford = world.CannotAfford
)

type (
	// Notice tells of one thing that happened, in a Tick. Its Kind says what its other fields hold.
	Notice = world.Notice
	// NoticeKind is a kind of Notice. Kinds are bits, to be joined with |.
	NoticeKind = world.NoticeKind
	// Fault is a result with no value, or a limit passed: a Message, with its File and Line, and Limit set for the second kind. It is an error.
	Fault = world.Fault
)

// The kinds of notice.
const (
	ActorMade     = world.ActorMade     // Actor, of archetype Name, by Other
	ActorGone     = world.ActorGone     // Actor, of archetype Name
	Damaged       = world.Damaged       // Actor, by Other with ability or effect Name; Value landed; portions in Amounts; Tags
	Healed        = world.Healed        // as Damaged, with no Amounts
	PoolChanged   = world.PoolChanged   // Actor's pool Name is now at Value
	EffectApplied = world.EffectApplied // Actor has effect Name from Other, anew or again, with Value stacks
	EffectRemoved = world.EffectRemoved // an instance of Name, from Other, has ended on Actor
	AbilityUsed   = world.AbilityUsed   // Actor has paid for ability Name, aimed at Other
	EventRaised   = world.EventRaised   // declared event Name on Actor by Other; fields in Amounts; Tags
	Faulted       = world.Faulted       // Fault
)

type (
	// Receipt says where a number came from, as a tree of Lines. Each has a Kind, its Text, a Value, and its File
	// and Line. String draws the tree, and it marshals to JSON. docs/receipts.md lists the fields.
	Receipt = world.Receipt
	// ReceiptKind says what a line of a receipt is about.
	ReceiptKind = world.ReceiptKind
	// Reason says why a rule or a modifier did not count, or that an event was cancelled.
	Reason = world.Reason
)

// The kinds of line in a receipt.
const (
	ReceiptEvent    = world.ReceiptEvent
	ReceiptRule     = world.ReceiptRule
	ReceiptLanded   = world.ReceiptLanded
	ReceiptStat     = world.ReceiptStat
	ReceiptBase     = world.ReceiptBase
	ReceiptModifier = world.ReceiptModifier
	ReceiptLimit    = world.ReceiptLimit
	ReceiptPool     = world.ReceiptPool
	ReceiptKeep     = world.ReceiptKeep
	ReceiptLet      = world.ReceiptLet
	ReceiptSet      = world.ReceiptSet
	ReceiptMore     = world.ReceiptMore
)

// The reasons.
const (
	ReasonFilter     = world.ReasonFilter
	ReasonWhen       = world.ReasonWhen
	ReasonProc       = world.ReasonProc
	ReasonNesting    = world.ReasonNesting
	ReasonWeaker     = world.ReasonWeaker
	ReasonOverridden = world.ReasonOverridden
	ReasonImmune     = world.ReasonImmune
	ReasonCancelled  = world.ReasonCancelled
)

type (
	// Snapshot is a world's state, held in memory. The zero Snapshot is ready for use.
	Snapshot = world.Snapshot
	// Report lists what a world Dropped and Gained in moving to another catalog, such as "effect Cursed (2)".
	Report = world.Report
	// Difference is the first place where two saves differ: an Actor and its Archetype, if it is in one, the
	// Field, and the value in saves A and B. Its String method says it in a line.
	Difference = savefile.Difference
)

// Why a save is refused. Test for them with errors.Is.
var (
	ErrForeignSave = savefile.ErrForeign
	ErrCutSave     = savefile.ErrCut
	ErrAlteredSave = savefile.ErrAltered
	ErrNewerSave   = savefile.ErrNewer
)
