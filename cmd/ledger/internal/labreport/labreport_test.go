package labreport

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"slices"
	"strconv"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ledger/cmd/ledger/internal/lab"
)

func study(t *testing.T, title, steps string, options lab.Options) *lab.Report {
	t.Helper()
	planned, err := lab.Plan(fstest.MapFS{
		"a.ledger": {Data: []byte("const A = 1\nconst B = 1\n")},
		"-a.play":  {Data: []byte("catalog a.ledger\nplay \"" + title + "\"\n  " + steps + "\n")},
	}, []string{"-a.play"}, options)
	require.NoError(t, err)
	report, err := planned.Run(t.Context())
	require.NoError(t, err)
	return report
}

func TestTextStaysTextInTheCSV(t *testing.T) {
	for title, want := range map[string]string{
		"=1+1": "'=1+1", "+1": "'+1", "-1": "'-1", "@SUM(A1)": "'@SUM(A1)", " =1": "' =1", "＝1": "'＝1",
		"</script><b>": "</script><b>", `a, \"b\" = 1`: `a, "b" = 1`,
	} {
		var text bytes.Buffer
		require.NoError(t, CSV(&text, study(t, title, "measure m = A - 3", lab.Options{Runs: 2, Sweeps: []string{"A=-1..-1"}})))
		rows, err := csv.NewReader(&text).ReadAll()
		require.NoError(t, err)
		require.Len(t, rows, 3)
		at := func(column string) string { return rows[2][slices.Index(rows[0], column)] }
		assert.Equal(t, []string{"'-a.play", want, "-1", "-4"}, []string{at("file"), at("play"), at("x"), at("mean")})
	}
}

func TestOddSamplesStillMakeAPage(t *testing.T) {
	for _, steps := range []string{
		"measure m = 0", "measure m = -9000000000000", "measure m = (die - 3) * 3000000000000", "measure m = die * 0.000001",
		"measure m = 9000000000000 + die * 0.01", "if A > 5\n    measure m = 1", "if A > 1\n    measure m = A", "measure m = 1 / (A - 1)",
	} {
		for _, options := range []lab.Options{
			{Runs: 1, Sweeps: []string{"A=1..1"}}, {Runs: 9, Sweeps: []string{"A=1..2"}}, {Runs: 2, Sweeps: []string{"A=1..2", "B=1..1"}, Against: []string{"a.ledger"}},
		} {
			report := study(t, "odd", "let die = roll(1, 6)\n  "+steps, options)
			page, err := HTML(report)
			require.NoError(t, err, steps)
			assert.NotRegexp(t, `NaN|Inf\b|ZgotmplZ|%!`, page, steps)
			_, err = json.Marshal(report)
			assert.NoError(t, err, steps)
		}
	}
}

func TestTicksAreRoundAndHoldTheData(t *testing.T) {
	labels := func(values ...float64) (all []string) {
		for _, tick := range ticks(values, "") {
			shown, err := strconv.ParseFloat(tick.Label, 64)
			require.NoError(t, err)
			assert.InDelta(t, tick.Value, shown, 1e-9)
			all = append(all, tick.Label)
		}
		return all
	}
	assert.Equal(t, []string{"15", "20", "25", "30", "35"}, labels(15.5, 32))
	assert.Equal(t, []string{"0.10", "0.15", "0.20", "0.25", "0.30"}, labels(0.1, 0.3))
	assert.Equal(t, []string{"-100", "-50", "0", "50", "100"}, labels(-100, 100))
}

func TestACurveSetsApartThePointsWhereRunsFailed(t *testing.T) {
	// No run fails up to 2 or at 5. Most fail at 3, and all at 4 and 6.
	report := study(t, "a", "let die = roll(1, 4)\n  expect A < 3 or A = 5 or A = 3 and die = 1\n  measure m = A * 10",
		lab.Options{Runs: 40, Sweeps: []string{"A=1..6"}})
	xs := map[string][][]float64{}
	for _, s := range new(curveChart).curve(report.Axes[0], playMeasure{report.Plays[0], 0}, "") {
		if len(s.xs) > 0 && s.class != "band" {
			xs[s.class] = append(xs[s.class], s.xs)
		}
	}
	assert.Equal(t, map[string][][]float64{"curve": {{1, 2}, {5}}, "dashed": {{1, 2, 3}, {5}}, "failed": {{3}}, "gap": {{4}, {6}}}, xs)
	table := sweepTable(report, report.Plays[0], 0)
	assert.Equal(t, []string{"failed", "0", "40"}, []string{table.Head[1], table.Rows[0].Cells[1], table.Rows[3].Cells[1]})
}

func TestAGridOfRatesMarksWhereItCrossesOneHalf(t *testing.T) {
	report := study(t, "a", "measure won = if A + B > 3 then 1 else 0\n  measure sum = A + B", lab.Options{Runs: 2, Sweeps: []string{"A=1..2", "B=1..3"}})
	var edges []string
	for _, cell := range slices.Concat(newHeatMap(report.Axes, report.Plays[0].Sweep, 0).Rows...) {
		edges = append(edges, map[bool]string{true: "top"}[cell.EdgeTop]+map[bool]string{true: "left"}[cell.EdgeLeft])
	}
	assert.Equal(t, []string{"", "", "left", "", "topleft", ""}, edges)
	assert.False(t, newHeatMap(report.Axes, report.Plays[0].Sweep, 1).IsRate)
}
