package main

import (
	"strings"

	"ledger/engine"
	"ledger/extension/internal/gd"
)

// Scripts may have stored the number of ERROR, so the outcomes that the engine lists after CannotAfford come after it.
const (
	outcomeError = int64(engine.CannotAfford) + 1 + iota
	outcomeInterrupted
	outcomeBadInput
)

// outcomeNumber returns the member of LedgerWorld.Outcome that stands for an outcome.
func outcomeNumber(outcome engine.Outcome) int64 {
	switch outcome {
	case engine.Interrupted:
		return outcomeInterrupted
	case engine.BadInput:
		return outcomeBadInput
	default:
		return int64(outcome)
	}
}

// The methods that use abilities.
func init() {
	worldClass.Enum("Outcome", []gd.Constant{
		engine.Done:         {Name: "DONE", Help: "The ability was paid for, and ran."},
		engine.Started:      {Name: "STARTED", Help: "A cast or a channel has begun."},
		engine.NotGranted:   {Name: "NOT_GRANTED", Help: "The actor does not have the ability."},
		engine.Blocked:      {Name: "BLOCKED", Help: "An effect blocks the ability, or the actor is dying."},
		engine.Busy:         {Name: "BUSY", Help: "The actor is casting or channelling."},
		engine.Cooldown:     {Name: "COOLDOWN", Help: "A cooldown is running, or no charge is left."},
		engine.BadTarget:    {Name: "BAD_TARGET", Help: "The target is missing, or is not one that the ability takes."},
		engine.OutOfRange:   {Name: "OUT_OF_RANGE", Help: "The target is too far away, or one of the two has no place."},
		engine.Requirement:  {Name: "REQUIREMENT", Help: "A [code]requires[/code] line is false. [method can_act] gives its words."},
		engine.CannotAfford: {Name: "CANNOT_AFFORD", Help: "A cost cannot be paid. [method can_act] says by how much."},
		outcomeError:        {Name: "ERROR", Help: "The call itself was bad, and an error was logged.", Failure: true},
		outcomeInterrupted:  {Name: "INTERRUPTED", Help: "The cast or channel was broken off. Only [signal cast_ended] gives this."},
		outcomeBadInput:     {Name: "BAD_INPUT", Help: "Something that the ability [code]asks[/code] is missing or will not do. [method can_act] names it."},
	}...)

	changeMethod("act(actor: int, ability: StringName, target: Variant = 0, with: Dictionary = {}) -> LedgerWorld.Outcome",
		`Uses an ability, or the actor's first with that tag. [param target] is an id, a [LedgerActor], or a point as a [Vector3]
		or [Vector2]. [param with] holds what the ability [code]asks[/code], by name. A refusal changes nothing.`,
		func(w *world, c *gd.Call) (err error) {
			ability := w.name(c.Arg(1))
			var target engine.Target
			// Nearly every target is an id, and passing a whole Target back from a function shows in a strike's profile.
			if c.Arg(2).Type() == gd.TypeInt {
				target = engine.AtActor(actorAt(c, 2))
			} else if target, err = w.target(c.Arg(2)); err != nil {
				return err
			}
			var answer engine.Answer
			if c.Arg(3).Len() == 0 {
				answer, err = w.engine.Act(actorAt(c, 0), ability, target)
			} else {
				answer, err = w.actWith(c, target)
			}
			c.ReturnInt(outcomeNumber(answer.Outcome))
			return err
		})
	abilityQuery("can_act(actor: int, ability: StringName, target: Variant = 0, with: Dictionary = {}) -> Dictionary",
		`Returns what [method act] would answer, and changes nothing: the [code]outcome[/code], the [code]words[/code] of a failed
		requirement or the name of the bad input or of the pool that falls short, and that cost's [code]need[/code] and [code]have[/code].`,
		func(e *engine.World, u use) (any, error) {
			answer, err := e.CanActWith(u.actor, u.ability, u.target, u.with...)
			return gd.Dict{"outcome", outcomeNumber(answer.Outcome), "words", answer.Words, "need", answer.Need.Float(), "have", answer.Have.Float()}, err
		})
	abilityQuery("preview(actor: int, ability: StringName, target: Variant = 0, with: Dictionary = {}) -> Array[Dictionary]",
		`Returns the receipts of the events that [method act] would raise at once, as [method LedgerWorld.get_receipts] gives
		them, or none if it would be refused. It changes nothing, random draws included, and sends no signal.`,
		func(e *engine.World, u use) (any, error) {
			receipts, err := e.PreviewWith(u.actor, u.ability, u.target, u.with...)
			return mapSlice(receipts, receiptDict), err
		})
	abilityQuery("get_asks(actor: int, ability: StringName, target: Variant = 0, with: Dictionary = {}) -> Array[Dictionary]",
		`Returns what an ability [code]asks[/code], for a menu. Each has its [code]name[/code] and [code]is_actor[/code]. A number has
		[code]from[/code] and [code]to[/code], and an actor has [code]choices[/code]. An ask may depend on those before it, which
		[param with] gives.`,
		func(e *engine.World, u use) (any, error) {
			asks, err := e.Asks(u.actor, u.ability, u.target, u.with...)
			return mapSlice(asks, askDict), err
		})
	abilityQuery("estimate(actor: int, ability: StringName, target: Variant = 0) -> Dictionary",
		`Returns the [code]damage[/code] and the [code]healing[/code] of one use of an ability, each with its [code]low[/code],
		[code]mean[/code] and [code]high[/code]. It changes nothing, is steady from call to call, and tells nothing of the next draw.

		The ability is used even if [method act] would refuse it. A cast ends at once, and each shot hits. With no target, an actor
		with default stats stands in. To learn what an item would add, ask a [method LedgerWorld.fork] that has the item.`,
		func(e *engine.World, u use) (any, error) {
			estimate, err := e.Estimate(u.actor, u.ability, u.target)
			return gd.Dict{"damage", spreadDict(estimate.Damage), "healing", spreadDict(estimate.Healing)}, err
		})
	readMethod("find_target(actor: int, ability: StringName) -> int",
		`Returns the best actor to aim an ability at, or 0 if none passes its [code]target[/code] line. They go by that line's
		rank, or else by nearest, and one for which the requirements and costs hold comes first. It changes nothing.`,
		func(w *world, c *gd.Call) error {
			target, err := w.engine.FindTarget(actorAt(c, 0), w.name(c.Arg(1)))
			c.ReturnInt(int64(target))
			return err
		})
	changeMethod("interrupt(actor: int)", `Ends the actor's cast or channel.`,
		func(w *world, c *gd.Call) error { return w.engine.Interrupt(actorAt(c, 0)) })
	changeMethod("delay(actor: int, seconds: float)", `Makes the actor's cast end some seconds later, or its channel that much sooner.`,
		func(w *world, c *gd.Call) error {
			seconds, err := fromFloat("seconds", c.Float(1))
			if err != nil {
				return err
			}
			return w.engine.Delay(actorAt(c, 0), w.ticks(seconds))
		})
	changeMethod("reset(ability_or_tag: StringName, actor: int, seconds: float = 0.0)",
		`Ends the own cooldown of an ability, or of all those with a tag, and fills the charges. With [param seconds] it takes only
		that much off.`,
		func(w *world, c *gd.Call) error {
			seconds, err := fromFloat("seconds", c.Float(2))
			if err != nil {
				return err
			}
			return w.engine.Reset(actorAt(c, 1), w.name(c.Arg(0)), w.ticks(seconds))
		})
}

