package layout

import (
	"math"
	"slices"

	"ledger/engine/internal/budget"
	"ledger/internal/ir"
)

// A Filter is a "having" and "unless" clause, prepared for testing.
type Filter struct {
	*ir.Filter
	Mask
	// Exact is set when the Mask says all that the filter does.
	Exact bool
	// Typed is set when the filter names a portion.
	Typed bool
	// Work is the cost of a test, which is 0 unless the filter is unusually long.
	Work int64
}

// A Mask holds, as bits, conditions that whatever passes a filter must meet.
type Mask struct {
	Need, Ban uint64 // among the first 64 tags
	Portions  uint64 // those that may pass
}

// PassAll is the Mask of no filter.
var PassAll = Mask{Portions: math.MaxUint64}

// AllowsTags reports whether the first 64 tags of a set meet the mask.
func (m *Mask) AllowsTags(tags uint64) bool {
	return tags&(m.Need|m.Ban) == m.Need && m.Need&m.Ban == 0
}

// AllowsPortion reports whether a portion meets the mask.
func (m *Mask) AllowsPortion(portion ir.PortionID) bool {
	return m.Portions>>(uint32(portion)&63)&1 != 0
}

// NewFilter prepares a filter. It returns nil for nil.
func (f *Facts) NewFilter(from *ir.Filter) *Filter {
	if from == nil {
		return nil
	}
	made := &Filter{Filter: from, Mask: PassAll, Exact: true}
	all, anyOf := slices.Concat(from.Having, from.Unless), from.Any && len(from.Having) > 1
	if len(all) > budget.FreeTerms {
		made.Work = 2 * budget.Term * int64(len(all))
	}
	var havingPortions uint64
	for i, name := range all {
		made.Typed = made.Typed || name.Portion != ir.None
		tag, portion := f.bitsOf(name)
		switch {
		case i >= len(from.Having):
			made.Ban, made.Portions = made.Ban|tag, made.Portions&^portion
		case anyOf:
			havingPortions, tag = havingPortions|portion, 0
		case portion != 0:
			made.Portions &= portion
		default:
			made.Need |= tag
		}
		made.Exact = made.Exact && tag|portion != 0
	}
	if anyOf && made.Exact {
		made.Portions &= havingPortions
	}
	return made
}

// bitsOf returns the bit of a name that means only a tag or only a portion, if there is a bit for it.
func (f *Facts) bitsOf(name ir.Name) (tag, portion uint64) {
	switch {
	case name.Effect != ir.None || name.Ability != ir.None || name.Pool != ir.None:
	case name.Portion == ir.None && name.Tag != ir.None && name.Tag < 64:
		tag = 1 << name.Tag
	case name.Tag == ir.None && name.Portion != ir.None && f.Untyped < 64:
		portion = 1 << name.Portion
	}
	return tag, portion
}

// Passes applies the filter to something that has some names.
func (f *Filter) Passes(has func(*ir.Name) bool) bool {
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
