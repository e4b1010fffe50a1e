package check

import (
	"slices"
	"strings"

	"ledger/internal/ir"
	"ledger/lang/internal/syntax"
)

// frame is the locals of one ir.Body or formula.
type frame struct {
	outer    *frame
	base     int // where its locals start in the checker's stack
	block    int // where those of the current block start
	count    int
	nesting  int    // of `if`, `for` and `repeat` around the current statement
	owner    string // as a save names it
	ownerWas []string

	// Of a wait. Its captures come first among its locals, and are not all known until its block is checked,
	// so the indexes of its own locals are moved up then.
	wait     *ir.Wait
	captured map[string]*ir.Local
	indexes  []*int
}

// local is a name from `let`, `for`, `as`, `make` or `find`, or a parameter of a formula or a routine.
type local struct {
	name   *syntax.Name
	expr   *ir.Local
	sym    *Symbol
	was    []string
	frame  *frame
	use    *templateUse
	depth  int    // its place in the checker's stack
	hidden *local // the one of the same name that it hides
}

func (c *checker) openFrame() {
	f := &frame{outer: c.frame, base: len(c.stack), block: len(c.stack)}
	if c.frame != nil {
		f.owner, f.ownerWas = c.frame.owner, c.frame.ownerWas
	} else if c.owner != nil && c.def != nil {
		kind := c.owner.Kind.String() + " "
		f.owner, f.ownerWas = kind+c.owner.Name, affixed(kind, c.owner.was, "")
	}
	c.frame = f
}

func (c *checker) closeFrame(stmts []ir.Stmt) ir.Body {
	f := c.frame
	c.popLocals(f.base)
	c.frame = f.outer
	return ir.Body{Stmts: stmts, Locals: f.count}
}

// body checks a block that has a frame of its own.
func (c *checker) body(block []syntax.Stmt) ir.Body {
	c.openFrame()
	return c.closeFrame(c.block(block))
}

// popLocals ends the scope of all but the first n locals.
func (c *checker) popLocals(n int) {
	for _, l := range slices.Backward(c.stack[n:]) {
		if c.locals[l.name.Text] = l.hidden; l.hidden == nil {
			delete(c.locals, l.name.Text)
		}
	}
	c.stack = c.stack[:n]
}

func (c *checker) local(name string) *local {
	if l := c.locals[name]; l != nil && l.frame == c.frame {
		return l
	}
	return nil
}

func (c *checker) localNames(yield func(string) bool) {
	if c.frame == nil {
		return
	}
	for _, l := range c.stack[c.frame.base:] {
		if !yield(l.name.Text) {
			return
		}
	}
}

func (c *checker) push(l *local) {
	l.frame, l.depth, l.hidden = c.frame, len(c.stack), c.locals[l.name.Text]
	c.stack, c.locals[l.name.Text] = append(c.stack, l), l
}

// bind makes a local, and stores its index in any statement that sets it.
func (c *checker) bind(name *syntax.Name, t ir.Type, sym *Symbol, was []string, index *int) {
	f := c.frame
	expr := &ir.Local{Typed: typed(t), Index: f.count}
	f.count++
	c.push(&local{name: name, expr: expr, sym: sym, was: was, use: c.lineUse})
	if index != nil {
		*index = expr.Index
	}
	if f.wait != nil {
		f.indexes = append(f.indexes, &expr.Index, index)
	}
}

// let makes a local for a name that a statement declares.
func (c *checker) let(name *syntax.Name, t ir.Type, decl syntax.Stmt, index *int) {
	was := c.claimOldNames(decl, name, nil, Local, func(old string) (Span, bool) {
		if l := c.local(old); l != nil {
			return l.name.Span, true
		}
		return Span{}, false
	})
	c.bind(name, t, c.innerSymbol(Local, name, decl), was, index)
}

// capture returns x as the frame can read it: in a wait, as a local that is worked out where the wait stands.
func (f *frame) capture(name string, x ir.Expr, was ...string) ir.Expr {
	if f == nil || f.wait == nil {
		return x
	}
	if f.captured[name] == nil {
		if f.captured == nil {
			f.captured = map[string]*ir.Local{}
		}
		f.captured[name] = f.take(name, f.outer.capture(name, x, was...), was)
	}
	return f.captured[name]
}

func (f *frame) take(name string, x ir.Expr, was []string) *ir.Local {
	f.wait.Captures = append(f.wait.Captures, ir.Capture{Name: name, Value: x, Was: was})
	return &ir.Local{Typed: typed(x.Type()), Index: len(f.wait.Captures) - 1}
}

// captureCost is the terms that a captured name counts for: a wait under many lets takes them all.
const captureCost = 4

func (c *checker) wait(s *syntax.Wait, at ir.At) ir.Stmt {
	out := &ir.Wait{At: at, Queue: findID[ir.QueueID](c, s.Queue, Queue, Modifies), Owner: c.frame.owner, OwnerWas: c.frame.ownerWas, Source: c.sourceOf(s)}
	out.Span, _ = c.timer(s.Timer)
	if s.Queue != nil || s.Timer.Event != nil {
		c.needHolder(s.Span, "this `wait` needs one, whose queue it joins or whose events it counts")
	}
	if s.Else != nil && s.Queue == nil {
		c.warnf(s.Else.Span, CodeNoEffect, "this `else` never runs: only a `wait` in a queue is ever dropped")
	}
	can := c.can
	c.can &^= isBefore | isStep
	f := c.openWait(out, s.Span)
	body := c.block(s.Body)
	var other []ir.Stmt
	if s.Else != nil {
		other = c.block(s.Else.Body)
	}
	c.closeFrame(nil)
	c.can = can
	dropNamesInUse(out.Captures)
	for _, index := range f.indexes {
		*index += len(out.Captures)
	}
	out.Body = ir.Body{Stmts: body, Locals: f.count + len(out.Captures)}
	out.Else = ir.Body{Stmts: other, Locals: out.Body.Locals}
	return out
}

// openWait starts the frame of a wait, and captures all that an edited block is likely to read.
func (c *checker) openWait(wait *ir.Wait, at Span) *frame {
	outer := c.stack[c.frame.base:]
	c.openFrame()
	f := c.frame
	f.wait = wait
	if c.countTerms(captureCost*len(outer), at) {
		for _, l := range outer {
			if c.locals[l.name.Text] == l {
				c.push(&local{name: l.name, expr: f.take(l.name.Text, l.expr, l.was), sym: l.sym, was: l.was, use: l.use})
			}
		}
	}
	if c.may(hasSource) && c.local("source") == nil && c.visibleKeep("source") == nil {
		f.capture("source", &ir.ReadRole{Typed: typed(ir.Actor), Role: ir.Source})
	}
	if c.may(hasTarget) && c.local("target") == nil {
		f.capture("target", &ir.ReadRole{Typed: typed(c.target), Role: ir.Target})
	}
	return f
}

// sourceOf returns the text by which a save identifies a wait, without its layout.
func (c *checker) sourceOf(s *syntax.Wait) string {
	source, ok := c.sources[s]
	if !ok {
		at := whole(s)
		if s.Else != nil {
			at.End = max(at.End, s.Else.BlockEnd)
		}
		var b strings.Builder
		// Waits within waits hold their text once for each level.
		for token := range tokens(at) {
			if !c.countTerms(1, s.Span) {
				break
			}
			b.WriteString(token)
			b.WriteByte(' ')
		}
		source = strings.TrimSpace(b.String())
		c.sources[s] = source
	}
	return source
}
