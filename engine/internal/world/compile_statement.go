package world

import (
	"fmt"

	"ledger/internal/ir"
	"ledger/internal/num"
)

func (c *compiler) body(b ir.Body) body {
	outer := c.lets
	c.lets = lets{}
	made := body{c.block(b.Stmts), b.Locals}
	c.lets = outer
	// Its first statement pays for clearing the locals.
	if since := c.terms; len(made.block) > 0 {
		c.terms += int64(b.Locals / 8)
		made.block[0].do, c.terms = tolled(c, since, made.block[0].do), since
	}
	return made
}

func (c *compiler) block(statements []ir.Stmt) block {
	made := make(block, len(statements))
	for i, s := range statements {
		pos, since := s.Where().Pos, c.terms
		made[i] = statement{tolled(c, since, c.statement(s)), &pos}
		c.terms = since
	}
	return made
}

func (c *compiler) statement(s ir.Stmt) func(*frame) bool {
	c.lets.read = nil
	if do := c.hitStatement(s); do != nil {
		return do
	}
	switch s := s.(type) {
	case *ir.Let:
		return c.let(s)
	case *ir.If:
		return c.branches(s)
	case *ir.For:
		return c.loop(s)
	case *ir.Repeat:
		count, pass := c.number(s.Count), c.block(s.Stmts)
		return func(f *frame) bool {
			for left := num.Int(count(f)); left > 0; left-- {
				if !f.w.burn() || !pass.run(f) {
					return false
				}
			}
			return true
		}
	case *ir.Do:
		to, args := c.routine(s.Routine), c.values(s.Args)
		return func(f *frame) bool {
			if f.w.routines++; f.w.routines > maxRoutines {
				f.w.stop(routinesTooDeep)
			}
			to.runFrom(f, push(f, args))
			f.w.routines--
			return true
		}
	}
	c.uses |= usesWorld
	if deal, is := s.(*ir.Deal); is {
		c.lastDeal = c.deal(deal)
		return c.lastDeal.run
	}
	do := c.action(s)
	return func(f *frame) bool {
		do(f)
		return true
	}
}

func (c *compiler) branches(s *ir.If) func(*frame) bool {
	conds, blocks := make([]test, len(s.Branches)), make([]block, len(s.Branches))
	for i, b := range s.Branches {
		conds[i], blocks[i] = c.test(b.Cond), c.block(b.Stmts)
	}
	return func(f *frame) bool {
		for i, cond := range conds {
			if cond == nil || cond(f) {
				return blocks[i].run(f)
			}
		}
		return true
	}
}

// listing compiles what a for goes over, to code that appends it to w.found and returns where it starts.
func (c *compiler) listing(s *ir.For) func(*frame) int {
	if s.Selector != nil {
		over := c.selector(s.Selector)
		return func(f *frame) int { return f.w.find(f, over, false) }
	}
	c.uses |= usesState
	owner := c.actor(s.Owner)
	return func(f *frame) int {
		w := f.w
		slot, first := w.firstIn(owner(f), int32(s.Pile)), len(w.found)
		for ; slot != 0; slot = w.actors.At(slot).inPile.next {
			w.found = append(w.found, candidate{ref: w.actors.At(slot).ref})
		}
		return first
	}
}

func (c *compiler) loop(s *ir.For) func(*frame) bool {
	list, name, pass := c.listing(s), c.assign(s.Local, ir.Actor), c.block(s.Stmts)
	return func(f *frame) bool {
		w := f.w
		first, goesOn := list(f), true
		for i, last := first, len(w.found); i < last && goesOn; i++ {
			name(f, Num(w.found[i].ref))
			goesOn = w.burn() && pass.run(f)
		}
		w.found = w.found[:first]
		return goesOn
	}
}

// action compiles the statements that change the world. Each works out all its parts first, in the order written,
// so what it draws does not depend on whether it is aimed at none.
func (c *compiler) action(s ir.Stmt) func(*frame) {
	switch s := s.(type) {
	case *ir.Change:
		return c.change(s)
	case *ir.Raise:
		return c.raise(s)
	case *ir.Apply:
		return c.apply(s)
	case *ir.Create:
		return c.create(s)
	case *ir.Act:
		return c.act(s)
	case *ir.Wait:
		return c.wait(s)
	case *ir.Reset:
		return c.reset(s)
	case *ir.Set:
		of, value := c.actor(s.Of), c.value(s.Value)
		return func(f *frame) {
			a, to := of(f), value(f)
			f.w.set(a, s.Member, to)
			if f.w.trace != nil {
				f.w.noteSet(a, s)
			}
		}
	case *ir.SetKeep:
		value := c.number(s.Value)
		return func(f *frame) {
			if to := value(f); f.slot != 0 && !f.w.stopped() {
				f.w.setKeep(f.instance, int32(s.Index), to)
			}
		}
	case *ir.Remove:
		count, from, source := c.count(s.Count), c.actor(s.From), c.actorOr(s.AppliedBy, nil)
		return func(f *frame) {
			most := count(f)
			f.w.remove(from(f), &s.Name, most, source.orAny(f))
		}
	case *ir.RemoveThis:
		count := c.count(s.Count)
		return func(f *frame) { f.w.takeStacks(f.w.handleOf(f.slot), count(f)) }
	case *ir.Destroy:
		return c.upon(s.Of, (*World).destroy)
	case *ir.Interrupt:
		return c.upon(s.Of, (*World).interrupt)
	case *ir.Take:
		return c.upon(s.Of, (*World).take)
	case *ir.Shuffle:
		return c.upon(s.Owner, func(w *World, a *actor) { w.shuffle(a, s.Pile) })
	case *ir.Move:
		of, to := c.actor(s.Of), c.place(&s.To)
		return func(f *frame) {
			a := of(f)
			if place, known := f.w.placeOf(to(f)); known && !f.w.stopped() {
				f.w.move(a, &place)
			}
		}
	case *ir.Put:
		of, owner := c.actor(s.Of), c.actor(s.Owner)
		return func(f *frame) { f.w.put(of(f), owner(f), s.Pile, s.First) }
	case *ir.Clear:
		count, owner, list := c.count(s.Count), c.actor(s.Owner), c.queueList(s.Queue)
		return func(f *frame) {
			most := count(f)
			f.w.clearQueue(owner(f), list, most, s.Count == nil)
		}
	}
	panic(fmt.Sprintf("the checker passed %T as a statement", s))
}

// upon compiles a statement that needs only an actor.
func (c *compiler) upon(e ir.Expr, do func(*World, *actor)) func(*frame) {
	of := c.actor(e)
	return func(f *frame) {
		if a := of(f); !f.w.stopped() {
			do(f.w, a)
		}
	}
}

const allStacks = 1 << 62

// count compiles a number of stacks or waits, which is all of them when unsaid.
func (c *compiler) count(e ir.Expr) func(*frame) int64 {
	if e == nil {
		return func(*frame) int64 { return allStacks }
	}
	n := c.number(e)
	return func(f *frame) int64 { return num.Int(n(f)) }
}
