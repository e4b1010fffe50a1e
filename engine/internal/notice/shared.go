package notice

import (
	"slices"

	"ledger/engine/internal/state"
)

// Shared holds the kinds that a server sends to its clients. A fault is the server's own, and a client watches stats itself.
const Shared = (StatChanged - 1) &^ Faulted

// StartSharing makes Share start after the notices that are in the queue now.
func (q *Queue) StartSharing() {
	q.shared, q.amounts, q.tags, q.details = len(q.notices), nil, nil, nil
}

// Share hands over a copy of each Shared notice that has been added since it was last called, and keeps for the host
// only those of some kinds. It must be called before the host reads them.
// The copy of an ActorGone has the actor's last place in its Detail's From, if the actor had one.
func (q *Queue) Share(keep Kind, share func(*Notice)) {
	if q.shared == len(q.notices) {
		return
	}
	kept := q.notices[:q.shared]
	for _, n := range q.notices[q.shared:] {
		if n.Amounts, n.Tags = slices.Clone(n.Amounts), slices.Clone(n.Tags); n.Detail != nil {
			n.Detail = new(*n.Detail)
		}
		if n.Kind&keep != 0 {
			kept = append(kept, n)
		}
		if n.Kind == ActorGone {
			if remains := q.gone.find(n.Actor); remains.Placed {
				n.Detail = &Detail{From: remains.Place}
			}
		}
		if n.Kind&Shared != 0 {
			share(new(n))
		}
	}
	q.notices, q.shared, q.amounts, q.tags, q.details = kept, len(kept), q.amounts[:0], q.tags[:0], q.details[:0]
	if len(kept) == len(q.faults) {
		q.gone.forget()
	}
}

// WithoutOther returns the notice as it is for a client that cannot see its other actor.
func (n *Notice) WithoutOther() *Notice {
	shown := *n
	if shown.Other = 0; n.Kind&(Damaged|Healed|HitAbsorbed) != 0 {
		shown.Name = ""
	}
	if n.Kind == EventCancelled {
		// The rule may be one of the other actor's.
		shown.Detail = new(Detail)
	}
	return &shown
}

// Put adds a notice that has come from a server, if the host wants it.
func (q *Queue) Put(n *Notice) {
	if q.Wants(n.Kind) {
		*q.Add(n.Kind, q.state.None(), q.state.None(), "") = *n
	}
}

// PutRemains is KeepRemains for an actor that came and went between two packets. Its place may be nil.
func (q *Queue) PutRemains(id int64, archetype string, place *state.Point) {
	if len(q.notices) > len(q.faults) && len(q.gone.all) < maxUnread {
		remains := Remains{id: id, Archetype: archetype, Placed: place != nil}
		if place != nil {
			remains.Place = *place
		}
		q.gone.all = append(q.gone.all, remains)
	}
}
