package main

import (
	"fmt"

	"ledger/engine"
	"ledger/extension/internal/gd"
)

// The methods that make actors and change them.
func init() {
	changeMethod("make(archetype: StringName, with: Dictionary = {}, at: Variant = null) -> int",
		`Makes an actor, and returns its id. [param with] sets links (to ids), slots (to names), pools and bases by name, as in
		[code]{&"team": red, &"Health": 50}[/code]. [param at] is its place, as a [Vector3] or a [Vector2], which its first
		rules and its scene then start from. With none, the actor has no place until it is moved.`,
		func(w *world, c *gd.Call) error {
			with, err := w.namedValues(c.Arg(1), w.memberKind)
			if err != nil {
				return err
			}
			id, err := w.makeAt(w.name(c.Arg(0)), c.Arg(2), with)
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
	changeMethod("clear_position(actor: int)",
		`Takes the actor's place away, so that it is within no range. A [LedgerActor] that follows its parent gives it a place again.`,
		func(w *world, c *gd.Call) error { return w.engine.ClearPlace(actorAt(c, 0)) })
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
	changeMethod("set_slot(actor: int, slot: StringName, name: StringName)",
		`Puts the name of an effect, an ability, an archetype or a portion in one of the actor's slots. The empty name is none.`,
		func(w *world, c *gd.Call) error {
			return w.engine.SetSlot(actorAt(c, 0), w.name(c.Arg(1)), w.name(c.Arg(2)))
		})
	changeMethod("turn(actor: int, archetype: StringName)",
		`Gives the actor another archetype. It keeps its id, its own bases, pools, links and applied effects, and its node and scene.`,
		func(w *world, c *gd.Call) error { return w.engine.Turn(actorAt(c, 0), w.name(c.Arg(1))) })

	changeMethod("put(actor: int, owner: int, pile: StringName, first: bool = false)",
		`Puts the actor last in a pile of [param owner]'s, or first. It leaves any pile that it was in.`,
		func(w *world, c *gd.Call) error {
			return w.engine.Put(actorAt(c, 0), actorAt(c, 1), w.name(c.Arg(2)), c.Bool(3))
		})
	changeMethod("take(actor: int)", `Takes the actor out of the pile that it lies in.`,
		func(w *world, c *gd.Call) error { return w.engine.Take(actorAt(c, 0)) })
	changeMethod("shuffle(actor: int, pile: StringName)", `Shuffles one of the actor's piles, with the world's seeded draws.`,
		func(w *world, c *gd.Call) error { return w.engine.Shuffle(actorAt(c, 0), w.name(c.Arg(1))) })
}

func (w *world) makeAt(archetype *engine.Name, at *gd.Value, with []engine.Value) (engine.Actor, error) {
	if at.Type() == gd.TypeNil {
		return w.engine.Make(archetype, with...)
	}
	if !at.IsVector() {
		return 0, fmt.Errorf("the place must be a Vector3 or a Vector2, not %s", at.Type())
	}
	place, err := point(at.Vector3())
	if err != nil {
		return 0, err
	}
	return w.engine.MakeAt(archetype, place, with...)
}
