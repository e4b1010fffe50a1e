// Package savefile is the stored form of a world: its fields, its bytes, its hash, and where two differ.
// It names everything by name, and knows no catalog. docs/saves.md describes the format.
//
// A field's number is its key in the file, for good: add fields, and never renumber or reuse one.
package savefile

import "ledger/internal/num"

// State is all that decides a world's future. Equal worlds have equal States, whatever they have cached.
type State struct {
	// Digest tells the catalog that it was saved under from any other. It is no part of the hash.
	Digest     uint64      `cbor:"1,keyasint,omitempty" diff:"-"`
	Rate       int64       `cbor:"2,keyasint" diff:"rate"`
	Tick       int64       `cbor:"3,keyasint,omitempty" diff:"tick"`
	Actors     []Actor     `cbor:"4,keyasint,omitempty" diff:"actor"`
	Waits      []Wait      `cbor:"5,keyasint,omitempty" diff:"wait"`
	Ghosts     []Ghost     `cbor:"6,keyasint,omitempty" diff:"gone actor"`
	Draws      []byte      `cbor:"7,keyasint,omitempty" diff:"draws"`
	LastID     int64       `cbor:"8,keyasint,omitempty" diff:"last id"`
	Seq        int64       `cbor:"9,keyasint,omitempty" diff:"count of things started"`
	Archetypes []Archetype `cbor:"10,keyasint,omitempty" diff:"archetype"`
	// Keys are sorted by id, and are no part of the hash.
	Keys []Key `cbor:"11,keyasint,omitempty" diff:"-"`
	// Export is set if the State holds only some actors of its world, and their waits. It then has no Draws, and its
	// Keys also name the living actors outside it that it refers to.
	Export bool `cbor:"12,keyasint,omitempty" diff:"is an export"`
	// Frozen holds the frozen copies, in the order that Waits first name them.
	Frozen []Frozen `cbor:"13,keyasint,omitempty" diff:"frozen holder"`
	// BeforeKeys is set by Decode for a save of version 1.
	BeforeKeys bool `cbor:"-" diff:"-"`
}

// Key is the host's key for an actor, which may have gone.
type Key struct {
	Actor int64  `cbor:"1,keyasint"`
	Key   string `cbor:"2,keyasint"`
}

// Archetype is what an archetype gave its living actors, so that a later catalog's gains and losses can be told.
type Archetype struct {
	Name    string   `cbor:"1,keyasint" diff:"key"`
	Effects []string `cbor:"2,keyasint,omitempty" diff:"effects"`
	Pools   []string `cbor:"3,keyasint,omitempty" diff:"pools"`
}

// Actor is a living actor. Its lists are sorted by name, but for Instances, which are oldest first.
type Actor struct {
	ID        int64       `cbor:"1,keyasint" diff:"key"`
	Archetype string      `cbor:"2,keyasint" diff:"archetype"`
	Pools     []Pool      `cbor:"3,keyasint,omitempty" diff:"pool"`
	Bases     []Number    `cbor:"4,keyasint,omitempty" diff:"base"`
	Links     []Link      `cbor:"5,keyasint,omitempty" diff:"link"`
	Place     *[3]num.Num `cbor:"6,keyasint,omitempty" diff:"place"`
	Instances []Instance  `cbor:"7,keyasint,omitempty" diff:"effect"`
	Cooldowns []Cooldown  `cbor:"8,keyasint,omitempty" diff:"cooldown"`
	Cast      *Cast       `cbor:"9,keyasint,omitempty" diff:"cast"`
	Piles     []Pile      `cbor:"10,keyasint,omitempty" diff:"pile"`
	// Down is the effect that keeps it knocked out.
	Down string `cbor:"11,keyasint,omitempty" diff:"knocked out by"`
	// Slots are those that have been set.
	Slots []Slot `cbor:"12,keyasint,omitempty" diff:"slot"`
}

// Slot is a slot for a Kind of name, such as "effect". Holds is empty for none.
type Slot struct {
	Name  string `cbor:"1,keyasint" diff:"key"`
	Kind  string `cbor:"2,keyasint" diff:"kind"`
	Holds string `cbor:"3,keyasint,omitempty" diff:""`
}

// Number is a base or a keep.
type Number struct {
	Name  string  `cbor:"1,keyasint" diff:"key"`
	Value num.Num `cbor:"2,keyasint,omitempty" diff:""`
}

// Link is a link to a living actor.
type Link struct {
	Name string `cbor:"1,keyasint" diff:"key"`
	To   int64  `cbor:"2,keyasint" diff:""`
}

// Pool is an amount. One that keeps its ratio has it as Filled over Room. One that carries has two fractions.
type Pool struct {
	Name        string  `cbor:"1,keyasint" diff:"key"`
	Amount      num.Num `cbor:"2,keyasint,omitempty" diff:""`
	Filled      num.Num `cbor:"3,keyasint,omitempty" diff:"ratio filled"`
	Room        num.Num `cbor:"4,keyasint,omitempty" diff:"ratio room"`
	CarriedUp   num.Num `cbor:"5,keyasint,omitempty" diff:"carried up"`
	CarriedDown num.Num `cbor:"6,keyasint,omitempty" diff:"carried down"`
}

// Pile is a pile that is not empty.
type Pile struct {
	Name   string  `cbor:"1,keyasint" diff:"key"`
	Actors []int64 `cbor:"2,keyasint" diff:""`
}

