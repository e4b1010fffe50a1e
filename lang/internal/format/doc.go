// Package format lays out .ledger and .play files in the one style.
//
// It changes only the blanks between tokens: two spaces for each block, one
// space between words, no more than one empty line in a row. Line breaks, and
// columns that line up, stay where the author put them.
package format
