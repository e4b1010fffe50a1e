package engine

import (
	"fmt"

	"ledger/engine/internal/compile"
	"ledger/engine/internal/names"
	"ledger/engine/internal/sim"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
	"ledger/lang"
)

// A ResultKind is the type of an expression.
type ResultKind uint8

// The kinds of result.
const (
	NumberResult    = ResultKind(ir.Number)
	DurationResult  = ResultKind(ir.Duration)
	ConditionResult = ResultKind(ir.Condition)
	ActorResult     = ResultKind(ir.Actor)
	// NameResult is an effect, an ability, an archetype, a portion or a row.
	NameResult = ResultKind(ir.EffectName)
)

// A Result is the value of an expression. Its Kind says which other field is set.
type Result struct {
	Kind ResultKind
	// Number is a number, or a duration in ticks.
	Number Number
	True   bool
	Actor  Actor
	// Name is a name, or the key of a row. It is empty for none.
	Name string
}

// A TextError says what is wrong with the text of an expression or a selector.
type TextError struct {
	Text        string
	Diagnostics []lang.Diagnostic
}

func (e *TextError) Error() string {
	for _, d := range e.Diagnostics {
		if d.Severity == lang.SeverityError {
			return fmt.Sprintf("%.200q: %s", e.Text, d.Message)
		}
	}
	return fmt.Sprintf("%.200q cannot be worked out", e.Text)
}

// Unwrap returns ErrBadArgument.
func (*TextError) Unwrap() error { return ErrBadArgument }

type (
	expressionText string
	selectorText   string
)

// Evaluate works out an expression that does not draw, such as "2 * holder.Power". Either actor may be 0.
// Each text is compiled once for all the worlds of a catalog, so pass what varies as an actor, and not in the text.
func (w *World) Evaluate(text string, holder, target Actor) (result Result, err error) {
	query := compile.QueryFor(w.sim.Program.Catalog, expressionText(text), nil, func() *ir.Query {
		checked, diagnostics := w.Catalog().Expression(text)
		if checked == nil {
			err = &TextError{text, diagnostics}
			return nil
		}
		return ir.OpenQuery(checked)
	})
	if err != nil {
		return Result{}, err
	}
	err = w.ask(holder, target, func(f *sim.Frame) {
		switch word := query.Value(f); {
		case names.IsValue(query.Type):
			result.Name = w.sim.Program.Names.Spell(query.Type, word)
		case query.Type == ir.Condition:
			result.True = word != 0
		case query.Type == ir.Actor:
			result.Actor = Actor(w.sim.State.Living(state.Ref(word)).ID())
		default:
			result.Number = Number(word)
		}
		result.Kind = min(ResultKind(query.Type), NameResult)
	})
	return result, err
}

// Select returns the actors that a selector finds, such as "all enemy within 5 by nearest", in order.
// The text is compiled as for [World.Evaluate].
func (w *World) Select(text string, holder, target Actor) (actors []Actor, err error) {
	err = w.find(text, holder, target, true, func(_ ir.Type, found state.Ref) { actors = append(actors, Actor(found.ID())) })
	return actors, err
}

// SelectNames is Select for a selector over effects or rows, such as "all rows of Loot where it.Worth > 5".
// It gives a row by its key.
func (w *World) SelectNames(text string, holder, target Actor) (texts []string, err error) {
	err = w.find(text, holder, target, false, func(of ir.Type, found state.Ref) {
		texts = append(texts, w.sim.Program.Names.Spell(of, sim.Num(found)))
	})
	return texts, err
}

func (w *World) find(text string, holder, target Actor, actors bool, take func(ir.Type, state.Ref)) (err error) {
	query := compile.QueryFor(w.sim.Program.Catalog, selectorText(text), nil, func() *ir.Query {
		checked, diagnostics := w.Catalog().Selector(text)
		if checked == nil {
			err = &TextError{text, diagnostics}
			return nil
		}
		return ir.OpenQuery(checked)
	})
	if err != nil {
		return err
	}
	of := query.Selector.Element()
	if actors && of != ir.Actor {
		return errorOf(ErrBadArgument, "%.200q finds effects or rows, and actors are wanted here", text)
	} else if !actors && of == ir.Actor {
		return errorOf(ErrBadArgument, "%.200q finds actors, and effects or rows are wanted here", text)
	}
	return w.ask(holder, target, func(f *sim.Frame) {
		first := query.Selector.Find(f, false)
		for _, found := range f.W.Found[first:] {
			take(of, found.Ref)
		}
		f.W.Found = f.W.Found[:first]
	})
}

// ask reads the world in a frame with a holder and a target.
func (w *World) ask(holder, target Actor, do func(*sim.Frame)) error {
	if !w.known(target) {
		return w.checkIDs(target)
	}
	return w.read(holder, func(holder *state.Actor) {
		f, current := w.sim.Enter(holder), w.sim.State.AurasCurrent()
		f.Target, f.Inputs = w.actor(target).Ref(), f.Inputs[:0]
		do(f)
		// A description drafts an instance, which counts as a write but gives auras nothing to do.
		if w.sim.Exit(); current {
			w.sim.State.NoteAurasCurrent()
		}
	})
}
