package persist

import (
	"cmp"
	"slices"
	"strings"

	"ledger/engine/internal/action"
	"ledger/engine/internal/names"
	"ledger/engine/internal/savefile"
	"ledger/engine/internal/sim"
	"ledger/internal/ir"
)

// renames holds a catalog's older names, for each kind of thing that a save stores by name. The zero value has none.
type renames struct {
	archetypes, stats, portions, pools, links, slots, piles, queues, events, effects, abilities names.Renames
	// These have the names as a save spells them, such as "own Sow 1" and "ability Sow".
	cooldowns, owners names.Renames
	keeps             map[string]names.Renames // by today's name of the effect
}

func renamesOf(p *action.Program, blocks *sim.Blocks) renames {
	c := p.Catalog
	r := renames{
		archetypes: names.RenamesOf(c.Archetypes), stats: names.RenamesOf(c.Stats), portions: names.RenamesOf(c.Portions),
		pools: names.RenamesOf(c.Pools), links: names.RenamesOf(c.Links), piles: names.RenamesOf(c.Piles),
		queues: names.RenamesOf(c.Queues), events: names.RenamesOf(c.Events), effects: names.RenamesOf(c.Effects),
		abilities: names.RenamesOf(c.Abilities), slots: names.RenamesOf(c.Slots),
		cooldowns: names.Renames{}, owners: names.Renames{}, keeps: map[string]names.Renames{},
	}
	for _, e := range c.Effects {
		r.keeps[e.Name] = names.RenamesOf(e.Keeps)
		addSpelled(r.owners, "effect ", e.Decl, "")
	}
	for _, ab := range c.Abilities {
		addSpelled(r.owners, "ability ", ab.Decl, "")
	}
	for _, b := range blocks.All {
		r.owners.Add(b.Owner, b.OwnerWas)
	}
	for _, shared := range c.SharedCooldowns {
		addSpelled(r.cooldowns, "shared ", shared, "")
	}
	for _, key := range p.Cooldowns {
		if key.Ability != nil {
			addSpelled(r.cooldowns, "own ", key.Ability.Decl, strings.TrimPrefix(key.Name, "own "+key.Ability.Name))
		}
	}
	return r
}

func addSpelled(r names.Renames, before string, d ir.Decl, after string) {
	was := make([]string, len(d.Was))
	for i, old := range d.Was {
		was[i] = before + old + after
	}
	r.Add(before+d.Name+after, was)
}

func (r *renames) base(name string) names.Rename { return r.stats.OfMember(name, r.portions) }

// apply gives all in a save the name that it has today. An actor keeps the old name of its archetype, under which the
// save lists what the actor was given.
func (r *renames) apply(saved *savefile.State) {
	for _, a := range saved.Archetypes {
		for i, name := range a.Effects {
			a.Effects[i] = r.effects.Of(name).To
		}
		for i, name := range a.Pools {
			a.Pools[i] = r.pools.Of(name).To
		}
	}
	for a := range saved.EachHolder {
		r.actor(a)
	}
	for _, f := range saved.Frozen {
		for i := range f.Fixed {
			r.fixed(&f.Fixed[i])
		}
	}
	queued := map[int64][]*savefile.Wait{}
	for i := range saved.Waits {
		w := &saved.Waits[i]
		w.Owner, w.Cause = r.owners.Of(w.Owner).To, r.owners.Of(w.Cause).To
		if w.Queue != "" && len(r.queues) > 0 {
			queued[w.Holder] = append(queued[w.Holder], w)
		}
	}
	for _, waits := range queued {
		renameAll(waits, r.queues.Of, func(w **savefile.Wait) *string { return &(*w).Queue })
	}
	saved.EachTimer(func(t *savefile.Timer) { t.Event = r.events.Of(t.Event).To })
}

// fixed renames the stat that the name of a fixed value starts with.
func (r *renames) fixed(f *savefile.Fixed) {
	when := ""
	if strings.HasPrefix(f.Name, "when ") {
		when = "when "
	}
	stat, rest, _ := strings.Cut(f.Name[len(when):], " ")
	f.Name, f.Portion = when+r.base(stat).To+" "+rest, r.portions.Of(f.Portion).To
}

func (r *renames) actor(a *savefile.Actor) {
	numberName := func(n *savefile.Number) *string { return &n.Name }
	renameAll(a.Bases, r.base, numberName)
	renameAll(a.Pools, r.pools.Of, func(p *savefile.Pool) *string { return &p.Name })
	renameAll(a.Links, r.links.Of, func(l *savefile.Link) *string { return &l.Name })
	renameAll(a.Slots, r.slots.Of, func(s *savefile.Slot) *string { return &s.Name })
	renameAll(a.Piles, r.piles.Of, func(p *savefile.Pile) *string { return &p.Name })
	renameAll(a.Cooldowns, r.cooldowns.Of, func(c *savefile.Cooldown) *string { return &c.Name })
	renameAll(a.Instances, r.effects.Of, func(in *savefile.Instance) *string { return &in.Effect })
	for _, in := range a.Instances {
		if len(in.Keeps) > 0 {
			renameAll(in.Keeps, r.keeps[in.Effect].Of, numberName)
		}
	}
	if a.Down = r.effects.Of(a.Down).To; a.Cast != nil {
		a.Cast.Ability = r.abilities.Of(a.Cast.Ability).To
	}
}

// renameAll renames the items of one list. Where the list has several names for one thing, only the winner is renamed.
// The others keep names that the catalog lacks, and so are dropped and reported as they are loaded.
func renameAll[T any](list []T, today func(string) names.Rename, nameOf func(*T) *string) {
	var best map[string]int // the lowest rank, of each thing that has an older name in the list
	for i := range list {
		if r := today(*nameOf(&list[i])); r.Rank > 0 {
			if best == nil {
				best = map[string]int{}
			}
			best[r.To] = r.Rank
		}
	}
	if best == nil {
		return
	}
	for i := range list {
		r := today(*nameOf(&list[i]))
		if rank, contested := best[r.To]; contested {
			best[r.To] = min(rank, r.Rank)
		}
	}
	for i := range list {
		if r := today(*nameOf(&list[i])); r.Rank == best[r.To] {
			*nameOf(&list[i]) = r.To
		}
	}
}

// dropRemoved turns the actors of removed archetypes into gone actors, as if they had been destroyed before the save.
func (l *loader) dropRemoved() {
	saved, removed := l.saved, l.program.RemovedArchetypes
	if len(removed) == 0 {
		return
	}
	saved.Actors = slices.DeleteFunc(saved.Actors, func(a savefile.Actor) bool {
		if !slices.Contains(removed, a.Archetype) {
			return false
		}
		ghost := savefile.Ghost{ID: a.ID, Side: a.ID, Place: a.Place}
		for _, link := range a.Links {
			if id := l.resolve(link.Name).Member.Link; id != ir.None && id == l.program.Allegiance {
				ghost.Side = link.To
			}
		}
		saved.Ghosts = append(saved.Ghosts, ghost)
		l.drop("actor of archetype "+a.Archetype, "the archetype is removed")
		return true
	})
	slices.SortFunc(saved.Ghosts, func(a, b savefile.Ghost) int { return cmp.Compare(a.ID, b.ID) })
}
