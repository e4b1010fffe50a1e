package main

import (
	"context"
	"fmt"
	"math"
	"runtime"
	"runtime/pprof"
	"slices"
	"time"
)

var noGoal = math.NaN()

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

// timesRow prints the ratio of two times in nanoseconds, which should be at most goal.
func timesRow(work string, first, second, goal float64) {
	row(work, first/second, goal, false, "%s, %s", timeText(first), timeText(second))
}

func timeText(nanoseconds float64) string {
	switch {
	case nanoseconds >= 1e7:
		return fmt.Sprintf("%.1f ms", nanoseconds/1e6)
	case nanoseconds >= 1e4:
		return fmt.Sprintf("%.1f us", nanoseconds/1e3)
	}
	return fmt.Sprintf("%.0f ns", nanoseconds)
}

// labelled runs work under a label that a profile can be filtered by: timed=first for the first term of a ratio,
// and timed=other for the others.
func labelled(first bool, work func()) {
	label := "other"
	if first {
		label = "first"
	}
	pprof.Do(context.Background(), pprof.Labels("timed", label), func(context.Context) { work() })
}

// timed returns the nanoseconds that work takes.
func timed(work func()) float64 {
	start := time.Now()
	work()
	return float64(time.Since(start))
}

// raceFresh returns the nanoseconds of each work: the best of some rounds in which they take turns.
// In each round a setup runs without being timed, and returns the work.
func raceFresh(rounds int, setups ...func() (work func())) []float64 {
	best := slices.Repeat([]float64{math.Inf(1)}, len(setups))
	for range rounds {
		for i, setup := range setups {
			work := setup()
			labelled(i == 0, func() { best[i] = min(best[i], timed(work)) })
		}
	}
	return best
}

// race is raceFresh for work that can be repeated. It returns the nanoseconds of one pass of each work.
func race(rounds, passes int, works ...func()) []float64 {
	var setups []func() func()
	for _, work := range works {
		setups = append(setups, func() func() { return func() { repeat(passes, work) } })
	}
	best := raceFresh(rounds, setups...)
	for i := range best {
		best[i] /= float64(passes)
	}
	return best
}

func repeat(passes int, work func()) {
	for range passes {
		work()
	}
}

func percentile(took []float64, share float64) float64 {
	return slices.Sorted(slices.Values(took))[int(float64(len(took)-1)*share)]
}

func memoryStats() (stats runtime.MemStats) {
	runtime.ReadMemStats(&stats)
	return stats
}

// bytesKept returns the bytes that stay allocated for what build returns.
func bytesKept(build func() any) float64 {
	live := func() float64 {
		runtime.GC()
		return float64(memoryStats().HeapAlloc)
	}
	before, built := live(), build()
	defer runtime.KeepAlive(built)
	return live() - before
}

// bytesAllocated returns the bytes that work allocates, whether or not they are kept.
func bytesAllocated(work func()) float64 {
	before := memoryStats().TotalAlloc
	work()
	return float64(memoryStats().TotalAlloc - before)
}
