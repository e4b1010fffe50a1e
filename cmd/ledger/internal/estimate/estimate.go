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
	// IsRate is true if every value is 0 or 1, so that the mean is a rate, such as a win rate.
	IsRate bool    `json:"is_rate,omitempty"`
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

// Summarize describes a sample whose runs had the seeds from firstSeed up. It is nil if no run gave a value.
// A sample with a unit is never a rate: a fight that always lasts 1s is not a fight that is always won.
func Summarize(sample []float64, firstSeed int64, hasUnit bool) *Summary {
	sorted := present(sample)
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
	s.IsRate = !hasUnit && !slices.ContainsFunc(sorted, func(x float64) bool { return x != 0 && x != 1 })
	if s.IsRate && s.Interval != nil {
		s.Interval = wilson(stat.Mean(sorted, nil), float64(len(sorted)))
	}
	return s
}

// present returns a copy of a sample without the runs that gave no value.
func present(sample []float64) []float64 { return slices.DeleteFunc(slices.Clone(sample), math.IsNaN) }

func meanAndDeviation(values []float64) (mean, deviation float64) {
	if !slices.ContainsFunc(values, func(x float64) bool { return x != values[0] }) {
		return values[0], 0 // summing many copies of a large value loses precision
	}
	return stat.MeanStdDev(values, nil)
}

func average(values []float64) Average {
	mean, deviation := meanAndDeviation(values)
	return Average{len(values), Round(mean), student(mean, stat.StdErr(deviation, float64(len(values))), len(values))}
}

// student gives Student's interval, or nil for a single run.
func student(mean, standardError float64, runs int) *Interval {
	if runs < 2 {
		return nil
	}
	margin := distuv.StudentsT{Sigma: 1, Nu: float64(runs - 1)}.Quantile(upperTail) * standardError
	return &Interval{Round(mean - margin), Round(mean + margin)}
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
