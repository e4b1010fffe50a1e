package check

import (
	"ledger/internal/ir"
	"ledger/lang/internal/syntax"
)

// stmt checks a statement or a step. It may be nil after an error.
func (c *checker) stmt(stmt syntax.Stmt) ir.Stmt {
	at := atLine(stmt.Where())
	switch s := stmt.(type) {
	case *syntax.Deal:
		return c.deal(s, at)
	case *syntax.Heal:
		return c.heal(s, at)
	case *syntax.Gain:
		return c.gain(s, at)
	case *syntax.Raise:
		return c.raise(s, at)
	case *syntax.Set:
		return c.set(s, at)
	case *syntax.Apply:
		return c.apply(s, at)
	case *syntax.Remove:
		return c.remove(s, at)
	case *syntax.Create:
		return c.create(s, at)
	case *syntax.Act:
		return c.act(s, at)
	case *syntax.Turn:
		return c.turn(s, at)
	case *syntax.Pick:
		return c.choose(s, at)
	case *syntax.Reset:
		return c.reset(s, at)
	case *syntax.Move:
		return &ir.Move{At: at, Of: c.actor(s.Actor), To: *c.position(s.To)}
	case *syntax.Put:
		of := c.actor(s.Actor)
		owner, pile := c.pileOrQueue(s.Pile, Pile, Modifies)
		return &ir.Put{At: at, Of: of, Owner: owner, Pile: idOf[ir.PileID](pile), First: s.First}
	case *syntax.Clear:
		count := c.number(s.Count)
		owner, queue := c.pileOrQueue(s.Queue, Queue, Modifies)
		return &ir.Clear{At: at, Count: count, Owner: owner, Queue: idOf[ir.QueueID](queue)}
	case *syntax.Simple:
		return c.simple(s, at)
	case *syntax.Do:
		return c.do(s, at)
	case *syntax.Let:
		if s.Measure {
			return c.step(s, at)
		}
		return c.letStmt(s, at)
	case *syntax.If:
		return c.ifStmt(s, at)
	case *syntax.For:
		return c.forStmt(s, at)
	case *syntax.Repeat:
		if s.Until != nil {
			return &ir.RepeatUntil{At: at, Until: c.condition(s.Until), Limit: c.number(s.Count), Stmts: c.nested(s.Body)}
		}
		return c.repeat(s, at)
	case *syntax.Wait:
		return c.wait(s, at)
	case *syntax.Together:
		return c.together(s, at)
	case *syntax.Launch:
		return c.launch(s, at)
	case *syntax.Hit:
		return &ir.Hit{At: at, Shot: c.actor(s.Shot), On: c.actor(s.On)}
	case *syntax.Delay:
		return &ir.Delay{At: at, Of: c.actor(s.Actor), By: c.duration(s.By)}
	case *syntax.Redirect:
		return c.redirect(s, at)
	case *syntax.AddTo:
		return c.add(s, at)
	case *syntax.Convert:
		return c.convert(s, at)
	case *syntax.Absorb:
		return c.absorb(s, at)
	case *syntax.Mark:
		return c.mark(s, at)
	case *syntax.Find, *syntax.Advance, *syntax.Reload, *syntax.Expect, *syntax.Setting:
		return c.step(s, at)
	case *syntax.BadLine, *syntax.Branch,
		*syntax.Use, *syntax.Removed, *syntax.Slot, *syntax.Table, *syntax.Each, *syntax.Asks, *syntax.Option, *syntax.Words, *syntax.Show, *syntax.Rate, *syntax.List, *syntax.Stat, *syntax.Pool, *syntax.Event, *syntax.Const, *syntax.Formula,
		*syntax.Routine, *syntax.Curve, *syntax.Def, *syntax.Play,
		*syntax.Base, *syntax.With, *syntax.Grants, *syntax.Lasts, *syntax.Stacks, *syntax.Keep, *syntax.Modifier, *syntax.Aura,
		*syntax.Dies, *syntax.Every, *syntax.On, *syntax.Rule,
		*syntax.Target, *syntax.Requires, *syntax.Cost, *syntax.Cooldown, *syntax.Charges, *syntax.Cast:
		// These are not statements. They are listed so that the linter finds a new statement that has no case.
	}
	return nil
}

