package syntax

// The statements. The parser takes each of them in any block of statements: the
// checker says which need a `before` rule, an effect or a holder.

// Where a statement has a Named, that is `(VALUE)` in place of its effect, ability or archetype, whose Name is then empty.

// EventOptions is what may follow the target of a statement that raises an event.
type EventOptions struct {
	Tags []*Name // of a Deal, the first may be a portion
	By   Expr
	With []*Binding
}

// Deal is `deal E [PORTION] [+ E PORTION ...] to T` and its EventOptions.
type Deal struct {
	Line
	Parts []Part
	To    Expr
	EventOptions
}

// Part is one term of a Deal. It has a Portion or a Named, unless it is the sole term.
type Part struct {
	Amount  Expr
	Portion *Name
	Named   Expr // `of (VALUE)`
}

// Heal is `heal E to T` and its EventOptions.
type Heal struct {
	Line
	Amount, To Expr
	EventOptions
}

// Raise is `raise EVENT on T` and its EventOptions.
type Raise struct {
	Line
	Event *Name
	On    Expr
	EventOptions
}

// Gain is `gain | lose POOL E [on T] [by T]`.
type Gain struct {
	Line
	Lose           bool
	Pool           *Name
	Amount, On, By Expr
}

// Set is `set Target = Value`. Target is a *Name (a keep) or a *Member.
type Set struct {
	Line
	Target, Value Expr
}

// Apply is `apply [N] EFFECT to T [for D] [by T] [with keep = E, ...]`.
type Apply struct {
	Line
	Count  Expr
	Effect *Name
	Named  Expr
	To     Expr
	For    *Timer
	By     Expr
	With   []*Binding
}

// Remove is `remove [N] NAME from T [applied by T]`, or `remove [N] this`,
// which has no Name and no From.
type Remove struct {
	Line
	Count                  Expr
	This                   bool
	Name                   *Name
	From, AppliedBy, Named Expr
}

// Create is `create ARCHETYPE [as NAME] [with ...] [at ...]`, or the step
// `make NAME ARCHETYPE [with ...] [at ...]`.
type Create struct {
	Line
	Make          bool
	Named         Expr
	Archetype, As *Name
	With          []*Binding
	At            *Place
}

// Act is `act T ABILITY-or-TAG [at ...] [with ...]`.
type Act struct {
	Line
	Actor   Expr
	Ability *Name
	At      *Place
	Named   Expr
	With    []*Binding
}

// Simple is a keyword and one expression: `destroy T`, `interrupt T`, `take T`,
// `shuffle T.Pile`, `scale E`, `resize to E`, or the step `seed N`. X is nil for
// `cancel`, `stop` and the step `save`.
type Simple struct {
	Line
	Word string
	X    Expr
}

// Reset is `reset ABILITY-or-TAG [on T] [by D | by N EVENT]`.
type Reset struct {
	Line
	Ability *Name
	On      Expr
	By      *Timer
}

// Move is `move T to ...`.
type Move struct {
	Line
	Actor Expr
	To    *Place
}

// Put is `put T [first] in T.Pile`.
type Put struct {
	Line
	Actor, Pile Expr
	First       bool
}

// Clear is `clear [N] T.Queue`.
type Clear struct {
	Line
	Count, Queue Expr
}

// Do is `do ROUTINE(Args)`.
type Do struct {
	Line
	Routine *Name
	Args    []Expr
}

// Let is `let NAME = Value`, or the step `measure NAME = Value`.
type Let struct {
	Line
	Measure bool
	Name    *Name
	Value   Expr
}

// If is a whole chain: `if`, each `else if`, and `else`. It is flat, so that a
// long chain is no deeper than a short one. Its own Line is the first branch's.
type If struct {
	Line
	Branches []*Branch
}

// Branch is one arm of an If. Cond is nil for `else`.
type Branch struct {
	Line
	Cond Expr
	Block

	ofWait bool
}

// For is `for NAME in In`, where In is a *Selector or T.Pile, or else `for NAME from From to To`.
type For struct {
	Line
	From, To Expr
	Name     *Name
	In       Expr
	Block
}

// Repeat is `repeat Count`, or `repeat until Until up to Count`.
type Repeat struct {
	Line
	Until Expr
	Count Expr
	Block
}

// Pick is `pick`. Its block holds Options.
type Pick struct {
	Line
	Block
}

// Option is `E [when C]` under a Pick.
type Option struct {
	Line
	Weight, When Expr
	Block
}

// Turn is `turn T into ARCHETYPE`.
type Turn struct {
	Line
	Actor, Named Expr
	Archetype    *Name
}

// Together is `together`.
type Together struct {
	Line
	Block
}

// Launch is `launch ARCHETYPE [as NAME] [with ...] [toward PLACE] [speed E] [hits E] [for D]`.
type Launch struct {
	Line
	Archetype, As           *Name
	With                    []*Binding
	Toward                  *Place
	Speed, Hits, For, Named Expr
	Block
}

// Hit is `hit SHOT on T`.
type Hit struct {
	Line
	Shot, On Expr
}

// Delay is `delay T by D`.
type Delay struct {
	Line
	Actor, By Expr
}

// Redirect is `redirect E to T`.
type Redirect struct {
	Line
	Amount, To Expr
}

// Wait is `wait D [in QUEUE] [frozen]`, with an optional `else`.
// In `wait Pause frozen` the parser takes the last word for the Timer's event, and the checker tells which it is.
type Wait struct {
	Line
	Frozen bool
	Timer  *Timer
	Queue  *Name
	Block
	Else *Branch
}

// AddTo is `add E [PORTION | once]`. The parser takes `once` for a Portion, and the checker tells which it is.
type AddTo struct {
	Line
	Amount  Expr
	Portion *Name
}

// Convert is `convert E [of PORTION] to PORTION`.
type Convert struct {
	Line
	Amount Expr
	Of, To *Name
}

// Absorb is `absorb [up to E] [into NAME] [as NAME]`, with Limit or Into or both.
type Absorb struct {
	Line
	Limit    Expr
	Into, As *Name
}

// Mark is `mark TAG`.
type Mark struct {
	Line
	Tag *Name
}

// The steps. The parser takes them only in a .play file, at any depth but
// within a `wait`. See also Create, Let and Simple.

// Find is `find NAME ARCHETYPE`.
type Find struct {
	Line
	Name, Archetype *Name
}

// Advance is `advance Time` or `advance until Until up to Time`.
type Advance struct {
	Line
	Until, Time Expr
}

// Reload is `reload FILE`.
type Reload struct {
	Line
	Path *String
}

// Expect is an `expect` of any form.
type Expect struct {
	Line
	Claim      Span    // all between `expect` and any `from`
	Word       string  // "" for a condition; else "done", "started", "refused", "raised" or "fault"
	Cond       Expr    // also the `where` of raised
	Name       *Name   // refused: the reason, which is one of Refusals; raised: the event
	Need, Have Expr    // refused CannotAfford
	Words      *String // refused Requirement
	Times      Expr    // raised
	From, Text string  // `from From: Text`
}

// Refusals are the reasons for which an ability is refused, in the order tested.
var Refusals = []string{
	"NotGranted", "Blocked", "Busy", "Cooldown", "BadTarget", "OutOfRange", "BadInput", "Requirement", "CannotAfford",
}
