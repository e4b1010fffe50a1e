package labreport

import (
	"cmp"
	"fmt"
	"html/template"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-analyze/charts/chartdraw"

	"ledger/cmd/ledger/internal/lab"
)

// The charts are drawn here as SVG, so the page needs no script to show them. Their parts have classes in place of
// colours, to follow the theme, and they hold only numbers: every name stands in the HTML around them.

// lineColours is how many colours the theme has for lines.
const lineColours = 6

// A series is some points, and the class that page.css draws them by.
type series struct {
	class  string
	xs, ys []float64
	// dotRadius is 0 for no dots.
	dotRadius float64
	// vertical draws a line from the bottom of the chart to the top, at the series' only x.
	vertical bool
}

func (s *series) add(x, y float64) { s.xs, s.ys = append(s.xs, x), append(s.ys, y) }

// ticks marks round values from at most low to at least high.
func ticks(values []float64, unit string) (marks []chartdraw.Tick) {
	low, high := slices.Min(values), slices.Max(values)
	if room := max(math.Abs(low), 1) * 1e-6; high-low < room {
		low, high = low-room*1e5, high+room*1e5
	}
	const maxSteps, slack = 6, 1e-6
	step := math.Pow(10, math.Floor(math.Log10((high-low)/maxSteps)))
	for i := 0; (high-low)/step > maxSteps; i++ {
		step *= []float64{2, 2.5, 2}[i%3]
	}
	decimals := max(0, -int(math.Floor(math.Log10(step)+slack)))
	for i := math.Floor(low/step + slack); i <= math.Ceil(high/step-slack); i++ {
		marks = append(marks, chartdraw.Tick{Value: i * step, Label: strconv.FormatFloat(i*step, 'f', decimals, 64) + unit})
	}
	return marks
}

// draw returns nothing if there is no point to draw.
func draw(all []series, xUnit, yUnit string, fromZero bool) (template.HTML, error) {
	var xs, ys []float64
	for _, s := range all {
		xs, ys = append(xs, s.xs...), append(ys, s.ys...)
	}
	if len(ys) == 0 {
		return "", nil
	}
	if fromZero {
		ys = append(ys, 0)
	}
	yTicks := ticks(ys, yUnit)
	chart := chartdraw.Chart{
		Width: 460, Height: 270,
		Background: chartdraw.Style{ClassName: "blank", Padding: chartdraw.NewBox(4, 8, 8, 4)}, Canvas: chartdraw.Style{ClassName: "blank"},
	}
	for _, s := range all {
		if s.vertical {
			s.xs, s.ys = []float64{s.xs[0], s.xs[0]}, []float64{yTicks[0].Value, yTicks[len(yTicks)-1].Value}
		}
		if len(s.xs) == 0 {
			continue
		}
		style := chartdraw.Style{ClassName: s.class}
		if s.dotRadius > 0 {
			style.DotWidth, style.DotColor = s.dotRadius, chartdraw.ColorBlack
		}
		chart.Series = append(chart.Series, chartdraw.ContinuousSeries{Style: style, XValues: s.xs, YValues: s.ys})
	}
	axis := chartdraw.Style{ClassName: "axis", FontStyle: chartdraw.FontStyle{FontSize: 10}}
	// A grid line cannot have a class, so it has a grey that suits both themes.
	rule := chartdraw.Style{StrokeColor: chartdraw.ColorAlternateGray.WithAlpha(36), StrokeWidth: 1}
	chart.XAxis = chartdraw.XAxis{Style: axis, Ticks: ticks(xs, xUnit), GridMajorStyle: chartdraw.Hidden(), GridMinorStyle: chartdraw.Hidden()}
	chart.YAxis = chartdraw.YAxis{Style: axis, Ticks: yTicks, AxisType: chartdraw.YAxisSecondary, GridMajorStyle: rule, GridMinorStyle: rule}
	chart.YAxisSecondary.Style = chartdraw.Hidden()
	var svg strings.Builder
	if err := chart.Render(chartdraw.SVG, &svg); err != nil {
		return "", fmt.Errorf("drawing a chart: %w", err)
	}
	return template.HTML(svg.String()), nil
}

// histogram outlines a bar for each bin, as high as its share of the runs. One bin makes no chart.
func histogram(m lab.Measure) (template.HTML, error) {
	bins, bars := m.Histogram, series{class: "bars"}
	if len(bins) < 2 {
		return "", nil
	}
	// A few bins stand for a few values, and are drawn thin so as not to seem ranges.
	half := (bins[1].Value - bins[0].Value) * min(0.43, 0.08*float64(len(bins)))
	for _, bin := range bins {
		share := 100 * float64(bin.Runs) / float64(m.Runs)
		bars.add(bin.Value-half, 0)
		bars.add(bin.Value-half, share)
		bars.add(bin.Value+half, share)
		bars.add(bin.Value+half, 0)
	}
	return draw([]series{bars}, m.Unit, "%", true)
}

// healthChart draws each curve as a share of its own peak, since a boss's health would flatten a hero's. If there
// are more curves than hues it takes those that move most. It returns what each line is.
func healthChart(h *lab.Health) (svg template.HTML, legend []string, err error) {
	peak := func(c lab.Curve) float64 { return max(slices.Max(c.Amounts), -slices.Min(c.Amounts), 1e-6) }
	moved := func(c lab.Curve) float64 { return (slices.Max(c.Amounts) - slices.Min(c.Amounts)) / peak(c) }
	curves := h.Curves
	if len(curves) > lineColours {
		curves = slices.SortedStableFunc(slices.Values(curves), func(a, b lab.Curve) int { return cmp.Compare(moved(b), moved(a)) })[:lineColours]
	}
	var all []series
	for i, c := range curves {
		s, top := series{class: "curve hue" + strconv.Itoa(i)}, peak(c)
		for j, amount := range c.Amounts {
			s.add(h.Times[j], 100*amount/top)
		}
		all, legend = append(all, s), append(legend, c.Holder+" ("+number(top)+")")
	}
	unit := ""
	if h.Unit == "s" {
		unit = h.Unit
	}
	svg, err = draw(all, unit, "%", true)
	return svg, legend, err
}
