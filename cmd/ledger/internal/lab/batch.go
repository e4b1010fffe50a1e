package lab

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"ledger/cmd/ledger/internal/estimate"
	"ledger/engine/play"
	"ledger/internal/ir"
	"ledger/lang"
)

// maxChunks is large enough to keep every core busy, and small enough that the chunks' totals take little memory.
const maxChunks = 128

// A batchResult is a batch together with its samples: the value of each measure for each seed.
type batchResult struct {
	Batch
	breakdown Breakdown
	samples   [][]float64
}

// A chunk is a range of seeds and the results of their runs. One worker fills it.
type chunk struct {
	first, count int // among the batch's runs
	failures     []Failure
	throughNone  []int // for each measure, the runs in which it was read through none
	totals       *totals
	err          error
}

// runBatch runs one play on every seed, in parallel. The workers share only the catalog, which is read-only, and the
// samples, in which each run has its own index.
func (st *Study) runBatch(ctx context.Context, s *measuredPlay, plays *lang.Plays, observe bool) (*batchResult, error) {
	runs := st.options.Runs
	got := &batchResult{samples: make([][]float64, len(s.measures))}
	for i := range got.samples {
		got.samples[i] = make([]float64, runs)
	}
	var chunks []chunk
	for first, size := 0, (runs+maxChunks-1)/maxChunks; first < runs; first += size {
		chunks = append(chunks, chunk{first: first, count: min(size, runs-first), throughNone: make([]int, len(s.measures))})
	}
	var taken atomic.Int64
	var group sync.WaitGroup
	for range min(st.Workers, len(chunks)) {
		group.Go(func() {
			w := newWorker(s, plays, observe)
			for i := int(taken.Add(1)) - 1; i < len(chunks); i = int(taken.Add(1)) - 1 {
				if chunks[i].err = w.run(ctx, &chunks[i], st.options.FirstSeed, got.samples); chunks[i].err != nil {
					return
				}
				if st.Progress != nil {
					st.Progress(chunks[i].count)
				}
			}
		})
	}
	group.Wait()

	sum := newTotals()
	for _, c := range chunks {
		if c.err != nil {
			return nil, c.err
		}
		for _, failure := range c.failures {
			got.Failures, got.Failed = addFailure(got.Failures, failure), got.Failed+len(failure.Seeds)
		}
		if observe {
			sum.add(c.totals)
		}
	}
	for i, m := range s.measures {
		if m.Summary = estimate.Summarize(got.samples[i], st.options.FirstSeed, m.Unit != ""); m.Summary != nil && !observe {
			m.Histogram = nil
		}
		for _, c := range chunks {
			m.ThroughNone += c.throughNone[i]
		}
		got.Measures = append(got.Measures, m)
	}
	got.breakdown = sum.breakdown(ir.OpenPlays(plays).Catalog, runs, &s.clock)
	return got, nil
}

func addFailure(failures []Failure, f Failure) []Failure {
	i := slices.IndexFunc(failures, f.SameAs)
	if i < 0 {
		return append(failures, f)
	}
	failures[i].Seeds = append(failures[i].Seeds, f.Seeds...)
	return failures
}

// A worker runs chunks, one after another, on one goroutine.
type worker struct {
	index    int
	runner   *play.Runner
	clock    clock
	observer *observer // or nil
	slots    map[string]int
	sums     []runningSum // of each measure, in the run that has just ended
}

type runningSum struct {
	total, count float64
	throughNone  bool
}

func newWorker(s *measuredPlay, plays *lang.Plays, observe bool) *worker {
	w := &worker{index: s.index, clock: s.clock, slots: map[string]int{}, sums: make([]runningSum, len(s.measures))}
	for i, m := range s.measures {
		w.slots[m.Name] = i
	}
	var options play.Options
	if observe || w.clock.kind == eventClock {
		options = w.clock.hooks()
	}
	if observe {
		w.observer = newObserver(ir.OpenPlays(plays).Catalog, &w.clock)
		options = w.observer.hooks(options)
	}
	options.NoReceipts = true
	w.runner = play.NewRunner(plays, options)
	return w
}

func (w *worker) run(ctx context.Context, c *chunk, firstSeed int64, samples [][]float64) (err error) {
	var seed int64
	// The command's recover cannot catch a panic on this goroutine.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("seed %d ran into a bug in Ledger: %v", seed, cause)
		}
	}()
	if w.observer != nil {
		c.totals = newTotals()
		w.observer.totals = c.totals
	}
	for run := c.first; run < c.first+c.count; run++ {
		seed = firstSeed + int64(run)
		result, err := w.runner.RunSeeded(ctx, w.index, seed)
		if err != nil {
			return err
		}
		if w.observer != nil {
			w.observer.finish(result.Ticks)
		}
		// Values within one run are not independent, so a measure that ran many times counts once, as their mean.
		clear(w.sums)
		for _, m := range result.Measures {
			sum := &w.sums[w.slots[m.Name]]
			*sum = runningSum{sum.total + m.Value.Float(), sum.count + 1, sum.throughNone || m.ThroughNone}
		}
		if w.clock.kind == eventClock {
			w.sums[len(w.sums)-1] = runningSum{total: float64(w.clock.count), count: 1}
		}
		w.clock.reset()
		for i, sum := range w.sums {
			samples[i][run] = sum.total / cmp.Or(sum.count, math.NaN())
			if sum.throughNone {
				c.throughNone[i]++
			}
		}
		if !result.Passed() {
			f := result.Failures[0]
			c.failures = addFailure(c.failures, Failure{f.Line, f.Text, strings.HasPrefix(f.Message, "a fault"), f.Message, []int64{seed}})
		}
	}
	return nil
}
