// Package replica is the client's side of a game with a server: it keeps a world equal to what a feed tells, and
// shows the client's own acts before the server has answered. It imports wire, persist and sim.
package replica

import (
	"maps"
	"slices"

	"ledger/engine/internal/action"
	"ledger/engine/internal/compile"
	"ledger/engine/internal/layout"
	"ledger/engine/internal/persist"
	"ledger/engine/internal/savefile"
	"ledger/engine/internal/sim"
	"ledger/engine/internal/state"
	"ledger/engine/internal/wire"
	"ledger/internal/ir"
	"ledger/internal/num"
)

// A Replica drives a world from a feed's packets.
type Replica struct {
	w       *action.World
	codec   *wire.Codec
	patcher *persist.Patcher

	feed     uint32
	number   int64 // of the next packet
	oldFeeds map[uint32]bool
	// Offered is the catalog that the host has loaded last, which the server may not run yet.
	Offered *action.Program
	// Places is set while the server sends every move.
	Places bool

	records map[int64]*wire.Record
	stats   map[int64][]num.Num
	flights map[int64]*wire.Flight
	// guessed holds the actors that the replica has changed by itself. The next packet puts them back.
	guessed  map[int64]bool
	charging map[int64]bool // the actors that may be waiting for a charge

	predictions
	// casts holds the casts whose start the host has heard of, and not yet their end.
	casts map[int64]string
}

// New returns the replica that a world becomes at its first packet.
func New(w *action.World) *Replica {
	return &Replica{w: w, oldFeeds: map[uint32]bool{}, casts: map[int64]string{}}
}

// An Update says what a packet brought, apart from notices.
type Update struct {
	First, Restored, Reloaded bool
	// Changed lists the ids whose records have changed, in order.
	Changed []int64
	// Control lists the actors that the client now controls, and negated those that it no longer does.
	Control []int64
	Refused []Refusal
}

// An arrival is a packet that has passed every check.
type arrival struct {
	wire.Packet
	*wire.Body
	codec  *wire.Codec
	actors map[int64]*wire.Actor // those of the changes
}

// Follow applies a packet. On an error nothing has changed.
func (r *Replica) Follow(data []byte) (Update, error) {
	in, err := r.check(data)
	if err != nil {
		return Update{}, err
	}
	update := Update{First: in.Number == 0, Reloaded: in.codec.Program != r.w.Program, Restored: in.Whole != nil && in.Whole.Restored}
	if update.First {
		update.Control = r.startFeed(in.Whole.Feed)
	}
	if in.Whole != nil {
		r.addRemovals(in)
	}
	for _, change := range in.Changes {
		update.Changed = append(update.Changed, change.ID)
	}
	r.number, r.Places = in.Number+1, in.Places
	update.Control = append(update.Control, r.takeControl(in.Control)...)
	story := r.tell(in, &update)
	r.apply(in)
	story.finish()
	return update, nil
}

func (r *Replica) startFeed(feed uint32) (control []int64) {
	for _, id := range slices.Sorted(maps.Keys(r.controls)) {
		control = append(control, -id)
	}
	r.feed, r.oldFeeds[feed], r.controls, r.lastRequest, r.outbox = feed, true, map[int64]bool{}, 0, nil
	return control
}

func (r *Replica) check(data []byte) (*arrival, error) {
	in, first := &arrival{codec: r.codec, actors: map[int64]*wire.Actor{}}, wire.Sealed(data, 0)
	if !first && !wire.Sealed(data, r.feed) {
		return nil, wire.Refuse("it is damaged, or is from a feed whose first packet this world has not followed")
	}
	if err := wire.Decode(data, &in.Packet); err != nil {
		return nil, err
	}
	switch {
	case first != (in.Number == 0) || first && (in.Whole == nil || in.Whole.Feed == 0) || in.Tick < 0 || in.Tick > savefile.MaxTick:
		return nil, wire.Refuse("no world could have written it")
	case first && r.oldFeeds[in.Whole.Feed]:
		return nil, wire.Refuse("it is out of order: it is the first of a feed that this world has followed already")
	case !first && in.Number != r.number:
		return nil, wire.Refuse("it is out of order: it is packet %d, and %d is next", in.Number, r.number)
	}
	held := r.records
	if in.Whole != nil {
		program, err := r.programFor(in.Whole)
		if err != nil {
			return nil, err
		}
		in.codec, held = wire.NewCodec(program), nil
	}
	var err error
	if in.Body, err = in.codec.DecodeBody(in.Packet.Body, in.Tick, held); err != nil {
		return nil, err
	}
	if err := r.checkAnswers(in); err != nil {
		return nil, err
	}
	return in, r.checkActors(in)
}

func (r *Replica) programFor(whole *wire.Whole) (*action.Program, error) {
	switch {
	case whole.Format != wire.Format():
		return nil, wire.Refuse("the server runs a different release of Ledger")
	case whole.Digest == r.w.Program.Digest:
		return r.w.Program, nil
	case r.Offered != nil && whole.Digest == r.Offered.Digest:
		return r.Offered, nil
	case whole.Source != nil:
		if catalog := ir.LoadSource(whole.Source); catalog != nil && catalog.Digest == whole.Digest {
			return compile.Program(catalog), nil
		}
	}
	return nil, ErrOtherCatalog
}

// ErrOtherCatalog is for a packet from a world that runs other rules.
var ErrOtherCatalog = wire.Refuse("the server runs a different catalog: both need the same text in every file of the rules")

