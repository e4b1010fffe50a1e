package labreport

import (
	"fmt"
	"math"
	"slices"

	"ledger/cmd/ledger/internal/lab"
)

// A heatMap has a row for each value of the first axis. It is a table, so that its figures can be read and copied.
type heatMap struct {
	Down, Across lab.Axis
	Rows         [][]heatCell
	Low, High    string
	// IsRate is true for a rate, such as a win rate. Its cells have one colour below 50%, and another above.
	IsRate bool
}

type heatCell struct {
	Text, Hint string
	// Heat is from 0 at the lowest mean to 100 at the highest. For a rate it is from 0 at 50% to 100 at either end.
	Heat   int
	Failed bool
	// BelowHalf is true for a rate under 50%. EdgeTop and EdgeLeft are true if that neighbour is on the other side of 50%.
	BelowHalf, EdgeTop, EdgeLeft bool
}

func newHeatMap(axes []lab.Axis, points []lab.Point, measure int) *heatMap {
	heat := &heatMap{Down: axes[0], Across: axes[1], Low: missing, High: missing, IsRate: isRate(points, measure)}
	low, high := math.Inf(1), math.Inf(-1)
	for _, point := range points {
		if m := point.Measures[measure]; m.Summary != nil {
			low, high = min(low, m.Mean), max(high, m.Mean)
			heat.Low, heat.High = number(low)+m.Unit, number(high)+m.Unit
		}
	}
	cells, width := make([]heatCell, len(points)), len(axes[1].Values)
	for i, point := range points {
		cell := &cells[i]
		*cell = heatCell{Text: missing, Hint: point.Label, Failed: point.Failed > 0}
		if cell.Failed {
			cell.Hint += fmt.Sprintf(" (%s failed)", count(point.Failed, "run"))
		}
		m := point.Measures[measure]
		if m.Summary == nil {
			continue
		}
		cell.Text, cell.Hint = number(m.Mean), cell.Hint+": "+interval(m.Interval, number)
		cell.Heat = int(math.Round(100 * (m.Mean - low) / max(high-low, 1e-6)))
		if heat.IsRate {
			cell.Heat, cell.BelowHalf = int(math.Round(200*math.Abs(m.Mean-0.5))), m.Mean < 0.5
			differs := func(j int) bool { return cells[j].Text != missing && cells[j].BelowHalf != cell.BelowHalf }
			cell.EdgeTop, cell.EdgeLeft = i >= width && differs(i-width), i%width > 0 && differs(i-1)
		}
	}
	heat.Rows = slices.Collect(slices.Chunk(cells, width))
	return heat
}

// barTable shows a sweep over names. Names have no order, so a curve through them would mean nothing.
func barTable(axis lab.Axis, p *lab.Play, measure int) *table {
	t := &table{Head: []string{axis.Name, "95% interval", "mean"}, NameColumns: 1}
	longest := 1e-6
	if isRate(p.Sweep, measure) {
		longest = 1
	}
	for _, point := range p.Sweep {
		if summary := point.Measures[measure].Summary; summary != nil {
			longest = max(longest, math.Abs(summary.Mean))
		}
	}
	for _, point := range p.Sweep {
		name, m := point.Values[0], point.Measures[measure]
		if point.Failed > 0 {
			name += fmt.Sprintf(" (%s failed)", count(point.Failed, "run"))
		}
		cells := summaryCells(m)
		r := t.add(name, cells[2], cells[1])
		if r.Bad = point.Failed > 0; m.Summary != nil {
			r.Share = new(math.Abs(m.Mean) / longest)
		}
	}
	return t
}
