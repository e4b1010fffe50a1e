package main

import (
	"errors"

	"ledger/engine"
	"ledger/extension/internal/gd"
)

// A feed is the Go side of a LedgerFeed.
type feed struct {
	world                        *world
	engine                       *engine.Feed // nil unless open_feed made it
	visibleByDefault, sendPlaces bool
	actsPerSecond                float64
}

const defaultActsPerSecond = 20

var feedClass = gd.NewClass("LedgerFeed", "RefCounted", `What one client is told of a [LedgerWorld].

[LedgerSync] opens and sends these for you. To use another transport, call [method LedgerWorld.open_feed] for each
client, and send what [method take] returns, reliably and in order, to a world that calls [method LedgerWorld.follow].
The feed closes when it is freed.`,
	func(*gd.Instance) *feed { return &feed{visibleByDefault: true, actsPerSecond: defaultActsPerSecond} })

var errNoFeed = errors.New("the feed is closed, or did not come from LedgerWorld.open_feed")

// Free closes the feed.
func (f *feed) Free() {
	if f.engine != nil {
		f.engine.Close()
		f.engine = nil
	}
}

// openFeed returns a new feed, and its object for the caller to release.
func (w *world) openFeed() (*feed, *gd.Retained, error) {
	opened, err := w.engine.OpenFeed()
	if err != nil {
		return nil, nil, err
	}
	f, object := feedClass.New()
	f.world, f.engine = w, opened
	return f, object, nil
}

func (f *feed) take(onWorker bool) []byte {
	if f.sendPlaces && !onWorker && !f.world.sight.asking {
		f.world.syncPositions()
	}
	return f.engine.Take()
}

// ifOpen makes a method's body report an error, and do nothing, unless the feed is open.
func ifOpen(run func(*feed, *gd.Call) error) func(*feed, *gd.Call) {
	return func(f *feed, c *gd.Call) {
		if f.engine == nil || f.world.Freed() {
			c.Fail("%v", errNoFeed)
		} else if err := run(f, c); err != nil {
			c.Fail("%v", err)
		}
	}
}

func (f *feed) setVisibleByDefault(visible bool) {
	f.visibleByDefault = visible
	f.engine.SetVisibleByDefault(visible)
}

func (f *feed) setSendPlaces(send bool) {
	f.sendPlaces = send
	f.engine.SendPlaces(send)
}

func (f *feed) setActsPerSecond(rate float64) error {
	err := f.engine.SetActRate(rate)
	if err == nil {
		f.actsPerSecond = rate
	}
	return err
}

const (
	visibleByDefaultHelp = `Whether a client sees the actors that [method set_visible] has not been called for.`
	sendPlacesHelp       = `Sends every move, and puts the client's bodies at their actors' places. When it is off, a client is told only where an
		actor is when the client first hears of it, and moves are left to a [MultiplayerSynchronizer].`
	actsPerSecondHelp = `How many acts a client may ask for in a second. The rest are refused as [constant LedgerWorld.BUSY].`
)

func init() {
	readMethod("open_feed() -> LedgerFeed", `Starts telling one client of this world. A world pays for its feeds until all of them are freed.`,
		func(w *world, c *gd.Call) error {
			_, object, err := w.openFeed()
			if err == nil {
				defer object.Release()
				c.Return(object)
			}
			return err
		})

	feedClass.Property("visible_by_default: bool = true", visibleByDefaultHelp, gd.Hint{},
		func(f *feed) any { return f.visibleByDefault },
		ifOpen(func(f *feed, c *gd.Call) error { f.setVisibleByDefault(c.Bool(0)); return nil }))
	feedClass.Property("send_places: bool = false", sendPlacesHelp, gd.Hint{},
		func(f *feed) any { return f.sendPlaces },
		ifOpen(func(f *feed, c *gd.Call) error { f.setSendPlaces(c.Bool(0)); return nil }))
	feedClass.Property("acts_per_second: float = 20.0", actsPerSecondHelp, gd.Hint{},
		func(f *feed) any { return f.actsPerSecond },
		ifOpen(func(f *feed, c *gd.Call) error { return f.setActsPerSecond(c.Float(0)) }))

	feedClass.Method("take() -> PackedByteArray",
		`Returns a packet with the changes and signals since the last. The first holds all that the client may see. No packet
		holds the random stream, a fault, or anything about a hidden actor.`,
		ifOpen(func(f *feed, c *gd.Call) error {
			if f.world.sight.asking {
				return engine.ErrInSight
			}
			c.Return(f.take(c.OnWorker()))
			return nil
		}))
	feedClass.Method("set_visible(actor: int, visible: bool)",
		`Shows or hides an actor. A hidden actor is gone to the client, and comes back whole when it is shown.`,
		ifOpen(func(f *feed, c *gd.Call) error { return f.engine.SetVisible(actorAt(c, 0), c.Bool(1)) }))
	feedClass.Method("is_visible(actor: int) -> bool", `Returns whether the client may see an actor.`,
		ifOpen(func(f *feed, c *gd.Call) error { c.ReturnBool(f.engine.Visible(actorAt(c, 0))); return nil }))
	feedClass.Method("set_control(actor: int, controls: bool)",
		`Lets the client act with an actor, or no longer. With a [LedgerSync], call [method LedgerSync.set_controller] instead.`,
		ifOpen(func(f *feed, c *gd.Call) error { return f.engine.SetControl(actorAt(c, 0), c.Bool(1)) }))
	feedClass.Method("receive(request: PackedByteArray) -> bool",
		`Carries out a request from the client's [method LedgerWorld.take_request], and the next packet tells the client how it
		went. For bytes that are no such request it returns [code]false[/code], and changes and logs nothing.`,
		ifOpen(func(f *feed, c *gd.Call) error {
			f.world.handleCall(c, f.world.Listeners(), func(*world, *gd.Call) error {
				err := f.engine.Receive(c.Arg(0).Bytes())
				if c.ReturnBool(err == nil); errors.Is(err, engine.ErrBadPacket) {
					return nil
				}
				return err
			})
			return nil
		}))
}
