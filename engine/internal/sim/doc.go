// Package sim is the core of the language's meaning: stats, pools, events, effects, actors and waits. These call each
// other, so they share a package, but each is a type of its own with its own scratch memory, and a [World] holds one
// of each. Packages selector and action stand on it.
//
// Package sim runs the closures of a [Program], which package compile makes. It changes state only through package
// state.
package sim
