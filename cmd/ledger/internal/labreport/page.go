package labreport

import (
	_ "embed" // for the page's template and style
	"html/template"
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
	Failures, MoreFailures   []*failureGroup
	Cards                    []card
	Sweeps                   []sweep
	Against, Weights, Tables []table
	HealthChart              template.HTML
	Legend                   []string
}

// A card is a measure with its histogram.
type card struct {
	lab.Measure
	Figures         map[string]string
	Chart           template.HTML
	Replay, Warning string
}

// A sweep has a Curve for one axis of numbers, Bars for one axis of names, or a Heat map for two axes.
type sweep struct {
	Table table
	Curve *curveChart
	Bars  *table
	Heat  *heatMap
}

// HTML returns a report as one page that fetches nothing.
func HTML(r *lab.Report) (string, error) {
	page, err := template.New("").Funcs(template.FuncMap{"percent": percent, "join": strings.Join, "count": count}).Parse(pageTemplate)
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
	shared, err := sharedCurves(r)
	if err != nil {
		return "", err
	}
	var text strings.Builder
	err = page.Execute(&text, map[string]any{
		"Report": r, "Title": strings.Join(slices.Compact(files), ", "), "Seeds": seeds(r), "Verdict": Verdict(r), "Sections": sections,
		"Settings": settings(r), "Patch": newPatchSummary(r), "Shared": shared,
		"CSS": template.CSS(theme.CSS + "\n" + pageCSS), "Script": template.JS(theme.Script),
	})
	return text.String(), err
}

func newSection(r *lab.Report, p *lab.Play) (s section, err error) {
	s = section{
		Title: p.Title, File: p.File, Line: p.Line, Health: p.Health,
		Against: againstTables(p), Weights: weightTables(p), Tables: breakdownTables(p),
	}
	s.Failures, s.MoreFailures = splitAt(groupFailures(r, p), maxShownFailures)
	for i, m := range p.Measures {
		c := card{Measure: m, Warning: goneWarning(r, p, i), Figures: map[string]string{}}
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
		switch {
		case len(r.Axes) == 2:
			swept.Heat = newHeatMap(r.Axes, p.Sweep, i)
		case r.Axes[0].Numbers == nil:
			swept.Bars = barTable(r.Axes[0], p, i)
		default:
			if swept.Curve, err = newCurveChart(r.Axes[0], []playMeasure{{p, i}}); err != nil {
				return s, err
			}
		}
		s.Sweeps = append(s.Sweeps, swept)
	}
	if p.Health != nil {
		s.HealthChart, s.Legend, err = healthChart(p.Health)
	}
	return s, err
}
