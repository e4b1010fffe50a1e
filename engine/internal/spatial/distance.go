package spatial

import (
	"ledger/engine/internal/state"
	"ledger/internal/num"
)

// GapBetween returns the square of the distance between two actors, and false if either has no place.
func GapBetween(a, b *state.Actor) (num.Square, bool) {
	from, to := a.Place(), b.Place()
	return Gap(&from, &to), a.Is(state.Placed) && b.Is(state.Placed)
}

// Distance returns the largest number when either actor has no place, so that the two are within no range.
func Distance(a, b *state.Actor) num.Num {
	if square, known := GapBetween(a, b); known {
		return square.Root()
	}
	return num.Max
}

// Within reports whether two actors have places that are no more than reach apart.
func Within(a, b *state.Actor, reach num.Num) bool {
	square, known := GapBetween(a, b)
	return known && reach >= 0 && !num.Reach(reach).Less(square)
}
