package feed

import (
	"maps"
	"math/rand/v2"
	"slices"

	"ledger/engine/internal/notice"
	"ledger/engine/internal/wire"
)

// A Feed is what one client is told.
type Feed struct {
	hub    *Hub
	id     uint32
	number int64 // of the next packet
	digest uint64
	// whole is set if the next packet must hold everything, and restored if that is because a save was opened.
	whole, restored bool
	places          bool

	sent    map[int64]*wire.Record
	dirty   idList
	notices []*notice.Notice
	lastID  int64 // the world's, at the last packet

	visibility
	requests

	// The memory that packets use again.
	changes []wire.Change
	shown   []shownNotice
	hidden  []int64
}

// Open returns a new feed.
func (h *Hub) Open() *Feed {
	f := &Feed{hub: h, sent: map[int64]*wire.Record{}, visibility: newVisibility(), requests: newRequests()}
	f.Restart()
	h.feeds = append(h.feeds, f)
	return f
}

// Restart makes the next packet the first of a feed with the same settings.
func (f *Feed) Restart() {
	f.hub.Collect()
	f.id, f.number, f.whole, f.lastID = rand.Uint32()|1, 0, true, f.hub.lastID
	f.notices, f.answers, f.lastNumber, f.controlled = nil, nil, 0, maps.Clone(f.controls)
	f.forgetShowings()
}

// Close takes a feed from its hub.
func (f *Feed) Close() {
	h := f.hub
	if h.feeds = slices.DeleteFunc(h.feeds, func(each *Feed) bool { return each == f }); h.Idle() {
		h.shareNotices()
		h.w.State.NoteWrites(false, false)
		h.w.Notices.Wanted = h.listening
	}
}

// addNotice drops the notices of a feed that nobody takes from, once a packet could hold no more.
func (f *Feed) addNotice(n *notice.Notice) {
	if len(f.notices) < wire.MaxNotices {
		f.notices = append(f.notices, n)
	}
}

// SendPlaces sets whether the feed sends every move, or only where an actor is when the client first hears of it.
func (f *Feed) SendPlaces(send bool) {
	if send != f.places {
		f.places = send
		f.checkAll()
	}
}

func (f *Feed) checkAll() {
	f.dirty.add(slices.Collect(maps.Keys(f.sent))...)
	f.dirty.add(slices.Collect(maps.Keys(f.hub.records))...)
}

// Take returns the next packet.
func (f *Feed) Take() []byte {
	h := f.hub
	h.update()
	packet, seed := wire.Packet{Number: f.number, Tick: h.w.State.Tick(), Places: f.places}, f.id
	if f.whole {
		packet.Whole = f.startOver()
	}
	if f.number == 0 {
		seed = 0
	}
	f.pickNotices()
	f.pickChanges()
	packet.Body, packet.Answers, packet.Control = h.encode(f.changes, f.shown), f.answers, f.takeControl()
	clear(f.notices)
	f.number, f.lastID, f.notices, f.answers = f.number+1, h.lastID, f.notices[:0], nil
	f.forgetShowings()
	return wire.Encode(&packet, seed)
}

func (f *Feed) startOver() *wire.Whole {
	catalog := f.hub.w.Program.Catalog
	whole := &wire.Whole{Format: wire.Format(), Feed: f.id, Digest: catalog.Digest, Restored: f.restored && f.number > 0}
	if f.number > 0 && f.digest != catalog.Digest {
		whole.Source = catalog.Sources()
	}
	f.whole, f.restored, f.digest = false, false, catalog.Digest
	clear(f.sent)
	f.checkAll()
	return whole
}

// pickChanges lists the records that the client lacks.
func (f *Feed) pickChanges() {
	h := f.hub
	f.changes = f.changes[:0]
	for _, id := range f.dirty.take() {
		was, r := f.sent[id], h.records[id]
		var now *wire.Record
		if r != nil && f.Visible(id) {
			isNew := !was.Living()
			if isNew {
				r = h.withPlace(id)
			}
			now = r.view(h.codec, f.hiddenAmong(r.refs), f.places || isNew, f.hides)
		}
		if now == was {
			continue
		}
		if f.changes, f.sent[id] = append(f.changes, wire.Change{ID: id, From: was, To: now}), now; now == nil {
			delete(f.sent, id)
		}
	}
}

func (f *Feed) hiddenAmong(ids []int64) []int64 {
	f.hidden = f.hidden[:0]
	for _, id := range ids {
		if !f.Visible(id) {
			f.hidden = append(f.hidden, id)
		}
	}
	return f.hidden
}

// pickNotices lists the notices that the client may have, and makes the answers count only those.
func (f *Feed) pickNotices() {
	f.shown = f.shown[:0]
	var bounds []*int64
	for i := range f.answers {
		bounds = append(bounds, &f.answers[i].From, &f.answers[i].To)
	}
	for i, n := range f.notices {
		for ; len(bounds) > 0 && *bounds[0] <= int64(i); bounds = bounds[1:] {
			*bounds[0] = int64(len(f.shown))
		}
		switch hideOther := f.hides && !f.saw(n.Other, i); {
		case f.hides && (!f.saw(n.Actor, i) || n.Actor == 0 && hideOther):
		default:
			f.shown = append(f.shown, shownNotice{n, hideOther})
		}
	}
	for _, bound := range bounds {
		*bound = int64(len(f.shown))
	}
}
