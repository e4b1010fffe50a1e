package sim

import (
	"slices"

	"ledger/internal/num"
)

// LoadedDice give one end of each range, as a play's "rolls" asks.
type LoadedDice struct{ High bool }

// Below returns the lowest or the highest.
func (d LoadedDice) Below(n uint64) uint64 {
	if d.High {
		return n - 1
	}
	return 0
}

// Chance is true for high dice and false for low ones, unless the outcome is certain.
func (d LoadedDice) Chance(likelihood Num) bool {
	return likelihood >= num.One || d.High && likelihood > 0
}

// Choose draws the index of one of some weights, none of which is below 0, and which add up to a total above 0.
func (w *World) Choose(weights []Num, total Num) int {
	if _, loaded := w.Dice.(LoadedDice); w.Dice == nil || loaded {
		drawn := Num(w.State.Draw(uint64(total)))
		return slices.IndexFunc(weights, func(weight Num) bool {
			drawn -= weight
			return drawn < 0
		})
	}
	// An estimate follows each way that a chance can fall, so it is given the choice as a row of chances.
	return slices.IndexFunc(weights, func(weight Num) bool {
		share, _ := num.Div(weight, total)
		total -= weight
		return weight > 0 && (total <= 0 || w.Dice.Chance(share))
	})
}
