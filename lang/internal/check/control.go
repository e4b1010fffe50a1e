package check

import (
	"ledger/internal/ir"
	"ledger/lang/internal/syntax"
)

// block checks statements, whose names end with it.
func (c *checker) block(block []syntax.Stmt) []ir.Stmt {
	f := c.frame
	outer := f.block
	f.block = len(c.stack)
	stmts := c.stmts(block)
	c.popLocals(f.block)
	f.block = outer
	return stmts
}

func (c *checker) stmts(block []syntax.Stmt) []ir.Stmt {
	stmts := make([]ir.Stmt, 0, len(block))
	for _, s := range block {
		if c.begin(s); !c.countTerms(1, s.Where()) {
			break
		}
		stmts = c.appendStmt(stmts, s)
	}
	return stmts
}

func (c *checker) appendStmt(stmts []ir.Stmt, s syntax.Stmt) []ir.Stmt {
	if n := len(stmts); n > 0 {
		if _, cancels := stmts[n-1].(*ir.Cancel); cancels && c.may(isBefore) {
			c.errorf(s.Where(), CodeUnreached, "this never runs, since `cancel` ends the rule; put it above the `cancel`")
		} else if _, stops := stmts[n-1].(*ir.Stop); stops {
			c.errorf(s.Where(), CodeUnreached, "this never runs, since it is below `stop`")
		}
	}
	line := c.origin
	stmt := c.stmt(s)
	if stmt == nil {
		return stmts
	}
	if len(stmts) > 0 {
		c.warnIfWaitsEndTogether(stmts[len(stmts)-1], stmt, line)
	}
	return append(stmts, stmt)
}

func (c *checker) repeat(s *syntax.Repeat, at ir.At) ir.Stmt {
	line := c.origin
	out := &ir.Repeat{At: at, Count: c.number(s.Count), Stmts: c.nested(s.Body)}
	c.warnIfRepeatedWait(s, out.Stmts, line)
	return out
}

func (c *checker) letStmt(s *syntax.Let, at ir.At) ir.Stmt {
	out := &ir.Let{At: at, Name: s.Name.Text, Value: c.expr(s.Value)}
	t := out.Value.Type()
	if s.Broken {
		t = unknown
	}
	if l := c.local(s.Name.Text); l != nil && l.depth < c.frame.block && l.use == c.lineUse && c.frame.deferred == nil && c.frame.nesting > 0 {
		c.warnf(s.Name.Span, CodeHides, "this is a new %s that ends with its block, and does not change the outer one", quote(s.Name.Text)).
			note(l.name.Span, "the outer one is here")
	}
	c.let(s.Name, t, s, &out.Local)
	return out
}

// nested checks the block of an `if`, a `for` or a `repeat`.
func (c *checker) nested(block []syntax.Stmt) []ir.Stmt {
	c.frame.nesting++
	stmts := c.block(block)
	c.frame.nesting--
	return stmts
}

func (c *checker) ifStmt(s *syntax.If, at ir.At) ir.Stmt {
	out := &ir.If{At: at, Branches: make([]ir.Branch, len(s.Branches))}
	for i, branch := range s.Branches {
		c.begin(branch)
		out.Branches[i] = ir.Branch{Cond: c.condition(branch.Cond), Stmts: c.nested(branch.Body)}
	}
	return out
}

func (c *checker) forStmt(s *syntax.For, at ir.At) ir.Stmt {
	defer c.popLocals(len(c.stack))
	if s.In == nil {
		out := &ir.ForRange{At: at, Name: s.Name.Text, From: c.number(s.From), To: c.number(s.To)}
		c.let(s.Name, ir.Number, s, &out.Local)
		out.Stmts = c.nested(s.Body)
		return out
	}
	selector, owner, pile := c.group(s.In, Pile)
	out := &ir.For{At: at, Name: s.Name.Text, Selector: selector, Owner: owner, Pile: idOf[ir.PileID](pile)}
	c.let(s.Name, elementOf(selector), s, &out.Local)
	out.Stmts = c.nested(s.Body)
	return out
}

func (c *checker) choose(s *syntax.Pick, at ir.At) ir.Stmt {
	out, can := &ir.Choose{At: at}, c.can
	c.can &^= isStep
	for _, line := range s.Body {
		if option, ok := line.(*syntax.Option); ok {
			c.begin(option)
			out.Options = append(out.Options, ir.Option{Weight: c.number(option.Weight), When: c.condition(option.When), Stmts: c.nested(option.Body)})
		}
	}
	c.can = can
	return out
}

func (c *checker) together(s *syntax.Together, at ir.At) ir.Stmt {
	can := c.can
	c.can &^= isStep
	out := &ir.Together{At: at, Stmts: c.nested(s.Body)}
	c.can = can
	return out
}

func (c *checker) do(s *syntax.Do, at ir.At) ir.Stmt {
	v, args := c.checkCall(c.find(s.Routine, Routine, Uses), s.Args, s.Span)
	if v == nil {
		return nil
	}
	return &ir.Do{At: at, Routine: v.routine, Args: args}
}
