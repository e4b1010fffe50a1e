package testgen

// The tests of package world use these names.
type (
	Dice = RNG
	Step = Call
)

// NewDice is NewRNG.
func NewDice(seed uint64) RNG { return NewRNG(seed) }

// Step is Call.
func (r RNG) Step() Call { return r.Call() }
