// Package swap replaces names in play files as they are read, so that one play can be tried against many enemies, or
// with many abilities. It changes the text, so the checker tests the result as it would any play. It imports lang.
package swap
