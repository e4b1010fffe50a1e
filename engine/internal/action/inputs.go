package action

import (
	"strconv"

	"ledger/engine/internal/budget"
	"ledger/engine/internal/selector"
	"ledger/engine/internal/sim"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
)

// This file holds what an ability's lines read beyond its target: what it asks, and what it has paid.
// A frame's Inputs hold a word for each ask, and then one for each cost. A cast keeps them as a wait keeps its names.

// An Ask is a compiled asks line.
type Ask struct {
	Name     string
	From, To sim.NumExpr
	Selector *selector.Selector // nil if it asks for a number
}

// An Input is one "name = value" of an act, worked out.
type Input struct {
	Name    string
	Value   Num
	IsActor bool
}

// CastInputs lists what a cast of the ability keeps, for a save to name.
func (ab *Ability) CastInputs() (all []ir.Capture) {
	for _, ask := range ab.Ability.Asks {
		read := &ir.ReadInput{Typed: ir.Typed{T: ir.Number}}
		if ask.Selector != nil {
			read.T = ir.Actor
		}
		all = append(all, ir.Capture{Name: ask.Name, Value: read})
	}
	for i := 0; ab.NamesPaid && ab.Channel != nil && i < len(ab.Costs); i++ {
		all = append(all, ir.Capture{Name: "cost " + strconv.Itoa(i+1), Value: &ir.ReadPaid{}})
	}
	return all
}

// TakeInputs gives a frame what an ability asks, from some inputs.
func (ab *Ability) TakeInputs(f *sim.Frame, given []Input) {
	f.W.Meter.Charge(int64(len(ab.Asks) * len(given)))
	for _, ask := range ab.Asks {
		value := state.Unknown
		for _, input := range given {
			if input.Name == ask.Name && input.IsActor == (ask.Selector != nil) {
				value = input.Value
			}
		}
		f.Inputs = append(f.Inputs, value)
	}
}

// checkInputs tests a frame's inputs. A ready has none, and tries the least of each.
func (as *Abilities) checkInputs(f *sim.Frame, ab *Ability) Outcome {
	w := as.w
	for i := range ab.Asks {
		ask := &ab.Asks[i]
		if i == len(f.Inputs) {
			least := ask.least(f)
			f.Inputs = append(f.Inputs, least)
		}
		value := f.Inputs[i]
		good := value != state.Unknown && w.Meter.Charge(budget.Statement)
		if good && ask.Selector != nil {
			good, _ = ask.Selector.Test(f, w.State.Living(state.Ref(value)))
		} else if good {
			good = ask.From(f) <= value && value <= ask.To(f)
		}
		if !good {
			as.Refusal = Refusal{Words: ask.Name}
			return BadInput
		}
	}
	return Done
}

// least returns the least number that an ask accepts, or the first actor.
func (ask *Ask) least(f *sim.Frame) Num {
	if ask.Selector == nil {
		return ask.From(f)
	}
	return Num(ask.Selector.PickBy(f, nil, nil))
}

// noteBill puts the amounts of the bill among a frame's inputs.
func (as *Abilities) noteBill(f *sim.Frame, ab *Ability) {
	for len(f.Inputs) < len(ab.Asks) {
		f.Inputs = append(f.Inputs, 0)
	}
	f.Inputs = f.Inputs[:len(ab.Asks)]
	for _, p := range as.bill {
		f.Inputs = append(f.Inputs, p.amount)
	}
}

// Rest returns what one of an ability's costs can spend of its pool, once the others are paid. Of two costs that each
// pay all of one pool, the first takes it.
func (ab *Ability) Rest(f *sim.Frame, index int) Num {
	own := &ab.Costs[index]
	payer := own.On(f)
	rest := f.W.Pools.Spendable(payer, own.Pool)
	for i := range ab.Costs {
		switch other := &ab.Costs[i]; {
		case other.Pool != own.Pool || other.On(f) != payer:
		case !ab.Ability.Costs[i].All:
			rest = max(rest-other.AmountIn(f), 0)
		case i < index:
			return 0
		}
	}
	return rest
}

// Ready reports whether an act would be accepted, with the least of all that the ability asks.
func (as *Abilities) Ready(a *state.Actor, name *ir.Name, target sim.Target) bool {
	w := as.w
	if !w.Meter.Charge(budget.Statement) || !w.Meter.Enter(budget.Acts) {
		return false
	}
	// A line of another ability may be asking, between that ability's tests and its payment.
	first, refusal := len(as.payments), as.Refusal
	as.payments = append(as.payments, as.bill...)
	outcome := as.ActWith(a, name, target, true, nil)
	as.bill, as.payments, as.Refusal = append(as.bill[:0], as.payments[first:]...), as.payments[:first], refusal
	w.Meter.Leave(budget.Acts)
	return outcome <= Started
}

// Act is ActWith for an ability that is given nothing.
func (as *Abilities) Act(a *state.Actor, name *ir.Name, target sim.Target, dry bool) Outcome {
	return as.ActWith(a, name, target, dry, &noInputs)
}

var noInputs []Input

// guessInputs gives a frame the most of each number that an ability asks, and its target for each actor.
func (ab *Ability) guessInputs(f *sim.Frame) {
	for _, ask := range ab.Asks {
		value := Num(f.Target)
		if ask.Selector == nil {
			value = ask.To(f)
		}
		f.Inputs = append(f.Inputs, value)
	}
}
