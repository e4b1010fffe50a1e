package feed

import (
	"slices"

	"ledger/engine/internal/state"
	"ledger/engine/internal/wire"
)

// A record is an id's wire.Record, with the views of it that clients have needed. Feeds compare views by address.
type record struct {
	*wire.Record
	refs   []int64 // the actors that it names, in order
	place  state.Point
	placed bool
	views  []view
}

// A view is a record less what some client is not told.
type view struct {
	*wire.Record
	hidden       []int64
	place, stats bool
}

// newRecord returns nil if there is nothing to say of the id.
func newRecord(codec *wire.Codec, a *wire.Actor, tick int64) *record {
	if a.Archetype == "" && a.Key == "" {
		return nil
	}
	r := &record{Record: codec.Record(a, tick), placed: a.Place != nil}
	if r.placed {
		r.place = *a.Place
	}
	a.References(func(id *int64) {
		if *id != 0 && *id != a.ID {
			r.refs = append(r.refs, *id)
		}
	})
	slices.Sort(r.refs)
	r.refs = slices.Compact(r.refs)
	return r
}

func (r *record) whole() *wire.Record {
	if r == nil {
		return nil
	}
	return r.Record
}

func (r *record) named() []int64 {
	if r == nil {
		return nil
	}
	return r.refs
}

// view returns the record without some of the actors that it names, and with its place and stats only if wanted.
func (r *record) view(codec *wire.Codec, hidden []int64, place, stats bool) *wire.Record {
	for _, v := range r.views {
		if v.place == place && v.stats == stats && slices.Equal(v.hidden, hidden) {
			return v.Record
		}
	}
	made := r.Only(place, stats)
	if len(hidden) > 0 {
		a, _ := codec.Actor(0, made) // The words are the codec's own.
		a.Forget(hidden)
		made = codec.Record(a, r.Tick)
	}
	const maxViews = 64
	r.views = append(r.views[max(len(r.views)+1-maxViews, 0):], view{made, slices.Clone(hidden), place, stats})
	return made
}
