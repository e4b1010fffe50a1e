package testgen

import "math/rand/v2"

// An RNG gives seeded draws that are the same on every machine and in every release of Go.
type RNG struct{ stream *rand.PCG }

// NewRNG returns the RNG of a seed. The golden hashes depend on the constant.
func NewRNG(seed uint64) RNG { return RNG{rand.NewPCG(seed, 0x747269616c)} }

// Below draws a whole number that is at least 0 and less than n.
func (r RNG) Below(n int) int { return int(r.stream.Uint64() % uint64(n)) }

func (r RNG) oneIn(n int) bool { return r.Below(n) == 0 }

func (r RNG) pick(from ...string) string { return from[r.Below(len(from))] }
