package names

import (
	"strings"

	"ledger/internal/ir"
)

// A Rename is what an older name stands for today.
type Rename struct {
	To string
	// Rank is 0 for today's name, and rises along the names after "was". Of two names for one thing, the lower wins.
	Rank int
}

// Renames holds the older names of one kind of thing.
type Renames map[string]Rename

// RenamesOf returns the older names of some declarations.
func RenamesOf[T interface{ Declared() ir.Decl }](all []T) Renames {
	r := Renames{}
	for _, each := range all {
		d := each.Declared()
		r.Add(d.Name, d.Was)
	}
	return r
}

// Add adds the older names of one thing.
func (r Renames) Add(name string, was []string) {
	for i, old := range was {
		r[old] = Rename{name, i + 1}
	}
}

// Of returns what a name stands for today, which is the name itself unless it is an older one.
func (r Renames) Of(name string) Rename {
	if renamed, is := r[name]; is {
		return renamed
	}
	return Rename{To: name}
}

// OfMember is Of for a stat's name, which may have a portion, as "Resist.Fire" does.
func (r Renames) OfMember(name string, portions Renames) Rename {
	statName, portionName, typed := strings.Cut(name, ".")
	if !typed {
		return r.Of(name)
	}
	stat, portion := r.Of(statName), portions.Of(portionName)
	if stat.Rank+portion.Rank == 0 {
		return Rename{To: name}
	}
	return Rename{stat.To + "." + portion.To, stat.Rank*(len(portions)+1) + portion.Rank}
}
