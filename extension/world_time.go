package main

import (
	"math"

	"ledger/extension/internal/gd"
)

func init() {
	changeMethod("advance(ticks: int = 1)", `Runs some ticks. [member auto_advance] calls it for you.`,
		func(w *world, c *gd.Call) error {
			if c.Int(0) > 0 && !c.OnWorker() {
				w.syncPositions()
				w.takeOverScenes()
			}
			return w.engine.Advance(c.Int(0))
		})
	readMethod("get_tick() -> int", `Returns how many ticks have run.`, func(w *world, c *gd.Call) error {
		c.ReturnInt(w.engine.Tick())
		return nil
	})
	readMethod("get_rate() -> int", `Returns the catalog's ticks in a second.`, func(w *world, c *gd.Call) error {
		c.ReturnInt(int64(w.engine.Rate()))
		return nil
	})
}

// tickTolerance absorbs rounding. Without it, a frame that is one tick long could run no tick, and the next frame two.
const tickTolerance = 1e-6

func (w *world) physicsFrame() {
	// In a threaded process group this is a worker's call, which holds the world already.
	onWorker := gd.OnWorker()
	tick := func() {
		if w.engine == nil || !w.autoAdvance && len(w.followers) == 0 {
			return
		}
		if !onWorker {
			w.syncPositions()
			w.takeOverScenes()
		}
		if w.autoAdvance {
			w.tickRemainder += w.PhysicsDelta() * float64(w.engine.Rate())
			if ticks := math.Floor(w.tickRemainder + tickTolerance); ticks > 0 {
				w.tickRemainder -= ticks
				w.setListeners(w.Listeners())
				_ = w.engine.Advance(int64(ticks)) // Only a negative count is an error.
				w.collect(w.engine.Next(), onWorker)
			}
		}
	}
	if onWorker {
		tick()
	} else {
		w.RunExclusive(tick)
	}
	w.send(onWorker)
	if !onWorker {
		w.addScenes()
	}
}
