package engine

import (
	"fmt"

	"ledger/engine/internal/action"
	"ledger/engine/internal/names"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
)

// An Outcome is how using an ability went.
type Outcome int

// The outcomes. The refusals stand in the order that they are tested.
const (
	Done         = Outcome(action.Done)         // the ability has run
	Started      = Outcome(action.Started)      // its cast or channel has begun
	NotGranted   = Outcome(action.NotGranted)   // the actor does not have it
	Blocked      = Outcome(action.Blocked)      // an effect blocks it, or the actor is dying
	Busy         = Outcome(action.Busy)         // the actor is casting or channelling
	Cooldown     = Outcome(action.Cooldown)     // a cooldown is running, or no charge is left
	BadTarget    = Outcome(action.BadTarget)    // the target is missing, or is not one that the ability takes
	OutOfRange   = Outcome(action.OutOfRange)   // the target is too far away
	Requirement  = Outcome(action.Requirement)  // a requires line is false
	CannotAfford = Outcome(action.CannotAfford) // a pool falls short of a cost
	// Interrupted is no answer of Act. It is how a cast or a channel that was broken off ends.
	Interrupted = Outcome(action.Interrupted)
	// BadInput says that something the ability asks is missing or bad. It is tested after OutOfRange.
	BadInput = Outcome(action.BadInput)
)

// String names the outcome as a play does.
func (o Outcome) String() string {
	words := [...]string{
		"done", "started", "NotGranted", "Blocked", "Busy", "Cooldown", "BadTarget", "OutOfRange", "Requirement", "CannotAfford",
		"Interrupted", "BadInput",
	}
	if o < 0 || int(o) >= len(words) {
		return fmt.Sprintf("Outcome(%d)", int(o))
	}
	return words[o]
}

// An Answer is an Outcome, with the particulars of a refusal.
type Answer struct {
	Outcome Outcome
	// Words are those of the Requirement that failed, or the name of the pool that falls short, or of the bad input.
	Words string
	// Need and Have are set for CannotAfford.
	Need, Have Number
}

func answerOf(outcome action.Outcome, refusal *action.Refusal) Answer {
	if outcome < action.Requirement {
		return Answer{Outcome: Outcome(outcome)}
	}
	return Answer{Outcome(outcome), refusal.Words, Number(refusal.Need), Number(refusal.Have)}
}

// Refused reports whether the ability was neither done nor started.
func (a Answer) Refused() bool { return a.Outcome > Started }

// String writes the answer as a play's expect does.
func (a Answer) String() string {
	switch {
	case a.Outcome == Requirement:
		return fmt.Sprintf("refused Requirement %q", a.Words)
	case a.Outcome == CannotAfford:
		return fmt.Sprintf("refused CannotAfford need %v have %v", a.Need, a.Have)
	case a.Refused():
		return "refused " + a.Outcome.String()
	}
	return a.Outcome.String()
}

// Act uses an ability, or an actor's first with a tag. A refusal is an Answer and no error, and changes nothing.
func (w *World) Act(a Actor, ability *Name, target Target) (Answer, error) {
	return w.act(a, ability, &target, false, nil)
}

// CanAct returns what Act would, and changes nothing.
func (w *World) CanAct(a Actor, ability *Name, target Target) (Answer, error) {
	return w.act(a, ability, &target, true, nil)
}

func (w *World) act(a Actor, ability *Name, target *Target, dry bool, inputs []action.Input) (Answer, error) {
	s, r := &w.sim, w.resolve(ability)
	if r.Ability == ir.None && r.Tag == ir.None || !w.known(a) || !w.known(target.actor) {
		return Answer{Outcome: NotGranted}, w.check(r, names.AbilityOrTag, a, target.actor)
	}
	if w.locked() && !dry {
		return w.predict(a, ability, *target, inputs)
	}
	target.point.Actor = s.State.RefOf(int64(target.actor))
	s.Begin()
	outcome := s.Abilities.ActWith(w.actor(a), &r.Name, target.point, dry, &inputs)
	s.End()
	return answerOf(outcome, &s.Abilities.Refusal), nil
}

// Interrupt ends an actor's cast or channel.
func (w *World) Interrupt(a Actor) error {
	return w.step(a, func(a *state.Actor) { w.sim.Abilities.Interrupt(a, w.sim.State.None()) })
}
