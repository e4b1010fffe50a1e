package check

import (
	"maps"
	"slices"
)

// Functions returns the names of the built-in functions, for an editor to offer.
func Functions() []string { return slices.Sorted(maps.Keys(builtins)) }

// OwnWords returns the words that mean something by themselves in an expression.
func OwnWords() []string { return slices.Clone(ownWords) }
