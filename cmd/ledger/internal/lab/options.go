package lab

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"ledger/cmd/ledger/internal/swap"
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
	// Match selects the plays whose titles contain this text, ignoring case.
	Match                         string
	Set, Sweeps, Weights, Against []string
	Swaps                         []swap.Swap
	// Clock is EVENT or EVENT:ACTOR, or empty.
	Clock    string
	FailPast *float64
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
