package syntax

import (
	"slices"
	"strings"
)

// This file reads names that stand as values.

var kindWants = map[string]Want{"effect": WantEffect, "ability": WantAbility, "archetype": WantArchetype, "portion": WantPortion}

// valueEnds are the words that may follow a value, besides those that may follow a condition.
var valueEnds = strings.Fields("to on of as for with into toward speed hits tick ticks casting dying applied")

// atKindName tells `effect Burn` from a value that is named `effect`, and from `add portion Fire`. It goes by the place:
// within parentheses, beside an `=` or a `!=`, or in a `base` line.
func (p *parser) atKindName() bool {
	t, next := p.tok(), p.peek(1)
	if t.Class != ClassName || next.Class != ClassName || kindWants[t.Text] == 0 || levelOf(next) > 0 ||
		slices.Contains(conditionEnds, next.Text) || slices.Contains(valueEnds, next.Text) {
		return false
	}
	compares := func(t *Token) bool { return t.is("=") || t.is("!=") }
	return p.nesting > 0 || p.pos == 0 || compares(&p.tokens[p.pos-1]) || compares(p.peek(2)) || p.tokens[0].Text == "base"
}

// nameOrValue reads a name, or `(VALUE)` and then returns an empty name.
func (p *parser) nameOrValue(want Want) (*Name, Expr) {
	if !p.tok().is("(") {
		return p.name(want), nil
	}
	value := p.primary()
	return &Name{Span: value.Where()}, value
}

// findNamed looks ahead for a `(VALUE)` straight before one of some words, or before the end of the line. In
// `act hero (plan)` and `apply n (buff) to`, it would otherwise be read as the arguments of a call.
func (p *parser) findNamed(words ...string) {
	for i, depth, open := p.pos, 0, 0; ; i++ {
		switch t := &p.tokens[i]; {
		case t.is("("):
			if depth++; depth == 1 {
				open = i
			}
		case t.is(")"):
			depth--
		case t.Class == classEnd, depth == 0 && slices.ContainsFunc(words, t.isWord) && p.tokens[i+1].Class != classEnd:
			if p.tokens[i-1].is(")") {
				p.namedAt = open
			}
			return
		}
	}
}
