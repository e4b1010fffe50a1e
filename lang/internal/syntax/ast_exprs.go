package syntax

import (
	"ledger/lang/internal/diag"
)

// Span is a run of bytes in a file. Its Raw method gives the source text.
type Span = diag.Span

// Node is any part of the tree.
type Node interface{ Where() Span }

// Expr is a number, a duration, a condition or an actor: the checker tells which.
//
//sumtype:decl
type Expr interface {
	Node
	expr()
}

// Bad stands where an expression could not be read.
type Bad struct{ Span }

// Name is a word. As an expression it includes `holder`, `source`, `target`,
// `event`, `it`, `none`, `now`, `stacks`, `portion` and `expired`.
type Name struct {
	Span
	Text string // "" where a name could not be read
}

// Number is a literal, never negative.
type Number struct {
	Span
	Value int64 // millionths
}

// Unit is what follows a Quantity.
type Unit uint8

// The units.
const (
	Percent Unit = iota
	Seconds
	Milliseconds
	Ticks
	Minutes
	Hours
	Days
)

// Quantity is `20%`, `(E)%`, `0.25s`, `2min` or `3 ticks`. X is any operand for
// Percent and Ticks, and a *Number for the other units.
type Quantity struct {
	Span
	X    Expr
	Unit Unit
}

// Paren is `(X)`.
type Paren struct {
	Span
	X Expr
}

// Member is `X.Name`.
type Member struct {
	Span
	X    Expr
	Name *Name
}

// Call is `Func(Args)`: a built-in function, a formula or a curve.
type Call struct {
	Span
	Func *Name
	Args []Expr
}

// Index is `Table[Key]`, or `Table[Key, Heading]`.
type Index struct {
	Span
	Table *Name
	Keys  []Expr
}

// KindName is a name as a value, with its kind before it: `effect Burn`.
type KindName struct {
	Span
	Kind string
	Name *Name
}

// Op is an operator, as it is spelled. `×` and a modifier's `x` are Mul.
type Op string

// The operators, from the loosest to the tightest.
const (
	Or      Op = "or"
	And     Op = "and"
	Not     Op = "not"
	Eq      Op = "="
	Ne      Op = "!="
	Lt      Op = "<"
	Le      Op = "<="
	Gt      Op = ">"
	Ge      Op = ">="
	Has     Op = "has"
	Is      Op = "is"
	Gone    Op = "gone"
	Casting Op = "casting"
	Dying   Op = "dying"
	Add     Op = "+"
	Sub     Op = "-"
	Mul     Op = "*"
	Div     Op = "/"
	Mod     Op = "mod"
)

// Unary is `-X` (Sub) or `not X`.
type Unary struct {
	Span
	Op Op
	X  Expr
}

// Binary is `X Op Y`. Chains lean left.
type Binary struct {
	Span
	Op   Op
	X, Y Expr
}

// Test is `X has Name`, `X is Name`, `X gone`, `X dying` or `X casting [Name]`.
type Test struct {
	Span
	Op    Op
	X     Expr
	Name  *Name // or nil
	Named Expr  // `(VALUE)` in place of Name
}

// Choice is `if Cond then Then else Else`.
type Choice struct {
	Span
	Cond, Then, Else Expr
}

// Selector finds actors. As an Expr it stands only as the whole value of a
// `let` or `set`, after a `for`'s `in`, or as an argument of a Call.
type Selector struct {
	Span
	One       bool   // `one`
	Limit     Expr   // `up to E`; nil with `one` and `all`
	Side      string // "", "ally", "ally or self" or "enemy"
	Filter    *Filter
	In        Expr // T.Pile
	Within    Expr
	Of        Expr // the centre of Within
	Cond      Expr // `where`
	Rank      *Rank
	Area      *Area
	Link      *Name // `whose Link is LinkIs`
	LinkIs    Expr
	EffectsOf Expr
	RowsOf    *Name
	Seen      bool // straight after a filter's names, `seen` is read as one of them, and the checker tells which it is
}

// Area is `in cone E toward PLACE` or `in line E toward PLACE`.
type Area struct {
	Span
	Cone   bool
	Size   Expr
	Toward *Place
}

// Rank is what follows a selector's or an auto's `by`.
type Rank struct {
	Span
	Word string // "nearest", "farthest", "lowest", "highest", "weight" or "random"
	X    Expr   // for "lowest", "highest" and "weight"
}

// Filter is `[having A B | having A or B] [unless A B]`.
type Filter struct {
	Span
	Having []*Name
	Any    bool // Having was joined by `or`
	Unless []*Name
}

// Timer is a duration, or `Amount Event` to count events in place of time.
type Timer struct {
	Span
	Amount Expr
	Event  *Name
}

// Place is what follows `at` or a move's `to`: an actor, or 2 or 3 coordinates.
type Place struct {
	Span
	Actor  Expr
	Coords []Expr
}

// StatName is `Stat` or `Stat.Portion`, where no actor is written.
type StatName struct{ Name, Portion *Name }

// Binding is one `Name = Value` of a `with`. Portion is set in `Resist.Fire = 1`.
type Binding struct {
	Span
	StatName
	Value Expr
}

// String is a quoted text or a file's path. Its span includes any quotes.
// As an Expr it stands only in a Words line, and as an argument of a template.
type String struct {
	Span
	Value string
}
