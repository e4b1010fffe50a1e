// Package lab runs the plays that have a measure over many seeds, and collects the results. docs/lab.md is its manual.
//
// A batch is one play, under one version of the rules, run on all the seeds. The seeds are split into chunks, in a way
// that depends only on how many seeds there are. One worker sums each chunk, and the chunks are then added in order.
// So the result does not depend on the number of workers, even though it is made of floats.
//
// This package writes no output. Package labreport formats a [Report].
package lab
