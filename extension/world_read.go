package main

import (
	"fmt"
	"slices"

	"ledger/engine"
	"ledger/extension/internal/gd"
	"ledger/internal/ir"
	"ledger/internal/spell"
	"ledger/lang"
)

// queryMethod declares a method that changes nothing and returns more than a number.
func queryMethod(declaration, help string, ask func(*world, *gd.Call) (any, error)) {
	readMethod(declaration, help, func(w *world, c *gd.Call) error {
		answer, err := ask(w, c)
		if err == nil {
			c.Return(answer)
		}
		return err
	})
}

// The methods that read one thing of an actor.
func init() {
	readMethod("is_alive(actor: int) -> bool", `Returns whether the actor is still in the world. One that is knocked out still is.`,
		func(w *world, c *gd.Call) error {
			alive, err := w.engine.Alive(actorAt(c, 0))
			c.ReturnBool(alive)
			return err
		})
	readMethod("is_knocked_out(actor: int) -> bool", `Returns whether the actor has died and is held by the effect of a [code]leaving[/code].`,
		func(w *world, c *gd.Call) error {
			out, err := w.engine.KnockedOut(actorAt(c, 0))
			c.ReturnBool(out)
			return err
		})
	readMethod("read(actor: int, name: StringName) -> float",
		`Returns a pool's amount or a stat's value, such as [code]&"Health"[/code] or [code]&"Resist.Fire"[/code].`,
		func(w *world, c *gd.Call) error {
			value, err := w.engine.Read(actorAt(c, 0), w.name(c.Arg(1)))
			c.ReturnFloat(value.Float())
			return err
		})
	readMethod("get_base(actor: int, stat: StringName) -> float",
		`Returns a stat before its modifiers and limits: the actor's own base, or else its archetype's, or else the stat's default.`,
		func(w *world, c *gd.Call) error {
			base, err := w.engine.Base(actorAt(c, 0), w.name(c.Arg(1)))
			c.ReturnFloat(base.Float())
			return err
		})
	queryMethod("read_all(actors: PackedInt64Array, name: StringName) -> PackedFloat64Array",
		`Returns what [method read] would for each actor, in one call.`,
		func(w *world, c *gd.Call) (any, error) {
			name, ids := w.name(c.Arg(1)), c.Arg(0).Int64s()
			values := make([]float64, len(ids))
			_, err := w.engine.Read(0, name) // A bad name is an error with no actors too.
			for i := 0; i < len(ids) && err == nil; i++ {
				var value engine.Number
				value, err = w.engine.Read(engine.Actor(ids[i]), name)
				values[i] = value.Float()
			}
			return values, err
		})
	readMethod("get_max(actor: int, pool: StringName) -> float",
		`Returns the most that one of the actor's pools can hold now: [constant @GDScript.INF] if it has no max, and 0 if the
		actor lacks the pool.`,
		func(w *world, c *gd.Call) error {
			name := w.name(c.Arg(1)).String()
			pools, err := w.engine.Pools(actorAt(c, 0))
			if i := slices.IndexFunc(pools, func(p engine.PoolState) bool { return p.Pool == name }); i >= 0 {
				c.ReturnFloat(poolMaxFloat(pools[i].Max))
			} else if err == nil {
				err = w.checkDeclared(lang.KindPool, name)
			}
			return err
		})
	readMethod("has(actor: int, tag_or_effect: StringName) -> bool", `Returns whether the actor has a tag, or holds an effect.`,
		func(w *world, c *gd.Call) error {
			has, err := w.engine.Has(actorAt(c, 0), w.name(c.Arg(1)))
			c.ReturnBool(has)
			return err
		})
	readMethod("get_link(actor: int, link: StringName) -> int", `Returns the actor that one of the actor's links points to, or 0.`,
		func(w *world, c *gd.Call) error {
			to, err := w.engine.Link(actorAt(c, 0), w.name(c.Arg(1)))
			c.ReturnInt(int64(to))
			return err
		})
	queryMethod("get_slot(actor: int, slot: StringName) -> StringName", `Returns the name in one of the actor's slots, which is empty for none.`,
		func(w *world, c *gd.Call) (any, error) {
			name, err := w.engine.Slot(actorAt(c, 0), w.name(c.Arg(1)))
			return gd.Name(name), err
		})
	queryMethod("get_archetype(actor: int) -> StringName",
		`Returns the actor's archetype. For an actor that has gone it is empty, except in the signals of the call in which it went.`,
		func(w *world, c *gd.Call) (any, error) {
			name, err := w.engine.Archetype(actorAt(c, 0))
			if name == "" {
				name = w.remainsOf(c).Name
			}
			return gd.Name(name), err
		})
	readMethod("has_position(actor: int) -> bool", `Returns whether the actor has a place. One that has none is within no range.`,
		func(w *world, c *gd.Call) error {
			_, placed, err := w.placeOf(c)
			c.ReturnBool(placed)
			return err
		})
	queryMethod("get_position(actor: int) -> Vector3",
		`Returns the actor's place, or zero if it has none. An actor that has gone keeps its place for the signals of the call in which it went.`,
		func(w *world, c *gd.Call) (any, error) {
			place, _, err := w.placeOf(c)
			return vector(place), err
		})
}

