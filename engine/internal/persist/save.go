// Package persist turns a world into the record that a save holds, and builds a world from such a record, perhaps
// under another catalog. It imports sim and savefile.
package persist

import (
	"cmp"
	"maps"
	"slices"

	"ledger/engine/internal/action"
	"ledger/engine/internal/layout"
	"ledger/engine/internal/savefile"
	"ledger/engine/internal/sim"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
	"ledger/internal/num"
)

type saver struct {
	*state.State
	program *action.Program
	blocks  *sim.Blocks
	everies map[int32][]savefile.Timer // by the slot of their instance
	ghosts  map[int64]*state.Actor
	slots   []int32
}

// Save returns all that decides a world's future, and its keys.
func Save(w *action.World) *savefile.State {
	saved := saveWithoutKeys(w)
	saved.Keys = sortedKeys(w.State.Keys())
	return saved
}

// Hash returns the hash of all that decides a world's future.
func Hash(w *action.World) uint64 { return savefile.Hash(*saveWithoutKeys(w)) }

func saveWithoutKeys(w *action.World) *savefile.State {
	return newSaver(w).save(w.State.Roster(layout.Everyone), func(state.Ref) bool { return true })
}

func newSaver(w *action.World) *saver {
	return &saver{State: &w.State, program: w.Program, blocks: w.Blocks, everies: map[int32][]savefile.Timer{}, ghosts: map[int64]*state.Actor{}}
}

// save returns the record of some actors, which are given oldest first, and of the waits whose holders are wanted.
// The wait of a shot goes with the shot.
func (x *saver) save(actors []state.Ref, wanted func(holder state.Ref) bool) *savefile.State {
	for alarm := range x.Everies() {
		if !wanted(x.Holder(x.Instance(alarm.Slot)).Ref()) {
			continue
		}
		if x.everies[alarm.Slot] == nil {
			x.everies[alarm.Slot] = make([]savefile.Timer, len(x.program.Effects[alarm.Effect].Everies))
		}
		x.everies[alarm.Slot][alarm.Part] = savefile.Timer{Left: alarm.Due - x.Tick(), Carry: num.Num(alarm.Carry)}
	}
	saved := x.saveActors(actors)
	names := blockNames(x.blocks)
	for pending := range x.Waits() {
		info := pending.Info()
		if info.Kind == state.BlockWait && wanted(info.Holder) || info.Kind == state.ShotWait && wanted(x.FlightOf(pending).Info().Shot) {
			saved.Waits = append(saved.Waits, x.wait(pending, names[info.Code]))
		}
	}
	slices.SortFunc(saved.Waits, func(a, b savefile.Wait) int { return cmp.Compare(a.Seq, b.Seq) })
	x.addFrozen(saved)
	for _, id := range slices.Sorted(maps.Keys(x.ghosts)) {
		saved.Ghosts = append(saved.Ghosts, savefile.Ghost{ID: id, Side: x.Side(x.ghosts[id]), Place: placeOf(x.ghosts[id])})
	}
	return saved
}

// saveActors returns a record with some actors and no waits.
func (x *saver) saveActors(actors []state.Ref) *savefile.State {
	saved := &savefile.State{
		Digest: x.program.Digest, Rate: int64(x.program.Rate), Tick: x.Tick(), LastID: x.LastID(), Seq: x.Seq(), Draws: x.SaveDraws(),
	}
	archetypes := map[string]ir.ArchetypeID{}
	saved.Actors = slices.Grow(saved.Actors, len(actors))
	for _, r := range actors {
		if a := x.Living(r); !a.Gone() {
			saved.Actors, archetypes[x.ArchetypeName(a)] = append(saved.Actors, x.actor(a)), a.Archetype()
		}
	}
	for _, name := range slices.Sorted(maps.Keys(archetypes)) {
		saved.Archetypes = append(saved.Archetypes, x.archetype(x.program.Archetypes[archetypes[name]]))
	}
	return saved
}