// Timer has Left ticks to run, or Left events if it names one that began after the seq Since.
type Timer struct {
	Left   int64  `cbor:"1,keyasint,omitempty" diff:"left"`
	Length int64  `cbor:"2,keyasint,omitempty" diff:"length"`
	Event  string `cbor:"3,keyasint,omitempty" diff:"event"`
	Since  int64  `cbor:"4,keyasint,omitempty" diff:"since"`
	// Carry is what rounding left for the next time that it starts, in millionths of a tick.
	Carry num.Num `cbor:"5,keyasint,omitempty" diff:"carry"`
}

// Instance is one instance of an effect. With no Timer it lasts until it is removed.
type Instance struct {
	Effect   string   `cbor:"1,keyasint" diff:"key"`
	Source   int64    `cbor:"2,keyasint,omitempty" diff:"source"`
	Stacks   int64    `cbor:"3,keyasint" diff:"stacks"`
	Timer    *Timer   `cbor:"4,keyasint,omitempty" diff:"time"`
	Keeps    []Number `cbor:"5,keyasint,omitempty" diff:"keep"`
	Beats    []Timer  `cbor:"6,keyasint,omitempty" diff:"every"`
	FromAura bool     `cbor:"7,keyasint,omitempty" diff:"from an aura"`
	Innate   bool     `cbor:"8,keyasint,omitempty" diff:"from its archetype"`
	OwnCount bool     `cbor:"9,keyasint,omitempty" diff:"counts by its lasts line"`
	Seq      int64    `cbor:"10,keyasint" diff:"age"`
	// Count is the count of events of an instance that also has a time.
	Count *Timer `cbor:"11,keyasint,omitempty" diff:"count"`
}

// Cooldown is a cooldown that runs, or that ended in this tick with something to carry.
type Cooldown struct {
	Name    string `cbor:"1,keyasint" diff:"key"`
	Timer   Timer  `cbor:"2,keyasint" diff:""`
	Charges int64  `cbor:"3,keyasint,omitempty" diff:"charges"`
	Pace    *Pace  `cbor:"4,keyasint,omitempty" diff:"pace"`
}

// Subject is an actor that may have gone, or a point. Neither is none.
type Subject struct {
	Actor int64       `cbor:"1,keyasint,omitempty" diff:""`
	Point *[3]num.Num `cbor:"2,keyasint,omitempty" diff:"point"`
}

// Cast is a cast, or a channel if Ends, the ticks to its end, is set.
type Cast struct {
	Ability string  `cbor:"1,keyasint" diff:"ability"`
	Target  Subject `cbor:"2,keyasint" diff:"target"`
	Timer   Timer   `cbor:"3,keyasint" diff:""`
	Ends    int64   `cbor:"4,keyasint,omitempty" diff:"ends"`
	// Spent is set when no period of a channel is left.
	Spent bool  `cbor:"5,keyasint,omitempty" diff:"spent"`
	Seq   int64 `cbor:"6,keyasint" diff:"age"`
	// Inputs are what its ability asks, and for a channel what each cost paid, as "cost 1".
	Inputs []Capture `cbor:"7,keyasint,omitempty" diff:"input"`
}

// Wait is a pending wait. One behind another in its queue has a Timer with a Length and nothing Left.
type Wait struct {
	// Its block is the Ordinal one of the Siblings in the declaration Owner, and Text is the hash of its lines.
	Owner    string `cbor:"1,keyasint" diff:"key"`
	Ordinal  int64  `cbor:"2,keyasint,omitempty" diff:"block"`
	Siblings int64  `cbor:"3,keyasint" diff:"blocks"`
	Text     uint64 `cbor:"4,keyasint" diff:"text"`

	Holder   int64     `cbor:"5,keyasint,omitempty" diff:"holder"`
	Credit   int64     `cbor:"6,keyasint,omitempty" diff:"source"`
	Cause    string    `cbor:"7,keyasint,omitempty" diff:"raised by"`
	Periodic bool      `cbor:"8,keyasint,omitempty" diff:"periodic"`
	Queue    string    `cbor:"9,keyasint,omitempty" diff:"queue"`
	Timer    Timer     `cbor:"10,keyasint" diff:""`
	Names    []Capture `cbor:"11,keyasint,omitempty" diff:"name"`
	Instance int64     `cbor:"12,keyasint,omitempty" diff:"instance"`
	Seq      int64     `cbor:"13,keyasint" diff:"age"`
	// Frozen counts from 1 in State.Frozen. A wait with a Shot holds the block of a launch, and has no Timer.
	Frozen int64 `cbor:"14,keyasint,omitempty" diff:"frozen holder"`
	Shot   *Shot `cbor:"15,keyasint,omitempty" diff:"shot"`
}

// Capture is a name that a wait took with it.
type Capture struct {
	Name    string  `cbor:"1,keyasint" diff:"key"`
	Type    string  `cbor:"2,keyasint" diff:"type"`
	Value   num.Num `cbor:"3,keyasint,omitempty" diff:""`
	Subject Subject `cbor:"4,keyasint,omitempty" diff:""`
	// Text is a name, or the key of a row, whose Type is then "row of" and its table. It is empty for none.
	Text string `cbor:"5,keyasint,omitempty" diff:""`
}

// Ghost is the last side and place of a gone actor that a wait names.
type Ghost struct {
	ID    int64       `cbor:"1,keyasint" diff:"key"`
	Side  int64       `cbor:"2,keyasint" diff:"side"`
	Place *[3]num.Num `cbor:"3,keyasint,omitempty" diff:"place"`
}
