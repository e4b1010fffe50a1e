package labreport

import (
	"encoding/csv"
	"io"
	"maps"
	"strconv"
	"strings"
	"unicode"

	"ledger/cmd/ledger/internal/estimate"
	"ledger/cmd/ledger/internal/lab"
	"ledger/engine/play/harness"
)

var columns = []string{
	"file", "play", "kind", "name", "actor", "with", "x", "y", "unit", "runs", "mean", "low", "high", "median", "p5", "p95",
	"min", "min_seed", "max", "max_seed", "from", "to", "percent", "significant", "past_limit", "hits", "share", "seeds",
	"through_none",
}

// A record has a row's cells by column. Strings are the user's text, and are escaped. Other values are computed.
type record map[string]any

func (r record) with(more record) record {
	joined := maps.Clone(r)
	maps.Copy(joined, more)
	return joined
}

// CSV writes a report as one table, with a row for each finding.
func CSV(w io.Writer, r *lab.Report) error {
	rows := [][]string{columns}
	for _, p := range r.Plays {
		for _, found := range records(p) {
			found["file"], found["play"] = p.File, p.Title
			cells := make([]string, len(columns))
			for i, column := range columns {
				cells[i] = cell(found[column])
			}
			rows = append(rows, cells)
		}
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// literal is a number or a name as written in a catalog, such as -5 or 20%. It needs no escaping, even if it starts with a
// minus.
type literal string

func cell(value any) string {
	switch v := value.(type) {
	case string:
		return asText(v)
	case literal:
		return string(v)
	case float64:
		return strconv.FormatFloat(v, 'f', -1, 64)
	case int:
		return strconv.Itoa(v)
	case int64:
		return strconv.FormatInt(v, 10)
	case bool:
		return strconv.FormatBool(v)
	}
	return ""
}

// asText puts an apostrophe before what a spreadsheet would take for a formula.
func asText(text string) string {
	if strings.IndexAny(strings.TrimLeftFunc(text, unicode.IsSpace), "=+-@＝＋－＠") == 0 || strings.IndexAny(text, "\t\r") == 0 {
		text = "'" + text
	}
	// The CSV may be printed on a terminal.
	return strings.Map(func(r rune) rune {
		if harness.IsTerminalControl(r) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

func records(p *lab.Play) (all []record) {
	measures := func(batch lab.Batch, shared record) {
		for _, m := range batch.Measures {
			all = append(all, shared.with(summaryRecord(m)).with(record{"name": m.Name, "unit": m.Unit, "with": batch.Label}))
		}
	}
	changes := func(kind string, c lab.Comparison) {
		for _, change := range c.Changes {
			shared := record{"name": change.Name, "with": c.Label}
			all = append(all, changeRecord(change).with(shared).with(record{"kind": kind, "unit": change.Unit}))
			if change.Reach != nil {
				all = append(all, changeRecord(*change.Reach).with(shared).with(record{"kind": kind + " reach"}))
			}
		}
	}
	measures(p.Batch, record{"kind": "measure"})
	for _, rows := range [][]lab.Damage{p.Damage, p.Portions} {
		for _, d := range rows {
			all = append(all, record{"kind": d.Kind, "name": d.Name, "actor": d.Source, "mean": d.Landed, "hits": d.Hits, "share": d.Share})
		}
	}
	for _, u := range p.Uses {
		all = append(all, record{"kind": "uses", "name": u.Ability, "actor": u.User, "mean": u.Times, "share": u.Share})
	}
	for _, u := range p.Uptimes {
		all = append(all, record{"kind": "uptime", "name": u.Effect, "actor": u.Holder, "share": u.Share})
	}
	for _, point := range p.Sweep {
		shared := record{"kind": "sweep"}
		for i, value := range point.Values {
			shared[[]string{"x", "y"}[i]] = literal(value)
		}
		measures(point.Batch, shared)
	}
	for _, w := range p.Weights {
		changes("weight", w.Comparison)
	}
	if p.Against != nil {
		changes("against", *p.Against)
	}
	for _, batch := range p.Batches() {
		for _, f := range batch.Failures {
			all = append(all, record{"kind": outcome(f), "name": f.Text, "with": batch.Label, "runs": len(f.Seeds), "seeds": joinSeeds(f.Seeds, " ")})
		}
	}
	return all
}

func averageRecord(a estimate.Average) record {
	found := record{"runs": a.Runs, "mean": a.Mean}
	if a.Interval != nil {
		found["low"], found["high"] = a.Interval.Low, a.Interval.High
	}
	return found
}

func summaryRecord(m lab.Measure) record {
	if m.Summary == nil {
		return record{"runs": 0}
	}
	return averageRecord(m.Average).with(record{
		"median": m.Median, "p5": m.P5, "p95": m.P95, "min": m.Min.Value, "min_seed": m.Min.Seed, "max": m.Max.Value, "max_seed": m.Max.Seed,
		"through_none": m.ThroughNone,
	})
}

func changeRecord(c lab.Change) record {
	found := record{"runs": 0, "past_limit": c.PastLimit}
	if c.Difference == nil {
		return found
	}
	if c.Percent != nil {
		found["percent"] = *c.Percent
	}
	return found.with(averageRecord(c.Average)).with(record{"from": c.From, "to": c.To, "significant": c.Significant})
}
