package labreport

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"ledger/cmd/ledger/internal/estimate"
	"ledger/cmd/ledger/internal/lab"
	"ledger/engine/play/harness"
)

// A table holds formatted values. The text report and the page show the same tables.
type table struct {
	Title string
	Head  []string
	// NameColumns is how many columns, from the left, hold names.
	NameColumns int
	// HasVerdict is true if the last column is a verdict, which the page keeps in view.
	HasVerdict bool
	Rows       []row
}

type row struct {
	Cells []string
	// Share, if it is set, is drawn as a bar beside the last cell.
	Share *float64
	Bad   bool
}

func (t *table) add(cells ...string) *row {
	t.Rows = append(t.Rows, row{Cells: cells})
	return &t.Rows[len(t.Rows)-1]
}

const missing = "-"

// number writes four significant digits, and two decimals at the least.
func number(x float64) string {
	if x == 0 {
		return "0"
	}
	decimals := min(max(3-int(math.Floor(math.Log10(math.Abs(x)))), 2), 6)
	return strings.TrimSuffix(strings.TrimRight(strconv.FormatFloat(x, 'f', decimals, 64), "0"), ".")
}

func signed(x float64) string {
	if x > 0 {
		return "+" + number(x)
	}
	return number(x)
}

func signedPercent(percent float64) string { return signed(math.Round(percent*100)/100) + "%" }

// splitAt returns the first items of a list, and the rest.
func splitAt[T any](list []T, count int) (first, rest []T) {
	count = min(count, len(list))
	return list[:count], list[count:]
}

func interval(i *estimate.Interval, write func(float64) string) string {
	if i == nil {
		return missing
	}
	return write(i.Low) + " to " + write(i.High)
}

func percent(share float64) string { return fmt.Sprintf("%.1f%%", 100*share) }

func count(n int, noun string) string {
	_, nouns, _ := strings.Cut(harness.Plural(n, noun), " ")
	return humanize.Comma(int64(n)) + " " + nouns
}

var summaryHead = []string{"runs", "mean", "95% interval", "median", "5th", "95th", "lowest", "highest"}

func summaryCells(m lab.Measure) []string {
	if m.Summary == nil {
		return append([]string{"0"}, slices.Repeat([]string{missing}, len(summaryHead)-1)...)
	}
	figure := func(x float64) string { return number(x) + m.Unit }
	extreme := func(e estimate.Extreme) string { return fmt.Sprintf("%s (seed %d)", figure(e.Value), e.Seed) }
	return []string{
		strconv.Itoa(m.Runs), figure(m.Mean), interval(m.Interval, figure),
		figure(m.Median), figure(m.P5), figure(m.P95), extreme(m.Min), extreme(m.Max),
	}
}

func measureTable(p *lab.Play) table {
	t := table{Head: append([]string{"measure"}, summaryHead...), NameColumns: 1}
	for _, m := range p.Measures {
		t.add(append([]string{m.Name}, summaryCells(m)...)...)
	}
	return t
}

// breakdownTables leaves out those with no rows.
func breakdownTables(p *lab.Play) []table {
	causes := table{Title: "Damage by ability and effect", Head: []string{"source", "with", "kind", "hits a run", "landed a run", "share"}, NameColumns: 3}
	for _, d := range p.Damage {
		causes.add(d.Source, d.Name, d.Kind, number(d.Hits), number(d.Landed), percent(d.Share)).Share = &d.Share
	}
	portions := table{Title: "Damage by portion", Head: []string{"source", "portion", "landed a run", "share"}, NameColumns: 2}
	for _, d := range p.Portions {
		portions.add(d.Source, d.Name, number(d.Landed), percent(d.Share)).Share = &d.Share
	}
	uses := table{Title: "Abilities used", Head: []string{"user", "ability", "uses a run", "share"}, NameColumns: 2}
	for _, u := range p.Uses {
		uses.add(u.User, u.Ability, number(u.Times), percent(u.Share)).Share = &u.Share
	}
	uptimes := table{Title: "Uptime", Head: []string{"holder", "effect", "uptime"}, NameColumns: 2}
	for _, u := range p.Uptimes {
		uptimes.add(u.Holder, u.Effect, percent(u.Share)).Share = &u.Share
	}
	return slices.DeleteFunc([]table{causes, portions, uses, uptimes}, func(t table) bool { return len(t.Rows) == 0 })
}