func (c *checker) simple(s *syntax.Simple, at ir.At) ir.Stmt {
	switch s.Word {
	case "destroy":
		out := &ir.Destroy{At: at, Of: c.actor(s.X)}
		c.noteCleanup(out.Of)
		return out
	case "interrupt":
		return &ir.Interrupt{At: at, Of: c.actor(s.X)}
	case "take":
		return &ir.Take{At: at, Of: c.actor(s.X)}
	case "shuffle":
		owner, pile := c.pileOrQueue(s.X, Pile, Modifies)
		return &ir.Shuffle{At: at, Owner: owner, Pile: idOf[ir.PileID](pile)}
	case "scale":
		out := &ir.Scale{At: at, Value: c.perPortion("`scale`", s.X, c.mayChange("`scale`", changes|applied))}
		c.warnIfScaleIsNegative(s.X, out.Value)
		return out
	case "resize":
		c.mayChange("`resize`", changes)
		c.warnIfPercentOfEvent(s.X, "event.amount")
		return &ir.Resize{At: at, Value: c.number(s.X)}
	case "stop":
		if c.frame.owner == "play" && c.frame.deferred == nil {
			c.errorf(s.Span, CodeMisplaced, "`stop` leaves an ability, a rule, a routine or a block that runs later, and this is a play")
		}
		return &ir.Stop{At: at}
	case "cancel":
		c.mayChange("`cancel`", anyEvent)
		return &ir.Cancel{At: at}
	}
	return c.step(s, at)
}

func (c *checker) set(s *syntax.Set, at ir.At) ir.Stmt {
	p := c.path(s.Target, false, Modifies)
	switch {
	case p.keep != nil:
		return &ir.SetKeep{At: at, Index: p.keep.index, Value: c.number(s.Value)}
	case p.sym != nil && p.sym.Kind == Field:
		c.mayChange("`set event."+p.sym.Name+"`", anyEvent)
		return &ir.SetField{At: at, Given: ir.Given{Index: int(p.sym.id), Value: c.number(s.Value)}}
	case p.of != nil && p.sym.Kind&(Stat|Pool|Link|Slot) != 0:
		member, t := c.memberID(p.sym, p.portion)
		c.mistakes.setTarget = s.Target.Where()
		out := &ir.Set{At: at, Member: member, Of: p.of, Value: c.want(s.Value, t)}
		c.mistakes.setTarget = Span{}
		if target, ok := s.Target.(*syntax.Member); ok {
			c.warnIfPercentOfPool(s.Value, member.Pool, actorText(target.X))
		}
		return out
	}
	c.expr(s.Value)
	if target := s.Target.Where(); p.expr != bad {
		c.errorf(target, CodeUnsettable, "%s cannot be set: `set` takes a keep, a declared field of the event, or an actor's stat, pool or link", quoteSpan(target))
	}
	return nil
}

// bindings checks the values of a `with`. resolve turns each name into an index.
func (c *checker) bindings(with []*syntax.Binding, resolve func(*syntax.Name) int) []ir.Given {
	var all []ir.Given
	seen := map[int]bool{}
	for _, b := range with {
		g := ir.Given{Index: resolve(c.singleName(word{b.Name, b.Portion})), Value: c.number(b.Value)}
		if seen[g.Index] && g.Index != ir.None {
			c.givenTwice(b)
		}
		all, seen[g.Index] = append(all, g), true
	}
	return all
}

func (c *checker) givenTwice(b *syntax.Binding) {
	c.errorf(b.Name.Span, CodeDuplicate, "%s is given twice", quote(b.Name.Text))
}

