package lab

import (
	"slices"

	"ledger/engine"
	"ledger/engine/play"
	"ledger/internal/ir"
)

// A watcher follows a run by its notices, and adds what it sees to a tally. It remembers only the actors that are
// in the world, so its memory does not grow with the fight.
type watcher struct {
	tally *tally

	world  *engine.World
	pool   *engine.Name // the damage pool, or nil
	tagged map[string]bool
	names  map[string]*engine.Name

	// A play that never advances is timed in steps, or a game of turns would have no uptimes.
	byTicks bool
	steps   int64

	labels map[engine.Actor]string // of actors that the play has just made
	actors map[engine.Actor]*actor
	spare  []*actor
}

type actor struct {
	*holder
	made   int64
	health float64
	held   []holding
}

type holding struct {
	effect string
	since  int64
}

func newWatcher(catalog *ir.Catalog, byTicks bool) *watcher {
	w := &watcher{
		byTicks: byTicks, tagged: map[string]bool{}, names: map[string]*engine.Name{},
		labels: map[engine.Actor]string{}, actors: map[engine.Actor]*actor{},
	}
	if catalog.DamagePool != ir.None {
		w.pool = engine.NewName(catalog.Pools[catalog.DamagePool].Name)
	}
	for _, tag := range catalog.Tags {
		w.tagged[tag.Name] = true
	}
	return w
}

func (w *watcher) hooks() play.Options {
	return play.Options{
		Listen:   engine.ActorMade | engine.ActorGone | engine.Damaged | engine.PoolChanged | engine.EffectApplied | engine.EffectRemoved,
		OnWorld:  func(world *engine.World) { w.world = world },
		OnStep:   func() { w.steps++ },
		OnNotice: w.hear,
		OnName: func(name string, a engine.Actor) {
			if w.actors[a] == nil {
				w.labels[a] = name
			}
		},
	}
}

func (w *watcher) hear(n *engine.Notice) {
	now := w.steps + 1
	if w.byTicks {
		now = n.Tick
	}
	a := w.actors[n.Actor]
	switch {
	case n.Kind == engine.ActorMade:
		w.join(n, now)
	case n.Kind == engine.Damaged:
		source := w.actors[n.Other]
		if source == nil {
			w.tally.holder("none").hit(n)
		} else {
			source.hit(n)
		}
	case a == nil:
	case n.Kind == engine.PoolChanged && w.pool != nil && n.Name == w.pool.String():
		w.setHealth(a, n.Value.Float(), now)
	case n.Kind == engine.EffectApplied && a.holds(n.Name) < 0:
		a.held = append(a.held, holding{n.Name, now})
	case n.Kind == engine.EffectRemoved:
		if i := a.holds(n.Name); i >= 0 && !w.stillHolds(n.Actor, n.Name) {
			a.uptimes[n.Name] += float64(now - a.held[i].since)
			a.held = slices.Delete(a.held, i, i+1)
		}
	case n.Kind == engine.ActorGone:
		w.setHealth(a, 0, now)
		w.leave(n.Actor, now)
	}
}

func (a *actor) holds(effect string) int {
	return slices.IndexFunc(a.held, func(h holding) bool { return h.effect == effect })
}

// stillHolds asks the world, since another instance may remain. Notices come at the end of a tick or step, so the
// answer is for the time of the notice. An actor that has gone holds nothing, which is all that an error can mean.
func (w *watcher) stillHolds(a engine.Actor, effect string) bool {
	if w.tagged[effect] {
		// Has would answer for the tag of that name too.
		states, _ := w.world.Effects(a)
		return slices.ContainsFunc(states, func(s engine.EffectState) bool { return s.Effect == effect })
	}
	if w.names[effect] == nil {
		w.names[effect] = engine.NewName(effect)
	}
	has, _ := w.world.Has(a, w.names[effect])
	return has
}

func (w *watcher) join(n *engine.Notice, now int64) {
	name, named := w.labels[n.Actor]
	if delete(w.labels, n.Actor); !named {
		name = n.Name
	}
	var a *actor
	if last := len(w.spare) - 1; last >= 0 {
		a, w.spare = w.spare[last], w.spare[:last]
	} else {
		a = new(actor)
	}
	*a = actor{holder: w.tally.holder(name), made: now, held: a.held[:0]}
	if w.actors[n.Actor] = a; w.pool != nil {
		amount, _ := w.world.Read(n.Actor, w.pool) // 0 if it has gone already
		w.setHealth(a, amount.Float(), now)
	}
}

func (w *watcher) setHealth(a *actor, amount float64, now int64) {
	w.tally.change(a.holder, now, amount-a.health)
	a.health = amount
}

func (w *watcher) leave(id engine.Actor, now int64) {
	a := w.actors[id]
	for _, h := range a.held {
		a.uptimes[h.effect] += float64(now - h.since)
	}
	a.present += float64(now - a.made)
	delete(w.actors, id)
	w.spare = append(w.spare, a)
}

// finish closes a run, and makes ready for the next.
func (w *watcher) finish(ticks int64) {
	now := w.steps
	if w.byTicks {
		now = ticks
	}
	// Times are whole numbers, so their sums are the same in any order.
	for id := range w.actors {
		w.leave(id, now)
	}
	w.tally.reach(now)
	w.steps = 0
	clear(w.labels)
}
