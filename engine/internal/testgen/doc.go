// Package testgen makes the inputs of the engine's tests: catalogs, calls on a world, and the golden fights.
// Only tests import it. It drives a world through package engine, as a game does.
//
// A property test starts from [Check], which draws each [Case] with rapid. When the property fails, rapid removes
// calls and parts of the catalog for as long as it still fails, and the test prints what is left.
package testgen