func (w *world) actWith(c *gd.Call, target engine.Target) (engine.Answer, error) {
	with, err := w.inputs(c)
	if err != nil {
		return engine.Answer{}, err
	}
	return w.engine.ActWith(actorAt(c, 0), w.name(c.Arg(1)), target, with...)
}

// A use is the arguments of a question about an ability.
type use struct {
	actor   engine.Actor
	ability *engine.Name
	target  engine.Target
	with    []engine.Value
}

// abilityQuery declares a question about the use of an ability.
func abilityQuery(declaration, help string, ask func(*engine.World, use) (any, error)) {
	hasWith := strings.Contains(declaration, "with: ")
	queryMethod(declaration, help, func(w *world, c *gd.Call) (_ any, err error) {
		u := use{actor: actorAt(c, 0), ability: w.name(c.Arg(1))}
		if u.target, err = w.target(c.Arg(2)); err == nil && hasWith {
			u.with, err = w.inputs(c)
		}
		if err != nil {
			return nil, err
		}
		return ask(w.engine, u)
	})
}

func askDict(ask engine.Ask) gd.Dict {
	return gd.Dict{"name", gd.Name(ask.Name), "is_actor", ask.IsActor, "from", ask.From.Float(), "to", ask.To.Float(), "choices", packedIDs(ask.Choices)}
}
