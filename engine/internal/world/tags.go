package world

import (
	"slices"

	"ledger/internal/ir"
)

// tagSet is a bit set of the first 64 tags, and a sorted list of any later ones.
type tagSet struct {
	first uint64
	later []ir.TagID
}

func newTagSet(tags ir.Tags) tagSet {
	var s tagSet
	for _, tag := range tags {
		if tag < 64 {
			s.first |= 1 << tag
		} else {
			s.later = append(s.later, tag)
		}
	}
	slices.Sort(s.later)
	return s
}

// has is false for None.
func (s *tagSet) has(tag ir.TagID) bool {
	if tag < 64 {
		return s.first>>uint32(tag)&1 != 0
	}
	_, found := slices.BinarySearch(s.later, tag)
	return found
}

// add changes s in place, so s must not share its list.
func (s *tagSet) add(other *tagSet) {
	s.first |= other.first
	if len(other.later) > 0 {
		s.addLater(other.later)
	}
}

func (s *tagSet) addLater(tags []ir.TagID) {
	s.later = append(s.later, tags...)
	slices.Sort(s.later)
	s.later = slices.Compact(s.later)
}

// appendNames appends the names of the tags, in declared order.
func (s *tagSet) appendNames(names []string, all []ir.Decl) []string {
	for tag := 0; s.first>>tag != 0; tag++ {
		if s.first>>tag&1 != 0 {
			names = append(names, all[tag].Name)
		}
	}
	for _, tag := range s.later {
		names = append(names, all[tag].Name)
	}
	return names
}

// A filter tests an event one portion at a time.
type filter struct {
	*ir.Filter
	typed bool // it names a portion
	// When it names nothing but portions, and they are few, passing has a bit for each portion that passes.
	onlyPortions bool
	passing      uint64
}

func (p *program) newFilter(from *ir.Filter) *filter {
	if from == nil {
		return nil
	}
	f := &filter{Filter: from, onlyPortions: p.untyped < 64}
	for _, name := range slices.Concat(from.Having, from.Unless) {
		f.typed = f.typed || name.Portion != ir.None
		alone := ir.Unresolved(name.Text)
		alone.Portion = name.Portion
		f.onlyPortions = f.onlyPortions && name == alone
	}
	if f.onlyPortions {
		for portion := range p.untyped + 1 {
			if passes(from, func(name *ir.Name) bool { return name.Portion == portion }) {
				f.passing |= 1 << portion
			}
		}
	}
	return f
}

// passes applies a filter to whatever has answers for.
func passes(f *ir.Filter, has func(*ir.Name) bool) bool {
	for i := range f.Unless {
		if has(&f.Unless[i]) {
			return false
		}
	}
	for i := range f.Having {
		if has(&f.Having[i]) == f.Any {
			return f.Any
		}
	}
	return !f.Any || len(f.Having) == 0
}

// passesWith tests one portion of an event.
func (f *filter) passesWith(ev *event, portion ir.PortionID) bool {
	if f.onlyPortions {
		return f.passing>>(uint32(portion)&63)&1 != 0
	}
	return passes(f.Filter, func(name *ir.Name) bool { return name.Portion == portion || ev.carries(name) })
}

// passesAny reports whether any portion of an event passes.
func (f *filter) passesAny(ev *event) bool {
	for i := range ev.parts {
		if f.passesWith(ev, ev.parts[i].portion) {
			return true
		}
	}
	return false
}

// match reports whether any portion of an event passes, and notes in the event which do.
func (f *filter) match(ev *event) bool {
	if !f.typed {
		return f.passesWith(ev, ev.parts[0].portion)
	}
	found, parts := false, ev.parts
	if ev.choosy = true; f.onlyPortions {
		for i := range parts {
			parts[i].matched = f.passing>>(uint32(parts[i].portion)&63)&1 != 0
			found = found || parts[i].matched
		}
		return found
	}
	for i := range parts {
		parts[i].matched = f.passesWith(ev, parts[i].portion)
		found = found || parts[i].matched
	}
	return found
}