// The methods that list.
func init() {
	queryMethod(`get_actors(archetype: StringName = &"") -> PackedInt64Array`,
		`Returns the living actors, oldest first: all, or those of an archetype and of its descendants.`,
		func(w *world, c *gd.Call) (any, error) {
			ids, wanted := w.engine.Actors(), c.Text(0)
			if wanted == "" {
				return packedIDs(ids), nil
			}
			descendants := w.descendants(wanted)
			ids = slices.DeleteFunc(ids, func(id engine.Actor) bool { return !descendants[w.archetypeOf(id)] })
			return packedIDs(ids), w.checkDeclared(lang.KindArchetype, wanted)
		})
	queryMethod("get_pile(actor: int, pile: StringName) -> PackedInt64Array", `Returns the actors in one of the actor's piles, in order.`,
		func(w *world, c *gd.Call) (any, error) {
			ids, err := w.engine.Pile(actorAt(c, 0), w.name(c.Arg(1)))
			return packedIDs(ids), err
		})
	queryMethod("get_stats(actor: int) -> Dictionary", `Returns the value of every stat by name, and of each member of a stat by type.`,
		func(w *world, c *gd.Call) (any, error) {
			_, err := w.engine.Alive(actorAt(c, 0))
			stats := gd.Dict{}
			for _, name := range w.stats {
				value, _ := w.engine.Read(actorAt(c, 0), name)
				stats = append(stats, gd.Name(name.String()), value.Float())
			}
			return stats, err
		})
	queryMethod("get_pools(actor: int) -> Dictionary", `Returns the amount in each pool that the actor has, by name.`,
		func(w *world, c *gd.Call) (any, error) {
			pools, err := w.engine.Pools(actorAt(c, 0))
			return amountsDict(mapSlice(pools, func(p engine.PoolState) engine.Amount { return engine.Amount{Name: p.Pool, Value: p.Amount} })), err
		})
	queryMethod("get_links(actor: int) -> Dictionary", `Returns the actor that each link points to, or 0, by name.`,
		func(w *world, c *gd.Call) (any, error) {
			_, err := w.engine.Alive(actorAt(c, 0))
			links := gd.Dict{}
			for _, link := range w.links {
				to, _ := w.engine.Link(actorAt(c, 0), engine.NewName(link))
				links = append(links, gd.Name(link), int64(to))
			}
			return links, err
		})
	queryMethod("get_effects(actor: int) -> Array[Dictionary]",
		`Returns the actor's effect instances for a buff bar, oldest first. Each has [code]effect[/code], [code]stacks[/code],
		[code]remaining[/code], [code]duration[/code], [code]counts[/code], [code]source[/code], [code]tags[/code] and [code]keeps[/code].

		Times are in seconds, unless [code]counts[/code] names the event that they count. Both are 0 for what lasts until it is removed.`,
		func(w *world, c *gd.Call) (any, error) {
			effects, err := w.engine.Effects(actorAt(c, 0))
			return mapSlice(effects, w.effectDict), err
		})
	queryMethod("get_abilities(actor: int) -> Array[Dictionary]",
		`Returns the actor's abilities for an action bar. Each has [code]ability[/code], [code]cooldown[/code] (its whole length),
		[code]remaining[/code], [code]counts[/code], [code]charges[/code], [code]max_charges[/code], [code]costs[/code] by pool,
		[code]tags[/code], [code]auto[/code], and while it is cast or channelled [code]cast[/code] and [code]cast_remaining[/code].
		[code]cast_target[/code] is the actor that the cast is aimed at, or 0. [code]cast_at[/code] is the place of that actor or of
		the cast's point, or [code]null[/code].

		Times are in seconds, unless [code]counts[/code] names the event that the cooldown counts.`,
		func(w *world, c *gd.Call) (any, error) {
			abilities, err := w.engine.Abilities(actorAt(c, 0))
			return mapSlice(abilities, w.abilityDict), err
		})
}

