package main

import (
	"ledger/engine"
	"ledger/extension/internal/gd"
)

// The methods that ask what a rule could ask.
func init() {
	queryMethod("evaluate(expression: String, holder: int = 0, target: Variant = 0) -> Variant",
		`Works out an expression that does not draw, such as a const, a formula, a table's cell or [code]"2 * holder.Power"[/code]. The result is
		a [float] for a number or for a duration in seconds, a [bool] for a condition, an [int] for an actor, and a [StringName] for a
		name or a row's key. It is
		[code]null[/code] after an error. Each text is compiled once, so pass what varies as an actor, and not in the text.`,
		func(w *world, c *gd.Call) (any, error) {
			target, err := w.actorIn("the target", c.Arg(2))
			if err != nil {
				return nil, err
			}
			result, err := w.engine.Evaluate(c.Text(0), actorAt(c, 1), target)
			return w.resultValue(result), err
		})
	queryMethod("select(selector: String, holder: int, target: Variant = 0) -> PackedInt64Array",
		`Returns the actors that a selector finds, in its order, as for [code]"up to 3 enemy within 8 by nearest"[/code]. The selector
		cannot draw. Each text is compiled once.`,
		func(w *world, c *gd.Call) (any, error) {
			target, err := w.actorIn("the target", c.Arg(2))
			if err != nil {
				return nil, err
			}
			found, err := w.engine.Select(c.Text(0), actorAt(c, 1), target)
			return packedIDs(found), err
		})
	queryMethod("select_names(selector: String, holder: int = 0, target: Variant = 0) -> PackedStringArray",
		`Returns the effects that a selector finds, or the keys of the rows, as for [code]"all rows of Loot where it.Worth > 5"[/code].`,
		func(w *world, c *gd.Call) (any, error) {
			target, err := w.actorIn("the target", c.Arg(2))
			if err != nil {
				return nil, err
			}
			return w.engine.SelectNames(c.Text(0), actorAt(c, 1), target)
		})
	sideQuery("is_enemy", `Returns whether the selector [code]enemy[/code] would keep [param other], which is an id or a [LedgerActor].`,
		(*engine.World).IsEnemy)
	sideQuery("is_ally", `Returns whether the selector [code]ally[/code] would keep [param other], which is an id or a [LedgerActor]. An
		actor is not its own ally.`, (*engine.World).IsAlly)

	readMethod("watch_stat(actor: int, stat: StringName)",
		`Has [signal stat_changed] sent whenever one of the actor's stats gets a new value, until the actor goes. A watch is no
		part of a save or a fork.`,
		func(w *world, c *gd.Call) error { return w.engine.WatchStat(actorAt(c, 0), w.name(c.Arg(1))) })
	readMethod("unwatch_stat(actor: int, stat: StringName)", `Undoes [method watch_stat].`,
		func(w *world, c *gd.Call) error { return w.engine.UnwatchStat(actorAt(c, 0), w.name(c.Arg(1))) })
}

func sideQuery(name, help string, ask func(e *engine.World, a, other engine.Actor) (bool, error)) {
	readMethod(name+"(actor: int, other: Variant) -> bool", help, func(w *world, c *gd.Call) error {
		other, err := w.actorIn("the other actor", c.Arg(1))
		if err != nil {
			return err
		}
		is, err := ask(w.engine, actorAt(c, 0), other)
		c.ReturnBool(is)
		return err
	})
}

func (w *world) resultValue(result engine.Result) any {
	switch result.Kind {
	case engine.DurationResult:
		return w.seconds(result.Number)
	case engine.ConditionResult:
		return result.True
	case engine.ActorResult:
		return int64(result.Actor)
	case engine.NameResult:
		return gd.Name(result.Name)
	default:
		return result.Number.Float()
	}
}
