package compile

import (
	"ledger/engine/internal/action"
	"ledger/engine/internal/sim"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
)

// This file compiles acts, and what an ability asks of them.

func (c *Compiler) act(s *ir.Act) func(*frame) {
	of, name, at, play, answered := c.actor(s.Of), c.nameOrTag(&s.Name, s.Named), c.place(s.Target), c.play, c.mode == scripted
	values := make([]sim.NumExpr, len(s.Inputs))
	for i, input := range s.Inputs {
		values[i] = c.Value(input.Value)
	}
	return func(f *frame) {
		var room [4]action.Input
		a, ability, target, given := of(f), name.in(f), at(f), room[:0]
		for i, input := range s.Inputs {
			given = append(given, action.Input{Name: input.Name, Value: values[i](f), IsActor: input.Value.Type() == ir.Actor})
		}
		outcome := action.Done
		if s.Named == nil || ability.Ability != ir.None {
			outcome = action.Of(f).Abilities.ActWith(a, ability, target, false, &given)
		}
		if answered {
			play.Outcome, play.Refusal = outcome, action.Of(f).Abilities.Refusal
		}
	}
}

func (c *Compiler) ready(e *ir.Ready) sim.BoolExpr {
	c.uses |= usesTime | usesPools
	of, name, at := c.actor(e.Of), c.nameOrTag(&e.Name, e.Named), c.place(nil)
	if e.Target != nil {
		at = c.place(&ir.Place{Of: e.Target})
	}
	return func(f *frame) bool { return action.Of(f).Abilities.Ready(of(f), name.in(f), at(f)) }
}

func (c *Compiler) asks(ab *action.Ability) {
	for _, ask := range ab.Ability.Asks {
		ab.Asks = append(ab.Asks, action.Ask{Name: ask.Name, From: c.number(ask.From), To: c.number(ask.To), Selector: c.selector(ask.Selector)})
	}
}

func (c *Compiler) cost(ab *action.Ability, index int) action.Cost {
	from := &ab.Ability.Costs[index]
	made := action.Cost{Pool: c.program.Pools[from.Pool], Amount: c.number(from.Amount), On: c.actorOr(from.On, theHolder)}
	if from.All {
		made.Amount, ab.NamesPaid = func(f *frame) number { return ab.Rest(f, index) }, true
	}
	return made
}

func readInput(e *ir.ReadInput) compiled {
	if e.T == ir.Actor {
		return compiled{ref: func(f *frame) state.Ref { return f.W.State.Living(state.Ref(f.Input(e.Index))).Ref() }}
	}
	return compiled{code: func(f *frame) number { return f.Input(e.Index) }}
}

func (c *Compiler) readPaid(e *ir.ReadPaid) sim.NumExpr {
	index := c.asksInHand + e.Cost
	return func(f *frame) number { return f.Input(index) }
}
