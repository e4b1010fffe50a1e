package engine

import (
	"ledger/engine/internal/action"
	"ledger/engine/internal/feed"
	"ledger/engine/internal/savefile"
	"ledger/engine/internal/wire"
)

// A Feed is what one client is told of a world: see [World.OpenFeed]. Use it from the goroutine that uses its world.
type Feed struct {
	w     *World
	inner *feed.Feed // nil once it is closed
}

// OpenFeed starts telling one client of the world. Send each packet from [Feed.Take], reliably and in order, to a
// world that calls [World.Follow]. A world pays for its feeds until all of them are closed.
//
// A feed keeps its settings through [World.Restore], except those for actors that the save never knew.
func (w *World) OpenFeed() (*Feed, error) {
	if w.locked() {
		return nil, w.lockError()
	}
	if w.hub == nil {
		w.hub = feed.NewHub(&w.sim)
	}
	return &Feed{w, w.hub.Open()}, nil
}

// Close ends the feed. Its other methods then do nothing.
func (f *Feed) Close() {
	if f.inner == nil {
		return
	}
	if f.inner.Close(); f.w.hub.Idle() {
		f.w.hub = nil
	}
	f.inner = nil
}

// Take returns a packet with the changes and notices since the last. The first holds all that the client may see.
// No packet holds the stream of draws, a fault, or anything about a hidden actor.
// Take returns nil from a closed feed, and from inside the function given to [World.SetSight].
func (f *Feed) Take() []byte {
	if f.inner == nil || f.w.InSight() {
		return nil
	}
	return f.inner.Take()
}

// Restart makes the next packet a first one again, for a client that has lost its world. The feed keeps its settings,
// and drops the notices that were waiting.
func (f *Feed) Restart() {
	if f.inner != nil {
		f.inner.Restart()
	}
}

// SetVisible shows or hides an actor. A hidden actor is gone to the client, and comes back whole when it is shown.
func (f *Feed) SetVisible(a Actor, visible bool) error {
	if err := f.check(a); err != nil || a == 0 {
		return err
	}
	f.inner.SetVisible(int64(a), visible)
	return nil
}

// SetVisibleByDefault shows or hides the actors that [Feed.SetVisible] has not been called for. At first they are shown.
func (f *Feed) SetVisibleByDefault(visible bool) {
	if f.inner != nil {
		f.inner.SetVisibleByDefault(visible)
	}
}

// Visible reports whether the client may see an actor.
func (f *Feed) Visible(a Actor) bool { return f.inner != nil && f.inner.Visible(int64(a)) }

// SendPlaces sets whether the feed sends every move. At first it sends only where an actor is when the client first
// hears of that actor, and leaves moves to the game.
func (f *Feed) SendPlaces(send bool) {
	if f.inner != nil {
		f.inner.SendPlaces(send)
	}
}

// SetControl lets the client act with an actor, or no longer. The next packet tells the client.
func (f *Feed) SetControl(a Actor, controls bool) error {
	// A rollback may have taken away the id of an actor that the client controls.
	if err := f.check(a); err != nil && (controls || f.inner == nil || !f.inner.Controls(int64(a))) || a == 0 {
		return err
	}
	f.inner.SetControl(int64(a), controls)
	return nil
}

// SetActRate sets how many acts the client may ask for in a second of real time: at first 20. The rest are refused as Busy.
func (f *Feed) SetActRate(perSecond float64) error {
	if err := f.check(0); err != nil {
		return err
	}
	if !(perSecond > 0) {
		return errorOf(ErrBadArgument, "a client's acts in a second must be above 0, and are %v", perSecond)
	}
	f.inner.SetRate(perSecond)
	return nil
}

func (f *Feed) check(a Actor) error {
	if f.inner == nil {
		return errorOf(ErrBadArgument, "the feed is closed")
	}
	return f.w.checkIDs(a)
}

// Receive carries out a request from the client's [World.NextRequest], and the next packet tells the client how it went.
// The client can act only with an actor that it controls, and an actor that it cannot see counts as gone.
// Bytes that are no such request change nothing, and the error wraps [ErrBadPacket].
func (f *Feed) Receive(request []byte) error {
	if f.w.locked() {
		return f.w.lockError()
	}
	if err := f.check(0); err != nil {
		return err
	}
	return f.inner.Receive(request, func(r *wire.Request) action.Outcome {
		target := AtActor(Actor(r.Target))
		if r.Point != nil {
			target = AtPoint(pointOf(*r.Point))
		}
		var with []Value
		for _, input := range r.Inputs {
			with = append(with, Value{Name: NewName(input.Name), Number: Number(input.Number), Actor: Actor(input.Actor)})
		}
		// A name that the catalog lacks comes with a refusal, as well as with an error.
		answer, _ := f.w.ActWith(Actor(r.Actor), NewName(r.Ability), target, with...)
		return action.Outcome(answer.Outcome)
	})
}

// AtRest returns an export without the waits, shots and casts that its actors have under way. No read shows a wait, so
// a server should pass a client's export through this before it inspects the actors in a fork, and imports them.
func AtRest(export []byte) ([]byte, error) {
	saved, err := savefile.Decode(export)
	if err != nil {
		return nil, err
	}
	saved.DropAllUnderWay()
	return savefile.Encode(saved), nil
}
