// Package disk gives lang the machine's files, and turns a list of files and folders into a list of files.
// It imports nothing of Ledger.
package disk
