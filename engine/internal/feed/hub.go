// Package feed is the server's side of a game with clients: it finds what has changed in a world, and tells each
// client the part that the client may see. It imports wire, persist and sim.
//
// The work that does not depend on the client is done once, in the Hub. A Feed only picks among the Hub's records
// and notices, and feeds that pick the same share the bytes.
package feed

import (
	"maps"
	"slices"

	"ledger/engine/internal/action"
	"ledger/engine/internal/layout"
	"ledger/engine/internal/notice"
	"ledger/engine/internal/persist"
	"ledger/engine/internal/state"
	"ledger/engine/internal/wire"
)

// A Hub keeps a record of each actor of a world, for all of that world's feeds.
type Hub struct {
	w     *action.World
	codec *wire.Codec
	feeds []*Feed
	// listening holds the kinds of notice that the host wants.
	listening notice.Kind

	records   map[int64]*record
	referrers map[int64]map[int64]bool // by id, the actors whose records name it
	stale     idList                   // the ids whose records may be out of date
	lastID    int64                    // the world's, when stale was last added to
	replaced  int64                    // the world's, likewise
	// withStats is set once a feed hides something, in a catalog where stats read other actors.
	withStats bool

	bodies []sharedBody // the last few that were encoded
}

// NewHub returns the hub of a world.
func NewHub(w *action.World) *Hub {
	h := &Hub{w: w, replaced: w.Replaced - 1, records: map[int64]*record{}, referrers: map[int64]map[int64]bool{}}
	w.Notices.StartSharing()
	h.Listen(w.Notices.Wanted)
	return h
}

// Listen sets the kinds of notice that the host wants. The world makes the others too, for the feeds.
func (h *Hub) Listen(kinds notice.Kind) {
	h.shareNotices()
	h.listening, h.w.Notices.Wanted = kinds, kinds|notice.Shared
}

func (h *Hub) shareNotices() {
	h.w.Notices.Share(h.listening, func(n *notice.Notice) {
		for _, f := range h.feeds {
			f.addNotice(n)
		}
	})
}

// Idle reports whether all of the hub's feeds are closed.
func (h *Hub) Idle() bool { return len(h.feeds) == 0 }

// Collect takes in the world's new notices and writes. It must run before the host reads those notices.
func (h *Hub) Collect() {
	s := &h.w.State
	h.shareNotices()
	h.stale.add(s.TakeWritten()...)
	if h.replaced != h.w.Replaced {
		h.replaced = h.w.Replaced
		h.checkAll()
	} else {
		for id := h.lastID + 1; id <= s.LastID(); id++ {
			h.stale.add(id)
		}
	}
	h.lastID = s.LastID()
}

// Undone tells the hub that the world has gone back to how it was at the last Collect.
func (h *Hub) Undone() { h.replaced = h.w.Replaced }

// Restored tells the hub that the world has opened a save. The ids that the save never knew will go to other actors,
// so the feeds forget what was set for those.
func (h *Hub) Restored() {
	lastID := h.w.State.LastID()
	for _, f := range h.feeds {
		f.whole, f.restored = true, true
		maps.DeleteFunc(f.set, func(id int64, _ bool) bool { return id > lastID })
		for id := range f.controls {
			f.SetControl(id, id <= lastID)
		}
	}
}

// checkAll makes every record stale.
func (h *Hub) checkAll() {
	s := &h.w.State
	h.stale.add(slices.Collect(maps.Keys(h.records))...)
	for _, r := range s.Roster(layout.Everyone) {
		h.stale.add(r.ID())
	}
	for id := range s.Keys() {
		h.stale.add(id)
	}
}

