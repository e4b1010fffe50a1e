package world

import "encoding/binary"

// An actor's own cached stats, and its pools' limits, stay current by one rule: whatever changes an actor calls
// changed, which drops its cache and those of the actors that have read it, and then works their limits out again.

// watch notes that something cached for watcher has reached a, and so is personal.
func (w *World) watch(a, watcher *actor) {
	w.taint |= personal
	if a == watcher || a.ref == 0 || watcher.ref == 0 {
		return
	}
	note := pack(watcher.ref.Slot(), int32(watcher.stamp))
	notes := w.arena.Of(a.watchers)
	if len(notes) > 0 && notes[len(notes)-1] == note {
		return
	}
	length := a.watchers.Len
	if length >= 8 && length&(length-1) == 0 {
		// Notes from before a watcher's cache was last dropped are void. Dropping them only when that halves the
		// list keeps the cost of a note constant.
		if current := w.countCurrent(notes); current <= length/2 {
			length = 0
			for _, each := range notes {
				if w.watcherOf(each) != nil {
					notes[length] = each
					length++
				}
			}
		}
	}
	w.arena.Resize(&a.watchers, length+1)
	w.arena.Of(a.watchers)[length] = note
}

func (w *World) countCurrent(notes []Num) (count int32) {
	for _, note := range notes {
		if w.watcherOf(note) != nil {
			count++
		}
	}
	return count
}

// watcherOf returns the actor that made a note, or nil if the note is void.
// A slot's next tenant may be mistaken for it, which costs that actor its cache and nothing else.
func (w *World) watcherOf(note Num) *actor {
	slot, stamp := unpack(note)
	if a := w.actors.At(slot); a.ref != 0 && a.stamp == uint32(stamp) {
		return a
	}
	return nil
}

// changed brings all that depends on an actor up to date.
func (w *World) changed(a *actor) {
	w.touch(a)
	if len(w.unsettled) > 0 {
		w.settle()
	}
}

// touch drops the caches that depend on an actor, and lists the actors whose pools' limits may have moved.
func (w *World) touch(a *actor) {
	w.forget(a)
	if a.watchers.Len == 0 {
		return
	}
	pending := append(w.touching[:0], a)
	for len(pending) > 0 {
		a, pending = pending[len(pending)-1], pending[:len(pending)-1]
		for _, note := range w.arena.Of(a.watchers) {
			if watcher := w.watcherOf(note); watcher != nil {
				w.forget(watcher)
				pending = append(pending, watcher)
			}
		}
		w.arena.Free(&a.watchers)
	}
	w.touching = pending
}

func (w *World) forget(a *actor) {
	a.stamp++
	a.poolsRead = 0
	if a.flags&cached != 0 {
		a.flags &^= cached
		cells := w.arena.Of(a.cells)
		for i := range cells {
			cells[i] = unknown
		}
	}
	if s := w.shapeOf(a); s.bounded && (s.limits == 0 || s.limits != a.limits) && a.flags&(unsettled|forming) == 0 {
		a.flags |= unsettled
		w.unsettled.Push(a.ref)
	}
}

// maxRefits is how often, beyond once for each living actor's pools, limits may move each other in one settling.
const maxRefits = 1000

// settle works out the limits of the pools that may have moved, oldest actor first. In that order, an actor that
// is listed for no reason changes nothing, so the result does not depend on what was cached.
func (w *World) settle() {
	refits := maxRefits + 4*w.index.Len()*len(w.pools)
	for len(w.unsettled) > 0 && w.work >= 0 {
		a := w.living(w.unsettled.Pop())
		a.flags, a.limits, w.taint = a.flags&^unsettled, 0, 0
		w.spend(settleWork)
		for _, p := range w.shapeOf(a).pools {
			if !p.live || !w.refit(a, p) {
				continue
			}
			if refits--; refits < 0 {
				w.fault(p.Pos, restless)
				w.abandonSettling()
				return
			}
		}
		if w.taint == 0 && a != w.none {
			a.limits = w.nameLimits(a)
		}
		if w.work < 0 && a.flags&unsettled == 0 {
			a.flags |= unsettled
			w.unsettled.Push(a.ref)
		}
	}
}

// nameLimits gives the limits that an actor's shape has decided a number. Most effects move no limit, and moving to a
// shape with the same number needs no settling.
func (w *World) nameLimits(a *actor) int32 {
	s, t := w.shapeOf(a), w.shapes
	if s.limits == 0 {
		var key []byte
		for _, p := range s.pools {
			words := w.poolOf(a, p.id)
			for _, word := range [...]Num{Num(p.id), words[lowWord], words[highWord]} {
				key = binary.AppendVarint(key, int64(word))
			}
		}
		if t.limitsBy[string(key)] == 0 {
			t.limitsBy[string(key)] = int32(len(t.limitsBy) + 1)
		}
		s.limits = t.limitsBy[string(key)]
	}
	return s.limits
}

func (w *World) abandonSettling() {
	for _, r := range w.unsettled {
		w.living(r).flags &^= unsettled
	}
	w.unsettled = w.unsettled[:0]
}
