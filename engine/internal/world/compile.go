package world

import (
	"maps"
	"slices"

	"ledger/internal/ir"
)

// Compiled expressions, by type. A duration is a number.
type (
	number func(*frame) Num
	test   func(*frame) bool
	who    func(*frame) ref
)

// A mode is the kind of place that code is compiled for.
type mode uint8

const (
	plain mode = iota
	// live code works out a stat or a pool's limit, and notes what it reads so that the result can be cached.
	live
	// scripted code is a line of a play, whose locals outlast any one world.
	scripted
)

// uses says what a piece of code needs, which lets its caller skip the rest.
type uses uint8

const (
	usesInstance uses = 1 << iota // it reads the running instance
	usesPortion                   // it differs from one portion to the next
	usesDraws
	usesPools
	usesState // it reads something of the world that neither a shape nor the event in hand decides
	usesWorld // it changes something other than the event in hand, and so may raise events
)

// A compiler turns expressions and statements into closures.
type compiler struct {
	*program
	mode   mode
	uses   uses
	script *Script
	// ruleFilter is the filter of the rule being compiled.
	ruleFilter *filter
	lastDeal   *deal
	lets       lets

	formulas map[formulaKey]*formula
	routines map[*ir.Routine]*routine
	blocks   []*waitBlock

	depth, deepest int
	// terms counts those compiled that no toll pays for.
	terms int64
}

type formulaKey struct {
	of   any // a formula or a const
	mode mode
}

type formula struct {
	operand
	uses  uses
	depth int
}

type routine struct {
	body
	uses uses
}

func newCompiler(p *program) *compiler {
	return &compiler{program: p, formulas: map[formulaKey]*formula{}, routines: map[*ir.Routine]*routine{}}
}

// forScript returns a compiler that can add a play's code without changing the catalog's.
func (c *compiler) forScript(s *Script) *compiler {
	return &compiler{
		program: c.program, mode: scripted, script: s,
		formulas: maps.Clone(c.formulas), routines: maps.Clone(c.routines), blocks: slices.Clip(c.blocks),
	}
}

func (c *compiler) in(m mode, compile func()) {
	outer := c.mode
	c.mode = m
	compile()
	c.mode = outer
}

// watching returns what the code compiled by a function uses.
func (c *compiler) watching(compile func()) uses {
	outer := c.uses
	c.uses = 0
	compile()
	inner := c.uses
	c.uses |= outer
	return inner
}

func (c *compiler) descend() {
	c.depth++
	c.terms++
	c.deepest = max(c.deepest, c.depth)
}

func (c *compiler) ascend() { c.depth-- }

func (c *compiler) liveNumber(e ir.Expr) (n number) {
	c.in(live, func() { n = c.number(e) })
	return n
}

// value compiles an expression of any type to the word that a local holds.
func (c *compiler) value(e ir.Expr) number {
	switch e.Type() {
	case ir.Condition:
		holds := c.test(e)
		return func(f *frame) Num {
			if holds(f) {
				return 1
			}
			return 0
		}
	case ir.Actor, ir.Point:
		of := c.who(e)
		return func(f *frame) Num { return Num(of(f)) }
	}
	return c.number(e)
}

func (c *compiler) values(all []ir.Expr) []number {
	values := make([]number, len(all))
	for i, e := range all {
		values[i] = c.value(e)
	}
	return values
}

// push works out values onto the stack, and returns where they start.
func push(f *frame, values []number) int {
	w := f.w
	base := len(w.stack)
	for _, value := range values {
		v := value(f)
		w.stack = append(w.stack, v)
	}
	return base
}

// word compiles the expressions that can be of any type.
func (c *compiler) word(e ir.Expr) number {
	switch e := e.(type) {
	case *ir.Local:
		return c.local(e)
	case *ir.Call:
		return c.call(c.formula(e.Formula, e.Formula.Value), c.values(e.Args))
	}
	choice := e.(*ir.Choice)
	cond, then, otherwise := c.test(choice.Cond), c.value(choice.Then), c.value(choice.Else)
	return func(f *frame) Num {
		if cond(f) {
			return then(f)
		}
		return otherwise(f)
	}
}

func (c *compiler) local(e *ir.Local) number {
	index, s := e.Index, c.script
	c.lets.reads(index)
	switch {
	case c.mode != scripted:
		return func(f *frame) Num { return f.w.stack[f.base+index] }
	case e.T == ir.Actor:
		return func(f *frame) Num { return Num(f.w.byID(Actor(s.locals[index])).ref) }
	}
	return func(*frame) Num { return s.locals[index] }
}

// assign returns what writes a local.
func (c *compiler) assign(index int, t ir.Type) func(*frame, Num) {
	s := c.script
	switch {
	case index == ir.None:
		return func(*frame, Num) {}
	case c.mode != scripted:
		return func(f *frame, v Num) { f.w.stack[f.base+index] = v }
	case t == ir.Actor:
		return func(_ *frame, v Num) { s.locals[index] = Num(ref(v).ID()) }
	}
	return func(_ *frame, v Num) { s.locals[index] = v }
}

// formula compiles a formula or a const, once for each mode.
func (c *compiler) formula(of any, value ir.Expr) *formula {
	key := formulaKey{of, plain}
	if c.mode == live {
		key.mode = live
	}
	made := c.formulas[key]
	if made == nil {
		made = &formula{}
		depth, deepest, terms, outer := c.depth, c.deepest, c.terms, c.lets
		c.depth, c.deepest, c.lets = 0, 0, lets{}
		made.uses = c.watching(func() { c.in(key.mode, func() { made.operand = c.operand(value) }) })
		made.depth = c.deepest
		c.depth, c.deepest, c.terms, c.lets = depth, deepest, terms, outer
		c.formulas[key] = made
	}
	c.uses |= made.uses
	c.deepest = max(c.deepest, c.depth+made.depth)
	return made
}

func (c *compiler) call(to *formula, args []number) number {
	value, isLive := to.number(), c.mode == live
	return func(f *frame) Num {
		w := f.w
		if isLive && !w.spend(formulaWork) || !isLive && !w.burn() {
			return 0
		}
		outer := f.base
		base := push(f, args)
		f.base = base
		result := value(f)
		f.base, w.stack = outer, w.stack[:base]
		return result
	}
}

func (c *compiler) routine(r *ir.Routine) *routine {
	made := c.routines[r]
	if made == nil {
		made = &routine{}
		made.uses = c.watching(func() { c.in(plain, func() { made.body = c.body(r.Body) }) })
		c.routines[r] = made
	}
	c.uses |= made.uses
	return made
}

// A span is a compiled length of time or count of events.
type span struct {
	length number
	event  ir.EventID
}

func (c *compiler) span(s *ir.Span) *span {
	if s == nil {
		return nil
	}
	return &span{c.number(s.Length), s.Event}
}
