// Package sheet reads the rows of a .csv, .tsv or .xlsx file, as spreadsheet programs save them. It finds the headings,
// and rewrites numbers as a catalog spells them. It knows nothing of names or types, and imports nothing of Ledger.
//
// It never guesses a value. A cell that could be read in two ways has a Problem, which the caller reports only if the
// rules read that cell.
package sheet
