// Package estimate says what a sample of runs tells about all runs: means with their 95% intervals, percentiles,
// histograms and paired differences. It imports nothing of Ledger.
//
// In a sample, NaN stands for a run that gave no value. Results are rounded to the millionth, like Ledger's numbers.
package estimate
