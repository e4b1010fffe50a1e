package world

import (
	"cmp"
	"maps"
	"slices"

	"ledger/engine/internal/savefile"
	"ledger/internal/ir"
)

// Save returns the world as bytes.
func (w *World) Save() []byte { return savefile.Encode(w.export()) }

// Hash returns a hash of all that Save would store.
func (w *World) Hash() uint64 { return savefile.Hash(*w.export()) }

type exporter struct {
	*World
	beats  map[int32][]savefile.Timer // by the slot of their instance
	ghosts map[int64]*actor
}

func (w *World) export() *savefile.State {
	x := exporter{w, map[int32][]savefile.Timer{}, map[int64]*actor{}}
	s := &savefile.State{Digest: w.Digest, Rate: int64(w.Rate), Tick: w.tick, LastID: w.lastID, Seq: w.seq}
	s.Draws, _ = w.draws.MarshalBinary()
	for t := range w.timers.All() {
		if t.Rank>>phaseShift == everyPhase && w.stands(&t) {
			if x.beats[t.Slot] == nil {
				x.beats[t.Slot] = make([]savefile.Timer, len(w.effects[t.Effect].everies))
			}
			x.beats[t.Slot][t.Part] = savefile.Timer{Left: t.Due - w.tick, Carry: Num(t.Carry)}
		}
	}
	kinds := map[string]*archetype{}
	s.Actors = slices.Grow(s.Actors, w.index.Len())
	for _, r := range w.roster(everyone) {
		if a := w.living(r); a != w.none {
			kind := w.shapeOf(a).archetype
			s.Actors, kinds[kind.Name] = append(s.Actors, x.actor(a)), kind
		}
	}
	for _, name := range slices.Sorted(maps.Keys(kinds)) {
		s.Archetypes = append(s.Archetypes, w.gifts(kinds[name]))
	}
	names := w.code.blockNames()
	for slot := range w.waits.Last() + 1 {
		if pending := w.waits.At(slot); pending.seq != 0 && pending.kind == blockWait {
			s.Waits = append(s.Waits, x.wait(pending, names[pending.code]))
		}
	}
	slices.SortFunc(s.Waits, func(a, b savefile.Wait) int { return cmp.Compare(a.Seq, b.Seq) })
	for _, id := range slices.Sorted(maps.Keys(x.ghosts)) {
		s.Ghosts = append(s.Ghosts, savefile.Ghost{ID: id, Side: x.ghosts[id].lastSide, Place: placeToSave(x.ghosts[id])})
	}
	return s
}

// gifts lists by name what an archetype gives its actors.
func (p *program) gifts(kind *archetype) savefile.Archetype {
	saved := savefile.Archetype{Name: kind.Name}
	for _, e := range kind.Effects {
		saved.Effects = append(saved.Effects, p.Effects[e].Name)
	}
	for _, start := range kind.Pools {
		saved.Pools = append(saved.Pools, p.Pools[start.Pool].Name)
	}
	slices.Sort(saved.Effects)
	slices.Sort(saved.Pools)
	return saved
}

func placeToSave(a *actor) *[3]Num {
	if a.flags&placed == 0 {
		return nil
	}
	place := [3]Num(a.place)
	return &place
}

func (x *exporter) idOf(r ref) int64 { return x.living(r).ref.ID() }

func sortByName[T any](list []T, name func(T) string) {
	slices.SortFunc(list, func(a, b T) int { return cmp.Compare(name(a), name(b)) })
}

func numberName(n savefile.Number) string { return n.Name }

