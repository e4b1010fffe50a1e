package check

import (
	"slices"

	"ledger/internal/ir"
	"ledger/lang/internal/syntax"
)

// closeTag works out all that a tag is under. It is false in a ring or past a limit.
func (c *checker) closeTag(sym *Symbol, at Span) bool {
	return nil != c.once(variantKey{sym: sym}, at, func(*variant) {
		tags := ir.Tags{ir.TagID(sym.id)}
		for _, name := range c.unders[sym.id] {
			if over := c.lookup(name.Text, Tag); over != nil && c.closeTag(over, name.Span) {
				tags = c.addTag(tags, over, name.Span)
			}
		}
		c.closures[sym.id] = tidy(tags)
	})
}

func (c *checker) addTag(tags ir.Tags, tag *Symbol, at Span) ir.Tags {
	if tag == nil || !c.spend(len(c.closures[tag.id]), at) {
		return tags
	}
	return append(tags, c.closures[tag.id]...)
}

// addTags adds some tags, and all that they are under, to a set that is yet to be tidied.
func (c *checker) addTags(tags ir.Tags, names []*syntax.Name) ir.Tags {
	for _, name := range names {
		tags = c.addTag(tags, c.find(name, Tag, Uses), name.Span)
	}
	return tags
}

func tidy(tags ir.Tags) ir.Tags {
	slices.Sort(tags)
	return slices.Compact(tags)
}