// archetype lists by name what an archetype gives its actors.
func (x *saver) archetype(a *sim.Archetype) savefile.Archetype {
	saved := savefile.Archetype{Name: a.Name}
	for _, e := range a.Effects {
		saved.Effects = append(saved.Effects, x.program.Effects[e].Name)
	}
	for _, start := range a.Pools {
		saved.Pools = append(saved.Pools, x.program.Pools[start.Pool].Name)
	}
	slices.Sort(saved.Effects)
	slices.Sort(saved.Pools)
	return saved
}

func placeOf(a *state.Actor) *state.Point {
	if !a.Is(state.Placed) {
		return nil
	}
	return new(a.Place())
}

func sortByName[T any](list []T, name func(T) string) {
	slices.SortFunc(list, func(a, b T) int { return cmp.Compare(name(a), name(b)) })
}

func numberName(n savefile.Number) string { return n.Name }

func (x *saver) actor(a *state.Actor) savefile.Actor {
	saved := savefile.Actor{
		ID: a.ID(), Archetype: x.ArchetypeName(a), Place: placeOf(a),
		Pools: x.pools(a), Links: x.links(a), Cooldowns: x.cooldowns(a), Piles: x.piles(a), Slots: x.setSlots(a),
	}
	for key, value := range x.Bases(a) {
		saved.Bases = append(saved.Bases, savefile.Number{Name: x.program.MemberName(key.Stat, key.Member), Value: value})
	}
	sortByName(saved.Bases, numberName)
	x.slots = x.AppendInstances(x.slots[:0], a)
	saved.Instances = slices.Grow(saved.Instances, len(x.slots))
	for _, slot := range x.slots {
		saved.Instances = append(saved.Instances, x.instance(slot))
	}
	if a.Cast() != 0 {
		saved.Cast = x.cast(x.Wait(a.Cast()))
	}
	if a.Is(state.KnockedOut) {
		saved.Down = x.program.Effects[a.KnockoutEffect()].Name
	}
	return saved
}

func (x *saver) pools(a *state.Actor) (all []savefile.Pool) {
	for _, id := range x.Shape(a).Pools {
		stored, p := x.Pool(a, id), x.program.Pools[id]
		saved := savefile.Pool{Name: p.Name, Amount: stored.Amount()}
		if p.KeepsRatio {
			saved.Filled, saved.Room = stored.Ratio()
		}
		if p.Carries {
			saved.CarriedUp, saved.CarriedDown = stored.Carried(p.Pool, state.Rising), stored.Carried(p.Pool, state.Falling)
		}
		all = append(all, saved)
	}
	sortByName(all, func(p savefile.Pool) string { return p.Name })
	return all
}

func (x *saver) links(a *state.Actor) (all []savefile.Link) {
	for link, d := range x.program.Links {
		if to := x.Linked(a, ir.LinkID(link)); !to.Gone() {
			all = append(all, savefile.Link{Name: d.Name, To: to.ID()})
		}
	}
	sortByName(all, func(l savefile.Link) string { return l.Name })
	return all
}

func (x *saver) cooldowns(a *state.Actor) (all []savefile.Cooldown) {
	for c := x.FirstCooldown(a); c != nil; c = x.NextCooldown(c) {
		switch name := x.program.Cooldowns[c.Key()].Name; {
		case x.Running(c):
			all = append(all, savefile.Cooldown{Name: name, Timer: x.timer(c.Timer(), c.Carry()), Charges: c.Charges(), Pace: x.pace(c)})
		case c.Timer().DueIn(x.Tick()) && c.Carry() != 0:
			all = append(all, savefile.Cooldown{Name: name, Timer: savefile.Timer{Carry: c.Carry()}, Pace: x.pace(c)})
		}
	}
	sortByName(all, func(c savefile.Cooldown) string { return c.Name })
	return all
}

func (x *saver) piles(owner *state.Actor) (all []savefile.Pile) {
	for pile, d := range x.program.Piles {
		var ids []int64
		for a := x.FirstInPile(owner, ir.PileID(pile)); !a.Gone(); a = x.NextInPile(a) {
			ids = append(ids, a.ID())
		}
		if ids != nil {
			all = append(all, savefile.Pile{Name: d.Name, Actors: ids})
		}
	}
	sortByName(all, func(p savefile.Pile) string { return p.Name })
	return all
}

