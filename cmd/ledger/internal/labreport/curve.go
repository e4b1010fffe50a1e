package labreport

import (
	"html/template"
	"slices"
	"strconv"

	"ledger/cmd/ledger/internal/lab"
)

// A curveChart shows one measure along a sweep, with a curve for each of one or more plays.
type curveChart struct {
	Title string
	SVG   template.HTML
	// Legend names the play of each colour.
	Legend []string
	// HasFailed is true if a point with failed runs is drawn, and HasGap if a point has no value.
	HasFailed, HasGap bool
}

// A playMeasure is one measure of one play.
type playMeasure struct {
	play  *lab.Play
	index int
}

func (m playMeasure) figure() lab.Figure { return m.play.Measures[m.index].Figure }

func newCurveChart(axis lab.Axis, measures []playMeasure) (*curveChart, error) {
	figure := measures[0].figure()
	chart := &curveChart{Title: figure.Name + " by " + axis.Name}
	var all []series
	for hue, m := range measures {
		if isRate(m.play.Sweep, m.index) && hue == 0 {
			all = append(all, series{class: "half", xs: []float64{slices.Min(axis.Numbers), slices.Max(axis.Numbers)}, ys: []float64{0.5, 0.5}})
		}
		all, chart.Legend = append(all, chart.curve(axis, m, " hue"+strconv.Itoa(hue))...), append(chart.Legend, m.play.Title)
	}
	var err error
	chart.SVG, err = draw(all, axis.Unit, figure.Unit, false)
	return chart, err
}

// curve returns the parts of one play's curve. The solid line and its band join only neighbouring points at which no run
// failed, because a mean of the runs that got far enough may be far from the truth.
func (c *curveChart) curve(axis lab.Axis, m playMeasure, hue string) (all []series) {
	const maxDots = 40
	newLine := func() series {
		if len(axis.Numbers) > maxDots {
			return series{class: "curve" + hue}
		}
		return series{class: "curve" + hue, dotRadius: 2}
	}
	band, line, dashed := series{class: "band" + hue}, newLine(), series{class: "dashed" + hue}
	failed := series{class: "failed", dotRadius: 4}
	endLine := func() {
		if len(line.xs) == 1 {
			line.dotRadius = 2
		}
		all = append(all, band, line)
		band, line = series{class: band.class}, newLine()
	}
	for i, point := range m.play.Sweep {
		x, summary := axis.Numbers[i], point.Measures[m.index].Summary
		switch {
		case summary == nil:
			endLine()
			all = append(all, dashed, series{class: "gap" + hue, xs: []float64{x}, vertical: true})
			dashed, c.HasGap = series{class: dashed.class}, true
			continue
		case point.Failed > 0:
			endLine()
			failed.add(x, summary.Mean)
			c.HasFailed = true
		default:
			// The band's outline runs back along the highs, and then forward along the lows.
			if line.add(x, summary.Mean); summary.Interval != nil {
				band.xs, band.ys = slices.Insert(band.xs, 0, x), slices.Insert(band.ys, 0, summary.Interval.High)
				band.add(x, summary.Interval.Low)
			}
		}
		dashed.add(x, summary.Mean)
	}
	endLine()
	return append(all, dashed, failed)
}

// isRate reports whether a measure is a rate at every point that has a value, and some point has one.
func isRate(points []lab.Point, measure int) (found bool) {
	for _, point := range points {
		if summary := point.Measures[measure].Summary; summary != nil {
			if found = true; !summary.IsRate {
				return false
			}
		}
	}
	return found
}

// sharedCurves returns a chart for each measure that several plays have. Plays beyond the number of colours go on
// further charts.
func sharedCurves(r *lab.Report) (charts []*curveChart, err error) {
	if len(r.Axes) != 1 || r.Axes[0].Numbers == nil {
		return nil, nil
	}
	var figures []lab.Figure
	byFigure := map[lab.Figure][]playMeasure{}
	for _, p := range r.Plays {
		for i, m := range p.Measures {
			if byFigure[m.Figure] == nil {
				figures = append(figures, m.Figure)
			}
			byFigure[m.Figure] = append(byFigure[m.Figure], playMeasure{p, i})
		}
	}
	for _, figure := range figures {
		if len(byFigure[figure]) < 2 {
			continue
		}
		for measures := range slices.Chunk(byFigure[figure], lineColours) {
			chart, err := newCurveChart(r.Axes[0], measures)
			if err != nil {
				return nil, err
			}
			if chart.SVG != "" {
				charts = append(charts, chart)
			}
		}
	}
	return charts, nil
}
