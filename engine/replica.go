package engine

import (
	"errors"

	"ledger/engine/internal/action"
	"ledger/engine/internal/persist"
	"ledger/engine/internal/replica"
	"ledger/engine/internal/savefile"
	"ledger/engine/internal/sim"
	"ledger/engine/internal/state"
	"ledger/engine/internal/wire"
)

// Why a packet, or a call on a replica, is refused.
var (
	// ErrBadPacket is for bytes that are damaged or out of order, or that no world could have written.
	ErrBadPacket = wire.ErrBad
	// ErrOtherCatalog is for a packet from a world that runs other rules. It wraps ErrBadPacket.
	ErrOtherCatalog = replica.ErrOtherCatalog
	// ErrReplica is for a call that would change a replica.
	ErrReplica = errors.New("the world is a replica, and only its server can change it")
)

// An Update says what a packet brought, apart from notices.
type Update struct {
	// First is set for a feed's first packet, Restored if the server has opened a save, and Reloaded if the replica
	// has moved to the server's new catalog.
	First, Restored, Reloaded bool
	// Places is set if the feed sends every move.
	Places bool
	// Changed lists the actors that have come, changed or gone.
	Changed []Actor
	// Lost and Gained list the actors that the client can no longer act with, and those that it now can.
	Lost, Gained []Actor
	// Refused lists the client's acts that the server has refused, and that have now been undone.
	Refused []RefusedAct
}

// A RefusedAct is an act that a replica accepted, and its server did not.
type RefusedAct struct {
	Actor   Actor
	Ability string
	Outcome Outcome
}

// Follow applies a packet from a [Feed], and on an error changes nothing. A feed's first packet replaces all that the
// world held, and makes it a replica.
//
// A replica answers reads as its server would, and has the same notices, except faults. It runs no rules, and a call
// that would change it returns [ErrReplica], with these exceptions:
//   - Act, for an actor that the client controls, starts the cost, the cooldowns and the cast at once, and leaves a
//     request for [World.NextRequest]. A later packet confirms or undoes that, and no notice is sent twice.
//   - Advance runs the timers down until the next packet.
//   - Move and ClearPlace work, unless the feed sends places.
//   - Reload only keeps the catalog, for when the server moves to it.
func (w *World) Follow(packet []byte) (Update, error) {
	was := w.replica
	if err := w.StartFollowing(); err != nil {
		return Update{}, err
	}
	got, err := w.replica.Follow(packet)
	if err != nil {
		w.replica = was
		return Update{}, err
	}
	update := Update{First: got.First, Restored: got.Restored, Reloaded: got.Reloaded, Places: w.replica.Places, Changed: actorsOf(got.Changed)}
	for _, id := range got.Control {
		if id > 0 {
			update.Gained = append(update.Gained, Actor(id))
		} else {
			update.Lost = append(update.Lost, Actor(-id))
		}
	}
	for _, r := range got.Refused {
		update.Refused = append(update.Refused, RefusedAct{Actor(r.Actor), r.Ability, Outcome(r.Outcome)})
	}
	return update, nil
}

// StartFollowing makes the world a replica before its first packet, so that it runs no rules while it waits.
func (w *World) StartFollowing() error {
	switch {
	case w.InSight():
		return ErrInSight
	case w.hub != nil:
		return errorOf(ErrBadArgument, "a world with an open feed is a server, and cannot follow another")
	case w.replica == nil:
		w.replica = replica.New(&w.sim)
	}
	return nil
}

// IsFirstPacket reports whether some bytes are the first packet of a feed, or the first after [Feed.Restart].
func IsFirstPacket(packet []byte) bool { return wire.Sealed(packet, 0) }

func actorsOf(ids []int64) (actors []Actor) {
	for _, id := range ids {
		actors = append(actors, Actor(id))
	}
	return actors
}

// IsReplica reports whether the world follows a server.
func (w *World) IsReplica() bool { return w.replica != nil }

// Controlled returns the actors that a replica's server lets it act with, oldest first.
func (w *World) Controlled() []Actor {
	if w.replica == nil {
		return nil
	}
	return actorsOf(w.replica.Controlled())
}

// NextRequest returns the oldest of a replica's acts that has not been taken, or nil. Send each, reliably and in
// order, to the server's [Feed.Receive].
func (w *World) NextRequest() []byte {
	if w.replica == nil {
		return nil
	}
	return w.replica.NextRequest()
}

// StopFollowing makes a replica an ordinary world, which goes on from what the client could see, with its own seed.
// It has none of the server's waits or shots in flight.
func (w *World) StopFollowing(seed int64) error {
	if w.InSight() {
		return ErrInSight
	}
	if w.replica != nil {
		w.replica.Release(&w.sim)
		w.replica = nil
		w.sim.State.Seed(seed)
	}
	return nil
}

// locked reports whether the host may not change the world now, and lockError says why.
func (w *World) locked() bool { return w.sim.Sight.Asking || w.replica != nil }

func (w *World) lockError() error {
	if w.InSight() {
		return ErrInSight
	}
	return ErrReplica
}

// placesLocked is locked for a change of place.
func (w *World) placesLocked() bool {
	return w.sim.Sight.Asking || w.replica != nil && w.replica.Places
}

// encode returns the bytes of a save or an export.
func (w *World) encode(saved *savefile.State) []byte {
	if w.replica != nil {
		persist.MendReplica(&w.sim, saved)
	}
	return savefile.Encode(saved)
}

// predict is Act for a world that is locked.
func (w *World) predict(a Actor, ability *Name, target Target, inputs []action.Input) (answer Answer, err error) {
	switch {
	case w.InSight():
		return Answer{Outcome: Blocked}, ErrInSight
	case !w.replica.Controls(int64(a)):
		return Answer{Outcome: NotGranted}, errorOf(ErrReplica, "the world is a replica, and its server has not given it control of actor %d", a)
	case w.replica.Full():
		return Answer{Outcome: Busy}, nil
	}
	request := wire.Request{Actor: int64(a), Ability: ability.text, Target: int64(target.actor)}
	if place, isPoint := w.sim.PlaceOf(target.point); isPoint && target.actor == 0 {
		request.Point = &place
	}
	for _, input := range inputs {
		if input.IsActor {
			request.Inputs = append(request.Inputs, wire.Input{Name: input.Name, Actor: state.Ref(input.Value).ID()})
		} else {
			request.Inputs = append(request.Inputs, wire.Input{Name: input.Name, Number: input.Value})
		}
	}
	w.replica.Predict(&request, func() { answer, err = w.act(a, ability, &target, true, inputs) })
	return answer, err
}

// asIfAlone lets the rules run in a world with no feed or server hearing of it, until the function that it returns is
// called. The world must by then be back as it was.
func (w *World) asIfAlone() (undo func()) {
	hub, follower, hooks := w.hub, w.replica, w.sim.Follower
	if hub != nil {
		hub.Collect()
	}
	if w.replica = nil; follower != nil {
		w.sim.Follower = sim.Follower{Told: hooks.Told}
		wanted := w.sim.Notices.Wanted
		w.sim.Notices.Wanted, w.sim.Migrating = 0, true
		w.sim.Begin()
		w.sim.Stats.EmptyCaches()
		w.sim.Recover()
		w.sim.Notices.Wanted, w.sim.Migrating = wanted, false
	}
	return func() {
		if w.replica, w.sim.Follower = follower, hooks; hub != nil {
			hub.Undone()
		}
	}
}
