package check

import (
	"ledger/internal/ir"
	"ledger/lang/internal/syntax"
)

// permission is a set of things that an expression or a statement may do where it stands.
type permission uint32

const (
	// A formula may do the first four, and its callers must allow them.
	hasHolder        permission = 1 << iota
	mayRead                     // actors
	mayReadUntracked            // what changes by itself: places, counts and time
	mayDraw

	hasSource
	hasInstance // `stacks`, `this` and keeps
	hasTarget
	hasIt
	hasEvent
	hasLanded
	hasExpired
	hasPortion
	hasCurrentPortion // a stat by type may be read bare
	bareNames         // a stat, a pool or a link is the holder's
	isBefore
	isStep
	noPercent
	tracked // reads of stats are recorded, to find cycles

	inheritedPermissions = 4 // how many of the above a formula passes on

	liveReads     = hasHolder | mayRead
	anyReads      = liveReads | mayReadUntracked
	readsAndDraws = anyReads | mayDraw
	instance      = hasSource | hasInstance
)

// scope describes the place in the source that is being checked.
type scope struct {
	origin
	can   permission
	place string // for messages: "a modifier"

	owner         *Symbol      // the current declaration
	def           *definition  // the same, if it is an archetype, an effect or an ability
	keeps         int          // how many of its keeps can be read
	event         *Symbol      // of the current rule; nil if it is unknown
	use           *templateUse // what gives parameters their meaning in the current text
	frame         *frame
	summary       *specialization // gathers what the current code does
	amount        Span            // of the current modifier
	target        ir.Type
	hint          ir.Type // what the current expression should be, or unknown; it decides what a bare name or a cell means
	it            ir.Type // of the current selector's candidates
	hiddenAsks    int     // how many of the ability's inputs, from the last, cannot be read yet
	frozen        bool    // the current block sees the holder frozen
	hasTargetLine bool    // the ability has a target line
}

// begin starts on a line.
func (c *checker) begin(s syntax.Stmt) {
	head := s.Head()
	c.line, c.quiet, c.usedArgument = head.Span, head.Broken, false
}

// allow says what the expressions that follow may do.
func (c *checker) allow(place string, can permission) { c.place, c.can = place, can }

func (c *checker) may(p permission) bool { return c.can&p != 0 }

// need records that the text at a span needs a permission that formulas inherit, and reports an error if it is missing.
func (c *checker) need(p permission, at Span) bool {
	c.summary.needs(p, at)
	if !c.may(p) {
		c.reportForbidden(p, at, quoteSpan(at))
	}
	return c.may(p)
}

func (c *checker) reportForbidden(p permission, at Span, subject string) problem {
	switch {
	case !c.may(mayRead):
		return c.errorf(at, CodeLive, "%s cannot stand in %s, which is worked out once and with no world", subject, c.place)
	case p == hasHolder:
		return c.errorf(at, CodeScope, "%s needs a holder, and %s has none", subject, c.place)
	case p == mayReadUntracked:
		return c.errorf(at, CodeLive, "%s changes by itself, so %s cannot follow it; take a snapshot in a `keep`", subject, c.place)
	case c.may(isBefore):
		return c.errorf(at, CodeDraw, "%s draws, and %s is worked out for each portion; draw in a `let` above it", subject, c.place)
	}
	return c.errorf(at, CodeDraw, "%s draws, and %s may not: only statements, a `keep` and a rule's `when` do", subject, c.place)
}

// needHolder is for a line that leaves out an actor, and so means the holder.
func (c *checker) needHolder(at Span, remedy string) {
	c.summary.needs(hasHolder, at)
	if !c.may(hasHolder) && c.may(mayRead) {
		c.errorf(at, CodeScope, "%s has no holder: %s", c.place, remedy)
	}
}
