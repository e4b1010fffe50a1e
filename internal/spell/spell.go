// Package spell finds the name that a typo was meant to be, for "did you mean".
package spell

import (
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

const (
	// spellingBudget is the work, in cells of the edit-distance table, that one
	// Speller may do. Without it, errors times names would be quadratic.
	spellingBudget = 20_000_000
	// longestName is the length past which a name is not worth a guess.
	longestName = 100
	// visitCost is what looking at a candidate costs, even one of the wrong length.
	visitCost = 8
)

// Speller finds near misses. The zero Speller is ready to use. Once it has
// spent its budget it suggests nothing, so its total cost is bounded.
type Speller struct{ spent int }

// Nearest returns the candidate that name is most likely a typo for, or "".
// Of two equally near it takes the first in alphabetical order.
func (s *Speller) Nearest(name string, candidates iter.Seq[string]) string {
	length := utf8.RuneCountInString(name)
	if length == 0 || length > longestName || s.spent > spellingBudget {
		return ""
	}
	lower, best, nearest := strings.ToLower(name), "", min((length+1)/3, 3)
	for candidate := range candidates {
		s.spent += visitCost
		if candidate == name || len(candidate) > utf8.UTFMax*longestName {
			continue
		}
		other := utf8.RuneCountInString(candidate)
		if max(other-length, length-other) > nearest {
			continue
		}
		s.spent += length * other
		d := distance(lower, strings.ToLower(candidate))
		if d < nearest || d == nearest && (best == "" || candidate < best) {
			best, nearest = candidate, d
		}
	}
	return best
}

// distance counts two swapped neighbours as one typo, since it is the commonest.
func distance(a, b string) int {
	d := levenshtein.ComputeDistance(a, b)
	if d != 2 || len(a) != len(b) {
		return d
	}
	i := 0
	for a[i] == b[i] {
		i++
	}
	if i+1 < len(a) && a[i] == b[i+1] && a[i+1] == b[i] && a[i+2:] == b[i+2:] {
		return 1
	}
	return d
}

// Nearest is Speller.Nearest for a single question.
func Nearest(name string, candidates iter.Seq[string]) string {
	return new(Speller).Nearest(name, candidates)
}
