// Package world runs a checked catalog. Package engine is its public face, and engine/play drives it through Script.
// It imports ir, num and its sibling packages, and reads no file.
//
// The files fall into four groups:
//
//   - program.go and compile_*.go turn a catalog into closures, once, for all its worlds.
//   - state.go and shape.go say what a world holds; stat.go, pool.go and watch.go keep what is derived current.
//   - event.go, rule.go, hit.go, effect.go, ability.go, tick.go and their kin are the language's semantics.
//   - host*.go, notice.go, receipt*.go, save.go, load*.go, snapshot.go and script.go face outward.
//
// docs/architecture.md gives the reasons for the design.
package world
