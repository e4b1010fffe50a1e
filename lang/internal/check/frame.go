package check

import (
	"slices"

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

	// Of a wait or a launch. Its captures come first among its locals, and are not all known until its block is checked,
	// so the indexes of its own locals are moved up then.
	deferred  *ir.Deferred
	ownTarget bool // it is a launch, whose `target` is the actor that was hit
	captured  map[string]*ir.Local
	indexes   []*int
}

// local is a name from `let`, `for`, `as`, `make` or `find`, or a parameter of a formula or a routine.
type local struct {
	name   *syntax.Name
	expr   *ir.Local
	sym    *Symbol
	decl   syntax.Stmt // or nil
	was    []string
	frame  *frame
	use    *templateUse
	stale  bool   // it holds a name or a row from before a `reload`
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
	if f.deferred != nil {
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
	c.locals[name.Text].decl = decl
}
