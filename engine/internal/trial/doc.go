// Package trial makes what the engine's tests put it through: catalogs, steps and long fights, each from a seed.
// Only tests import it. It drives a world through package engine, as a game does.
package trial

import "math/rand/v2"

// Dice are seeded draws that are the same on every machine and in every release of Go.
type Dice struct{ stream *rand.PCG }

// NewDice returns the dice of a seed.
func NewDice(seed uint64) Dice { return Dice{rand.NewPCG(seed, 0x747269616c)} }

// Below draws a whole number from 0 up to n.
func (d Dice) Below(n int) int { return int(d.stream.Uint64() % uint64(n)) }

func (d Dice) oneIn(n int) bool { return d.Below(n) == 0 }

func (d Dice) pick(from ...string) string { return from[d.Below(len(from))] }
