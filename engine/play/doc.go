// Package play runs the plays of a .play file on an [engine.World], each in a new one.
//
// [Run] runs them all. A [Runner] runs one at a time, as often as is wanted, and explains a line. The plays go
// through the code that a game runs, so what they prove holds in the game.
//
// The package is pure Go, reads no file, and imports lang and engine and nothing of Godot or terminals.
package play
