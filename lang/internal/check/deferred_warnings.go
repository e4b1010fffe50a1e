package check

import (
	"slices"

	"ledger/internal/ir"
	"ledger/internal/num"
	"ledger/lang/internal/diag"
)

// usage records what the lines of a catalog and its plays do.
type usage struct {
	tags    []events // for each tag, the events that can carry it, and whether it is given
	raised  []bool   // by event
	nonZero []bool   // by stat: something can make it other than 0

	percent     []bool // by stat: its default, its max or a base is written as a percent
	readInEvent []bool // by stat: something may read it during an event
	endless     []bool // by effect: an archetype has it, or something applies it with no `for`
	endlessWith []bool // by effect: something applies it with keeps and no `for`
	inAura      []bool // by effect
	mixesTypes  bool   // a hit can have several portions
	takesTime   bool   // a duration or a rate is written somewhere
	takesTurns  bool   // something counts events, or raises a declared one

	start []num.Num // by stat: a constant default or base, one with a fraction if there is any

	aboveOne      []bool // by stat: its default or a base is a constant above 1
	modified      []bool // by stat
	stacksUsed    []bool // by effect: something outside it reads its count, or removes a part
	inflicted     []bool // by effect: something applies it to an actor other than the holder
	own           []bool // by effect: an archetype has it, or an actor applies it to itself
	granted       []bool // by ability
	poolLeftOpen  []bool // by archetype: it has a child, or something that makes it gives the damage pool
	anyStacksUsed bool   // as stacksUsed, for an effect that is named by a value
	hearsDealer   bool   // a rule hears hits by their source
	knocksOut     bool   // a death can leave an actor in the world
}

func newUsage(c *ir.Catalog) usage {
	f := usage{tags: make([]events, len(c.Tags)), raised: make([]bool, len(c.Events))}
	f.nonZero, f.percent, f.readInEvent = make([]bool, len(c.Stats)), make([]bool, len(c.Stats)), make([]bool, len(c.Stats))
	f.endless, f.inAura = make([]bool, len(c.Effects)), make([]bool, len(c.Effects))
	f.aboveOne, f.modified, f.granted = make([]bool, len(c.Stats)), make([]bool, len(c.Stats)), make([]bool, len(c.Abilities))
	f.stacksUsed, f.inflicted, f.poolLeftOpen = make([]bool, len(c.Effects)), make([]bool, len(c.Effects)), make([]bool, len(c.Archetypes))
	f.own, f.start = make([]bool, len(c.Effects)), make([]num.Num, len(c.Stats))
	f.endlessWith = make([]bool, len(c.Effects))
	f.tags[ir.TagProc] = damage
	return f
}

// clone copies what a play or a query can change.
func (f *usage) clone() usage {
	copied := *f
	copied.tags, copied.raised, copied.nonZero = slices.Clone(f.tags), slices.Clone(f.raised), slices.Clone(f.nonZero)
	copied.readInEvent, copied.stacksUsed, copied.poolLeftOpen = slices.Clone(f.readInEvent), slices.Clone(f.stacksUsed), slices.Clone(f.poolLeftOpen)
	return copied
}

func (f *usage) recordTags(tags ir.Tags, on events) {
	for _, tag := range tags {
		f.tags[tag] |= on
	}
}

// deferredWarning is a warning that any other line may make untrue, so it waits until all lines are checked.
// Its message is empty if the warning no longer applies.
type deferredWarning struct {
	from    origin
	at      Span
	code    diag.Code
	message func(*usage) string
	fix     *edit // or nil
}

func (c *checker) warnLater(at Span, code diag.Code, message func(*usage) string) {
	c.warnLaterWithFix(at, code, nil, message)
}

func (c *checker) warnLaterWithFix(at Span, code diag.Code, fix *edit, message func(*usage) string) {
	if !c.inUnusedTemplate() && c.calledAt.Source == nil {
		c.deferred = append(c.deferred, deferredWarning{c.origin, at, code, message, fix})
	}
}

// remainingWarnings returns the deferred warnings that still apply. An error can hide a usage, so call it only if there is none.
func (w *catalogInfo) remainingWarnings() []diag.Diagnostic {
	r := newReporter()
	for _, d := range w.deferred {
		if message := d.message(&w.usage); message != "" {
			r.report(d.from, diag.Warning, d.at, d.code, "%s", message).offer(d.fix)
		}
	}
	return r.list.Sorted()
}