func (x *saver) timer(t *state.Timer, carry num.Num) savefile.Timer {
	saved := savefile.Timer{Left: x.Left(t), Length: t.Length(), Since: t.Since(), Carry: carry}
	if t.Unit() == state.Events {
		saved.Event = x.program.Events[t.Event()].Name
	}
	return saved
}

func (x *saver) instance(slot int32) savefile.Instance {
	in := x.Instance(slot)
	e, flags := x.program.Effects[in.Effect()], in.Flags()
	saved := savefile.Instance{
		Effect: e.Name, Seq: in.Seq(), Source: x.Living(in.Source()).ID(), Stacks: in.Stacks(), Beats: x.everies[slot],
		FromAura: flags&state.FromAura != 0, Innate: flags&state.Innate != 0, OwnCount: flags&state.OwnCount != 0,
	}
	if in.Timer().Unit() != state.Never {
		saved.Timer = new(x.timer(in.Timer(), 0))
	}
	if count := x.Count(in); count != in.Timer() && count.Unit() != state.Never {
		if saved.Count = new(x.timer(count, 0)); saved.Timer == nil {
			saved.Timer, saved.Count = saved.Count, nil
		}
	}
	for i, keep := range e.Effect.Keeps {
		saved.Keeps = append(saved.Keeps, savefile.Number{Name: keep.Name, Value: x.Keep(in, i)})
	}
	sortByName(saved.Keeps, numberName)
	return saved
}

func (x *saver) cast(cast *state.Wait) *savefile.Cast {
	info := cast.Info()
	ab := x.program.Abilities[info.Code]
	saved := &savefile.Cast{
		Ability: ab.Name, Seq: cast.Seq(), Target: savefile.Subject{Actor: x.Living(info.Other).ID()},
		Timer: x.timer(cast.Timer(), 0), Spent: cast.Carry() == state.Unknown, Inputs: x.captures(cast, ab.CastInputs()),
	}
	if ab.AtPoint {
		saved.Target = x.subject(info.Other)
	}
	if !saved.Spent {
		saved.Timer.Carry = cast.Carry()
	}
	if info.Kind == state.ChannelWait {
		saved.Ends = info.End - x.Tick()
	}
	return saved
}

// subject saves what a pinned ref names.
func (x *saver) subject(r state.Ref) savefile.Subject {
	a := x.LivingOrGhost(r)
	if r != 0 && r.ID() == 0 {
		return savefile.Subject{Point: placeOf(a)}
	}
	if a.IsGhost() {
		x.ghosts[r.ID()] = a
	}
	return savefile.Subject{Actor: r.ID()}
}

func (x *saver) wait(pending *state.Wait, name savefile.Wait) savefile.Wait {
	saved, info, t := name, pending.Info(), pending.Timer()
	saved.Seq, saved.Holder, saved.Credit = pending.Seq(), x.subject(info.Holder).Actor, x.Living(info.Other).ID()
	saved.Cause, saved.Periodic, saved.Timer = x.program.Causes[info.Cause].Key(), info.Periodic, x.timer(t, 0)
	if t.Unit() == state.Never && t.Event() != ir.None {
		saved.Timer.Event = x.program.Events[t.Event()].Name
	}
	if info.Kind == state.ShotWait {
		saved.Timer, saved.Shot = savefile.Timer{}, x.shot(x.FlightOf(pending))
	}
	// A frozen holder is the source of its block's events even after it has gone. addFrozen renumbers the copy.
	if saved.Frozen = int64(info.Frozen); info.Frozen != 0 && info.Other == info.Holder {
		saved.Credit = saved.Holder
	}
	if info.List != state.NoList && info.List != x.CountingList() {
		saved.Queue = x.program.Queues[info.List-x.QueueList(0)].Name
	}
	// A routine cannot name the instance that runs it.
	if x.Holds(info.Instance) && x.program.Effects[x.Instance(info.Instance.Slot).Effect()].Cause.Key() == name.Owner {
		saved.Instance = info.Instance.Seq
	}
	saved.Names = x.captures(pending, x.blocks.All[info.Code].Captures)
	return saved
}
