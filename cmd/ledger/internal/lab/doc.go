// Package lab runs the plays that have a measure over many seeds, and gathers what they show. docs/lab.md is its
// manual.
//
// A batch is one play, under one version of the rules, over all the seeds. Its seeds are cut into chunks by their
// count alone, each chunk is summed by one worker, and the chunks are summed in order. So the result does not depend
// on how many workers there are, though it is made of floats.
//
// The package writes nothing: labreport lays out a [Report].
package lab
