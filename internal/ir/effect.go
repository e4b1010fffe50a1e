package ir

// Effect is an effect. Its expressions and blocks may read Holder, Source, Stacks and its keeps.
type Effect struct {
	Decl
	Tags  Tags
	Gives Tags
	Lasts *Lasts // nil: until removed, or until While ends it
	// While is nil, or the condition of "lasts while". It is live, as a Modifier's When is. An instance for which it is
	// false at the end of a step ends then, as one that has expired. An Apply's For leaves it in force, and an
	// instance from an aura ignores it, as it does Lasts.
	While     Expr
	Stacking  Stacking
	Keeps     []KeepDecl
	Modifiers []*Modifier
	Immune    []Name // tags and effects
	Blocks    []Name // tags and abilities
	BlocksAll bool
	Grants    []Grant
	Auras     []Aura
	Deaths    []Death
	Everies   []Every
	OnStart   []Body
	OnEnd     []Body
	Rules     []*Rule // as written
}

// Span is a length of time, or a count of events.
type Span struct {
	Length Expr    // a Duration, or a Number when Event is set
	Event  EventID // or None
}

// Lasts is an effect's own span. The other fields say which events count, and When may read the event as an
// after rule does, though not draw.
type Lasts struct {
	Span
	By     bool
	Source bool // it counts the events by, or of, the instance's source and not its holder
	Filter *Filter
	When   Expr
	// Time is nil, except in "lasts D or N EVENT": Span then counts the events, Time is D, and the instance ends at
	// whichever comes first. An Apply's For then replaces only the part of its own kind: a duration replaces Time, and a
	// count replaces Span with By, Source, Filter and When. Without Time, For replaces all of Lasts.
	Time Expr
}

// StackMode says what applying an effect again does.
type StackMode uint8

// The modes. Single is that of an effect with no stacks line.
const (
	Single StackMode = iota
	Refresh
	Extend
	Fixed
	Each
)

// Stacking is a stacks line. Limit may be nil; it reads Holder and Source only, and does not draw.
type Stacking struct {
	Mode     StackMode
	Limit    Expr
	BySource bool
}

// KeepDecl declares a keep. Value may draw, and reads only the keeps above it.
type KeepDecl struct {
	Decl
	Value Expr
}

// ModifierOp is the kind of a modifier's term.
type ModifierOp uint8

// The kinds, in the order that they join a value.
const (
	Flat ModifierOp = iota
	Percent
	Factor
	Override
)

// Modifier is one modifier line. Amount and When are live, as a Stat's expressions are, and read no event.
type Modifier struct {
	Pos      Pos
	Text     string // the line as written, without its comment
	Stat     StatID
	Portion  PortionID // None on the bare name
	Op       ModifierOp
	Amount   Expr // with its sign, and a percent as a fraction: "- 30%" is -0.3
	PerStack bool
	Group    string  // of a strongest modifier, else empty
	Filter   *Filter // or nil
	When     Expr    // or nil
}

// Aura is an aura line. Its selector does not draw.
type Aura struct {
	Pos      Pos
	Effect   EffectID
	Selector *Selector
}

// Death is a dies line.
type Death struct {
	Pos     Pos
	Pool    PoolID
	Raising EventID  // a declared event, or None
	Leaving EffectID // or None
}

// Every is an every block. Period does not draw.
type Every struct {
	Pos    Pos
	Period Expr
	Body   Body
}

// Who says whose events a rule hears, and which side a selector finds.
type Who uint8

// Self and OwnSource are for rules only, and AllyOrSelf for selectors only.
const (
	Anyone Who = iota
	Self
	Ally
	AllyOrSelf
	Enemy
	// OwnSource hears the events by, or of, the source of the rule's instance, and none once that is none. The holder
	// is then a bystander in the order of rules.
	OwnSource
)

// Rule is a before or after rule.
type Rule struct {
	Pos    Pos
	Text   string // the header as written, from "before" or "after" on, without its comment
	After  bool
	Event  EventID
	By     bool // else "of"
	Who    Who
	Filter *Filter // or nil
	Stage  StageID // or None
	When   Expr    // or nil
	// SkipsProcs marks an after Damage rule that deals, itself or by a routine, and lacks "even procs".
	SkipsProcs bool
	Body       Body
}

// Name is one written name, as each kind of thing that it can mean where it stands. The other ids are None.
type Name struct {
	Text    string
	Tag     TagID
	Portion PortionID
	Effect  EffectID
	Ability AbilityID
	Pool    PoolID
}

// Unresolved returns a Name that means nothing yet.
func Unresolved(text string) Name { return Name{text, None, None, None, None, None} }

// Filter tests an event, or in a selector an actor.
type Filter struct {
	Having []Name
	Any    bool // one of Having is enough
	Unless []Name
}

