package check

import (
	"fmt"
	"slices"

	"ledger/internal/ir"
	"ledger/lang/internal/syntax"
)

// answersTo gives the kinds of name that some events can have.
func answersTo(set events) Kind {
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

// eventName resolves a name that the event in hand is tested for. The span is zero if no event can have it.
func (c *checker) eventName(n *syntax.Name) (ir.Name, Span) {
	kinds, all := answersTo(eventSet(c.event)), answersTo(anyEvent)
	if n = c.plain(c.named(n, all)); n == nil {
		return ir.Unresolved(""), Span{}
	}
	if c.lookup(n.Text, kinds) != nil {
		return c.meaningsOf(n, kinds), n.Span
	}
	if other := c.lookup(n.Text, all); other != nil {
		c.refer(n.Span, other, Uses)
		c.warnf(n.Span, CodeNeverPasses, "%s is %s, and the event %s never has the name of one: it has %s",
			q(n.Text), one(other.Kind), q(c.event.Name), one(kinds))
	} else {
		c.missing(n, kinds, c.namesOf(kinds))
	}
	return ir.Unresolved(n.Text), Span{}
}

// meaningCount is how many kinds of thing a name means.
func meaningCount(n ir.Name) (count int) {
	for _, id := range [...]int32{int32(n.Tag), int32(n.Portion), int32(n.Effect), int32(n.Ability), int32(n.Pool)} {
		if id != ir.None {
			count++
		}
	}
	return count
}

func onlyTag(n ir.Name) bool { return n.Tag != ir.None && meaningCount(n) == 1 }

// eventFilter checks a filter on the event in hand, which for a modifier may be any.
func (c *checker) eventFilter(f *syntax.Filter) *ir.Filter {
	if f == nil {
		return nil
	}
	out := &ir.Filter{Any: f.Any}
	for _, n := range f.Having {
		name, at := c.eventName(n)
		if out.Having = append(out.Having, name); !f.Any {
			c.doubtCarried(at, name)
		}
	}
	for _, n := range f.Unless {
		name, _ := c.eventName(n)
		out.Unless = append(out.Unless, name)
	}
	if f.Any {
		c.doubtCarried(f.Span, out.Having...)
	} else if c.event != nil {
		c.twoOfAKind(out, f.Span)
	}
	c.contradiction(out, f.Span)
	return out
}

// doubtCarried warns if the event in hand can have none of some tags.
func (c *checker) doubtCarried(at Span, names ...ir.Name) {
	set, event := eventSet(c.event), c.event
	if at.Source == nil || slices.ContainsFunc(names, func(n ir.Name) bool { return !onlyTag(n) || c.facts.tags[n.Tag]&set != 0 }) {
		return
	}
	c.doubt(at, CodeNeverPasses, func(f *facts) string {
		var tags []string
		for _, name := range names {
			if f.tags[name.Tag]&set != 0 {
				return ""
			}
			tags = append(tags, q(name.Text))
		}
		if event == nil {
			return "nothing can pass this: no event carries the tag " + either(tags)
		}
		return fmt.Sprintf("nothing can pass this: no %s carries the tag %s", q(event.Name), either(tags))
	})
}

// twoOfAKind warns of a filter that needs two portions, pools, effects or abilities, where there is only ever one.
func (c *checker) twoOfAKind(f *ir.Filter, at Span) {
	first := ""
	for _, name := range f.Having {
		switch {
		case name.Tag != ir.None || meaningCount(name) == 0:
		case first == "" || first == name.Text:
			first = name.Text
		default:
			c.warnf(at, CodeNeverPasses, "nothing can pass this: it is never both %s and %s at once; join them with `or`", q(first), q(name.Text))
			return
		}
	}
}

// contradiction warns of a filter whose `unless` rules out what its `having` needs.
func (c *checker) contradiction(f *ir.Filter, at Span) {
	if len(f.Having) == 0 || len(f.Unless) == 0 {
		return
	}
	barred := map[string]bool{}
	for _, name := range f.Unless {
		barred[name.Text] = meaningCount(name) > 0
	}
	isBarred := func(n ir.Name) bool {
		return barred[n.Text] || onlyTag(n) && c.spend(len(c.closures[n.Tag]), at) &&
			slices.ContainsFunc(c.closures[n.Tag], func(over ir.TagID) bool { return barred[c.out.Tags[over].Name] })
	}
	i := slices.IndexFunc(f.Having, isBarred)
	if i >= 0 && (!f.Any || !slices.ContainsFunc(f.Having, func(n ir.Name) bool { return !isBarred(n) })) {
		c.warnf(at, CodeNeverPasses, "nothing can pass this: its `unless` rules out all that has %s", q(f.Having[i].Text))
	}
}

// actorFilter checks the filter of a selector.
func (c *checker) actorFilter(f *syntax.Filter) *ir.Filter {
	if f == nil {
		return nil
	}
	out := &ir.Filter{Any: f.Any}
	for _, n := range f.Having {
		out.Having = append(out.Having, c.held(n))
	}
	for _, n := range f.Unless {
		out.Unless = append(out.Unless, c.held(n))
	}
	c.contradiction(out, f.Span)
	return out
}

// held resolves a tag or an effect that an actor is tested for.
func (c *checker) held(n *syntax.Name) ir.Name {
	name, at := c.meanings(n, Tag|Effect)
	if onlyTag(name) && c.facts.tags[name.Tag]&given == 0 {
		c.doubt(at, CodeNeverGiven, func(f *facts) string {
			switch known := f.tags[name.Tag]; {
			case known&given != 0:
				return ""
			case known&onEffect != 0:
				return fmt.Sprintf("no actor has %s: an effect's `tags` describe the effect, and only `gives %s` tags its holder", q(name.Text), name.Text)
			}
			return fmt.Sprintf("no actor has %s: no archetype has the tag, and no effect `gives` it", q(name.Text))
		})
	}
	return name
}

// picks resolves the name of an effect or an ability, or a tag that stands for those that have it.
func (c *checker) picks(n *syntax.Name, kind Kind) ir.Name {
	name, at := c.meanings(n, Tag|kind)
	if onlyTag(name) {
		c.doubt(at, CodeNeverCarried, func(f *facts) string {
			if kind == Effect && f.tags[name.Tag]&onEffect != 0 || kind == Ability && f.tags[name.Tag]&onAbility != 0 {
				return ""
			}
			return fmt.Sprintf("this picks nothing: no %s has %s in its `tags`", kind, q(name.Text))
		})
	}
	return name
}
