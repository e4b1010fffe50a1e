package check

import (
	"ledger/internal/ir"
	"ledger/lang/internal/syntax"
)

// permit is a set of things that an expression or a statement may do where it stands.
type permit uint32

const (
	// A formula may do the first four, and its callers answer for them.
	hasHolder permit = 1 << iota
	mayRead          // actors
	mayWatch         // what changes by itself: places, counts and time
	mayDraw

	hasSource
	hasInstance // `stacks`, `this` and keeps
	hasTarget
	hasIt
	hasEvent
	hasLanded
	hasExpired
	hasPortion
	inHand    // a stat by type may be read bare
	bareNames // a stat, a pool or a link is the holder's
	isBefore
	isStep
	noPercent
	tracked // reads of stats are recorded, to find rings

	passedOn = 4 // how many of the above a formula passes on

	following = hasHolder | mayRead
	watching  = following | mayWatch
	acting    = watching | mayDraw
	instance  = hasSource | hasInstance
)

// scope is where the checker stands.
type scope struct {
	origin
	can   permit
	place string // for messages: "a modifier"

	owner  *Symbol     // the declaration in hand
	def    *definition // the same, if it is an archetype, an effect or an ability
	keeps  int         // how many of its keeps can be read
	event  *Symbol     // of the rule in hand; nil if it is unknown
	fill   *filling    // what gives parameters their meaning in the text in hand
	frame  *frame
	sum    *variant // gathers what the code in hand does
	amount Span     // of the modifier in hand
	target ir.Type
	aimed  bool // the ability has a target line
}

// begin starts on a line.
func (c *checker) begin(s syntax.Stmt) {
	head := s.Head()
	c.line, c.quiet, c.argued = head.Span, head.Broken, false
}

// allow says what the expressions that follow may do.
func (c *checker) allow(place string, can permit) { c.place, c.can = place, can }

func (c *checker) may(p permit) bool { return c.can&p != 0 }

// need notes that the text at a span does one of the things that a formula passes on, and reports it if it may not.
func (c *checker) need(p permit, at Span) bool {
	c.sum.needs(p, at)
	if !c.may(p) {
		c.refuse(p, at, quoted(at))
	}
	return c.may(p)
}

func (c *checker) refuse(p permit, at Span, subject string) problem {
	switch {
	case !c.may(mayRead):
		return c.errorf(at, CodeLive, "%s cannot stand in %s, which is worked out once and with no world", subject, c.place)
	case p == hasHolder:
		return c.errorf(at, CodeScope, "%s needs a holder, and %s has none", subject, c.place)
	case p == mayWatch:
		return c.errorf(at, CodeLive, "%s changes by itself, so %s cannot follow it; take a snapshot in a `keep`", subject, c.place)
	case c.may(isBefore):
		return c.errorf(at, CodeDraw, "%s draws, and %s is worked out for each portion; draw in a `let` above it", subject, c.place)
	}
	return c.errorf(at, CodeDraw, "%s draws, and %s may not: only statements, a `keep` and a rule's `when` do", subject, c.place)
}

// needHolder is for a line that leaves out an actor, and so means the holder.
func (c *checker) needHolder(at Span, remedy string) {
	c.sum.needs(hasHolder, at)
	if !c.may(hasHolder) && c.may(mayRead) {
		c.errorf(at, CodeScope, "%s has no holder: %s", c.place, remedy)
	}
}
