package layout

import (
	"slices"

	"ledger/internal/ir"
)

// A TagSet is a bit set of the first 64 tags, and a sorted list of any later ones.
type TagSet struct {
	First uint64
	later []ir.TagID
}

// NewTagSet returns a set of tags.
func NewTagSet(tags ir.Tags) TagSet {
	var s TagSet
	for _, tag := range tags {
		if tag < 64 {
			s.First |= 1 << tag
		} else {
			s.later = append(s.later, tag)
		}
	}
	slices.Sort(s.later)
	return s
}

// Has reports whether the set holds a tag. It is false for None.
func (s *TagSet) Has(tag ir.TagID) bool {
	if tag < 64 {
		return s.First>>uint32(tag)&1 != 0
	}
	_, found := slices.BinarySearch(s.later, tag)
	return found
}

// Set makes s equal to another set, in the memory that s already has.
func (s *TagSet) Set(other *TagSet) {
	s.First = other.First
	if len(s.later)|len(other.later) != 0 {
		s.later = append(s.later[:0], other.later...)
	}
}

// Add changes s in place, so s must not be a copy of another set.
func (s *TagSet) Add(other *TagSet) {
	s.First |= other.First
	if len(other.later) > 0 {
		s.addLater(other.later)
	}
}

func (s *TagSet) addLater(tags []ir.TagID) {
	s.later = append(s.later, tags...)
	slices.Sort(s.later)
	s.later = slices.Compact(s.later)
}

// AppendNames appends the names of the tags, in declared order.
func (s *TagSet) AppendNames(names []string, all []ir.Decl) []string {
	for tag := 0; s.First>>tag != 0; tag++ {
		if s.First>>tag&1 != 0 {
			names = append(names, all[tag].Name)
		}
	}
	for _, tag := range s.later {
		names = append(names, all[tag].Name)
	}
	return names
}
