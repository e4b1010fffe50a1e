package syntax

// Base is an archetype's `base STAT[.Portion] E`.
type Base struct {
	Line
	StatName
	Value Expr
}

// With is an archetype's `with POOL = E, ...`.
type With struct {
	Line
	Bindings []*Binding
}

// Grants is `grants ABILITY ...` or `grants ABILITY auto [by RANK]`.
type Grants struct {
	Line
	Names []*Name
	Auto  bool
	Rank  *Rank
}

// Lasts is `lasts` and up to three parts, joined by `or`: `D`, `while C`, and
// `N EVENT [by | of holder | source] [FILTER] [when C]`.
type Lasts struct {
	Line
	Time, While Expr
	Timer       *Timer // counts events
	By, Source  bool
	Filter      *Filter
	When        Expr
}

// Stacks is `stacks [up to E] [refresh | extend | fixed | each] [by source]`.
type Stacks struct {
	Line
	Limit    Expr
	Mode     string // "" by default
	BySource bool
}

// Keep is `keep NAME = E`.
type Keep struct {
	Line
	Name  *Name
	Value Expr
}

// Modifier is `STAT[.Portion] Op E [per stack] [strongest [of GROUP]] [FILTER] [when C]`.
type Modifier struct {
	Line
	StatName
	Op        Op // Add, Sub, Mul or Eq
	Amount    Expr
	PerStack  bool
	Strongest bool
	Group     *Name
	Filter    *Filter
	When      Expr
}

// Aura is `aura EFFECT to SELECTOR`.
type Aura struct {
	Line
	Effect   *Name
	Selector *Selector
}

// Dies is `dies at no POOL [raising EVENT] [leaving EFFECT]`.
type Dies struct {
	Line
	Pool, Raising, Leaving *Name
}

// Every is `every D` and its statements.
type Every struct {
	Line
	Period Expr
	Block
}

// On is `on start` or `on end`, and its statements.
type On struct {
	Line
	AtEnd bool
	Block
}

// Rule is `before | after EVENT by | of WHO [FILTER] [at STAGE] [when C] [even procs]`.
type Rule struct {
	Line
	After     bool
	Event     *Name
	By        bool   // `by WHO`, not `of WHO`
	Who       string // "holder", "ally", "enemy", "anyone" or "source"
	Filter    *Filter
	Stage     *Name
	When      Expr
	EvenProcs bool
	Block
}

// Target is `target SELECTOR`, or `target point [within E]` when Selector is nil.
type Target struct {
	Line
	Selector *Selector
	Within   Expr
}

// Requires is `requires C [else "words"]`.
type Requires struct {
	Line
	Cond  Expr
	Words *String
}

// Asks is `asks NAME from E to E`, or `asks NAME SELECTOR`.
type Asks struct {
	Line
	Name     *Name
	From, To Expr
	Selector *Selector
}

// Cost is `cost POOL E [on T]`, or `cost POOL all as NAME [on T]`, which has no Amount.
type Cost struct {
	Line
	As         *Name
	Pool       *Name
	Amount, On Expr
}

// Cooldown is `cooldown D [shared NAME] [rate E]`.
type Cooldown struct {
	Line
	Timer  *Timer
	Shared *Name
	Rate   Expr
}

// Charges is `charges E`.
type Charges struct {
	Line
	Count Expr
}

// Cast is `cast D`, or `channel D every D` when Every is set.
type Cast struct {
	Line
	Time, Every Expr
}

// Words is `title`, `text` or `icon` and a text, or `meta KEY` and a text.
type Words struct {
	Line
	Word  string
	Key   *Name // of `meta`
	Value Expr  // a *String, or the *Name of a template's parameter
}

// Show is `show NAME = E`.
type Show struct {
	Line
	Name  *Name
	Value Expr
}
