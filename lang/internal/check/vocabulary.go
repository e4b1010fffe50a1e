package check

import (
	"maps"
	"slices"
)

// Functions returns the names of the built-in functions, for an editor to offer.
func Functions() []string { return slices.Sorted(maps.Keys(builtins)) }

// BuiltinWords returns the words that mean something by themselves in an expression.
func BuiltinWords() []string { return slices.Clone(builtinWords) }
