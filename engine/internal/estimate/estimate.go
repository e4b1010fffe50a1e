// Package estimate finds how much an ability would deal and heal. It runs the ability many times in a small world
// that holds copies of only the actors that matter, with dice of its own. It imports sim and persist.
package estimate

import (
	"math/bits"

	"ledger/engine/internal/action"
	"ledger/engine/internal/sim"
	"ledger/engine/internal/state"
	"ledger/internal/num"
)

// A Spread is the least, the mean and the most of an amount.
type Spread struct{ Low, Mean, High num.Num }

// An Estimator keeps its small world from one call to the next, for its memory. The zero Estimator is ready for use.
type Estimator struct {
	trial   trial
	tree    tree
	tallies [2]tally // of damage and of healing
}

// A tally gathers one amount over all runs.
type tally struct {
	Spread
	lowest, highest []draw // the draws of those runs
	weighted        num.Square
}

// An estimate makes as many runs as totalCost pays for, within these limits.
const (
	minRuns, maxRuns = 8, 96
	totalCost        = 2000
)

// Run estimates an ability's damage and healing. The target may be nothing.
func (e *Estimator) Run(w *action.World, caster *state.Actor, ab *action.Ability, target sim.Target) (damage, healing Spread) {
	e.trial.prepare(w, caster, ab, target)
	e.tree = tree{draws: e.tree.draws[:0], owed: e.tree.owed[:0]}
	e.tree.begin(1)
	for i, amount := range e.trial.run(&e.tree) {
		e.tallies[i] = tally{Spread: Spread{amount, amount, amount}, lowest: append([]draw(nil), e.tree.draws...), highest: append([]draw(nil), e.tree.draws...)}
	}
	if e.tree.next > 0 || e.trial.shuffled() {
		e.findMean(min(max(totalCost/e.trial.cost, minRuns), maxRuns))
		e.findEnds()
	}
	return e.tallies[0].Spread, e.tallies[1].Spread
}

func (e *Estimator) findMean(runs int) {
	var total uint64
	t := &e.tree
	// A random order is not followed branch by branch. The runs share a few such orders instead.
	orders := 1
	if e.trial.shuffled() {
		orders = minRuns
	}
	t.owed = t.owed[:0]
	for range orders {
		t.draws = t.draws[:0]
		for more := true; more; more = t.advance() {
			t.begin(runs / orders)
			t.weight /= uint64(orders)
			for i, amount := range e.trial.run(t) {
				high, low := bits.Mul64(uint64(amount), t.weight)
				e.tallies[i].weighted = e.tallies[i].weighted.Plus(num.Square{High: high, Low: low})
				e.tallies[i].include(amount, t.draws[:t.next])
			}
			total += t.weight
		}
		e.trial.seed++
	}
	for i := range e.tallies {
		sum := e.tallies[i].weighted.Plus(num.Square{Low: total / 2})
		mean, _ := bits.Div64(sum.High, sum.Low, total)
		e.tallies[i].Mean = num.Num(mean)
	}
}

func (t *tally) include(amount num.Num, draws []draw) {
	if amount < t.Low {
		t.Low, t.lowest = amount, append(t.lowest[:0], draws...)
	}
	if amount > t.High {
		t.High, t.highest = amount, append(t.highest[:0], draws...)
	}
}

// findEnds pushes draws to the ends of their ranges: all of them one way, and then those of the lowest and highest runs.
func (e *Estimator) findEnds() {
	try := func(dice extreme) {
		for i, amount := range e.trial.run(&dice) {
			t := &e.tallies[i]
			t.Low, t.High = min(t.Low, amount), max(t.High, amount)
		}
	}
	for _, chances := range [...]lean{leanLow, leanHigh} {
		try(extreme{chances: chances, numbers: leanLow})
		try(extreme{chances: chances, numbers: leanHigh})
	}
	for i := range e.tallies {
		for numbers := leanLow; numbers <= leanAsBefore && e.tallies[i].High > 0; numbers++ {
			try(extreme{leanAsBefore, numbers, e.tallies[i].lowest})
			try(extreme{leanAsBefore, numbers, e.tallies[i].highest})
		}
	}
}
