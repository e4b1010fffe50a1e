package main

import (
	"ledger/engine"
	"ledger/extension/internal/gd"
)

const hitOptionsHelp = ` [param options] may hold the event's [code]tags[/code], and [code]with[/code] for its fields by name.`

// The methods that apply and remove effects.
func init() {
	changeMethod("apply(effect: StringName, actor: int, source: int = 0, with: Dictionary = {}, options: Dictionary = {}) -> bool",
		`Applies an effect, and returns whether it took: an immunity or a rule may stop it. [param with] sets its
		[code]keep[/code]s by name. [param options] may hold [code]stacks[/code], and a [code]duration[/code] in seconds that
		replaces the effect's own.`,
		func(w *world, c *gd.Call) (err error) {
			var options engine.ApplyOptions
			if options.Keeps, err = w.namedValues(c.Arg(3), nil); err == nil && c.Arg(4).Len() > 0 {
				err = w.applyOptions(c.Arg(4), &options)
			}
			if err != nil {
				return err
			}
			took, err := w.engine.ApplyWith(w.name(c.Arg(0)), actorAt(c, 1), actorAt(c, 2), options)
			c.ReturnBool(took)
			return err
		})
	changeMethod("remove(effect_or_tag: StringName, actor: int, options: Dictionary = {}) -> bool",
		`Removes every instance of an effect, or of all effects with a tag, and returns whether there was any. [param options] may
		hold how many [code]stacks[/code] to take, oldest first, and the [code]source[/code] that applied them.`,
		func(w *world, c *gd.Call) (err error) {
			var options engine.RemoveOptions
			if c.Arg(2).Len() > 0 {
				if options, err = w.removeOptions(c.Arg(2)); err != nil {
					return err
				}
			}
			removed, err := w.engine.RemoveWith(w.name(c.Arg(0)), actorAt(c, 1), options)
			c.ReturnBool(removed)
			return err
		})
}

// The methods that raise events.
func init() {
	changeMethod("deal(amount: Variant, actor: int, source: int = 0, options: Dictionary = {}) -> float",
		`Deals one hit through the rules, and returns what landed. [param amount] is a number for untyped damage, or sizes by
		portion such as [code]{&"Fire": 40}[/code].`+hitOptionsHelp,
		func(w *world, c *gd.Call) (err error) {
			var options engine.EventOptions
			if c.Arg(3).Len() > 0 {
				if options, err = w.eventOptions(c.Arg(3), hitOptionKeys); err != nil {
					return err
				}
				w.values, w.fields = w.fields, w.values // The portions are read into w.values next.
			}
			portions, err := w.portions(c.Arg(0))
			if err != nil {
				return err
			}
			landed, err := w.engine.DealWith(actorAt(c, 1), actorAt(c, 2), options, portions...)
			c.ReturnFloat(landed.Float())
			return err
		})
	changeMethod("heal(amount: float, actor: int, source: int = 0, options: Dictionary = {}) -> float",
		`Heals through the rules, and returns what landed.`+hitOptionsHelp,
		func(w *world, c *gd.Call) error {
			amount, options, err := w.amountAndOptions(c.Float(0), c.Arg(3))
			if err != nil {
				return err
			}
			landed, err := w.engine.HealWith(actorAt(c, 1), actorAt(c, 2), amount, options)
			c.ReturnFloat(landed.Float())
			return err
		})
	poolMethod("gain", `Raises a pool through the rules that hear [code]Gain[/code], and returns what landed.`, (*engine.World).Gain)
	poolMethod("lose", `Lowers a pool through the rules that hear [code]Lose[/code], and returns what landed. It can kill.`, (*engine.World).Lose)
	changeMethod("raise(event: StringName, actor: int, source: int = 0, with: Dictionary = {}, options: Dictionary = {})",
		`Raises an event that the catalog declares, with the actor as its target. [param with] sets its fields by name.
		[param options] may hold its [code]tags[/code].`,
		func(w *world, c *gd.Call) error {
			options, err := w.eventOptions(c.Arg(4), raiseOptionKeys)
			if err == nil {
				options.Fields, err = w.namedValues(c.Arg(3), nil)
			}
			if err != nil {
				return err
			}
			return w.engine.RaiseWith(w.name(c.Arg(0)), actorAt(c, 1), actorAt(c, 2), options)
		})
}

type poolChange func(e *engine.World, a, source engine.Actor, pool *engine.Name, amount engine.Number, options engine.EventOptions) (engine.Number, error)

func poolMethod(name, help string, change poolChange) {
	changeMethod(name+"(pool: StringName, amount: float, actor: int, source: int = 0, options: Dictionary = {}) -> float", help+hitOptionsHelp,
		func(w *world, c *gd.Call) error {
			amount, options, err := w.amountAndOptions(c.Float(1), c.Arg(4))
			if err != nil {
				return err
			}
			landed, err := change(w.engine, actorAt(c, 2), actorAt(c, 3), w.name(c.Arg(0)), amount, options)
			c.ReturnFloat(landed.Float())
			return err
		})
}

func (w *world) amountAndOptions(size float64, given *gd.Value) (amount engine.Number, options engine.EventOptions, err error) {
	if amount, err = fromFloat("amount", size); err == nil && given.Len() > 0 {
		options, err = w.eventOptions(given, hitOptionKeys)
	}
	return amount, options, err
}
