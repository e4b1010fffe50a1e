package main

import (
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"ledger/engine"
)

// horde is the fight of horde.gd, with no Godot around it.
type horde struct {
	w        *engine.World
	width    engine.Number
	armies   [2]engine.Actor
	soldiers []engine.Actor
	places   []engine.Point
	indexOf  map[engine.Actor]int
	rng      *rand.Rand
}

var soldier, bearer, army = name("Soldier"), name("Bearer"), name("army")

func newHorde(count int) *horde {
	h := &horde{
		w: newWorld("horde.ledger"), width: engine.Number(math.Sqrt(2*float64(count)) * float64(engine.One)),
		soldiers: make([]engine.Actor, count), places: make([]engine.Point, count),
		indexOf: map[engine.Actor]int{}, rng: newRNG(),
	}
	h.w.Listen(engine.ActorGone)
	h.armies = [2]engine.Actor{must(h.w.Make(name("Army"))), must(h.w.Make(name("Army")))}
	for i := range count {
		h.enlist(i, engine.Number(h.rng.Int64N(int64(h.width/2))))
	}
	return h
}

func (h *horde) enlist(i int, x engine.Number) {
	kind := soldier
	if i%40 < 2 {
		kind = bearer
	}
	if i%2 == 1 {
		x = h.width - x
	}
	h.soldiers[i] = must(h.w.Make(kind, engine.Value{Name: army, Actor: h.armies[i%2]}))
	h.places[i], h.indexOf[h.soldiers[i]] = engine.Point{x, engine.Number(h.rng.Int64N(int64(h.width)))}, i
}

// fight returns the microseconds of each tick, once the armies have met.
func (h *horde) fight(ticks int) (took []float64) {
	for range 120 + ticks {
		for i := range h.places {
			h.places[i][0] = (h.places[i][0] + engine.Number(1-i%2*2)*engine.One/20 + h.width) % h.width
		}
		start := time.Now()
		check(h.w.MoveAll(h.soldiers, h.places))
		check(h.w.Advance(1))
		for n := h.w.Next(); n != nil; n = h.w.Next() {
			i := h.indexOf[n.Actor]
			delete(h.indexOf, n.Actor)
			h.enlist(i, 0)
		}
		took = append(took, float64(time.Since(start))/1000)
	}
	return took[120:]
}

func hordeTailRows() {
	// The fight is the same each time, so each tick's best of three is what the engine costs, less the machine's hiccups.
	raw := newHorde(5000).fight(2000)
	best := slices.Clone(raw)
	for range 2 {
		for i, took := range newHorde(5000).fight(len(best)) {
			best[i] = min(best[i], took)
		}
	}
	worst, median := percentile(best, 0.999), percentile(best, 0.5)
	row("horde in Go: 99.9th percentile tick / median", worst/median, 3, false, "%.0f us, %.0f us; each tick's best of three", worst, median)
	worst, median = percentile(raw, 0.999), percentile(raw, 0.5)
	row("  in a single run", worst/median, noGoal, false, "%.0f us, %.0f us", worst, median)
}

func hordeSizeRows() {
	// Each size fights three times, by turns, and its best median counts.
	medians := [3]float64{math.Inf(1), math.Inf(1), math.Inf(1)}
	for range 3 {
		for i, count := range []int{50_000, 5000, 500} {
			h := newHorde(count)
			labelled(i == 0, func() { medians[i] = min(medians[i], percentile(h.fight(100), 0.5)*1000) })
		}
	}
	timesRow("horde in Go: 50,000 actors / 5,000", medians[0], medians[1], 15)
	timesRow("horde in Go: 5,000 actors / 500", medians[1], medians[2], 15)
}