func (r *Replica) checkActors(in *arrival) error {
	actors, instances := r.w.State.ActorCount(), r.w.State.InstanceCount()
	if in.Whole != nil {
		actors, instances = 0, 0
	}
	for _, change := range in.Changes {
		if change.From.Living() {
			actors, instances = actors-1, instances-int(r.w.State.ByID(change.ID).InstanceCount())
		}
		a, ok := in.codec.Actor(change.ID, change.To)
		if !ok || change.To.Living() != (a.Archetype != "") {
			return wire.Refuse("no world could have written what it says of actor %d", change.ID)
		}
		if in.actors[change.ID] = a; change.To.Living() {
			if err := persist.CheckReplica(in.codec.Program, a); err != nil {
				return err
			}
			actors, instances = actors+1, instances+len(a.Instances)
		}
	}
	if actors > r.w.Limits.Actors || instances > r.w.Limits.Instances {
		return wire.Refuse("it holds more actors or instances than this world's limits allow")
	}
	return nil
}

// addRemovals makes a whole packet's changes start from what the replica has.
func (r *Replica) addRemovals(in *arrival) {
	for i := range in.Changes {
		in.Changes[i].From = r.records[in.Changes[i].ID]
	}
	for id, record := range r.records {
		if in.actors[id] == nil {
			in.Changes, in.actors[id] = append(in.Changes, wire.Change{ID: id, From: record}), new(wire.Actor)
		}
	}
	slices.SortFunc(in.Changes, func(a, b wire.Change) int { return int(min(max(a.ID-b.ID, -1), 1)) })
}

// empty leaves the world with nothing in it.
func (r *Replica) empty(codec *wire.Codec) {
	w := r.w
	w.Reset(codec.Program, codec.Program.Blocks)
	// Any id reads as that of an actor that has gone, so the client cannot count the hidden ones.
	w.State.SetCounters(0, wire.MaxID, 0)
	r.codec, r.patcher = codec, persist.NewPatcher(w)
	r.records, r.stats, r.guessed, r.charging = map[int64]*wire.Record{}, map[int64][]num.Num{}, map[int64]bool{}, map[int64]bool{}
	r.flights = map[int64]*wire.Flight{}
	w.Follower = sim.Follower{Still: true, Told: r.told}
}

// Flight returns how a shot was launched, or nil for any other actor.
func (r *Replica) Flight(id int64) *wire.Flight { return r.flights[id] }

// Release makes a world an ordinary one that holds what the replica does, less its shots, which nothing would end.
// The world is the replica's own, or a copy of that.
func (r *Replica) Release(w *action.World) {
	if r.codec == nil {
		return
	}
	persist.Release(w, r.w)
	wanted := w.Notices.Wanted
	w.Notices.Wanted = 0
	for _, id := range slices.Sorted(maps.Keys(r.flights)) {
		w.Begin()
		w.Actors.Destroy(w.State.ByID(id))
		w.End()
	}
	w.Notices.Wanted = wanted
}

func (r *Replica) told(id int64, s *sim.Stat, member layout.Member) (num.Num, bool) {
	if values := r.stats[id]; values != nil {
		if i, reaches := r.codec.ValueIndex(s, member); reaches && i < len(values) {
			return values[i], true
		}
	}
	return 0, false
}

// apply brings the world to a packet's state, and then makes again the predictions that have no answer yet.
func (r *Replica) apply(in *arrival) {
	w, s := r.w, &r.w.State
	wanted := w.Notices.Wanted
	w.Notices.Wanted = 0
	for id := range r.guessed {
		if in.actors[id] == nil {
			in.actors[id], _ = r.codec.Actor(id, r.records[id]) // The record was checked when it came.
		}
	}
	clear(r.guessed)
	ids := slices.Sorted(maps.Keys(in.actors))
	for _, id := range ids {
		r.prepare(s.ByID(id), in.actors[id], in)
	}
	if in.Whole != nil {
		r.empty(in.codec)
	}
	for _, change := range in.Changes {
		delete(r.stats, change.ID)
		delete(r.flights, change.ID)
		if r.records[change.ID] = change.To; change.To == nil {
			delete(r.records, change.ID)
		}
	}
	for _, id := range ids {
		if s.SetKey(id, in.actors[id].Key); r.records[id].Living() {
			r.patcher.Clear(in.actors[id])
		}
	}
	for _, id := range ids {
		if told := in.actors[id]; r.records[id].Living() {
			s.SetTick(r.records[id].Tick)
			r.patcher.Fill(told)
			if r.watchCharges(s.ByID(id)); told.Stats != nil {
				r.stats[id] = told.Stats
			}
			if told.Flight != nil {
				r.flights[id] = told.Flight
			}
		}
	}
	s.SetTick(in.Tick)
	if len(ids) > 0 {
		w.Groups.Forget()
	}
	for _, p := range r.pending {
		r.repeat(p)
	}
	w.Notices.Wanted = wanted
}

// prepare removes an actor that has gone, and lets one that stays keep the place that the host has given it.
func (r *Replica) prepare(a *state.Actor, told *wire.Actor, in *arrival) {
	switch {
	case a.Gone() || r.codec == nil:
	case told.Archetype == "":
		r.w.Begin()
		r.w.Actors.Drop(a)
		r.w.Recover()
	case !r.Places && (in.Whole == nil || in.Number > 0 && !in.Whole.Restored):
		if told.Place = nil; a.Is(state.Placed) {
			told.Place = new(a.Place())
		}
	}
}
