package world

import (
	"slices"

	"ledger/engine/internal/grid"
	"ledger/engine/internal/store"
	"ledger/internal/ir"
	"ledger/internal/num"
)

// A setting is one "name = value" of a create, worked out.
type setting struct {
	ir.Member
	value Num
}

// create makes an actor, and returns none if a limit forbids it.
func (w *World) create(kind *archetype, with []setting, place *Point, by *frame) *actor {
	if w.index.Len() >= w.limits.Actors || w.lastID == store.MaxID {
		w.stop(tooManyActors)
	}
	if !w.roomForBulk(w.bulkOfActor(kind)) || !w.deeper(&w.creating) {
		return w.none
	}
	w.lastID++
	a := w.newActor(w.lastID, kind)
	if place != nil {
		w.move(a, place)
	}
	for _, s := range with {
		if s.Pool != ir.None {
			w.addPool(a, w.pools[s.Pool])
		} else {
			w.set(a, s.Member, s.value)
		}
	}
	if w.listening&ActorMade != 0 {
		w.tell(ActorMade, a, w.living(by.credit), kind.Name)
	}
	first := len(w.handles)
	w.endow(a, kind.effects)
	w.fillAll(a, w.shapeOf(a).pools, with)
	a.flags &^= forming
	w.changed(a)
	w.beginEndowed(first)
	w.announce(w.draftFrom(by, ir.Created, &tagSet{}), w.living(by.credit), a)
	w.creating--
	return a
}

// newActor returns a forming actor with its archetype's pools, all empty.
func (w *World) newActor(id int64, kind *archetype) *actor {
	slot, a := w.actors.New()
	a.ref, a.flags, a.pile = store.NewRef(id, slot), forming, ir.None
	w.index.Put(a.ref)
	w.bulk += w.bulkOfActor(kind)
	w.rosters[everyone].Join(a.ref)
	shape, known := w.shapes.start[kind.id]
	if !known {
		shape = w.shapes.intern(w.program, kind, kind.traits).id
		w.shapes.start[kind.id] = shape
	}
	w.reshape(a, shape)
	a.words = w.arena.Zeroed(w.shapeOf(a).heldAt)
	return a
}

// fillAll fills an actor's new pools. One's limits or first amount may read another, as a max that follows the level
// that experience gives, so if one was read too early they are filled again until none moves. Those with fixed limits
// go first, so that as a rule once is enough.
func (w *World) fillAll(a *actor, pools []*pool, with []setting) {
	read := false
	for range pools {
		moved := false
		for _, live := range [...]bool{false, true} {
			for _, p := range pools {
				if p.live != live {
					continue
				}
				was := w.amount(a, p.id)
				if was != 0 {
					// A max that reads its own pool finds it empty each time.
					w.poolOf(a, p.id)[amountWord] = 0
					w.touch(a)
				}
				read = w.fill(a, p, w.startOf(a, p, with)) || read
				moved = moved || w.amount(a, p.id) != was
			}
		}
		// Each pool that is filled again may clear all of the actor's cached stats.
		if !read || !moved || !w.spend(int64(len(pools))*int64(128+a.cells.Len/4)) {
			return
		}
	}
}

// startOf returns the amount that a pool starts at, before its limits hold it.
func (w *World) startOf(a *actor, p *pool, with []setting) Num {
	if i := slices.IndexFunc(with, func(s setting) bool { return s.Pool == p.id }); i >= 0 {
		return with[i].value
	}
	switch start := w.shapeOf(a).archetype.starts[p.id]; {
	case start.amount != nil:
		amount := start.amount(w.enter(a))
		w.exit()
		return amount
	case start.full:
		return num.Max
	}
	return num.Min
}

// set writes a link, a pool or a base.
func (w *World) set(a *actor, m ir.Member, value Num) {
	switch {
	case a == w.none || w.stopped():
	case m.Link != ir.None:
		w.setLink(a, m.Link, w.living(ref(value)))
	case m.Pool != ir.None:
		w.setPool(a, w.pools[m.Pool], value)
	default:
		w.setBase(a, w.stats[m.Stat].slotOf(m.Portion), value)
	}
}

func (w *World) linked(a *actor, link ir.LinkID) *actor {
	if a.ref == 0 {
		return w.none
	}
	return w.living(ref(*w.word(a, int32(link))))
}

func (w *World) setLink(a *actor, link ir.LinkID, to *actor) {
	*w.word(a, int32(link)) = Num(to.ref)
	if link == w.Allegiance {
		if to != w.none {
			to.flags |= aSide
		}
		w.strayed(a)
	}
	w.changed(a)
}

// sideOf returns the id of an actor's side. A ghost's is the one that it last had.
func (w *World) sideOf(a *actor) int64 {
	if a.ref == 0 {
		return a.lastSide
	}
	if w.Allegiance != ir.None {
		if side := w.linked(a, w.Allegiance); side != w.none {
			return side.ref.ID()
		}
	}
	return a.ref.ID()
}

// onSide reports whether another actor is what a word such as "ally" asks for.
func onSide(word ir.Who, self ref, side int64, other ref, otherSide int64) bool {
	switch word {
	case ir.Ally:
		return side == otherSide && self != other
	case ir.AllyOrSelf:
		return side == otherSide
	case ir.Enemy:
		return side != otherSide && side != 0
	}
	return true
}

func (w *World) move(a *actor, to *Point) {
	if a != w.none && (a.flags&placed == 0 || a.place != *to) {
		a.place, a.flags = pointInRange(*to), a.flags|placed
		w.strayed(a)
	}
}

// gapBetween returns the square of the distance between two actors, and false if either has no place.
func gapBetween(a, b *actor) (num.Square, bool) {
	return grid.Gap(&a.place, &b.place), a.flags&b.flags&placed != 0
}

// distance is the largest number when either has no place, so that it is within no range.
func distance(a, b *actor) Num {
	if square, known := gapBetween(a, b); known {
		return square.Root()
	}
	return num.Max
}

func within(a, b *actor, reach Num) bool {
	square, known := gapBetween(a, b)
	return known && reach >= 0 && !num.Reach(reach).Less(square)
}

// newGhost returns a pinned ghost. That of a point has the id 0.
func (w *World) newGhost(id int64) *actor {
	slot, a := w.actors.New()
	a.ghost, a.pins = store.NewRef(id, slot), 1
	return a
}

func (w *World) newPoint(at *Point) ref {
	a := w.newGhost(0)
	a.place, a.flags = *at, placed
	return a.ghost
}

// pinActor keeps an actor's place and side for as long as something names it, and returns what to name it by.
func (w *World) pinActor(r ref) ref {
	a := w.lingering(r)
	if a == w.none {
		return 0
	}
	a.pins++
	return r
}

func (w *World) unpinActor(r ref) {
	if r == 0 {
		return
	}
	a := w.actors.At(r.Slot())
	if a.pins--; a.pins == 0 && a.ref == 0 {
		w.actors.Free(r.Slot())
	}
}
