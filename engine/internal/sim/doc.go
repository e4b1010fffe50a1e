// Package sim is the meaning of the language: stats, pools, events, effects, abilities, waits and the tick. These
// call each other, so they share a package, but each is a type of its own with its own scratch memory, and a [World]
// holds one of each.
//
// Package sim runs the closures of a [Program], which package compile makes. It changes state only through package
// state. It imports budget, event, layout, names, notice, receipt, spatial and state.
package sim
