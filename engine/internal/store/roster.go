package store

import "slices"

// Roster is a set of actors that is read oldest first. Joining and leaving cost nothing until it is next read.
type Roster struct {
	refs     []Ref
	left     int // how many have left since it was last put in order
	unsorted bool
}

// Empty reports whether the roster has nobody.
func (r *Roster) Empty() bool { return len(r.refs) == r.left }

// Len returns the number of members.
func (r *Roster) Len() int { return len(r.refs) - r.left }

// Join adds an actor that is not a member.
func (r *Roster) Join(ref Ref) {
	if n := len(r.refs); n > 0 && r.refs[n-1] >= ref {
		r.unsorted = true
	}
	r.refs = append(r.refs, ref)
}

// Leave notes that one member is a member no longer, and reports whether it is time to Tidy.
func (r *Roster) Leave() bool {
	r.left++
	return r.left > len(r.refs)/2+16
}

// Untidy reports whether a reader should Tidy first. A roster that is seldom read is seldom tidied.
func (r *Roster) Untidy() bool { return r.unsorted || r.left > len(r.refs)/8+16 }

// Refs returns the members, among whom may be some that have left.
func (r *Roster) Refs() []Ref { return r.refs }

// Tidy puts the roster in order, and keeps only those that are still members.
func (r *Roster) Tidy(member func(Ref) bool) {
	if r.unsorted {
		slices.Sort(r.refs)
		r.refs = slices.Compact(r.refs)
	}
	r.refs = slices.DeleteFunc(r.refs, func(ref Ref) bool { return !member(ref) })
	r.left, r.unsorted = 0, false
}

// CopyFrom makes r equal to other, in the memory that r already has.
func (r *Roster) CopyFrom(other *Roster) {
	r.refs = append(r.refs[:0], other.refs...)
	r.left, r.unsorted = other.left, other.unsorted
}
