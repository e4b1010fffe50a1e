package estimate

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestASummaryOfAKnownSample(t *testing.T) {
	// 1 to 5 has a deviation of sqrt(2.5), and Student's t for 4 degrees is 2.776445.
	s := Summarize([]float64{3, 5, math.NaN(), 1, 2, 4}, 10, false)
	assert.Equal(t, Average{5, 3, &Interval{1.036757, 4.963243}}, s.Average)
	assert.Equal(t, []Extreme{{1, 13}, {5, 11}}, []Extreme{s.Min, s.Max})

	var hundred []float64
	for i := range 100 {
		hundred = append(hundred, float64(100-i))
	}
	s = Summarize(hundred, 1, false)
	assert.Equal(t, []float64{5, 50, 95}, []float64{s.P5, s.Median, s.P95})
}

func TestSamplesWithNoSpread(t *testing.T) {
	assert.Nil(t, Summarize([]float64{math.NaN()}, 1, false))
	assert.Nil(t, Summarize([]float64{7}, 1, false).Interval, "one run cannot say how far off it is")
	const large = 9_000_000_000.1
	s := Summarize(slices.Repeat([]float64{large}, 1000), 1, false)
	assert.Equal(t, Average{1000, large, &Interval{large, large}}, s.Average)
	// With no win in n runs, Wilson's bound is z² / (n + z²).
	assert.Equal(t, &Interval{0, 0.036993}, Summarize(make([]float64, 100), 1, false).Interval)
}

func TestIntervalsHoldTheTruthNineteenTimesInTwenty(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	coin := func(chance float64) float64 { return math.Floor(random.Float64() + chance) }
	for _, c := range []struct {
		name  string
		runs  int
		truth float64
		draw  func() float64
	}{
		{"a few normal runs", 4, 0, random.NormFloat64},
		{"skewed runs", 200, 1, random.ExpFloat64},
		{"an even duel", 200, 0.45, func() float64 { return coin(0.45) }},
		{"a rare win", 100, 0.02, func() float64 { return coin(0.02) }},
	} {
		const trials = 3000
		covered := 0.0
		for range trials {
			sample := make([]float64, c.runs)
			for i := range sample {
				sample[i] = c.draw()
			}
			if i := Summarize(sample, 1, false).Interval; i.Low <= c.truth && c.truth <= i.High {
				covered++
			}
		}
		assert.InDelta(t, 0.95, covered/trials, 0.015, c.name)
	}
}

func TestNoiseIsCalledADifferenceOneTimeInTwenty(t *testing.T) {
	const trials = 3000
	random, alarms := rand.New(rand.NewPCG(3, 4)), 0.0
	for range trials {
		var from, to []float64
		for range 30 {
			from, to = append(from, random.NormFloat64()), append(to, random.NormFloat64())
		}
		if Compare(from, to).Significant {
			alarms++
		}
	}
	assert.InDelta(t, 0.05, alarms/trials, 0.015)
}

func TestPairingCancelsSharedLuck(t *testing.T) {
	d := Compare([]float64{-100, -700, math.NaN()}, []float64{-99, -699, math.NaN()})
	require.NotNil(t, d)
	assert.Equal(t, Difference{Average{2, 1, &Interval{1, 1}}, -400, -399, new(0.25), true}, *d)
	assert.Nil(t, Compare([]float64{0, 0}, []float64{1, 1}).Percent)
	assert.False(t, Compare([]float64{1, 2}, []float64{1, 2}).Significant)
	assert.Nil(t, Compare([]float64{1}, []float64{math.NaN()}))
}

func TestAnEvenSampleHasAnEvenHistogram(t *testing.T) {
	for _, values := range []int{2, 7, 30, 44, 90, 300} {
		var sample []float64
		for i := range values {
			sample = append(sample, Round(10+float64(i)/60))
		}
		bins := Summarize(sample, 1, false).Histogram
		assert.LessOrEqual(t, len(bins), 30)
		for _, bin := range bins {
			assert.Equal(t, values/len(bins), bin.Runs, "%d values", values)
		}
	}
}

func TestSamplesWithNoSeedInCommon(t *testing.T) {
	// Each mean has a variance of 1/3, and Student's t for 2 degrees is 4.302653.
	nan := math.NaN()
	d := Compare([]float64{1, 2, 3, nan, nan, nan}, []float64{nan, nan, nan, 11, 12, 13})
	assert.Equal(t, Difference{Average{6, 10, &Interval{6.486899, 13.513101}}, 2, 12, new(500.0), true}, *d)
}

func TestIntervalsOfPartlyReachedSamplesHoldTheTruth(t *testing.T) {
	// A seed has one value. One side keeps it below 0.5 and the other below 0.8, so the means are 0.25 and 0.4.
	const trials = 2000
	random, covered := rand.New(rand.NewPCG(5, 6)), 0.0
	for range trials {
		from, to := slices.Repeat([]float64{math.NaN()}, 100), slices.Repeat([]float64{math.NaN()}, 100)
		for i := range from {
			if value := random.Float64(); value < 0.5 {
				from[i], to[i] = value, value
			} else if value < 0.8 {
				to[i] = value
			}
		}
		if i := Compare(from, to).Interval; i.Low <= 0.15 && 0.15 <= i.High {
			covered++
		}
	}
	assert.InDelta(t, 0.95, covered/trials, 0.015)
}
