package compile

import (
	"fmt"

	"ledger/engine/internal/budget"
	"ledger/engine/internal/sim"
	"ledger/engine/internal/spatial"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
	"ledger/internal/num"
)

// A statement is compiled code that returns false when the rest of its rule must not run.
type statement = func(*frame) bool

// body compiles a block with locals of its own, the first of which may be captures.
func (c *Compiler) body(b ir.Body, captures ...ir.Capture) sim.Body {
	outer := c.lets
	c.lets = lets{}
	for i, each := range captures {
		c.noteLocal(i, each.Value, &outer)
	}
	made := c.Block(b.Stmts)
	made.Locals, c.lets = b.Locals, outer
	// The first statement pays for clearing the locals.
	if since := c.unpaid; len(made.Statements) > 0 && b.Locals/4 > budget.FreeTerms*budget.Term {
		made.Statements[0].Change = nil
		c.unpaid += int64(b.Locals / 4)
		made.Statements[0].Do, c.unpaid = withCost(c, since, made.Statements[0].Do), since
	}
	return made
}

// Block compiles statements.
func (c *Compiler) Block(statements []ir.Stmt) sim.Body {
	made := make([]sim.Statement, len(statements))
	for i, s := range statements {
		pos, since, charges := s.Where().Pos, c.unpaid, c.charges
		c.lets.read = nil
		made[i] = sim.Statement{Do: withCost(c, since, c.statement(s)), Pos: &pos}
		if change := c.lastChange; change != nil && change.Of == s && c.charges == charges {
			made[i].Change = change
		}
		c.unpaid = since
	}
	return sim.Body{Statements: made}
}

// statement has a case for every kind of statement, which the linter checks.
//
// A statement that changes the world works out all its parts first, in the order written. So what it draws does not
// depend on whether it is aimed at none.
//
//nolint:gocyclo,cyclop,funlen // a flat list of cases
func (c *Compiler) statement(s ir.Stmt) statement {
	switch s := s.(type) {
	case *ir.Let:
		return c.let(s)
	case *ir.If:
		return c.branches(s)
	case *ir.For:
		return c.loop(s)
	case *ir.Repeat:
		return c.repeat(s)
	case *ir.ForRange:
		return c.forRange(s)
	case *ir.RepeatUntil:
		return c.repeatUntil(s)
	case *ir.Choose:
		return c.choose(s)
	case *ir.Stop:
		return stop
	case *ir.Together:
		return c.together(s)
	case *ir.Do:
		return c.do(s)

	case *ir.Scale:
		return c.scale(s)
	case *ir.Add:
		return c.add(s)
	case *ir.Convert:
		return c.convert(s)
	case *ir.Resize:
		return c.resize(s)
	case *ir.Absorb:
		return c.absorb(s)
	case *ir.Mark:
		return mark(s)
	case *ir.SetField:
		return c.setField(s)
	case *ir.Cancel:
		return c.cancel()
	case *ir.Redirect:
		return c.action(c.redirect(s))

	case *ir.Deal:
		return c.deal(s)
	case *ir.Change:
		return c.change(s)
	case *ir.Raise:
		return c.action(c.raise(s))
	case *ir.Apply:
		return c.action(c.apply(s))
	case *ir.Remove:
		return c.action(c.remove(s))
	case *ir.RemoveThis:
		return c.action(c.removeThis(s))
	case *ir.Set:
		return c.action(c.set(s))
	case *ir.SetKeep:
		return c.action(c.setKeep(s))
	case *ir.Create:
		return c.action(c.create(s))
	case *ir.Destroy:
		return c.upon(s.Of, func(w *sim.World, a *state.Actor) { w.Actors.Destroy(a) })
	case *ir.Turn:
		return c.action(c.turn(s))
	case *ir.Move:
		return c.action(c.move(s))
	case *ir.Act:
		return c.action(c.act(s))
	case *ir.Interrupt:
		return c.action(c.interrupt(s))
	case *ir.Delay:
		return c.action(c.delay(s))
	case *ir.Launch:
		return c.action(c.launch(s))
	case *ir.Hit:
		return c.action(c.hit(s))
	case *ir.Reset:
		return c.action(c.reset(s))
	case *ir.Put:
		return c.action(c.put(s))
	case *ir.Take:
		return c.upon(s.Of, func(w *sim.World, a *state.Actor) { w.Actors.Take(a) })
	case *ir.Shuffle:
		return c.upon(s.Owner, func(w *sim.World, a *state.Actor) { w.Actors.Shuffle(a, s.Pile) })
	case *ir.Wait:
		return c.action(c.wait(s))
	case *ir.Clear:
		return c.action(c.clear(s))

	case *ir.Find, *ir.Seed, *ir.Rolls, *ir.Advance, *ir.Save, *ir.Reload, *ir.Measure,
		*ir.Expect, *ir.ExpectOutcome, *ir.ExpectRaised, *ir.ExpectFault:
		// A play's runner does these itself.
	}
	panic(fmt.Sprintf("the checker passed %T as a statement", s))
}

func (c *Compiler) branches(s *ir.If) statement {
	conds, blocks := make([]sim.BoolExpr, len(s.Branches)), make([]sim.Body, len(s.Branches))
	for i, b := range s.Branches {
		conds[i], blocks[i] = c.Condition(b.Cond), c.Block(b.Stmts)
	}
	return func(f *frame) bool {
		for i, cond := range conds {
			if cond == nil || cond(f) {
				return blocks[i].Run(f)
			}
		}
		return true
	}
}

// Listing compiles what a for goes over, to code that appends it to Finder.Found and returns where it starts.
func (c *Compiler) Listing(s *ir.For) func(*frame) int {
	if s.Selector != nil {
		over := c.selector(s.Selector)
		return func(f *frame) int { return over.Find(f, false) }
	}
	owner := c.actor(s.Owner)
	return func(f *frame) int {
		w := f.W
		a, first := w.State.FirstInPile(owner(f), s.Pile), len(w.Found)
		for ; !a.Gone(); a = w.State.NextInPile(a) {
			w.Found = append(w.Found, spatial.Candidate{Ref: a.Ref()})
		}
		return first
	}
}

func (c *Compiler) loop(s *ir.For) statement {
	c.noteLocal(s.Local, nil, &c.lets)
	list, assign, pass := c.Listing(s), c.assign(s.Local, s.Element()), c.Block(s.Stmts)
	return func(f *frame) bool {
		w := f.W
		first, goesOn := list(f), true
		for i, last := first, len(w.Found); i < last && goesOn; i++ {
			assign(f, number(w.Found[i].Ref))
			goesOn = w.Meter.Charge(budget.Statement) && pass.Run(f)
		}
		w.Found = w.Found[:first]
		return goesOn
	}
}

func (c *Compiler) repeat(s *ir.Repeat) statement {
	count, pass := c.number(s.Count), c.Block(s.Stmts)
	return func(f *frame) bool {
		for left := num.Int(count(f)); left > 0; left-- {
			if !f.W.Meter.Charge(budget.Statement) || !pass.Run(f) {
				return false
			}
		}
		return true
	}
}

func (c *Compiler) do(s *ir.Do) statement {
	to, args := c.routine(s.Routine), c.values(s.Args)
	return func(f *frame) bool {
		if f.W.Meter.Enter(budget.Routines) {
			to.body.RunFrom(f, f.Push(args))
			f.W.Meter.Leave(budget.Routines)
		}
		return true
	}
}
