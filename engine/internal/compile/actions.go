package compile

import (
	"ledger/engine/internal/action"
	"ledger/engine/internal/sim"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
	"ledger/internal/num"
)

// This file compiles the other statements that change the world.

func (c *Compiler) action(do func(*frame)) statement {
	c.uses |= usesWorld
	return func(f *frame) bool {
		do(f)
		return true
	}
}

// upon compiles a statement that needs only an actor.
func (c *Compiler) upon(e ir.Expr, do func(*sim.World, *state.Actor)) statement {
	of := c.actor(e)
	return c.action(func(f *frame) {
		if a := of(f); !f.W.Meter.Stopped() {
			do(f.W, a)
		}
	})
}

// count compiles a number of stacks or waits, which is all of them by default.
func (c *Compiler) count(e ir.Expr) func(*frame) int64 {
	if e == nil {
		return func(*frame) int64 { return sim.All }
	}
	n := c.number(e)
	return func(f *frame) int64 { return num.Int(n(f)) }
}

func (c *Compiler) apply(s *ir.Apply) func(*frame) {
	count, to, span := c.number(s.Count), c.actor(s.To), c.span(s.For)
	by, keeps, effect := c.actorOr(s.By, theCredited), c.givens(s.Keeps), nameOf(c, s.Effect, s.Named)
	return func(f *frame) {
		effects, id, app := &f.W.Effects, effect.in(f), sim.Application{Count: 1}
		if count != nil {
			app.Count = num.Int(count(f))
		}
		app.Holder, app.Length, app.Source = to(f), span.In(f), by(f)
		app.Frozen = f.FrozenSource(app.Source)
		first := len(effects.Given)
		for _, g := range keeps {
			value := g.Value(f)
			effects.Given = append(effects.Given, sim.Given{Index: g.Index, Value: value})
		}
		if id != ir.None {
			app.Effect, app.Keeps = f.W.Program.Effects[id], effects.Given[first:]
			effects.Apply(&app)
		}
		effects.Given = effects.Given[:first]
	}
}

func (c *Compiler) remove(s *ir.Remove) func(*frame) {
	count, name, from, source := c.count(s.Count), c.nameOrTag(&s.Name, s.Named), c.actor(s.From), c.sourceOrAny(s.AppliedBy)
	return func(f *frame) {
		most, effect := count(f), name.in(f)
		f.W.Effects.Remove(from(f), effect, most, source(f))
	}
}

func (c *Compiler) removeThis(s *ir.RemoveThis) func(*frame) {
	count := c.count(s.Count)
	return func(f *frame) { f.W.Effects.TakeStacks(f.W.State.HandleOf(f.W.State.RealInstance(f.Slot)), count(f)) }
}

func (c *Compiler) set(s *ir.Set) func(*frame) {
	of, value := c.actor(s.Of), c.Value(s.Value)
	return func(f *frame) {
		a, to := of(f), value(f)
		if f.W.Actors.Set(a, s.Member, to); s.Pool != ir.None && f.W.Recorder.On() && !a.Gone() {
			f.W.Recorder.PoolSet(a, s.Pool, s.Pos)
		}
	}
}

func (c *Compiler) setKeep(s *ir.SetKeep) func(*frame) {
	value := c.number(s.Value)
	return func(f *frame) {
		if to, slot := value(f), f.W.State.RealInstance(f.Slot); slot != 0 && !f.W.Meter.Stopped() {
			f.W.Effects.SetKeep(f.W.State.Instance(slot), s.Index, to)
		}
	}
}

// settings compiles a with, to code that appends it to Actors.Settings and returns where it starts.
func (c *Compiler) settings(all []ir.With) func(*frame) int {
	values := make([]sim.NumExpr, len(all))
	for i, with := range all {
		values[i] = c.Value(with.Value)
	}
	return func(f *frame) int {
		actors := &f.W.Actors
		first := len(actors.Settings)
		for i, value := range values {
			setting := sim.Setting{Member: all[i].Member, Value: value(f)}
			actors.Settings = append(actors.Settings, setting)
		}
		return first
	}
}

func (c *Compiler) create(s *ir.Create) func(*frame) {
	with := c.settings(s.With)
	archetype, at, assign := nameOf(c, s.Archetype, s.Named), c.place(s.Place), c.assign(s.Local, ir.Actor)
	labelled := c.mode == scripted && s.Name != ""
	return func(f *frame) {
		w, actors, id, first := f.W, &f.W.Actors, archetype.in(f), with(f)
		var where *state.Point
		if place, known := w.PlaceOf(at(f)); known {
			where = &place
		}
		made := w.State.None()
		if id != ir.None {
			if labelled {
				w.Recorder.Labels[w.State.LastID()+1] = s.Name
			}
			made = actors.Create(w.Program.Archetypes[id], actors.Settings[first:], where, f)
		}
		assign(f, number(made.Ref()))
		actors.Settings = actors.Settings[:first]
	}
}

func (c *Compiler) move(s *ir.Move) func(*frame) {
	of, to := c.actor(s.Of), c.place(&s.To)
	return func(f *frame) {
		a := of(f)
		if place, known := f.W.PlaceOf(to(f)); known && !f.W.Meter.Stopped() {
			f.W.Actors.Move(a, &place)
		}
	}
}

func (c *Compiler) reset(s *ir.Reset) func(*frame) {
	on, by := c.actorOr(s.On, c.holder()), c.span(s.By)
	return func(f *frame) { action.Of(f).Cooldowns.Reset(on(f), &s.Name, by.In(f)) }
}

func (c *Compiler) put(s *ir.Put) func(*frame) {
	of, owner := c.actor(s.Of), c.actor(s.Owner)
	return func(f *frame) { f.W.Actors.Put(of(f), owner(f), s.Pile, s.First) }
}

func (c *Compiler) interrupt(s *ir.Interrupt) func(*frame) {
	of := c.actor(s.Of)
	return func(f *frame) {
		if a := of(f); !f.W.Meter.Stopped() {
			action.Of(f).Abilities.Interrupt(a, theCredited(f))
		}
	}
}

func (c *Compiler) redirect(s *ir.Redirect) func(*frame) {
	// The rule in hand is the next that the program gets.
	most, to, rule := c.number(s.Value), c.actor(s.To), int32(len(c.program.Rules))
	return func(f *frame) { f.W.Events.Redirect(f, rule, &s.Pos, most(f), to(f)) }
}

func (c *Compiler) delay(s *ir.Delay) func(*frame) {
	of, by := c.actor(s.Of), c.number(s.By)
	return func(f *frame) {
		if a, length := of(f), by(f); !f.W.Meter.Stopped() {
			action.Of(f).Abilities.Delay(a, length)
		}
	}
}

func (c *Compiler) clear(s *ir.Clear) func(*frame) {
	count, owner := c.count(s.Count), c.actor(s.Owner)
	return func(f *frame) {
		most := count(f)
		f.W.Waits.Clear(owner(f), s.Queue, most)
	}
}
