package lab

import (
	"cmp"
	"maps"
	"slices"

	"ledger/cmd/ledger/internal/estimate"
	"ledger/engine"
	"ledger/internal/ir"
)

// healthPoints limits how many samples of health are stored, however long the fight is.
const healthPoints = 128

// totals adds up what happened in a set of runs.
type totals struct {
	byActor map[string]*actorTotals
	// Health is sampled at multiples of spacing. When a run lasts too long for healthPoints, the spacing doubles.
	spacing, end int64
}

// actorTotals adds up what happened to all the actors that share a name.
type actorTotals struct {
	causes, portions map[string]*damageSum
	uptimes, uses    map[string]float64
	// abilitiesListed is true once uses has an entry for each ability that the first such actor was made with.
	abilitiesListed bool
	timePresent     float64
	// changes[i] is how much health changed between samples i-1 and i. Because changes are stored instead of amounts, a
	// finished run keeps its last amount, and two intervals can be merged by adding them.
	changes [healthPoints]float64
}

type damageSum struct{ amount, hits float64 }

func newTotals() *totals { return &totals{byActor: map[string]*actorTotals{}, spacing: 1} }

func (t *totals) actorTotals(name string) *actorTotals {
	h := t.byActor[name]
	if h == nil {
		h = &actorTotals{
			causes: map[string]*damageSum{}, portions: map[string]*damageSum{},
			uptimes: map[string]float64{}, uses: map[string]float64{},
		}
		t.byActor[name] = h
	}
	return h
}

func addDamage(sums map[string]*damageSum, name string, more damageSum) {
	sum := sums[name]
	if sum == nil {
		sum = new(damageSum)
		sums[name] = sum
	}
	sum.amount, sum.hits = sum.amount+more.amount, sum.hits+more.hits
}

// addHit counts the damage that landed. The notice's portions include overkill, so they are scaled down to match.
func (h *actorTotals) addHit(n *engine.Notice) {
	addDamage(h.causes, n.Name, damageSum{n.Value.Float(), 1})
	whole := 0.0
	for _, portion := range n.Amounts {
		whole += portion.Value.Float()
	}
	for _, portion := range n.Amounts {
		if portion.Value > 0 {
			addDamage(h.portions, portion.Name, damageSum{n.Value.Float() * portion.Value.Float() / whole, 1})
		}
	}
}

// point returns the first point that is at or after a time.
func (t *totals) point(time int64) int64 { return (time + t.spacing - 1) / t.spacing }

// extendTo widens the spacing until the samples cover the given time.
func (t *totals) extendTo(time int64) {
	for t.end = max(t.end, time); t.point(t.end) >= healthPoints; t.spacing *= 2 {
		for _, h := range t.byActor {
			var joined [healthPoints]float64
			for i, change := range h.changes {
				joined[(i+1)/2] += change
			}
			h.changes = joined
		}
	}
}

func (t *totals) change(h *actorTotals, time int64, by float64) {
	t.extendTo(time)
	h.changes[t.point(time)] += by
}

// add merges other into t, and may modify other. Each sum gets one term, so map order cannot change the result.
func (t *totals) add(other *totals) {
	t.extendTo(other.end)
	other.extendTo(t.end)
	for name, from := range other.byActor {
		to := t.actorTotals(name)
		for name, sum := range from.causes {
			addDamage(to.causes, name, *sum)
		}
		for name, sum := range from.portions {
			addDamage(to.portions, name, *sum)
		}
		for effect, time := range from.uptimes {
			to.uptimes[effect] += time
		}
		for ability, times := range from.uses {
			to.uses[ability] += times
		}
		for i, change := range from.changes {
			to.changes[i] += change
		}
		to.timePresent += from.timePresent
	}
}

func (t *totals) breakdown(catalog *ir.Catalog, runs int, clock *clock) (b Breakdown) {
	unit, perUnit := clock.unit(catalog)
	health := &Health{Unit: unit}
	for i := range t.point(t.end) + 1 {
		health.Times = append(health.Times, estimate.Round(float64(i*t.spacing)/perUnit))
	}
	for _, name := range slices.Sorted(maps.Keys(t.byActor)) {
		h := t.byActor[name]
		b.Damage = append(b.Damage, damageRows(name, h.causes, runs, func(cause string) (string, string) { return describeCause(catalog, cause) })...)
		b.Portions = append(b.Portions, damageRows(name, h.portions, runs, func(portion string) (string, string) { return cmp.Or(portion, "untyped"), "portion" })...)
		b.Uses = append(b.Uses, useRows(name, h.uses, runs)...)
		for _, effect := range slices.Sorted(maps.Keys(h.uptimes)) {
			if h.timePresent > 0 {
				b.Uptimes = append(b.Uptimes, Uptime{name, effect, estimate.Round(h.uptimes[effect] / h.timePresent)})
			}
		}
		if h.changes != [healthPoints]float64{} {
			curve, amount := Curve{Holder: name}, 0.0
			for _, change := range h.changes[:len(health.Times)] {
				amount += change
				curve.Amounts = append(curve.Amounts, estimate.Round(amount/float64(runs)))
			}
			health.Curves = append(health.Curves, curve)
		}
	}
	if len(health.Curves) > 0 && t.end > 0 {
		health.Pool, b.Health = catalog.Pools[catalog.DamagePool].Name, health
	}
	return b
}

func describeCause(catalog *ir.Catalog, cause string) (name, kind string) {
	ability := slices.ContainsFunc(catalog.Abilities, func(a *ir.Ability) bool { return a.Name == cause })
	effect := slices.ContainsFunc(catalog.Effects, func(e *ir.Effect) bool { return e.Name == cause })
	switch {
	case cause == "":
		return "deal", "step"
	case ability == effect:
		return cause, "ability or effect"
	case ability:
		return cause, "ability"
	}
	return cause, "effect"
}

// damageRows lists one source's sums, the largest first.
func damageRows(source string, sums map[string]*damageSum, runs int, describe func(string) (name, kind string)) (rows []Damage) {
	names, total := slices.Sorted(maps.Keys(sums)), 0.0
	for _, name := range names {
		total += sums[name].amount
	}
	for _, name := range names {
		sum := sums[name]
		row := Damage{
			Source: source, Landed: estimate.Round(sum.amount / float64(runs)), Hits: estimate.Round(sum.hits / float64(runs)),
			Share: estimate.Round(sum.amount / cmp.Or(total, 1)),
		}
		row.Name, row.Kind = describe(name)
		rows = append(rows, row)
	}
	slices.SortStableFunc(rows, func(a, b Damage) int { return cmp.Compare(b.Landed, a.Landed) })
	return rows
}

// useRows lists one actor's abilities, the most used first.
func useRows(user string, uses map[string]float64, runs int) (rows []Use) {
	total := 0.0
	for _, times := range uses {
		total += times // whole numbers, so the order cannot change the sum
	}
	for _, ability := range slices.Sorted(maps.Keys(uses)) {
		rows = append(rows, Use{user, ability, estimate.Round(uses[ability] / float64(runs)), estimate.Round(uses[ability] / cmp.Or(total, 1))})
	}
	slices.SortStableFunc(rows, func(a, b Use) int { return cmp.Compare(b.Times, a.Times) })
	return rows
}
