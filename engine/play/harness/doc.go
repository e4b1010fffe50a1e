// Package harness checks and plays the files and folders that a user names, and writes the report. The ledger
// command and play.gd in Godot both call it, so that they print the same bytes and end with the same code.
//
// It imports lang and engine/play, reads files only through an io/fs.FS, and is not part of the stable API.
package harness