// sweepTable lists one measure at each point.
func sweepTable(r *lab.Report, p *lab.Play, measure int) table {
	t := table{NameColumns: len(r.Axes)}
	for _, axis := range r.Axes {
		t.Head = append(t.Head, axis.Name)
	}
	t.Title = p.Measures[measure].Name + " by " + strings.Join(t.Head, " and ")
	anyFailed := slices.ContainsFunc(p.Sweep, func(point lab.Point) bool { return point.Failed > 0 })
	if anyFailed {
		t.Head = append(t.Head, "failed")
	}
	t.Head = append(t.Head, summaryHead...)
	for _, point := range p.Sweep {
		cells := slices.Clone(point.Values)
		if anyFailed {
			cells = append(cells, strconv.Itoa(point.Failed))
		}
		t.add(append(cells, summaryCells(point.Measures[measure])...)...).Bad = point.Failed > 0
	}
	return t
}

var changeHead = []string{"change", "95% interval", "percent", "verdict"}

func changeCells(c lab.Change) []string {
	cells := []string{missing, missing, missing, "never reached"}
	if c.Reach != nil {
		cells[3] = "reached on one side"
	}
	if c.Difference != nil {
		figure := func(x float64) string { return signed(x) + c.Unit }
		cells = []string{figure(c.Mean), interval(c.Interval, figure), missing, "within noise"}
		if c.Percent != nil {
			cells[2] = signedPercent(*c.Percent)
		}
		switch {
		case c.Significant:
			cells[3] = "more than noise"
		case c.Interval == nil:
			cells[3] = "one run cannot tell"
		case *c.Interval == estimate.Interval{}:
			cells[3] = "no change"
		}
	}
	if c.PastLimit {
		cells[3] = "past the limit"
	}
	return cells
}

func againstTables(p *lab.Play) (tables []table) {
	if p.Against != nil {
		t := table{Title: "Against " + p.Against.Label, Head: append([]string{"measure", "other", "this"}, changeHead...), NameColumns: 1, HasVerdict: true}
		for _, c := range p.Against.AllChanges() {
			from, to := missing, missing
			if c.Difference != nil {
				from, to = number(c.From)+c.Unit, number(c.To)+c.Unit
			}
			t.add(append([]string{c.Name, from, to}, changeCells(c)...)...).Bad = c.PastLimit
		}
		tables = append(tables, t)
	}
	return tables
}

// weightTables returns a table for each measure.
func weightTables(p *lab.Play) (tables []table) {
	if len(p.Weights) == 0 {
		return nil
	}
	for i, m := range p.Measures {
		t := table{Title: "Weights for " + m.Name, Head: append([]string{"with"}, changeHead...), NameColumns: 1, HasVerdict: true}
		for _, w := range p.Weights {
			t.add(append([]string{w.Label}, changeCells(w.Changes[i])...)...)
			if reach := w.Changes[i].Reach; reach != nil {
				t.add(append([]string{w.Label + lab.ReachSuffix}, changeCells(*reach)...)...)
			}
		}
		tables = append(tables, t)
	}
	return tables
}

// goneWarning returns a warning if any run of any batch read a measure from an actor that had gone, or else "".
func goneWarning(r *lab.Report, p *lab.Play, measure int) string {
	runs, batches := 0, p.Batches()
	for _, batch := range batches {
		runs += batch.Measures[measure].ThroughNone
	}
	if runs == 0 {
		return ""
	}
	return fmt.Sprintf("in %s of %s, %s read from an actor that had gone, whose pools read as 0 and stats as their defaults. "+
		"To leave those runs out, put the measure under `if not ACTOR gone`",
		humanize.Comma(int64(runs)), count(r.Runs*len(batches), "run"), p.Measures[measure].Name)
}

// replay returns the command that explains a measure's highest run.
func replay(p *lab.Play, m lab.Measure) string {
	if m.Line == 0 {
		return command("play", p.File, m.Max.Seed, append([]string{"--run", p.Title}, p.Flags...))
	}
	return command("explain", fmt.Sprintf("%s:%d", p.File, m.Line), m.Max.Seed, p.Flags)
}

// settings lists what was set or swapped for every run.
func settings(r *lab.Report) string { return strings.Join(slices.Concat(r.Set, r.Swap), ", ") }

func seeds(r *lab.Report) string {
	if r.Runs == 1 {
		return fmt.Sprintf("1 run, seed %d", r.FirstSeed)
	}
	return fmt.Sprintf("%s, seeds %d to %d", count(r.Runs, "run"), r.FirstSeed, r.FirstSeed+int64(r.Runs)-1)
}

// Verdict is the last line of a report.
func Verdict(r *lab.Report) string {
	runs, failed, past := r.Counts()
	parts := []string{count(len(r.Plays), "play"), count(runs, "run")}
	if r.Passed {
		return "✓ " + strings.Join(parts, ", ") + ", all passing"
	}
	if failed > 0 {
		parts = append(parts, humanize.Comma(int64(failed))+" failing")
	}
	if past > 0 {
		parts = append(parts, fmt.Sprintf("%s past %s%%", count(past, "change"), number(*r.FailPast)))
	}
	return "✗ " + strings.Join(parts, ", ")
}
