package labreport

import (
	_ "embed" // for the page's template and style
	"html/template"
	"math"
	"slices"
	"strings"

	"ledger/cmd/ledger/internal/lab"
	"ledger/cmd/ledger/internal/theme"
)

var (
	//go:embed page.html
	pageTemplate string
	//go:embed page.css
	pageCSS string
)

// A section is the page's part for one play.
type section struct {
	Title, File              string
	Line                     int
	Health                   *lab.Health
	Failures                 []*failureGroup
	Cards                    []card
	Sweeps                   []sweep
	Against, Weights, Tables []table
	HealthChart              template.HTML
	Legend                   []string
}

// A card is a measure with its histogram.
type card struct {
	lab.Measure
	Figures map[string]string
	Chart   template.HTML
	Replay  string
}

// A sweep has a Curve for one axis, or a Heat map for two.
type sweep struct {
	Table table
	Curve template.HTML
	Heat  *heatMap
}

// A heatMap has a row for each value of the first axis. It is a table, so that its figures can be read and copied.
type heatMap struct {
	Down, Across lab.Axis
	Rows         [][]heatCell
	Low, High    string
}

type heatCell struct {
	Text, Hint string
	// Heat is from 0 at the lowest mean to 100 at the highest.
	Heat   int
	Failed bool
}

// HTML returns a report as one page that fetches nothing.
func HTML(r *lab.Report) (string, error) {
	page, err := template.New("").Funcs(template.FuncMap{"percent": percent, "join": strings.Join}).Parse(pageTemplate)
	if err != nil {
		return "", err
	}
	var sections []section
	var files []string
	for _, p := range r.Plays {
		s, err := newSection(r, p)
		if err != nil {
			return "", err
		}
		sections, files = append(sections, s), append(files, p.File)
	}
	var text strings.Builder
	err = page.Execute(&text, map[string]any{
		"Report": r, "Title": strings.Join(slices.Compact(files), ", "), "Seeds": seeds(r), "Verdict": Verdict(r), "Sections": sections,
		"CSS": template.CSS(theme.CSS + "\n" + pageCSS), "Script": template.JS(theme.Script),
	})
	return text.String(), err
}

func newSection(r *lab.Report, p *lab.Play) (s section, err error) {
	s = section{
		Title: p.Title, File: p.File, Line: p.Line, Health: p.Health,
		Failures: groupFailures(r, p), Against: againstTables(p), Weights: weightTables(p), Tables: breakdownTables(p),
	}
	for i, m := range p.Measures {
		c := card{Measure: m, Figures: map[string]string{}}
		for column, text := range summaryCells(m) {
			c.Figures[summaryHead[column]] = text
		}
		if m.Summary != nil {
			c.Replay = replay(p, m)
			if c.Chart, err = histogram(m); err != nil {
				return s, err
			}
		}
		if s.Cards = append(s.Cards, c); len(r.Axes) == 0 {
			continue
		}
		swept := sweep{Table: sweepTable(r, p, i)}
		if len(r.Axes) == 2 {
			swept.Heat = newHeatMap(r.Axes, p.Sweep, i)
		} else if swept.Curve, err = sweepCurve(r.Axes[0], p, i); err != nil {
			return s, err
		}
		s.Sweeps = append(s.Sweeps, swept)
	}
	if p.Health != nil {
		s.HealthChart, s.Legend, err = healthChart(p.Health)
	}
	return s, err
}

func newHeatMap(axes []lab.Axis, points []lab.Point, measure int) *heatMap {
	heat := &heatMap{Down: axes[0], Across: axes[1], Low: missing, High: missing}
	low, high := math.Inf(1), math.Inf(-1)
	for _, point := range points {
		if m := point.Measures[measure]; m.Summary != nil {
			low, high = min(low, m.Mean), max(high, m.Mean)
			heat.Low, heat.High = number(low)+m.Unit, number(high)+m.Unit
		}
	}
	cells := make([]heatCell, len(points))
	for i, point := range points {
		cells[i] = heatCell{Text: missing, Hint: point.Label, Failed: point.Failed > 0}
		if m := point.Measures[measure]; m.Summary != nil {
			cells[i].Text, cells[i].Hint = number(m.Mean), point.Label+": "+interval(m.Interval, number)
			cells[i].Heat = int(math.Round(100 * (m.Mean - low) / max(high-low, 1e-6)))
		}
	}
	heat.Rows = slices.Collect(slices.Chunk(cells, len(axes[1].Values)))
	return heat
}
