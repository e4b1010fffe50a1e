package main

import (
	"math"
	"strings"

	"ledger/engine"
	"ledger/extension/internal/gd"
	"ledger/lang"
)

// This file converts the engine's results to Godot values. A Dictionary always has all of its keys.

func mapSlice[From, To any](from []From, convert func(From) To) []To {
	to := make([]To, len(from))
	for i := range from {
		to[i] = convert(from[i])
	}
	return to
}

func commaList(words []string) string { return strings.Join(words, ", ") }

func packedIDs(ids []engine.Actor) []int64 {
	return mapSlice(ids, func(id engine.Actor) int64 { return int64(id) })
}

func vector(p engine.Point) gd.Vector3 {
	return gd.Vector3{X: float32(p[0].Float()), Y: float32(p[1].Float()), Z: float32(p[2].Float())}
}

func poolMaxFloat(n engine.Number) float64 {
	if n == engine.MaxNumber {
		return math.Inf(1)
	}
	return n.Float()
}

func amountsDict(amounts []engine.Amount) gd.Dict {
	dict := make(gd.Dict, 0, 2*len(amounts))
	for _, amount := range amounts {
		dict = append(dict, gd.Name(amount.Name), amount.Value.Float())
	}
	return dict
}

func spreadDict(s engine.Spread) gd.Dict {
	return gd.Dict{"low", s.Low.Float(), "mean", s.Mean.Float(), "high", s.High.Float()}
}

// timerValues returns what remains of a timer and its length: in seconds, unless it counts events.
func (w *world) timerValues(t engine.Timer) (remaining, length float64) {
	unit := 1.0
	if t.Counts == "" {
		unit = float64(w.engine.Rate())
	}
	return float64(t.Remaining) / unit, float64(t.Length) / unit
}

func (w *world) effectDict(e engine.EffectState) gd.Dict {
	remaining, duration := w.timerValues(e.Timer)
	return gd.Dict{
		"effect", gd.Name(e.Effect), "stacks", e.Stacks, "remaining", remaining, "duration", duration, "counts", gd.Name(e.Counts),
		"source", int64(e.Source), "tags", e.Tags, "keeps", amountsDict(e.Keeps),
	}
}

func (w *world) abilityDict(a engine.AbilityState) gd.Dict {
	remaining, cooldown := w.timerValues(a.Timer)
	castRemaining, cast := w.timerValues(a.Casting)
	var castAt any
	if a.CastHasPlace {
		castAt = vector(a.CastPlace)
	}
	return gd.Dict{
		"ability", gd.Name(a.Ability), "cooldown", cooldown, "remaining", remaining, "counts", gd.Name(a.Counts),
		"charges", a.Charges, "max_charges", a.MaxCharges, "costs", amountsDict(a.Costs), "tags", a.Tags, "auto", a.Auto,
		"cast", cast, "cast_remaining", castRemaining, "cast_target", int64(a.CastTarget), "cast_at", castAt,
	}
}

// receiptDict gives the whole tree as its `text`. A line inside the tree has only its own text.
func receiptDict(r *engine.Receipt) gd.Dict { return lineDict(r, r.String()) }

func lineDict(r *engine.Receipt, text string) gd.Dict {
	dict := gd.Dict{
		"kind", string(r.Kind), "text", text, "summary", r.Text, "name", gd.Name(r.Name), "value", r.Value.Float(),
		"actor", int64(r.Actor), "source", int64(r.Source), "before", amountsDict(r.Before), "after", amountsDict(r.After),
		"reason", string(r.Reason), "file", r.File, "line", r.Line,
		"lines", mapSlice(r.Lines, func(line *engine.Receipt) gd.Dict { return lineDict(line, line.Text) }),
	}
	if r.Kind == engine.ReceiptEvent {
		dict = append(dict, "event", gd.Name(r.Name), "landed", r.Value.Float(), "excess", r.Excess.Float(), "tick", r.Tick,
			"depth", r.Depth, "cause", gd.Name(r.Cause), "about", gd.Name(r.About), "tags", r.Tags, "fields", amountsDict(r.Fields))
	}
	return dict
}

func problemDict(d lang.Diagnostic) gd.Dict {
	return gd.Dict{
		"file", d.File, "line", d.Start.Line, "column", d.Start.Column,
		"code", string(d.Code), "severity", string(d.Severity), "message", d.Message,
	}
}