// Ability is an ability. Its expressions may read Holder and Target, and only Body draws.
// Charges, and the selector's own parts, do not read Target.
// Target, Reach, Costs, Cooldowns, Charges, Cast, Channel and Period read stats as if during an event that has the
// ability's name and tags, so a filtered modifier counts in them.
type Ability struct {
	Decl
	Tags      Tags
	Target    *Selector // "target one", or nil
	AtPoint   bool      // "target point"
	Reach     Expr      // a point's "within", or nil
	Asks      []Ask
	Requires  []Requirement
	Costs     []Cost
	Cooldowns []Cooldown
	Charges   Expr // or nil; it goes with the first cooldown that is not shared, and there is one
	Cast      Expr // or nil
	Channel   Expr // or nil
	Period    Expr // of a channel
	Body      Body
}

// Ask is an "asks" line: a further input, which an Act or the host gives by Name. It is a number from From to To, both
// included, or else an actor that passes Selector, a "one" selector. They may read Target and the Asks above.
// A missing or bad input is refused as BadInput, after OutOfRange. Every other line of the ability that may read Target
// may read the Asks too. No auto has any.
type Ask struct {
	Decl
	From, To Expr
	Selector *Selector
}

// Requirement is a requires line. With no else, Words is the condition as written.
type Requirement struct {
	Cond  Expr
	Words string
}

// Cost is a cost line. On is nil for the holder.
type Cost struct {
	Pos    Pos
	Pool   PoolID
	Amount Expr
	On     Expr
	All    bool // it pays all that can be spent once the other costs are paid, and so never fails. Amount is then nil
}

// Cooldown is a cooldown line. Its Length does not read Target.
type Cooldown struct {
	Span
	Shared string // or empty
	// Rate is nil, or how many times as fast the cooldown runs. It is live, reads Holder only, and goes only with a length
	// of time. A change reaches a cooldown that is running, and at 0 or less the cooldown stands still.
	// CooldownOf gives the time left at the present rate. All the cooldowns of one Shared name have the same Rate.
	Rate Expr
}

// Selector finds actors, or effects or rows. Where and the rank's Key may read It.
// It finds a shot, or an actor of a Hidden archetype, only if it has a pile.
type Selector struct {
	Pos    Pos
	One    bool
	Limit  Expr // of "up to", else nil
	Side   Who
	Filter *Filter // tags and effects, or nil
	PileOf Expr    // or nil
	Pile   PileID
	Within Expr // or nil
	Centre Expr // an Actor or a Point; nil for the holder. Nearest and Farthest measure from it too
	Where  Expr // or nil
	Rank   *Rank
	Area   *Area  // or nil
	Whose  *Whose // or nil
	// At most one of the next two is set, and then only One, Limit, Where and a Rank that needs no place are too.
	//
	// EffectsOf makes it find the effects that this actor holds, oldest first and each once. Filter may be set too, and
	// tests an effect's own name and Tags.
	EffectsOf Expr
	Rows      *Rows // makes it find a table's rows, from the top
	Seen      bool  // keeps those that the host says the holder can see, or all if there is no host to ask; tested last
}

// Element returns the type of what the selector finds, which is that of It.
func (s *Selector) Element() Type {
	switch {
	case s.EffectsOf != nil:
		return EffectName
	case s.Rows != nil:
		return FirstRow + Type(s.Rows.Table)
	}
	return Actor
}

// Whose keeps the actors whose Link points to Is. If Is is none, it keeps nobody.
type Whose struct {
	Link LinkID
	Is   Expr
}

// Rows is the table of a selector over rows.
type Rows struct{ Table TableID }

// Area keeps the actors in a cone or a line that starts at the holder's place, whatever the selector's Centre is.
// It has no length of its own: Within gives that. It keeps no actor that has no place, and none at all if the holder or
// Toward has no place. An actor at the holder's own place is inside. If Toward is that place, no other actor is.
type Area struct {
	// Cone keeps those within Size / 2 degrees of the direction to Toward, the edge included.
	// Otherwise it is a line, and keeps those within Size / 2 of the ray through Toward and not behind the holder.
	Cone   bool
	Size   Expr
	Toward Place
}

// RankBy is the kind of a rank.
type RankBy uint8

// The ranks.
const (
	Nearest RankBy = iota
	Farthest
	Lowest
	Highest
	Shuffled
	// Weighted is a random order in which the chance to come next is in proportion to Key, a Number. It leaves out
	// each candidate whose Key is 0 or less.
	Weighted
)

// Rank orders candidates. Key, a Number or a Duration, is for Lowest, Highest and Weighted.
type Rank struct {
	By  RankBy
	Key Expr
}
