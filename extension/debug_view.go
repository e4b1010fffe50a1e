package main

import (
	"fmt"
	"slices"
	"strings"

	"ledger/engine"
	"ledger/extension/internal/gd"
	"ledger/lang"
)

// What the debugger's tab shows of a world. Numbers go as text, so that they read as they do in a receipt. The engine
// refuses only an id that it never gave out, and then it returns zeros, which are fine to show.

const maxListed = 200 // of actors, of an actor's effects, and of errors

func firstListed[T any](all []T) []T { return all[:min(len(all), maxListed)] }

func (w *world) debugSummary() gd.Dict {
	var tick int64
	if w.engine != nil {
		tick = w.engine.Tick()
	}
	// A refused save is not an error in the rules.
	errors := slices.DeleteFunc(slices.Clone(w.problems), func(d lang.Diagnostic) bool { return !isError(d) || d.File == "" })
	return gd.Dict{
		"catalog", w.origin.path, "loaded", w.engine != nil, "tick", tick, "reloads", w.reloads,
		"errors", mapSlice(firstListed(errors), func(d lang.Diagnostic) gd.Dict {
			d.Fix = nil
			return diagnosticDict(d)
		}),
	}
}

func (w *world) debugView(watch debugWatch) gd.Dict {
	actors := w.engine.Actors()
	if filter := strings.ToLower(watch.filter); filter != "" {
		actors = slices.DeleteFunc(actors, func(a engine.Actor) bool { return !strings.Contains(strings.ToLower(w.debugLabel(a)), filter) })
	}
	rows := mapSlice(firstListed(actors), func(a engine.Actor) gd.Dict {
		row := gd.Dict{"id", int64(a), "label", w.debugLabel(a)}
		if pools, _ := w.engine.Pools(a); len(pools) > 0 {
			row = append(row, "pool", debugPool(pools[0]))
		}
		return row
	})
	return gd.Dict{"world", int64(w.Object), "actors", rows, "actor_count", len(actors), "actor", w.debugActor(engine.Actor(watch.actor), watch.explain)}
}

func (w *world) debugLabel(a engine.Actor) string {
	archetype, _ := w.engine.Archetype(a)
	return fmt.Sprintf("%s#%d", archetype, a)
}

func (w *world) debugActor(a engine.Actor, explain string) gd.Dict {
	if a == 0 {
		return gd.Dict{}
	}
	if alive, _ := w.engine.Alive(a); !alive {
		return gd.Dict{"label", w.debugLabel(a) + " is gone."}
	}
	pools, _ := w.engine.Pools(a)
	effects, _ := w.engine.Effects(a)
	return gd.Dict{
		"label", w.debugLabel(a), "pools", mapSlice(pools, debugPool), "effects", mapSlice(firstListed(effects), w.debugEffect),
		"slots", w.debugSlots(a),
		"stats", mapSlice(w.stats, func(name *engine.Name) gd.Dict {
			value, _ := w.engine.Read(a, name)
			stat := gd.Dict{"name", name.String(), "text", value.String()}
			if name.String() == explain {
				if receipt, err := w.engine.Explain(a, name); err == nil {
					stat = append(stat, "receipt", receiptJSON(receipt))
				}
			}
			return stat
		}),
	}
}

func (w *world) debugSlots(a engine.Actor) []gd.Dict {
	var filled []gd.Dict
	for _, slot := range w.slots {
		if name, _ := w.engine.Slot(a, engine.NewName(slot)); name != "" {
			filled = append(filled, gd.Dict{"name", slot, "text", name})
		}
	}
	return filled
}

func debugPool(p engine.PoolState) gd.Dict {
	text, filled := p.Amount.String(), 0.0
	if p.Max != engine.MaxNumber {
		text += " / " + p.Max.String()
		if p.Max > p.Min {
			filled = (p.Amount.Float() - p.Min.Float()) / (p.Max.Float() - p.Min.Float())
		}
	}
	return gd.Dict{"name", p.Pool, "text", text, "filled", filled}
}

func (w *world) debugEffect(e engine.EffectState) gd.Dict {
	name, text := e.Effect, ""
	if e.Stacks > 1 {
		name += fmt.Sprintf(" ×%d", e.Stacks)
	}
	switch remaining, _ := w.timerValues(e.Timer); {
	case e.Counts != "":
		text = fmt.Sprintf("%d %s", e.Remaining, e.Counts)
	case e.Length > 0:
		text = fmt.Sprintf("%.1fs", remaining)
	}
	about := mapSlice(e.Keeps, func(keep engine.Amount) string { return fmt.Sprintf("%s = %v", keep.Name, keep.Value) })
	if e.Source != 0 {
		about = append(about, "from "+w.debugLabel(e.Source))
	}
	return gd.Dict{"name", name, "text", text, "about", strings.Join(about, "\n")}
}
