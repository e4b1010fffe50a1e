// Command benchmarks times Ledger beside its baselines, and prints each figure as a ratio from this one run.
// It has the rows of ci/bench that need no Godot.
package main

import (
	"embed"
	"fmt"
	"log"
	"math"
	"slices"
	"time"

	"ledger/engine"
	"ledger/lang"
)

//go:embed project/*.ledger by_hand.lua
var files embed.FS

var name = engine.NewName

func main() {
	log.SetFlags(0)
	for _, rows := range []func(){strikeRows, allocationRow, idleRow, hordeRows, memoryRows, snapshotRows, checkingRow} {
		rows()
	}
}

// row prints a ratio beside its goal, as run.gd does.
func row(work string, ratio, goal float64, atLeast bool, detail string, figures ...any) {
	sign, verdict := "<=", "met"
	if atLeast {
		sign = ">="
	}
	wanted := fmt.Sprintf("%s %g", sign, goal)
	switch {
	case math.IsNaN(goal):
		wanted, verdict = "", ""
	case ratio != goal && ratio > goal != atLeast:
		verdict = "SHORT"
	}
	fmt.Printf("%-62s %7.2f  %-7s %-6s %s\n", work, ratio, wanted, verdict, fmt.Sprintf(detail, figures...))
}

var noGoal = math.NaN()

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func newWorld(file string) *engine.World {
	catalog, problems := lang.Load(files, "project/"+file)
	if catalog == nil {
		log.Fatal(problems)
	}
	return engine.New(catalog, 1)
}

// race returns the nanoseconds of one pass of each work: the best of some rounds in which they take turns.
// A work is given the number of passes to make.
func race(rounds, passes int, works ...func(passes int)) []float64 {
	best := slices.Repeat([]float64{math.Inf(1)}, len(works))
	for range rounds {
		for i, work := range works {
			start := time.Now()
			work(passes)
			best[i] = min(best[i], float64(time.Since(start))/float64(passes))
		}
	}
	return best
}

func each(pass func()) func(int) {
	return func(passes int) {
		for range passes {
			pass()
		}
	}
}
