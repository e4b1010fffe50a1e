package lab

import (
	"cmp"
	"maps"
	"slices"

	"ledger/cmd/ledger/internal/estimate"
	"ledger/engine"
	"ledger/internal/ir"
)

// healthPoints is the most times at which health is kept, however long the fight.
const healthPoints = 128

// A tally sums what some runs did.
type tally struct {
	holders map[string]*holder
	// Health is kept at every stride of time. When a run outlasts the points, the stride doubles.
	stride, end int64
}

// A holder sums what all the actors of one name did.
type holder struct {
	causes, portions map[string]*landed
	uptimes          map[string]float64
	present          float64
	// changes has how far health moved in the stride that ends at each point. Kept so, a run that has ended goes
	// on counting as it ended, and two strides join by adding.
	changes [healthPoints]float64
}

type landed struct{ amount, hits float64 }

func newTally() *tally { return &tally{holders: map[string]*holder{}, stride: 1} }

func (t *tally) holder(name string) *holder {
	h := t.holders[name]
	if h == nil {
		h = &holder{causes: map[string]*landed{}, portions: map[string]*landed{}, uptimes: map[string]float64{}}
		t.holders[name] = h
	}
	return h
}

func credit(sums map[string]*landed, name string, more landed) {
	sum := sums[name]
	if sum == nil {
		sum = new(landed)
		sums[name] = sum
	}
	sum.amount, sum.hits = sum.amount+more.amount, sum.hits+more.hits
}

// hit counts what landed. The portions are of the whole hit, so each loses its share of any overkill.
func (h *holder) hit(n *engine.Notice) {
	credit(h.causes, n.Name, landed{n.Value.Float(), 1})
	whole := 0.0
	for _, portion := range n.Amounts {
		whole += portion.Value.Float()
	}
	for _, portion := range n.Amounts {
		if portion.Value > 0 {
			credit(h.portions, portion.Name, landed{n.Value.Float() * portion.Value.Float() / whole, 1})
		}
	}
}

// point returns the first point that is at or after a time.
func (t *tally) point(time int64) int64 { return (time + t.stride - 1) / t.stride }

// reach makes room for a time.
func (t *tally) reach(time int64) {
	for t.end = max(t.end, time); t.point(t.end) >= healthPoints; t.stride *= 2 {
		for _, h := range t.holders {
			var joined [healthPoints]float64
			for i, change := range h.changes {
				joined[(i+1)/2] += change
			}
			h.changes = joined
		}
	}
}

func (t *tally) change(h *holder, time int64, by float64) {
	t.reach(time)
	h.changes[t.point(time)] += by
}

// add takes in another tally, and spoils it. Each sum gets one term, so the order of a map does not matter.
func (t *tally) add(other *tally) {
	t.reach(other.end)
	other.reach(t.end)
	for name, from := range other.holders {
		to := t.holder(name)
		for name, sum := range from.causes {
			credit(to.causes, name, *sum)
		}
		for name, sum := range from.portions {
			credit(to.portions, name, *sum)
		}
		for effect, time := range from.uptimes {
			to.uptimes[effect] += time
		}
		for i, change := range from.changes {
			to.changes[i] += change
		}
		to.present += from.present
	}
}

func (t *tally) breakdown(catalog *ir.Catalog, runs int, byTicks bool) (b Breakdown) {
	health := &Health{Unit: "steps"}
	perUnit := 1.0
	if byTicks {
		health.Unit, perUnit = "s", float64(catalog.Rate)
	}
	for i := range t.point(t.end) + 1 {
		health.Times = append(health.Times, estimate.Round(float64(i*t.stride)/perUnit))
	}
	for _, name := range slices.Sorted(maps.Keys(t.holders)) {
		h := t.holders[name]
		b.Damage = append(b.Damage, shares(name, h.causes, runs, func(cause string) (string, string) { return describeCause(catalog, cause) })...)
		b.Portions = append(b.Portions, shares(name, h.portions, runs, func(portion string) (string, string) { return cmp.Or(portion, "untyped"), "portion" })...)
		for _, effect := range slices.Sorted(maps.Keys(h.uptimes)) {
			if h.present > 0 {
				b.Uptimes = append(b.Uptimes, Uptime{name, effect, estimate.Round(h.uptimes[effect] / h.present)})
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

// shares lists one source's sums, the largest first.
func shares(source string, sums map[string]*landed, runs int, describe func(string) (name, kind string)) (rows []Damage) {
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
