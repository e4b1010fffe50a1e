package lab

import (
	"slices"

	"ledger/engine"
	"ledger/engine/play"
	"ledger/internal/ir"
)

// An observer reads the notices of a run, and adds what happened to totals. It tracks only the actors that are in the
// world, so its memory does not grow with the fight.
type observer struct {
	totals *totals

	world  *engine.World
	pool   *engine.Name // the damage pool, or nil
	tagged map[string]bool
	names  map[string]*engine.Name

	clock *clock

	labels     map[engine.Actor]string // of actors that the play has just made
	actors     map[engine.Actor]*actor
	freeActors []*actor
}

type actor struct {
	*actorTotals
	madeAt int64
	health float64
	held   []heldEffect
}

type heldEffect struct {
	effect string
	since  int64
}

func newObserver(catalog *ir.Catalog, clock *clock) *observer {
	w := &observer{
		clock: clock, tagged: map[string]bool{}, names: map[string]*engine.Name{},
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

// hooks adds the observer's hooks to those of its clock.
func (w *observer) hooks(options play.Options) play.Options {
	options.Listen |= engine.ActorMade | engine.ActorGone | engine.Damaged | engine.PoolChanged | engine.EffectApplied |
		engine.EffectRemoved | engine.AbilityUsed
	options.OnWorld = func(world *engine.World) { w.world = world }
	options.OnNotice = w.onNotice
	options.OnName = func(name string, a engine.Actor) {
		if w.clock.onName(name, a); w.actors[a] == nil {
			w.labels[a] = name
		}
	}
	return options
}

func (w *observer) onNotice(n *engine.Notice) {
	w.clock.onNotice(n)
	now := w.clock.now(n.Tick)
	a := w.actors[n.Actor]
	switch {
	case n.Kind == engine.ActorMade:
		w.addActor(n, now)
	case n.Kind == engine.Damaged:
		source := w.actors[n.Other]
		if source == nil {
			w.totals.actorTotals("none").addHit(n)
		} else {
			source.addHit(n)
		}
	case a == nil:
	case n.Kind == engine.AbilityUsed:
		a.uses[n.Name]++
	case n.Kind == engine.PoolChanged && w.pool != nil && n.Name == w.pool.String():
		w.setHealth(a, n.Value.Float(), w.clock.nextSample(n.Tick))
	case n.Kind == engine.EffectApplied && a.indexOfEffect(n.Name) < 0:
		a.held = append(a.held, heldEffect{n.Name, now})
	case n.Kind == engine.EffectRemoved:
		if i := a.indexOfEffect(n.Name); i >= 0 && !w.stillHolds(n.Actor, n.Name) {
			a.uptimes[n.Name] += float64(now - a.held[i].since)
			a.held = slices.Delete(a.held, i, i+1)
		}
	case n.Kind == engine.ActorGone:
		w.setHealth(a, 0, w.clock.nextSample(n.Tick))
		w.removeActor(n.Actor, now)
	}
}

func (a *actor) indexOfEffect(effect string) int {
	return slices.IndexFunc(a.held, func(h heldEffect) bool { return h.effect == effect })
}

// stillHolds asks the world, because another instance of the effect may remain. Notices arrive at the end of a tick or
// step, so the answer matches the time of the notice. An error can only mean that the actor has gone, and then the
// answer is false.
func (w *observer) stillHolds(a engine.Actor, effect string) bool {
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

func (w *observer) addActor(n *engine.Notice, now int64) {
	name, named := w.labels[n.Actor]
	if delete(w.labels, n.Actor); !named {
		name = n.Name
	}
	var a *actor
	if last := len(w.freeActors) - 1; last >= 0 {
		a, w.freeActors = w.freeActors[last], w.freeActors[:last]
	} else {
		a = new(actor)
	}
	*a = actor{actorTotals: w.totals.actorTotals(name), madeAt: now, held: a.held[:0]}
	if !a.abilitiesListed {
		abilities, _ := w.world.Abilities(n.Actor) // none if it has gone already
		for _, ability := range abilities {
			a.uses[ability.Ability] += 0
		}
		a.abilitiesListed = true
	}
	if w.actors[n.Actor] = a; w.pool != nil {
		amount, _ := w.world.Read(n.Actor, w.pool) // 0 if it has gone already
		w.setHealth(a, amount.Float(), now)
	}
}

func (w *observer) setHealth(a *actor, amount float64, now int64) {
	w.totals.change(a.actorTotals, now, amount-a.health)
	a.health = amount
}

func (w *observer) removeActor(id engine.Actor, now int64) {
	a := w.actors[id]
	for _, h := range a.held {
		a.uptimes[h.effect] += float64(now - h.since)
	}
	a.timePresent += float64(now - a.madeAt)
	delete(w.actors, id)
	w.freeActors = append(w.freeActors, a)
}

// finish ends a run, and resets the observer for the next run.
func (w *observer) finish(ticks int64) {
	now := w.clock.now(ticks)
	// Times are whole numbers, so their sums are the same in any order.
	for id := range w.actors {
		w.removeActor(id, now)
	}
	w.totals.extendTo(now)
	clear(w.labels)
}
