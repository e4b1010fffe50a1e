package replica_test

import (
	"fmt"
	"slices"

	"ledger/engine"
	"ledger/engine/internal/testgen"
	"ledger/lang"
)

func ok[T any](value T, err error) T {
	must(err)
	return value
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}

// A reader asks a world everything, as a client with some view should find it.
type reader struct {
	*testgen.Host
	visible func(engine.Actor) bool
	// whole is set if nothing is hidden, and places if the client is sent every move.
	whole, places bool
	call          testgen.Call // picks the questions that take more than an actor
	answers       []answer
}

type answer struct {
	Actor    engine.Actor
	Question string
	Value    any
}

func (r *reader) seen(a engine.Actor) engine.Actor {
	if !r.visible(a) {
		return 0
	}
	return a
}

func (r *reader) allSeen(actors []engine.Actor) []engine.Actor {
	return append([]engine.Actor{}, slices.DeleteFunc(actors, func(a engine.Actor) bool { return !r.visible(a) })...)
}

func (r *reader) readAll() []answer {
	actors := r.allSeen(r.Actors())
	r.answers = []answer{{0, "tick", r.Tick()}, {0, "actors", actors}}
	for i := range 4 {
		key := fmt.Sprint("key ", i)
		if r.answers = append(r.answers, answer{0, key, r.seen(r.FindActor(key))}); r.whole {
			r.answers = append(r.answers, answer{0, key + " died", r.KeyDied(key)})
		}
	}
	for i, a := range actors {
		r.readActor(a, actors[(i+r.call.Other)%len(actors)], i == r.call.Actor%len(actors))
	}
	return r.answers
}

func (r *reader) readActor(a, other engine.Actor, closely bool) {
	note := func(question string, value any) { r.answers = append(r.answers, answer{a, question, value}) }
	note("archetype", ok(r.Archetype(a)))
	note("key", r.Key(a))
	note("knocked out", ok(r.KnockedOut(a)))
	note("pools", ok(r.Pools(a)))
	note("enemy", ok(r.IsEnemy(a, other)))
	flight, flying := r.Flight(a)
	flight.Source = r.seen(flight.Source)
	note("flight", fmt.Sprint(flight, flying))
	effects, abilities := ok(r.Effects(a)), ok(r.Abilities(a))
	for i := range effects {
		effects[i].Source = r.seen(effects[i].Source)
	}
	note("effects", effects)
	for i := range abilities {
		if !r.whole || !r.places {
			// These lines may read anything, and only stats are told.
			abilities[i] = engine.AbilityState{Ability: abilities[i].Ability, Casting: abilities[i].Casting, Timer: engine.Timer{Remaining: abilities[i].Remaining}}
		}
	}
	note("abilities", abilities)
	for _, name := range r.Names(lang.KindStat) {
		note(name.String(), ok(r.Read(a, name)))
	}
	for _, name := range r.Names(lang.KindSlot) {
		note(name.String(), ok(r.Slot(a, name)))
	}
	for _, name := range r.Names(lang.KindTag) {
		note(name.String(), ok(r.Has(a, name)))
	}
	for _, name := range r.Names(lang.KindLink) {
		note(name.String(), r.seen(ok(r.Link(a, name))))
	}
	for _, name := range r.Names(lang.KindPile) {
		note(name.String(), r.allSeen(ok(r.Pile(a, name))))
	}
	if r.places {
		place, placed, _ := r.Place(a)
		note("place", fmt.Sprint(place, placed))
	}
	if closely && r.whole && r.places {
		r.readClosely(a, other, note)
	}
}

func (r *reader) readClosely(a, other engine.Actor, note func(string, any)) {
	for _, name := range r.Names(lang.KindAbility) {
		note("can act "+name.String(), ok(r.CanAct(a, name, engine.AtActor(other))))
		note("asks "+name.String(), ok(r.Asks(a, name, engine.AtActor(other))))
		note("describe "+name.String(), ok(r.Describe(lang.KindAbility, name, a)))
	}
	if ability := r.Ability(r.call); ability != nil {
		note("target for "+ability.String(), ok(r.FindTarget(a, ability)))
	}
	note("effects by selector", ok(r.SelectNames("all effects of holder", a, other)))
	for _, name := range r.Names(lang.KindEffect) {
		note("describe "+name.String(), ok(r.Describe(lang.KindEffect, name, a)))
	}
	if stats := r.Names(lang.KindStat); len(stats) > 0 {
		stat := stats[r.call.Name%len(stats)]
		note("base "+stat.String(), ok(r.Base(a, stat)))
		note("explain "+stat.String(), ok(r.Explain(a, stat)).String())
	}
	note("select", ok(r.Select("all within 20 by nearest", a, other)))
}

// notices reads all of a world's notices, except faults.
func notices(w *engine.World) (all []engine.Notice) {
	for n := w.Next(); n != nil; n = w.Next() {
		if copied := *n; n.Kind != engine.Faulted {
			copied.Amounts, copied.Tags = append([]engine.Amount{}, n.Amounts...), append([]string{}, n.Tags...)
			all = append(all, copied)
		}
	}
	return all
}

const everyKind = ^engine.NoticeKind(0)
