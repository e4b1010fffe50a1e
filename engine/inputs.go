package engine

import (
	"slices"

	"ledger/engine/internal/action"
	"ledger/engine/internal/names"
	"ledger/engine/internal/sim"
	"ledger/internal/ir"
	"ledger/internal/spell"
)

// ActWith is Act for an ability that asks for more than a target. Each value gives a Number or an Actor, as the asks
// line of its name wants. A value that the ability does not ask for is an error.
func (w *World) ActWith(a Actor, ability *Name, target Target, with ...Value) (Answer, error) {
	return w.actWith(a, ability, target, false, with)
}

// CanActWith returns what ActWith would, and changes nothing.
func (w *World) CanActWith(a Actor, ability *Name, target Target, with ...Value) (Answer, error) {
	return w.actWith(a, ability, target, true, with)
}

func (w *World) actWith(a Actor, ability *Name, target Target, dry bool, with []Value) (Answer, error) {
	var room [4]action.Input
	inputs, err := w.appendInputs(room[:0], w.abilityFor(a, w.resolve(ability)), with)
	if err != nil {
		return Answer{Outcome: BadInput}, err
	}
	return w.act(a, ability, &target, dry, inputs)
}

// AsksForActor reports whether an ability, or an actor's first with a tag, has an input of that name that is an actor.
func (w *World) AsksForActor(a Actor, ability, input *Name) bool {
	ab := w.abilityFor(a, w.resolve(ability))
	return ab != nil && slices.ContainsFunc(ab.Asks, func(ask action.Ask) bool { return ask.Selector != nil && ask.Name == input.String() })
}

// abilityFor returns the ability that a name means for an actor, granted or not, or nil.
func (w *World) abilityFor(a Actor, name *names.Resolved) *action.Ability {
	ab := w.sim.Abilities.Granted(w.actor(a), &name.Name)
	if ab == nil && name.Ability != ir.None {
		return w.sim.Program.Abilities[name.Ability]
	}
	return ab
}

func (w *World) appendInputs(inputs []action.Input, ab *action.Ability, with []Value) ([]action.Input, error) {
	for i := 0; i < len(with) && ab != nil; i++ {
		v, text := with[i], with[i].Name.String()
		at := slices.IndexFunc(ab.Asks, func(ask action.Ask) bool { return ask.Name == text })
		if at < 0 {
			var asked []string
			for _, ask := range ab.Asks {
				asked = append(asked, ask.Name)
			}
			return nil, &NameError{Name: text, Kind: "input", Owner: "ability " + ab.Name, Suggestion: spell.Nearest(text, slices.Values(asked))}
		}
		input := action.Input{Name: text, Value: v.Number.inner(), IsActor: ab.Asks[at].Selector != nil}
		switch {
		case !w.known(v.Actor):
			return nil, w.checkIDs(v.Actor)
		case input.IsActor && v.Number != 0:
			return nil, errorOf(ErrBadArgument, "%s takes an actor, not a number", text)
		case !input.IsActor && v.Actor != 0:
			return nil, errorOf(ErrBadArgument, "%s takes a number, not an actor", text)
		case input.IsActor:
			input.Value = sim.Num(w.actor(v.Actor).Ref())
		}
		inputs = append(inputs, input)
	}
	return inputs, nil
}

// An Ask is something that an ability asks for, with what it would accept.
type Ask struct {
	Name    string
	IsActor bool
	// From and To are the ends of a number's range. Choices are the actors that would do, in the order of the selector.
	From, To Number
	Choices  []Actor
}

// Asks returns what an ability, or an actor's first with a tag, asks for. An ask may depend on the target and on the
// asks before it, which read as 0 or none unless they are given. Asks changes nothing, and reports no fault.
func (w *World) Asks(a Actor, ability *Name, target Target, given ...Value) (asks []Ask, err error) {
	r := w.resolve(ability)
	if err := w.check(r, names.AbilityOrTag, a); err != nil {
		return nil, err
	}
	s, ab := &w.sim, w.abilityFor(a, r)
	inputs, err := w.appendInputs(nil, ab, given)
	if err != nil || ab == nil {
		return nil, err
	}
	defer w.quietly()()
	err = w.ask(a, target.actor, func(f *sim.Frame) {
		target.point.Actor = f.Target
		if place, known := s.PlaceOf(target.point); ab.AtPoint && known {
			f.Target = s.State.NewGhost(0, 0, &place)
			defer s.State.Unpin(f.Target)
		}
		ab.TakeInputs(f, inputs)
		for _, ask := range ab.Asks {
			asks = append(asks, askOf(f, &ask))
		}
	})
	return asks, err
}

func askOf(f *sim.Frame, ask *action.Ask) Ask {
	if ask.Selector == nil {
		return Ask{Name: ask.Name, From: Number(ask.From(f)), To: Number(ask.To(f))}
	}
	made, first := Ask{Name: ask.Name, IsActor: true}, ask.Selector.FindAll(f)
	for _, found := range f.W.Found[first:] {
		made.Choices = append(made.Choices, Actor(found.Ref.ID()))
	}
	f.W.Found = f.W.Found[:first]
	return made
}
