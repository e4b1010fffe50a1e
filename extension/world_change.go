package main

import (
	"ledger/engine"
	"ledger/extension/internal/gd"
)

// The methods that make actors and change them.
func init() {
	changeMethod("make(archetype: StringName, with: Dictionary = {}) -> int",
		`Makes an actor, and returns its id. [param with] sets links (to ids), pools and bases by name, as in
		[code]{&"team": red, &"Health": 50}[/code]. The actor has no place until it is moved.`,
		func(w *world, c *gd.Call) error {
			with, err := w.namedValues(c.Arg(1), w.links)
			if err != nil {
				return err
			}
			id, err := w.engine.Make(w.name(c.Arg(0)), with...)
			c.ReturnInt(int64(id))
			return err
		})
	changeMethod("destroy(actor: int)", `Takes the actor out of the world. It raises no event, so no rule sees a death.`,
		func(w *world, c *gd.Call) error { return w.engine.Destroy(actorAt(c, 0)) })
	changeMethod("move(actor: int, to: Vector3)", `Gives the actor a place, which ranges and auras measure from. A 2D game leaves z at 0.`,
		func(w *world, c *gd.Call) error {
			to, err := point(c.Arg(1).Vector3())
			if err != nil {
				return err
			}
			return w.engine.Move(actorAt(c, 0), to)
		})
	changeMethod("move_all(actors: PackedInt64Array, places: PackedVector3Array)",
		`Moves each actor to the place at its index, in one call. If any id or place is bad, none moves.`,
		func(w *world, c *gd.Call) error {
			w.points = w.points[:0]
			for _, place := range c.Arg(1).Vector3s() {
				to, err := point(place)
				if err != nil {
					return err
				}
				w.points = append(w.points, to)
			}
			return w.engine.MoveAll(w.actors(c.Arg(0)), w.points)
		})
	changeMethod("write(actor: int, name: StringName, value: float)",
		`Sets a pool's amount or a stat's base. It raises no event, though emptying a pool can still kill.`,
		func(w *world, c *gd.Call) error {
			value, err := fromFloat("value", c.Float(2))
			if err != nil {
				return err
			}
			return w.engine.Write(actorAt(c, 0), w.name(c.Arg(1)), value)
		})
	changeMethod("set_link(actor: int, link: StringName, to: int)", `Points one of the actor's links at another actor, or at none with 0.`,
		func(w *world, c *gd.Call) error {
			return w.engine.SetLink(actorAt(c, 0), w.name(c.Arg(1)), actorAt(c, 2))
		})

	changeMethod("put(actor: int, owner: int, pile: StringName, first: bool = false)",
		`Puts the actor last in a pile of [param owner]'s, or first. It leaves any pile that it was in.`,
		func(w *world, c *gd.Call) error {
			return w.engine.Put(actorAt(c, 0), actorAt(c, 1), w.name(c.Arg(2)), c.Bool(3))
		})
	changeMethod("take(actor: int)", `Takes the actor out of the pile that it lies in.`,
		func(w *world, c *gd.Call) error { return w.engine.Take(actorAt(c, 0)) })
	changeMethod("shuffle(actor: int, pile: StringName)", `Shuffles one of the actor's piles, with the world's seeded draws.`,
		func(w *world, c *gd.Call) error { return w.engine.Shuffle(actorAt(c, 0), w.name(c.Arg(1))) })

	changeMethod("apply(effect: StringName, actor: int, source: int = 0, with: Dictionary = {}) -> bool",
		`Applies an effect, and returns whether it took: an immunity or a rule may stop it. [param with] sets its
		[code]keep[/code]s by name.`,
		func(w *world, c *gd.Call) error {
			keeps, err := w.namedValues(c.Arg(3), nil)
			if err != nil {
				return err
			}
			took, err := w.engine.Apply(w.name(c.Arg(0)), actorAt(c, 1), actorAt(c, 2), keeps...)
			c.ReturnBool(took)
			return err
		})
	changeMethod("remove(effect_or_tag: StringName, actor: int) -> bool",
		`Removes every instance of an effect, or of all effects with a tag, and returns whether there was any.`,
		func(w *world, c *gd.Call) error {
			removed, err := w.engine.Remove(w.name(c.Arg(0)), actorAt(c, 1))
			c.ReturnBool(removed)
			return err
		})
	changeMethod("deal(amount: Variant, actor: int, source: int = 0) -> float",
		`Deals one hit through the rules, and returns what landed. [param amount] is a number for untyped damage, or sizes by
		portion such as [code]{&"Fire": 40}[/code].`,
		func(w *world, c *gd.Call) error {
			portions, err := w.portions(c.Arg(0))
			if err != nil {
				return err
			}
			landed, err := w.engine.Deal(actorAt(c, 1), actorAt(c, 2), portions...)
			c.ReturnFloat(landed.Float())
			return err
		})
	changeMethod("heal(amount: float, actor: int, source: int = 0) -> float", `Heals through the rules, and returns what landed.`,
		func(w *world, c *gd.Call) error {
			amount, err := fromFloat("amount", c.Float(0))
			if err != nil {
				return err
			}
			landed, err := w.engine.Heal(actorAt(c, 1), actorAt(c, 2), amount)
			c.ReturnFloat(landed.Float())
			return err
		})
	changeMethod("raise(event: StringName, actor: int, source: int = 0, with: Dictionary = {})",
		`Raises an event that the catalog declares, with the actor as its target. [param with] sets its fields by name.`,
		func(w *world, c *gd.Call) error {
			fields, err := w.namedValues(c.Arg(3), nil)
			if err != nil {
				return err
			}
			return w.engine.Raise(w.name(c.Arg(0)), actorAt(c, 1), actorAt(c, 2), fields...)
		})
}

