package geometry

import (
	"ledger/internal/ir"
	"ledger/internal/num"
)

// Distance measures by a metric other than the straight one. A distance that is out of range is held at the edge.
func Distance(metric ir.Metric, a, b Point) num.Num {
	d := difference(a, b)
	switch metric {
	case ir.Square:
		return largest(d)
	case ir.Hex:
		// The third axis of a hexagon is minus the sum of the other two.
		d[2], _ = num.Add(d[0], d[1])
		return largest(d)
	default:
		sum, _ := num.Add(num.Abs(d[0]), num.Abs(d[1]))
		sum, _ = num.Add(sum, num.Abs(d[2]))
		return sum
	}
}
