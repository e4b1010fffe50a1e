package ir

import "ledger/internal/num"

// Type is the type of an expression.
type Type uint8

// The types. A Duration counts millionths of a tick. A Point is the target of a "target point" ability: it stands
// only where a place is wanted, in a let, and as an argument.
const (
	Number Type = iota
	Duration
	Condition
	Actor
	Point

	// A name as a value is held as num.Num(id + 1), with 0 for none. A Literal may be one. They take Equal and Unequal,
	// and stand in locals, arguments, captures, slots and a Choice. A save stores them by name.
	EffectName
	AbilityName
	ArchetypeName
	PortionName

	// FirstRow + a TableID is the type of that table's rows. A row is held as num.Num(index + 1), with 0 for none, and
	// stands where a name may, except in a slot. A save stores it by its table and its key.
	FirstRow
)

// IsName reports whether t is one of the four types of name.
func (t Type) IsName() bool { return EffectName <= t && t < FirstRow }

// Table returns the table of a row's type, or None for any other type.
func (t Type) Table() TableID {
	if t < FirstRow || t >= FirstRow+MaxTables {
		return None
	}
	return TableID(t - FirstRow)
}

// String names the type as messages do.
func (t Type) String() string {
	return [...]string{"number", "duration", "condition", "actor", "point", "effect", "ability", "archetype", "portion", "row"}[min(t, FirstRow)]
}

// Expr is an expression: a pointer to one of the types in this file or in table.go.
// The checker folds nothing, and the engine does: "scale 100 / 300" must reach it as a quotient.
//
//sumtype:decl
type Expr interface {
	Type() Type
	expr()
}

type (
	number    struct{}
	duration  struct{}
	condition struct{}
	actor     struct{}
)

func (number) Type() Type    { return Number }
func (duration) Type() Type  { return Duration }
func (condition) Type() Type { return Condition }
func (actor) Type() Type     { return Actor }

// Typed is embedded in the expressions whose type varies.
type Typed struct{ T Type }

// Type returns T.
func (t Typed) Type() Type { return t.T }

// Op is an operator or a built-in function.
type Op uint8

// The operators. Arithmetic is the same for numbers and durations.
const (
	Neg Op = iota // Unary, down to Sqrt
	Abs
	Floor
	Ceil
	Round
	Sqrt

	Plus // Binary, down to Roll. clamp(x, low, high) is Least(Most(x, low), high)
	Minus
	Times
	Over
	Mod
	Least
	Most
	Pow
	Random
	Roll

	Equal // Compare; actors, names and rows take the first two only
	Unequal
	Below
	AtMost
	Above
	AtLeast
)

// Role is an actor that the place of an expression supplies.
type Role uint8

// The roles.
const (
	Nobody Role = iota
	Holder
	Source
	Target
	EventSource
	EventTarget
	It
)

// The built-in fields of an event. Declared fields count up from 0.
const (
	FieldAmount = -1 - iota
	FieldAbsorbed
	FieldLanded
	FieldExcess
	FieldStacks
)

