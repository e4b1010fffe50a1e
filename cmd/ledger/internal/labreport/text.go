package labreport

import (
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"ledger/cmd/ledger/internal/lab"
	"ledger/engine/play/harness"
)

// Text writes a report for a terminal.
func Text(out harness.Printer, r *lab.Report) {
	with := settings(r)
	if with != "" {
		with = ", with " + with
	}
	for _, p := range r.Plays {
		tone, mark, failures := harness.Good, "✓", groupFailures(r, p)
		if len(failures) > 0 || p.PastLimit() > 0 {
			tone, mark = harness.Bad, "✗"
		}
		out.Say(tone, "%s %s\n  %s:%d, %s%s", mark, p.Title, p.File, p.Line, seeds(r), with)
		measureTable(p).print(out)
		for i := range p.Measures {
			if warning := goneWarning(r, p, i); warning != "" {
				out.Say(harness.Warning, "  warning: %s", warning)
			}
		}
		if i := slices.IndexFunc(p.Measures, func(m lab.Measure) bool { return m.Summary != nil }); i >= 0 {
			out.Say(harness.Plain, "  to see a run: %s", replay(p, p.Measures[i]))
		}
		tables := breakdownTables(p)
		for i := range p.Measures {
			if len(p.Sweep) > 0 {
				tables = append(tables, sweepTable(r, p, i))
			}
		}
		for _, t := range slices.Concat(tables, weightTables(p), againstTables(p)) {
			t.print(out)
		}
		for _, t := range failures {
			if len(t.MoreSeeds) > 0 {
				t.Seeds = append(t.Seeds, "and with "+count(len(t.MoreSeeds), "more setting")+", which --json and --csv list")
			}
			lines := strings.TrimSpace(strings.Join([]string{t.Step, t.Message, strings.Join(t.Seeds, "\n"), t.Replay}, "\n"))
			out.Say(harness.Plain, "")
			out.Say(harness.Bad, "  %s\n    %s", t.Title, strings.ReplaceAll(lines, "\n", "\n    "))
		}
		out.Say(harness.Plain, "")
	}
	tone := harness.Good
	if !r.Passed {
		tone = harness.Bad
	}
	out.Say(tone, "%s", Verdict(r))
}

// print aligns names to the left and numbers to the right, using their width in a terminal.
func (t table) print(out harness.Printer) {
	if out.Say(harness.Plain, ""); t.Title != "" {
		out.Say(harness.Plain, "  %s", t.Title)
	}
	rows := append([]row{{Cells: t.Head}}, t.Rows...)
	widths := make([]int, len(t.Head))
	for _, r := range rows {
		for i, cell := range r.Cells {
			widths[i] = max(widths[i], uniseg.StringWidth(cell))
		}
	}
	for _, r := range rows {
		var line strings.Builder
		for i, cell := range r.Cells {
			if gap := strings.Repeat(" ", widths[i]-uniseg.StringWidth(cell)); i < t.NameColumns {
				line.WriteString("  " + cell + gap)
			} else {
				line.WriteString("  " + gap + cell)
			}
		}
		tone := harness.Plain
		if r.Bad {
			tone = harness.Bad
		}
		out.Say(tone, "%s", &line)
	}
}