func (c *checker) apply(s *syntax.Apply, at ir.At) ir.Stmt {
	effect := c.find(s.Effect, Effect, Uses)
	out := &ir.Apply{At: at, Effect: idOf[ir.EffectID](effect), Count: c.number(s.Count), To: c.actor(s.To), By: c.actor(s.By)}
	if out.Named = c.want(s.Named, ir.EffectName); s.Named != nil && s.With != nil {
		c.errorf(s.With[0].Span, CodeMisplaced, "`with` sets the keeps of one effect, so it needs the effect's name and not a value")
	}
	if s.For != nil {
		span, _ := c.timer(s.For)
		out.For = &span
	}
	out.Keeps = c.bindings(s.With, func(name *syntax.Name) int {
		if effect == nil || name == nil {
			return ir.None
		}
		return c.findKeep(c.defs[effect], name)
	})
	c.warnAboutApply(s, out)
	return out
}

func (c *checker) remove(s *syntax.Remove, at ir.At) ir.Stmt {
	if all, ok := s.Count.(*syntax.Name); ok && all.Text == "all" && c.local("all") == nil && c.visibleKeep("all") == nil &&
		c.lookup("all", Const) == nil && c.param(c.use, "all") == nil {
		c.errorf(all.Span, CodeUnknown, "`remove` takes all the stacks when no number is given, so leave out `all`")
	}
	if s.Name != nil {
		out := &ir.Remove{At: at, Name: c.nameOrTag(s.Name, Effect), Count: c.number(s.Count), From: c.actor(s.From), AppliedBy: c.actor(s.AppliedBy)}
		out.Named = c.want(s.Named, ir.EffectName)
		c.noteCleanup(out.From)
		if s.Count != nil && out.Name.Effect != ir.None {
			c.noteStacksUsed(out.Name.Effect)
		}
		return out
	}
	if !c.may(hasInstance) {
		c.errorf(s.Span, CodeScope, "`this` has no meaning in %s: it is the instance of an effect that is running", c.place)
	}
	c.mistakes.usesStacks = c.mistakes.usesStacks || s.Count != nil
	return &ir.RemoveThis{At: at, Count: c.number(s.Count)}
}

func (c *checker) create(s *syntax.Create, at ir.At) ir.Stmt {
	c.summary.raises |= created
	out := &ir.Create{At: at, Archetype: findID[ir.ArchetypeID](c, s.Archetype, Archetype, Uses), Local: ir.None}
	out.Named = c.want(s.Named, ir.ArchetypeName)
	out.With, out.Place = c.startingValues(s.With), c.position(s.At)
	c.notePoolGiven(out.Archetype, out.With)
	if s.As != nil {
		out.Name = s.As.Text
		c.let(s.As, ir.Actor, s, &out.Local)
	}
	return out
}

// startingValues checks the `with` of a new actor.
func (c *checker) startingValues(with []*syntax.Binding) (all []ir.With) {
	seen := map[ir.Member]bool{}
	for _, b := range with {
		member, t := c.memberID(c.member(b.StatName, Stat|Pool|Link|Slot, Modifies))
		if seen[member] && t != unknown {
			c.givenTwice(b)
		}
		all, seen[member] = append(all, ir.With{Member: member, Value: c.want(b.Value, t)}), true
	}
	return all
}

func (c *checker) reset(s *syntax.Reset, at ir.At) ir.Stmt {
	out := &ir.Reset{At: at, Name: c.nameOrTag(s.Ability, Ability), On: c.onOrHolder(s.On)}
	if s.By != nil {
		by, _ := c.timer(s.By)
		out.By = &by
	}
	return out
}

// onOrHolder checks an `on` that is the holder by default.
func (c *checker) onOrHolder(on syntax.Expr) ir.Expr {
	if on == nil {
		c.needHolder(c.line, "say whose, with `on`")
	}
	return c.actor(on)
}
