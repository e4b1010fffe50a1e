// Ledger checks a game's rules and runs its plays, with no Godot. docs/command.md is its manual.
//
// Each subcommand is a file that registers itself: a struct with kong's tags, and a Run method that takes the console.
package main
