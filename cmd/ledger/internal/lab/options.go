package lab

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"ledger/engine"
	"ledger/internal/spell"
	"ledger/lang"
)

// The limits. A study past any of them is refused before a run starts.
const (
	maxRuns    = 1_000_000
	maxValues  = 1_000
	maxPoints  = 10_000
	maxAllRuns = 100_000_000
)

// Options are a study's flags, as they were typed.
type Options struct {
	Runs      int
	FirstSeed int64
	// Match picks the plays whose titles hold it, in any case.
	Match                         string
	Set, Sweeps, Weights, Against []string
	FailPast                      *float64
}

// A UsageError is a mistake in the options.
type UsageError struct{ error }

func usagef(format string, args ...any) error { return UsageError{fmt.Errorf(format, args...)} }

// A ContentError is a file that does not load.
type ContentError struct {
	Diagnostics []lang.Diagnostic
	// Against is true if the plays load with their own catalog but not with the one given by --against.
	Against bool
}

func (ContentError) Error() string { return "the content has errors" }

func commas(n int) string { return humanize.Comma(int64(n)) }

// suggestion returns the end of a message about an unknown name: the nearest known name, or else a list of the names.
func suggestion(name string, known []string) string {
	const maxListed = 12
	if near := spell.Nearest(name, slices.Values(known)); near != "" {
		return "; did you mean `" + near + "`?"
	}
	if len(known) == 0 || len(known) > maxListed {
		return ""
	}
	return "; there is " + strings.Join(known, ", ")
}

func (o Options) check() error {
	switch {
	case o.Runs < 1 || o.Runs > maxRuns:
		return usagef("--runs %d: it must be from 1 to the limit of %s", o.Runs, commas(maxRuns))
	case o.FirstSeed > math.MaxInt64-int64(o.Runs):
		return usagef("--seed %d: there are not %s seeds after it", o.FirstSeed, commas(o.Runs))
	case len(o.Sweeps) > 2:
		return usagef("there are %d sweeps, and the limit is two, which make a grid", len(o.Sweeps))
	case o.FailPast == nil:
	case len(o.Against) == 0:
		return usagef("--fail-past needs --against, to have a difference to judge")
	case !(*o.FailPast >= 0) || math.IsInf(*o.FailPast, 0):
		return usagef("--fail-past %v: it must be a percentage of 0 or more, such as 5", *o.FailPast)
	case o.Runs < 2:
		return usagef("--fail-past needs at least 2 runs, to tell a difference from noise")
	}
	for _, setting := range o.Set {
		if name, value, _ := strings.Cut(setting, "="); strings.TrimSpace(name) == "" || strings.TrimSpace(value) == "" {
			return usagef("--set %s: write NAME=VALUE, such as Knight.Armour=12 or Windup=0.5s", setting)
		}
	}
	return nil
}

// An Axis is a sweep: a name, and each value that it takes.
type Axis struct {
	Name   string   `json:"name"`
	Values []string `json:"values"`
	// Numbers are the Values without their Unit.
	Numbers []float64 `json:"-"`
	Unit    string    `json:"-"`
}

var (
	sweepForm  = regexp.MustCompile(`^([^=]+)=(.+?)\.\.([^:]+)(?::(.+))?$`)
	amountForm = regexp.MustCompile(`^\s*(-?[\d.]+)\s*(%|s|ms|ticks?|)\s*$`)
)

// parseAmount reads a number with a unit, which it returns as a catalog writes it.
func parseAmount(text string) (n engine.Number, unit string, err error) {
	parts := amountForm.FindStringSubmatch(text)
	if parts == nil {
		return 0, "", fmt.Errorf("`%s` is not a number, a percentage or a duration", text)
	}
	if n, err = engine.ParseNumber(parts[1]); err != nil {
		return 0, "", fmt.Errorf("`%s`: %w", text, err)
	}
	if strings.HasPrefix(parts[2], "tick") {
		return n, " ticks", nil
	}
	return n, parts[2], nil
}

func parseSweep(text string) (Axis, error) {
	parts := sweepForm.FindStringSubmatch(text)
	if parts == nil {
		return Axis{}, usagef("--sweep %s: write NAME=FROM..TO:STEP, such as Knight.Armour=0..50:10", text)
	}
	from, unit, fromErr := parseAmount(parts[2])
	to, toUnit, toErr := parseAmount(parts[3])
	// Zero needs no unit, because people write 0..100%.
	if from == 0 && unit == "" {
		unit = toUnit
	} else if to == 0 && toUnit == "" {
		toUnit = unit
	}
	step, stepUnit, stepErr := parseAmount(cmp.Or(parts[4], "1"+unit))
	switch err := cmp.Or(fromErr, toErr, stepErr); {
	case err != nil:
		return Axis{}, usagef("--sweep %s: %v", text, err)
	case unit != toUnit || unit != stepUnit:
		return Axis{}, usagef("--sweep %s: write FROM, TO and STEP in one unit, such as 1s..3s:0.5s", text)
	case step <= 0:
		return Axis{}, usagef("--sweep %s: the step must be above 0", text)
	case from > to:
		return Axis{}, usagef("--sweep %s: it goes from low to high; did you mean `%s..%s`?", text, parts[3], parts[2])
	}
	// The span may overflow a signed number, but it always fits an unsigned one.
	steps := uint64(to-from) / uint64(step)
	if steps >= maxValues {
		return Axis{}, usagef("--sweep %s: that is past the limit of %s values; take a larger step", text, commas(maxValues))
	}
	axis := Axis{Name: strings.TrimSpace(parts[1]), Unit: unit}
	for i := range engine.Number(steps + 1) {
		value := from + i*step
		axis.Values, axis.Numbers = append(axis.Values, value.String()+unit), append(axis.Numbers, value.Float())
	}
	return axis, nil
}

// parseSweeps returns the axes, and the values of each point of their grid.
func parseSweeps(sweeps []string) (axes []Axis, points [][]string, err error) {
	for _, text := range sweeps {
		axis, err := parseSweep(text)
		if err != nil {
			return nil, nil, err
		}
		axes = append(axes, axis)
	}
	switch {
	case len(axes) == 0:
		return nil, nil, nil
	case len(axes) == 1:
		return axes, slices.Collect(slices.Chunk(axes[0].Values, 1)), nil
	case axes[0].Name == axes[1].Name:
		return nil, nil, usagef("%s is swept twice", axes[0].Name)
	case len(axes[0].Values)*len(axes[1].Values) > maxPoints:
		return nil, nil, usagef("a grid of %d by %d is past the limit of %s points; take larger steps",
			len(axes[0].Values), len(axes[1].Values), commas(maxPoints))
	}
	for _, first := range axes[0].Values {
		for _, second := range axes[1].Values {
			points = append(points, []string{first, second})
		}
	}
	return axes, points, nil
}
