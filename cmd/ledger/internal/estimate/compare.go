package estimate

import "math"

// A Difference is how much the mean changed From one sample To another. Its Runs counts the seeds that gave a value in
// either sample.
type Difference struct {
	Average
	From float64 `json:"from"`
	To   float64 `json:"to"`
	// Percent is relative to the size of From. It is nil if From is 0.
	Percent *float64 `json:"percent"`
	// Significant is true if the interval does not include 0.
	Significant bool `json:"significant"`
}

// Compare compares two samples of the same seeds. It returns nil if either sample has no value.
//
// Each mean is taken over all the values of its own sample. Using only the seeds that gave a value in both would hide a
// change in which seeds give one. The error is still summed seed by seed, so that luck which both samples share
// cancels. That is the paired standard error when every seed is in both samples, and Welch's when none is.
func Compare(from, to []float64) *Difference {
	before, after := present(from), present(to)
	if len(before) == 0 || len(after) == 0 {
		return nil
	}
	fromMean, _ := meanAndDeviation(before)
	toMean, _ := meanAndDeviation(after)
	d := &Difference{From: Round(fromMean), To: Round(toMean)}
	variance := 0.0
	for i := range from {
		if !math.IsNaN(from[i]) || !math.IsNaN(to[i]) {
			term := errorTerm(to[i], toMean, len(after)) - errorTerm(from[i], fromMean, len(before))
			variance += term * term
			d.Runs++
		}
	}
	change := toMean - fromMean
	d.Mean, d.Interval = Round(change), student(change, math.Sqrt(variance), min(len(before), len(after)))
	d.Significant = d.Interval != nil && (d.Interval.Low > 0 || d.Interval.High < 0)
	if d.From != 0 {
		d.Percent = new(Round(100 * change / math.Abs(fromMean)))
	}
	return d
}

// errorTerm is one run's part in the standard error of its sample's mean.
func errorTerm(value, mean float64, runs int) float64 {
	if math.IsNaN(value) || runs < 2 {
		return 0
	}
	return (value - mean) / math.Sqrt(float64(runs)*float64(runs-1))
}

// CompareReach compares the share of runs that gave a value. It returns nil if that share is 0 in both samples, or 1 in
// both.
func CompareReach(from, to []float64) *Difference {
	if count := len(present(from)) + len(present(to)); count == 0 || count == len(from)+len(to) {
		return nil
	}
	return Compare(reached(from), reached(to))
}

func reached(sample []float64) []float64 {
	flags := make([]float64, len(sample))
	for i, value := range sample {
		if !math.IsNaN(value) {
			flags[i] = 1
		}
	}
	return flags
}
