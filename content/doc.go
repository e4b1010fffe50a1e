// Package content holds the cookbook: recipes as pairs of .ledger and .play files. It has no code to import. Its
// tests run every recipe, and every example in the guide and the language reference.
package content