// update brings the records up to date.
func (h *Hub) update() {
	h.Collect()
	if h.codec == nil || h.codec.Program != h.w.Program {
		h.codec, h.bodies = wire.NewCodec(h.w.Program), nil
		clear(h.records)
		clear(h.referrers)
		for _, f := range h.feeds {
			f.whole = true
		}
	}
	places, withStats := false, false
	for _, f := range h.feeds {
		places, withStats = places || f.places, withStats || f.hides && len(h.codec.Reaching) > 0
	}
	if places && !h.w.State.NotesMoves() || withStats && !h.withStats {
		h.checkAll()
	}
	h.withStats = withStats
	h.w.State.NoteWrites(true, places)
	// An actor that has gone makes stale the records that name it.
	for len(h.stale.ids) > 0 {
		for _, id := range h.stale.take() {
			h.refresh(id)
		}
	}
}

// refresh makes an id's record again.
func (h *Hub) refresh(id int64) {
	a, was := h.w.State.ByID(id), h.records[id]
	actor := persist.Replicate(h.w, a, h.codec, h.withStats)
	actor.Key = h.w.State.KeyOf(id)
	h.w.State.NoteNextWrite(a)
	now := newRecord(h.codec, actor, h.w.State.Tick())
	if was.whole().Equal(now.whole()) {
		return
	}
	if h.records[id] = now; now == nil {
		delete(h.records, id)
	}
	if !slices.Equal(was.named(), now.named()) {
		h.moveReferrer(id, was.named(), now.named())
	}
	if a.Gone() {
		h.stale.add(slices.Collect(maps.Keys(h.referrers[id]))...)
	}
	for _, f := range h.feeds {
		f.dirty.add(id)
	}
}

func (h *Hub) moveReferrer(id int64, from, to []int64) {
	for _, other := range from {
		if delete(h.referrers[other], id); len(h.referrers[other]) == 0 {
			delete(h.referrers, other)
		}
	}
	for _, other := range to {
		if h.referrers[other] == nil {
			h.referrers[other] = map[int64]bool{}
		}
		h.referrers[other][id] = true
	}
}

// withPlace returns an id's record with its place as it is now. Moves make no record stale unless a feed sends them.
func (h *Hub) withPlace(id int64) *record {
	a := h.w.State.ByID(id)
	if r := h.records[id]; r.place != a.Place() || r.placed != a.Is(state.Placed) {
		h.refresh(id)
	}
	return h.records[id]
}

// A shownNotice is a notice as one client gets it.
type shownNotice struct {
	*notice.Notice
	withoutOther bool
}

type sharedBody struct {
	tick    int64
	changes []wire.Change
	notices []shownNotice
	bytes   []byte
}

const maxSharedBodies = 8

// encode returns the bytes of a body, which another feed may have needed already.
func (h *Hub) encode(changes []wire.Change, notices []shownNotice) []byte {
	if len(changes)+len(notices) == 0 {
		return nil
	}
	tick := h.w.State.Tick()
	h.bodies = slices.DeleteFunc(h.bodies, func(b sharedBody) bool { return b.tick != tick })
	for _, b := range h.bodies {
		if slices.Equal(b.changes, changes) && slices.Equal(b.notices, notices) {
			return b.bytes
		}
	}
	body := &wire.Body{Changes: changes}
	for _, shown := range notices {
		n := shown.Notice
		if shown.withoutOther {
			n = n.WithoutOther()
		}
		body.Notices = append(body.Notices, n)
	}
	bytes := h.codec.EncodeBody(body, tick)
	h.bodies = append(h.bodies[max(len(h.bodies)+1-maxSharedBodies, 0):], sharedBody{tick, slices.Clone(changes), slices.Clone(notices), bytes})
	return bytes
}

// An idList is a set of ids that is cheap to add to.
type idList struct {
	ids    []int64
	tidyAt int
}

func (l *idList) add(ids ...int64) {
	if l.ids = append(l.ids, ids...); len(l.ids) > l.tidyAt+1024 {
		l.ids = l.take()
		l.tidyAt = 2 * len(l.ids)
	}
}

// take empties the list, and returns its ids in order.
func (l *idList) take() []int64 {
	ids := l.ids
	*l = idList{}
	slices.Sort(ids)
	return slices.Compact(ids)
}
