// Package lang turns .ledger files into a checked [Catalog], and .play files into [Plays].
//
// It is pure Go, reads files only through an [io/fs.FS], and knows nothing of Godot or terminals.
// Its phases are the packages under lang/internal: syntax, check and format.
package lang