var kinds = []string{
	string(lang.KindArchetype), string(lang.KindAbility), string(lang.KindEffect), string(lang.KindStat), string(lang.KindPool),
	string(lang.KindPortion), string(lang.KindTag), string(lang.KindEvent), string(lang.KindLink), string(lang.KindPile),
	string(lang.KindQueue), string(lang.KindStage), string(lang.KindConst), string(lang.KindSlot), string(lang.KindTable),
}

// The methods that read the catalog.
func init() {
	queryMethod("get_names(kind: StringName) -> PackedStringArray",
		`Returns the catalog's names of one kind, in declared order. The kinds are `+commaList(kinds)+`.`,
		func(w *world, c *gd.Call) (any, error) {
			if !slices.Contains(kinds, c.Text(0)) {
				return nil, fmt.Errorf("%q is not a kind: the kinds are %s", c.Text(0), commaList(kinds))
			}
			return w.engine.Catalog().Names(lang.Kind(c.Text(0))), nil
		})
	queryMethod("get_pipeline(pool: StringName) -> String", `Returns a text that shows a pool's rules as they would run, first to last.`,
		func(w *world, c *gd.Call) (any, error) { return w.engine.Catalog().Pipeline(c.Text(0)) })
	queryMethod("get_files() -> PackedStringArray", `Returns the paths of the catalog's files, with a used file before its user, and then those of its sheets.`,
		func(w *world, _ *gd.Call) (any, error) { return w.engine.Catalog().Files(), nil })
}

// checkDeclared returns an error, with the near miss, unless the catalog has a name of that kind.
func (w *world) checkDeclared(kind lang.Kind, name string) error {
	return checkName(w.engine.Catalog().Names(kind), kind, name)
}

func checkName(names []string, kind lang.Kind, name string) error {
	if slices.Contains(names, name) {
		return nil
	}
	if near := spell.Nearest(name, slices.Values(names)); near != "" {
		return fmt.Errorf("the catalog has no %s named %q: did you mean %q?", kind, name, near)
	}
	return fmt.Errorf("the catalog has no %s named %q", kind, name)
}

// descendants returns the names of an archetype and of its descendants.
func (w *world) descendants(ancestor string) map[string]bool {
	all, descendants := ir.Open(w.engine.Catalog()).Archetypes, map[string]bool{}
	for id, archetype := range all {
		for above := ir.ArchetypeID(id); above != ir.None && !descendants[archetype.Name]; above = all[above].Parent {
			descendants[archetype.Name] = all[above].Name == ancestor || descendants[all[above].Name]
		}
	}
	return descendants
}

// archetypeOf is empty for an actor that is gone, or that never was.
func (w *world) archetypeOf(id engine.Actor) string {
	name, _ := w.engine.Archetype(id)
	return name
}
