// Package engine runs a checked catalog: a [World] holds actors, and their stats, pools, effects and abilities.
//
// A world is deterministic. The same catalog, seed and calls give the same state on every machine, which
// [World.Hash] shows. A world serves one goroutine at a time; any number of worlds may share a catalog.
//
// A [Number] counts millionths, so write ten as Int(10) and not as 10.
//
// A call with a name that the catalog lacks, or an id that the world never gave out, returns an error and changes
// nothing. An actor that has gone is no error, and stands for the language's none. What goes wrong inside the
// rules, such as a division by zero, is a [Fault]: the world goes on, and tells of it in a [Notice].
//
// The package is pure Go, reads no file, and imports lang and nothing of Godot or terminals.
package engine
