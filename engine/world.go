package engine

import (
	"ledger/engine/internal/world"
	"ledger/internal/ir"
	"ledger/lang"
)

// World is one running catalog. Make one with [New].
type World world.World

func (w *World) inner() *world.World { return (*world.World)(w) }

// New returns an empty world at tick 0. The catalog must not be nil.
func New(catalog *lang.Catalog, seed int64) *World {
	return (*World)(world.New(ir.Open(catalog), seed))
}

// Catalog returns the catalog that the world runs.
func (w *World) Catalog() *lang.Catalog {
	catalog := new(lang.Catalog)
	ir.Fill(catalog, w.inner().Running())
	return catalog
}

// Seed starts the stream of draws again.
func (w *World) Seed(seed int64) { w.inner().Seed(seed) }

// Limits returns the world's limits: at first 1,000,000 actors and 10,000,000 instances.
func (w *World) Limits() Limits { return w.inner().Limits() }

// SetLimits changes the limits, each to between 1 and 16,777,216. Peers in a game must agree on them.
func (w *World) SetLimits(limits Limits) error { return w.inner().SetLimits(limits) }

// Make makes an actor with no place. Each value sets a link, a pool or a base.
// It returns 0, and faults, if the world is at its limit.
func (w *World) Make(archetype *Name, with ...Value) (Actor, error) {
	return w.inner().Make(archetype, nil, with)
}

// MakeAt is Make for an actor that has a place from the start.
func (w *World) MakeAt(archetype *Name, place Point, with ...Value) (Actor, error) {
	return w.inner().Make(archetype, &place, with)
}

// Destroy takes an actor out of the world, raising nothing.
func (w *World) Destroy(a Actor) error { return w.inner().Destroy(a) }

// Move gives an actor a place.
func (w *World) Move(a Actor, to Point) error { return w.inner().Move(a, to) }

// MoveAll gives each actor its place. If any id is bad, it moves none.
func (w *World) MoveAll(actors []Actor, to []Point) error { return w.inner().MoveAll(actors, to) }

// Write sets a pool's amount or a stat's base, raising nothing.
func (w *World) Write(a Actor, name *Name, value Number) error {
	return w.inner().Write(a, name, value)
}

// SetLink points a link at another actor, or at none.
func (w *World) SetLink(a Actor, link *Name, to Actor) error { return w.inner().SetLink(a, link, to) }

// Put puts an actor last, or first, in a pile of owner's.
func (w *World) Put(a, owner Actor, pile *Name, first bool) error {
	return w.inner().Put(a, owner, pile, first)
}

// Take takes an actor out of the pile that it lies in.
func (w *World) Take(a Actor) error { return w.inner().Take(a) }

// Shuffle shuffles a pile, from the world's stream of draws.
func (w *World) Shuffle(owner Actor, pile *Name) error { return w.inner().Shuffle(owner, pile) }

// Apply applies an effect, with values for any of its keeps, and reports whether it took.
func (w *World) Apply(effect *Name, a, source Actor, keeps ...Value) (bool, error) {
	return w.inner().Apply(effect, a, source, keeps)
}

// Remove removes every instance of an effect, or of the effects with a tag, and reports whether there was any.
func (w *World) Remove(effectOrTag *Name, a Actor) (bool, error) {
	return w.inner().Remove(effectOrTag, a)
}

// Deal deals one hit, and returns what landed. A portion with no Name is untyped.
func (w *World) Deal(a, source Actor, portions ...Value) (Number, error) {
	return w.inner().Deal(a, source, portions)
}

// Heal heals, and returns what landed.
func (w *World) Heal(a, source Actor, amount Number) (Number, error) {
	return w.inner().Heal(a, source, amount)
}

// Raise raises a declared event on an actor.
func (w *World) Raise(event *Name, a, source Actor, fields ...Value) error {
	return w.inner().Raise(event, a, source, fields)
}

// Act uses an ability, or an actor's first with a tag. A refusal is an Answer and no error, and changes nothing.
func (w *World) Act(a Actor, ability *Name, target Target) (Answer, error) {
	outcome, err := w.inner().Act(a, ability, target, false)
	if outcome < Requirement {
		return Answer{Outcome: outcome}, err
	}
	return w.inner().AnswerOf(outcome), err
}

// CanAct returns what Act would, and changes nothing.
func (w *World) CanAct(a Actor, ability *Name, target Target) (Answer, error) {
	outcome, err := w.inner().Act(a, ability, target, true)
	return w.inner().AnswerOf(outcome), err
}

// Interrupt ends an actor's cast or channel.
func (w *World) Interrupt(a Actor) error { return w.inner().Interrupt(a) }

// Advance runs some ticks. More than 10,000,000 is a fault, and runs none.
func (w *World) Advance(ticks int64) error { return w.inner().Advance(ticks) }

// Listen sets which kinds of notice the world keeps. At first it keeps only Faulted.
// A kind that is not kept costs nothing, and one that is kept takes memory until it is read. Once 1,000,000 are
// unread there is a fault, and further ones are dropped, but for ActorMade, ActorGone and Faulted.
func (w *World) Listen(kinds NoticeKind) { w.inner().Listen(kinds) }

// Next returns the oldest unread notice, or nil. The notice and its slices are good until the next call on the
// world. A reader may make such calls, and their notices come after those that are already waiting.
func (w *World) Next() *Notice { return w.inner().Next() }