func (x *exporter) actor(a *actor) savefile.Actor {
	s := x.shapeOf(a)
	saved := savefile.Actor{ID: a.ref.ID(), Archetype: s.archetype.Name, Place: placeToSave(a)}
	for _, p := range s.pools {
		words := x.poolOf(a, p.id)
		pool := savefile.Pool{Name: p.Name, Amount: words[amountWord]}
		if p.KeepsRatio {
			pool.Filled, pool.Room = words[filledWord], words[roomWord]
		}
		saved.Pools = append(saved.Pools, pool)
	}
	for i, t := range s.bases {
		at, _ := slices.BinarySearchFunc(x.stats, t.id(), func(s *stat, slot int32) int { return cmp.Compare(s.bare, slot) })
		saved.Bases = append(saved.Bases, savefile.Number{Name: x.slotName(x.stats[at], t.id()), Value: *x.word(a, s.basesAt+int32(i))})
	}
	for link, d := range x.Links {
		if to := x.linked(a, ir.LinkID(link)); to != x.none {
			saved.Links = append(saved.Links, savefile.Link{Name: d.Name, To: to.ref.ID()})
		}
	}
	for _, slot := range x.instancesOf(a) {
		saved.Instances = append(saved.Instances, x.instance(slot))
	}
	for slot := a.cooldowns; slot != 0; slot = x.cooldowns.At(slot).next {
		switch c := x.cooldowns.At(slot); {
		case x.cooling(c):
			saved.Cooldowns = append(saved.Cooldowns, savefile.Cooldown{Name: x.cooldownsBy[c.key].name, Timer: x.timer(&c.timer, c.carry), Charges: c.charges})
		case c.dueIn(x.tick) && c.carry != 0:
			saved.Cooldowns = append(saved.Cooldowns, savefile.Cooldown{Name: x.cooldownsBy[c.key].name, Timer: savefile.Timer{Carry: c.carry}})
		}
	}
	for pile, d := range x.Piles {
		var ids []int64
		for _, r := range x.appendPile(nil, a, ir.PileID(pile)) {
			ids = append(ids, r.ID())
		}
		if ids != nil {
			saved.Piles = append(saved.Piles, savefile.Pile{Name: d.Name, Actors: ids})
		}
	}
	if a.cast != 0 {
		saved.Cast = x.cast(x.waits.At(a.cast))
	}
	if a.flags&knockedOut != 0 {
		saved.Down = x.Effects[a.down].Name
	}
	sortByName(saved.Pools, func(p savefile.Pool) string { return p.Name })
	sortByName(saved.Bases, numberName)
	sortByName(saved.Links, func(l savefile.Link) string { return l.Name })
	sortByName(saved.Cooldowns, func(c savefile.Cooldown) string { return c.Name })
	sortByName(saved.Piles, func(p savefile.Pile) string { return p.Name })
	return saved
}

func (x *exporter) timer(t *timer, carry Num) savefile.Timer {
	state := x.timerState(t)
	return savefile.Timer{Left: state.Remaining, Length: state.Length, Event: state.Counts, Since: t.since, Carry: carry}
}

func (x *exporter) instance(slot int32) savefile.Instance {
	in := x.instances.At(slot)
	e := x.effects[in.effect]
	saved := savefile.Instance{
		Effect: e.Name, Seq: in.seq, Source: x.idOf(in.source), Stacks: in.stacks, Beats: x.beats[slot],
		FromAura: in.flags&fromAura != 0, Innate: in.flags&innate != 0, OwnCount: in.flags&ownCount != 0,
	}
	if in.unit != never {
		timer := x.timer(&in.timer, 0)
		saved.Timer = &timer
	}
	for i, keep := range e.Keeps {
		saved.Keeps = append(saved.Keeps, savefile.Number{Name: keep.Name, Value: *x.keep(in, int32(i))})
	}
	sortByName(saved.Keeps, numberName)
	return saved
}

func (x *exporter) cast(cast *wait) *savefile.Cast {
	ab := x.abilities[cast.code]
	saved := &savefile.Cast{Ability: ab.Name, Seq: cast.seq, Target: savefile.Subject{Actor: x.idOf(cast.other)}, Spent: cast.carry == unknown}
	if ab.AtPoint {
		saved.Target = x.subject(cast.other)
	}
	if saved.Timer = x.timer(&cast.timer, 0); !saved.Spent {
		saved.Timer.Carry = cast.carry
	}
	if cast.kind == channelWait {
		saved.Ends = cast.end - x.tick
	}
	return saved
}

// subject saves what a pinned ref names.
func (x *exporter) subject(r ref) savefile.Subject {
	a := x.lingering(r)
	if r != 0 && r.ID() == 0 {
		return savefile.Subject{Point: placeToSave(a)}
	}
	if a.ghost != 0 {
		x.ghosts[r.ID()] = a
	}
	return savefile.Subject{Actor: r.ID()}
}

func (x *exporter) wait(pending *wait, name savefile.Wait) savefile.Wait {
	saved := name
	saved.Seq, saved.Holder, saved.Credit = pending.seq, x.subject(pending.holder).Actor, x.idOf(pending.other)
	saved.Cause, saved.Periodic, saved.Timer = x.causes[pending.cause].key(), pending.periodic, x.timer(&pending.timer, 0)
	if pending.unit == never && pending.event != ir.None {
		saved.Timer.Event = x.Events[pending.event].Name
	}
	if list := pending.list - 1; list != ir.None && list != x.countingList() {
		saved.Queue = x.Queues[list-x.queueList(0)].Name
	}
	// A routine cannot name the instance that runs it.
	if x.lasting(pending.instance) && x.effects[x.instances.At(pending.instance.slot).effect].key() == name.Owner {
		saved.Instance = pending.instance.seq
	}
	for i, each := range x.code.blocks[pending.code].Captures {
		capture := savefile.Capture{Name: each.Name, Type: each.Value.Type().String(), Value: x.arena.Of(pending.captures)[i]}
		if isActor(each.Value.Type()) {
			capture.Subject, capture.Value = x.subject(ref(capture.Value)), 0
		}
		saved.Names = append(saved.Names, capture)
	}
	return saved
}

func (c *cause) key() string {
	if c.name == "" {
		return ""
	}
	return c.kind + " " + c.name
}
