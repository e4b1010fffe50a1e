package estimate

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// upperTail leaves 2.5% on each side.
const upperTail = 0.975

// An Interval is a 95% confidence interval for a mean.
type Interval struct {
	Low  float64 `json:"low"`
	High float64 `json:"high"`
}

// An Average is the Mean of some Runs. A single run has no Interval.
type Average struct {
	Runs     int       `json:"runs"`
	Mean     float64   `json:"mean"`
	Interval *Interval `json:"interval"`
}

// A Summary describes a sample. Each percentile is a value that some run gave.
type Summary struct {
	Average
	Median float64 `json:"median"`
	P5     float64 `json:"p5"`
	P95    float64 `json:"p95"`
	Min    Extreme `json:"min"`
	Max    Extreme `json:"max"`
	// Histogram's bins are equally wide, and Value is the middle of each.
	Histogram []Bin `json:"histogram,omitempty"`
}

// An Extreme is a lowest or highest value, and the first seed that gave it.
type Extreme struct {
	Value float64 `json:"value"`
	Seed  int64   `json:"seed"`
}

// A Bin counts the runs that were near a value.
type Bin struct {
	Value float64 `json:"value"`
	Runs  int     `json:"runs"`
}

// Round rounds to the millionth, which removes floating-point noise.
func Round(x float64) float64 {
	if rounded := math.Round(x*1e6) / 1e6; rounded != 0 {
		return rounded
	}
	return 0 // avoid -0
}

// Summarize describes a sample whose runs had the seeds from firstSeed up. It is nil if no run gave a figure.
func Summarize(sample []float64, firstSeed int64) *Summary {
	sorted := slices.DeleteFunc(slices.Clone(sample), math.IsNaN)
	if len(sorted) == 0 {
		return nil
	}
	slices.Sort(sorted)
	at := func(p float64) float64 { return Round(stat.Quantile(p, stat.Empirical, sorted, nil)) }
	extreme := func(x float64) Extreme { return Extreme{Round(x), firstSeed + int64(slices.Index(sample, x))} }
	s := &Summary{
		Average: average(sorted), Median: at(0.5), P5: at(0.05), P95: at(0.95),
		Min: extreme(sorted[0]), Max: extreme(sorted[len(sorted)-1]), Histogram: histogram(sorted),
	}
	if s.Interval != nil && !slices.ContainsFunc(sorted, func(x float64) bool { return x != 0 && x != 1 }) {
		s.Interval = wilson(stat.Mean(sorted, nil), float64(len(sorted)))
	}
	return s
}

// average gives Student's interval.
func average(sample []float64) Average {
	mean, deviation := stat.MeanStdDev(sample, nil)
	if !slices.ContainsFunc(sample, func(x float64) bool { return x != sample[0] }) {
		mean, deviation = sample[0], 0 // summing many copies of a large value loses precision
	}
	m := Average{Runs: len(sample), Mean: Round(mean)}
	if n := float64(len(sample)); n > 1 {
		margin := distuv.StudentsT{Sigma: 1, Nu: n - 1}.Quantile(upperTail) * stat.StdErr(deviation, n)
		m.Interval = &Interval{Round(mean - margin), Round(mean + margin)}
	}
	return m
}

// wilson gives Wilson's interval for a rate. Student's interval would have no width when every run has the same
// result.
func wilson(rate, n float64) *Interval {
	z := distuv.UnitNormal.Quantile(upperTail)
	middle := (rate + z*z/(2*n)) / (1 + z*z/n)
	margin := z / (1 + z*z/n) * math.Sqrt(rate*(1-rate)/n+z*z/(4*n*n))
	return &Interval{Round(middle - margin), Round(middle + margin)}
}

// histogram makes the width of a bin a multiple of the smallest gap between values. Values come in steps, such as one
// hit's damage. With any other width, neighbouring bins would cover different numbers of steps, and the chart would
// show peaks that are not real.
func histogram(sorted []float64) []Bin {
	const maxBins = 30
	low, span := sorted[0], sorted[len(sorted)-1]-sorted[0]
	if Round(span) == 0 {
		return []Bin{{Round(low), len(sorted)}}
	}
	step := span
	for i := 1; i < len(sorted); i++ {
		if gap := sorted[i] - sorted[i-1]; Round(gap) > 0 {
			step = min(step, gap)
		}
	}
	width := step * math.Ceil((math.Round(span/step)+1)/maxBins)
	index := func(x float64) int { return int((x - low + step/2) / width) }
	bins := make([]Bin, index(sorted[len(sorted)-1])+1)
	for i := range bins {
		bins[i].Value = Round(low + (width-step)/2 + float64(i)*width)
	}
	for _, x := range sorted {
		bins[index(x)].Runs++
	}
	return bins
}

// A Difference is how much a figure changed From one sample To another, seed by seed.
type Difference struct {
	Average
	From float64 `json:"from"`
	To   float64 `json:"to"`
	// Percent is of the size of From, and nil if that is 0.
	Percent *float64 `json:"percent"`
	// Significant is true if the interval leaves out 0.
	Significant bool `json:"significant"`
}

// Compare pairs two samples of the same seeds, so that the luck which they share cancels. It is nil if no seed gave
// a figure in both.
func Compare(from, to []float64) *Difference {
	var before, after, changes []float64
	for i := range from {
		if change := to[i] - from[i]; !math.IsNaN(change) {
			before, after, changes = append(before, from[i]), append(after, to[i]), append(changes, change)
		}
	}
	if len(changes) == 0 {
		return nil
	}
	base := stat.Mean(before, nil)
	d := &Difference{Average: average(changes), From: Round(base), To: Round(stat.Mean(after, nil))}
	d.Significant = d.Interval != nil && (d.Interval.Low > 0 || d.Interval.High < 0)
	if d.From != 0 {
		d.Percent = new(Round(100 * stat.Mean(changes, nil) / math.Abs(base)))
	}
	return d
}