// The methods that use abilities.
func init() {
	worldClass.Enum("Outcome", []gd.Constant{
		engine.Done:             {Name: "DONE", Help: "The ability was paid for, and ran."},
		engine.Started:          {Name: "STARTED", Help: "A cast or a channel has begun."},
		engine.NotGranted:       {Name: "NOT_GRANTED", Help: "The actor does not have the ability."},
		engine.Blocked:          {Name: "BLOCKED", Help: "An effect blocks the ability, or the actor is dying."},
		engine.Busy:             {Name: "BUSY", Help: "The actor is casting or channelling."},
		engine.Cooldown:         {Name: "COOLDOWN", Help: "A cooldown is running, or no charge is left."},
		engine.BadTarget:        {Name: "BAD_TARGET", Help: "The target is missing, or is not one that the ability takes."},
		engine.OutOfRange:       {Name: "OUT_OF_RANGE", Help: "The target is too far away, or one of the two has no place."},
		engine.Requirement:      {Name: "REQUIREMENT", Help: "A [code]requires[/code] line is false. [method can_act] gives its words."},
		engine.CannotAfford:     {Name: "CANNOT_AFFORD", Help: "A cost cannot be paid. [method can_act] says by how much."},
		engine.CannotAfford + 1: {Name: "ERROR", Help: "The call itself was bad, and an error was logged.", Failure: true},
	}...)

	changeMethod("act(actor: int, ability: StringName, target: Variant = 0) -> LedgerWorld.Outcome",
		`Uses an ability, or the actor's first with that tag. [param target] is an id, a [LedgerActor], or a point as a [Vector3]
		or [Vector2]. A refusal changes nothing.`,
		func(w *world, c *gd.Call) (err error) {
			ability := w.name(c.Arg(1))
			var target engine.Target
			// Nearly every target is an id, and passing a whole Target back from a function shows in a strike's profile.
			if c.Arg(2).Type() == gd.TypeInt {
				target = engine.AtActor(actorAt(c, 2))
			} else if target, err = w.target(c.Arg(2)); err != nil {
				return err
			}
			answer, err := w.engine.Act(actorAt(c, 0), ability, target)
			c.ReturnInt(int64(answer.Outcome))
			return err
		})
	abilityQuery("can_act(actor: int, ability: StringName, target: Variant = 0) -> Dictionary",
		`Returns what [method act] would answer, and changes nothing: the [code]outcome[/code], the [code]words[/code] of a failed
		requirement or the name of the pool that falls short, and that cost's [code]need[/code] and [code]have[/code].`,
		func(e *engine.World, id engine.Actor, ability *engine.Name, target engine.Target) (any, error) {
			answer, err := e.CanAct(id, ability, target)
			return gd.Dict{"outcome", int(answer.Outcome), "words", answer.Words, "need", answer.Need.Float(), "have", answer.Have.Float()}, err
		})
	abilityQuery("preview(actor: int, ability: StringName, target: Variant = 0) -> Array[Dictionary]",
		`Returns the receipts of the events that [method act] would raise at once, as [method LedgerWorld.get_receipts] gives
		them, or none if it would be refused. It changes nothing, random draws included, and sends no signal.`,
		func(e *engine.World, id engine.Actor, ability *engine.Name, target engine.Target) (any, error) {
			receipts, err := e.Preview(id, ability, target)
			return mapSlice(receipts, receiptDict), err
		})
	changeMethod("interrupt(actor: int)", `Ends the actor's cast or channel.`,
		func(w *world, c *gd.Call) error { return w.engine.Interrupt(actorAt(c, 0)) })
}

// abilityQuery declares a question about the use of an ability.
func abilityQuery(declaration, help string, ask func(*engine.World, engine.Actor, *engine.Name, engine.Target) (any, error)) {
	queryMethod(declaration, help, func(w *world, c *gd.Call) (any, error) {
		target, err := w.target(c.Arg(2))
		if err != nil {
			return nil, err
		}
		return ask(w.engine, actorAt(c, 0), w.name(c.Arg(1)), target)
	})
}
