package check

import (
	"slices"

	"ledger/internal/ir"
	"ledger/lang/internal/syntax"
)

// tagClosure works out all that a tag is under. It returns false for a cycle or when a limit is passed.
func (c *checker) tagClosure(sym *Symbol, at Span) bool {
	return nil != c.checkOnce(specializationKey{sym: sym}, at, func(*specialization) {
		tags := ir.Tags{ir.TagID(sym.id)}
		for _, name := range c.parentTags[sym.id] {
			if over := c.lookup(name.Text, Tag); over != nil && c.tagClosure(over, name.Span) {
				tags = c.addTag(tags, over, name.Span)
			}
		}
		c.tagClosures[sym.id] = sortedSet(tags)
	})
}

func (c *checker) addTag(tags ir.Tags, tag *Symbol, at Span) ir.Tags {
	if tag == nil || !c.countTerms(len(c.tagClosures[tag.id]), at) {
		return tags
	}
	return append(tags, c.tagClosures[tag.id]...)
}

// addTags adds some tags, and all that they are under, to a set that is not yet sorted.
func (c *checker) addTags(tags ir.Tags, names []*syntax.Name) ir.Tags {
	for _, name := range c.withoutNone(names) {
		tags = c.addTag(tags, c.find(name, Tag, Uses), name.Span)
	}
	return tags
}

func sortedSet(tags ir.Tags) ir.Tags {
	slices.Sort(tags)
	return slices.Compact(tags)
}
