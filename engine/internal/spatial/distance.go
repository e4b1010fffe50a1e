package spatial

import (
	"ledger/engine/internal/geometry"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
	"ledger/internal/num"
)

// GapBy returns the square of the distance between two places, by a metric.
func GapBy(metric ir.Metric, a, b *Point) num.Square {
	if metric != ir.Straight {
		return num.SquareOf(geometry.Distance(metric, *a, *b))
	}
	return Gap(a, b)
}

// GapBetween returns the square of the distance between two actors, and false if either has no place.
func GapBetween(metric ir.Metric, a, b *state.Actor) (num.Square, bool) {
	from, to, known := a.Place(), b.Place(), a.Is(state.Placed) && b.Is(state.Placed)
	if metric != ir.Straight {
		return GapBy(metric, &from, &to), known
	}
	return Gap(&from, &to), known
}

// Distance returns the largest number when either actor has no place, so that the two are within no range.
func Distance(metric ir.Metric, a, b *state.Actor) num.Num {
	if square, known := GapBetween(metric, a, b); known {
		return square.Root()
	}
	return num.Max
}

// Within reports whether two actors have places that are no more than reach apart.
func Within(metric ir.Metric, a, b *state.Actor, reach num.Num) bool {
	square, known := GapBetween(metric, a, b)
	return known && reach >= 0 && !num.Reach(reach).Less(square)
}