type (
	// Literal is a number or a duration. "20%" is 0.2, and "(E)%" is E over 100.
	Literal struct {
		Typed
		Value num.Num
	}
	// ReadConst reads a const.
	ReadConst struct {
		Typed
		Const *Const
	}
	// Local reads a local of the Body or Formula that it stands in.
	Local struct {
		Typed
		Index int
	}
	// Unary is an operator with one operand.
	Unary struct {
		Typed
		Pos Pos
		Op  Op
		X   Expr
	}
	// Binary is an operator with two operands.
	Binary struct {
		Typed
		Pos  Pos
		Op   Op
		X, Y Expr
	}
	// Choice is "if C then E else E", of any type.
	Choice struct {
		Typed
		Cond, Then, Else Expr
	}
	// Call reads a formula.
	Call struct {
		Typed
		Pos     Pos
		Formula *Formula
		Args    []Expr
	}
	// ReadCurve reads a curve.
	ReadCurve struct {
		number
		Curve *Curve
		X     Expr
	}

	// Compare compares two values of one type. The texts are the sides as written, for a failing expect.
	Compare struct {
		condition
		Op           Op
		X, Y         Expr
		XText, YText string
	}
	// Logic is "and", or "or".
	Logic struct {
		condition
		Or   bool
		X, Y Expr
	}
	// Not is "not".
	Not struct {
		condition
		X Expr
	}
	// Has is "T has NAME", for a tag or an effect.
	Has struct {
		condition
		Of    Expr
		Name  Name
		Named Expr // in "T has (VALUE)", an EffectName that stands for Name; else nil. With none it is false
	}
	// EventHas is "event has NAME", for any name that a filter takes.
	EventHas struct {
		condition
		Name Name
	}
	// Is is "T is ARCHETYPE". "T gone" is a Compare with Nobody.
	Is struct {
		condition
		Of        Expr
		Archetype ArchetypeID
		Named     Expr // in "T is (VALUE)", an ArchetypeName that stands for Archetype; else nil. With none it is false
	}
	// Ready is "ready(T, Ability)": whether an Act with the same parts would be accepted. Each of the ability's Asks is given
	// its least number, or the first actor that it accepts. It changes nothing. It may stand in a requirement, so it can reach itself.
	Ready struct {
		condition
		Pos    Pos
		Of     Expr
		Name   Name // an ability or a tag
		Named  Expr // an AbilityName that stands for Name, or nil
		Target Expr // an Actor or a Point, or nil
	}
	// Casting is "T casting": the actor has a cast or a channel under way. If Name is not nil, its ability must have
	// that name or that tag. It may stand in a live expression.
	Casting struct {
		condition
		Of   Expr
		Name *Name
	}
	// Dying is "T dying": the actor has fallen and not yet gone, or holds an effect that a death left it with.
	// It is false for none, and may stand in a live expression.
	Dying struct {
		condition
		Of Expr
	}
	// Expired is "expired", in an on end block.
	Expired struct{ condition }
	// Chance is "chance(E)".
	Chance struct {
		condition
		X Expr
	}

	// ReadRole is "holder", "none" and the like. It is an Actor, or for some targets a Point.
	ReadRole struct {
		Typed
		Role Role
	}
	// ReadLink is "T.link".
	ReadLink struct {
		actor
		Of   Expr
		Link LinkID
	}
	// First is "first(T.Pile)".
	First struct {
		actor
		Of   Expr
		Pile PileID
	}
	// Pick is a "one" selector as a value. Its type is the selector's Element.
	Pick struct {
		Selector *Selector
	}

	// ReadSlot is "T.Slot": what was set, else the archetype's base, else none. Through none it is none. It is live.
	ReadSlot struct {
		Typed
		Of   Expr
		Slot SlotID
	}
	// ArchetypeOf is "archetype(T)", an ArchetypeName. Of none it is none. It is live, as Is is: a Turn changes both.
	ArchetypeOf struct {
		Typed
		Of Expr
	}
	// ReadInput reads one of the running ability's Asks, a Number or an Actor.
	ReadInput struct {
		Typed
		Index int
	}
	// ReadPaid is what the running ability paid for one of its Costs, which has All. It stands only in the Body.
	ReadPaid struct {
		number
		Cost int
	}

	// ReadStat is "T.Stat". Portion is None unless the stat is by type; then it is a portion or InHand.
	ReadStat struct {
		number
		Pos     Pos
		Of      Expr
		Stat    StatID
		Portion PortionID
	}
	// ReadBase is "Archetype.Stat", with Portion as in ReadStat.
	ReadBase struct {
		number
		Archetype ArchetypeID
		Stat      StatID
		Portion   PortionID
	}
	// ReadPool is "T.Pool".
	ReadPool struct {
		number
		Of   Expr
		Pool PoolID
	}
	// ReadKeep reads a keep of the running instance.
	ReadKeep struct {
		number
		Index int
	}
	// Stacks is the running instance's count.
	Stacks struct{ number }
	// ReadField is "event.field": an index of Event.Fields, or a built-in field.
	ReadField struct {
		number
		Field int
	}
	// ReadPortion is "event.Fire", or with InHand "portion".
	ReadPortion struct {
		number
		Portion PortionID
	}
	// Distance is "distance(T, T)". Either may be a Point.
	Distance struct {
		number
		X, Y Expr
	}
	// Coordinate is "T.x", "T.y" or "T.z", for an Axis of 0, 1 or 2. Of may be a Point. With no place it is 0.
	// Like Distance, it never stands in a live expression.
	Coordinate struct {
		number
		Of   Expr
		Axis int
	}
	// Aggregate is "sum", "min" or "max" over a group, for an Op of Plus, Least or Most. It works out Value, a Number or a
	// Duration, for each member as It. An empty group gives 0. The group is Selector or, if that is nil, all of Of's Pile.
	//
	// An Aggregate or a Count may stand in a live expression if it is over a pile or over rows, or if its selector has a
	// pile or a Whose. The selector then uses no place and no draw, and its expressions are live too. So may a CountPile.
	Aggregate struct {
		Typed
		Pos      Pos
		Op       Op
		Selector *Selector
		Of       Expr
		Pile     PileID
		Value    Expr
	}
	// Count is "count(SELECTOR)".
	Count struct {
		number
		Selector *Selector
	}
	// CountPile is "count(T.Pile)".
	CountPile struct {
		number
		Of   Expr
		Pile PileID
	}
	// CountQueue is "count(T.Queue)".
	CountQueue struct {
		number
		Of    Expr
		Queue QueueID
	}
	// StacksOf is "stacks(T, Effect)". From is the source, or nil for any.
	StacksOf struct {
		number
		Of, From Expr
		Effect   EffectID
		Named    Expr // an EffectName that stands for Effect, or nil. With none it is 0, here and in the next two
	}
	// Remaining is "remaining(T, Effect)". From is the source, or nil for any.
	Remaining struct {
		duration
		Of, From Expr
		Effect   EffectID
		Named    Expr // an EffectName that stands for Effect, or nil
	}
	// CooldownOf is "cooldown(T, Ability)".
	CooldownOf struct {
		duration
		Of      Expr
		Ability AbilityID
		Named   Expr // an AbilityName that stands for Ability, or nil
	}
	// Now is "now".
	Now struct{ duration }
)

// Type returns the type of what the selector finds.
func (p *Pick) Type() Type { return p.Selector.Element() }
