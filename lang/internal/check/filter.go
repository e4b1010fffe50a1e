package check

import (
	"fmt"
	"slices"

	"ledger/internal/ir"
	"ledger/lang/internal/syntax"
)

// nameKindsOf gives the kinds of name that some events can have.
func nameKindsOf(set events) Kind {
	kinds := Tag
	if set&damage != 0 {
		kinds |= Portion
	}
	if set&(gain|lose) != 0 {
		kinds |= Pool
	}
	if set&onEffect != 0 {
		kinds |= Effect
	}
	if set&onAbility != 0 {
		kinds |= Ability
	}
	return kinds
}

// eventName resolves a name that the current event is tested for. The span is zero if no event can have it.
func (c *checker) eventName(n *syntax.Name) (ir.Name, Span) {
	kinds, all := nameKindsOf(eventSet(c.event)), nameKindsOf(anyEvent)
	if n = c.singleName(c.nameOfKind(n, all)); n == nil {
		return ir.Unresolved(""), Span{}
	}
	if c.lookup(n.Text, kinds) != nil {
		return c.idsOfName(n, kinds), n.Span
	}
	if other := c.lookup(n.Text, all); other != nil {
		c.refer(n.Span, other, Uses)
		c.warnf(n.Span, CodeNeverPasses, "%s is %s, and the event %s never has the name of one: it has %s",
			quote(n.Text), withArticle(other.Kind), quote(c.event.Name), withArticle(kinds))
	} else {
		c.reportMissing(n, kinds, c.namesOf(kinds))
	}
	return ir.Unresolved(n.Text), Span{}
}

// kindCount is how many kinds of thing a name means.
func kindCount(n ir.Name) (count int) {
	for _, id := range [...]int32{int32(n.Tag), int32(n.Portion), int32(n.Effect), int32(n.Ability), int32(n.Pool)} {
		if id != ir.None {
			count++
		}
	}
	return count
}

func onlyTag(n ir.Name) bool { return n.Tag != ir.None && kindCount(n) == 1 }

// eventFilter checks a filter on the current event, which for a modifier may be any.
func (c *checker) eventFilter(f *syntax.Filter) *ir.Filter {
	if f == nil {
		return nil
	}
	out := &ir.Filter{Any: f.Any}
	for _, n := range f.Having {
		name, at := c.eventName(n)
		if out.Having = append(out.Having, name); !f.Any {
			c.warnIfNeverCarried(at, name)
		}
	}
	for _, n := range f.Unless {
		name, _ := c.eventName(n)
		out.Unless = append(out.Unless, name)
	}
	if f.Any {
		c.warnIfNeverCarried(f.Span, out.Having...)
	} else if c.event != nil {
		c.warnIfTwoOfAKind(out, f)
	}
	c.warnIfContradictory(out, f.Span)
	return out
}

// warnIfNeverCarried warns if the current event can have none of some tags.
func (c *checker) warnIfNeverCarried(at Span, names ...ir.Name) {
	set, event := eventSet(c.event), c.event
	if at.Source == nil || slices.ContainsFunc(names, func(n ir.Name) bool { return !onlyTag(n) || c.usage.tags[n.Tag]&set != 0 }) {
		return
	}
	c.warnLater(at, CodeNeverPasses, func(f *usage) string {
		var tags []string
		for _, name := range names {
			if f.tags[name.Tag]&set != 0 {
				return ""
			}
			tags = append(tags, quote(name.Text))
		}
		if event == nil {
			return "nothing can pass this: no event carries the tag " + either(tags)
		}
		return fmt.Sprintf("nothing can pass this: no %s carries the tag %s", quote(event.Name), either(tags))
	})
}

// warnIfTwoOfAKind warns of a filter that needs two portions, pools, effects or abilities, where there is only ever one.
func (c *checker) warnIfTwoOfAKind(f *ir.Filter, written *syntax.Filter) {
	first := ""
	for _, name := range f.Having {
		switch {
		case name.Tag != ir.None || kindCount(name) == 0:
		case first == "" || first == name.Text:
			first = name.Text
		default:
			p := c.warnf(written.Span, CodeNeverPasses, "nothing can pass this: it is never both %s and %s at once; join them with `or`", quote(first), quote(name.Text))
			if len(written.Having) == 2 {
				p.offer(c.replacing(endOf(written.Having[0].Span), " or"))
			}
			return
		}
	}
}

// warnIfContradictory warns of a filter whose `unless` rules out what its `having` needs.
func (c *checker) warnIfContradictory(f *ir.Filter, at Span) {
	if len(f.Having) == 0 || len(f.Unless) == 0 {
		return
	}
	barred := map[string]bool{}
	for _, name := range f.Unless {
		barred[name.Text] = kindCount(name) > 0
	}
	isBarred := func(n ir.Name) bool {
		return barred[n.Text] || onlyTag(n) && c.countTerms(len(c.tagClosures[n.Tag]), at) &&
			slices.ContainsFunc(c.tagClosures[n.Tag], func(over ir.TagID) bool { return barred[c.out.Tags[over].Name] })
	}
	i := slices.IndexFunc(f.Having, isBarred)
	if i >= 0 && (!f.Any || !slices.ContainsFunc(f.Having, func(n ir.Name) bool { return !isBarred(n) })) {
		c.warnf(at, CodeNeverPasses, "nothing can pass this: its `unless` rules out all that has %s", quote(f.Having[i].Text))
	}
}

// actorFilter checks the filter of a selector.
func (c *checker) actorFilter(f *syntax.Filter) *ir.Filter {
	if f == nil {
		return nil
	}
	out := &ir.Filter{Any: f.Any}
	for _, n := range f.Having {
		out.Having = append(out.Having, c.heldName(n))
	}
	for _, n := range f.Unless {
		out.Unless = append(out.Unless, c.heldName(n))
	}
	c.warnIfContradictory(out, f.Span)
	return out
}

// heldName resolves a tag or an effect that an actor is tested for.
func (c *checker) heldName(n *syntax.Name) ir.Name {
	name, at := c.resolveAllKinds(n, Tag|Effect)
	if onlyTag(name) && c.usage.tags[name.Tag]&given == 0 {
		c.warnLater(at, CodeNeverGiven, func(f *usage) string {
			switch known := f.tags[name.Tag]; {
			case known&given != 0:
				return ""
			case known&onEffect != 0:
				return fmt.Sprintf("no actor has %s: an effect's `tags` describe the effect, and only `gives %s` tags its holder", quote(name.Text), name.Text)
			}
			return fmt.Sprintf("no actor has %s: no archetype has the tag, and no effect `gives` it", quote(name.Text))
		})
	}
	return name
}

// nameOrTag resolves the name of an effect or an ability, or a tag that stands for those that have it.
func (c *checker) nameOrTag(n *syntax.Name, kind Kind) ir.Name {
	name, at := c.resolveAllKinds(n, Tag|kind)
	if onlyTag(name) {
		c.warnLater(at, CodeNeverCarried, func(f *usage) string {
			if kind == Effect && f.tags[name.Tag]&onEffect != 0 || kind == Ability && f.tags[name.Tag]&onAbility != 0 {
				return ""
			}
			return fmt.Sprintf("this picks nothing: no %s has %s in its `tags`", kind, quote(name.Text))
		})
	}
	return name
}
