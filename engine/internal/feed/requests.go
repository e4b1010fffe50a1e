package feed

import (
	"maps"
	"slices"
	"time"

	"ledger/engine/internal/action"
	"ledger/engine/internal/wire"
)

// requests is what a feed knows of its client's wishes to act.
type requests struct {
	controls   map[int64]bool
	controlled map[int64]bool // the changes to that which the client has not been told
	lastNumber int64
	answers    []wire.Answer

	perSecond float64
	spent     float64 // how much of a second's requests had been used at spentAt
	spentAt   time.Time
}

// DefaultRate is how many requests a client may make in a second, unless the host says otherwise.
const DefaultRate = 20

// maxAnswers is how many answers may wait for a packet. It is more than an honest client asks for.
const maxAnswers = 256

func newRequests() requests {
	return requests{controls: map[int64]bool{}, controlled: map[int64]bool{}, perSecond: DefaultRate}
}

// SetControl gives the client an actor to act with, or takes one away.
func (r *requests) SetControl(id int64, controls bool) {
	if controls == r.controls[id] {
		return
	}
	if r.controls[id], r.controlled[id] = controls, controls; !controls {
		delete(r.controls, id)
	}
}

// Controls reports whether the client may act with an actor.
func (r *requests) Controls(id int64) bool { return r.controls[id] }

func (r *requests) takeControl() (changes []int64) {
	if len(r.controlled) == 0 {
		return nil
	}
	for _, id := range slices.Sorted(maps.Keys(r.controlled)) {
		if !r.controlled[id] {
			id = -id
		}
		changes = append(changes, id)
	}
	clear(r.controlled)
	return changes
}

// SetRate sets how many requests the client may make in a second. It may make that many at once.
func (r *requests) SetRate(perSecond float64) { r.perSecond = perSecond }

func (r *requests) withinRate(now time.Time) bool {
	r.spent, r.spentAt = max(r.spent-now.Sub(r.spentAt).Seconds()*r.perSecond, 0), now
	if r.spent+1 > max(r.perSecond, 1) {
		return false
	}
	r.spent++
	return true
}

// Receive checks a request, has act carry it out if the client may make it, and keeps the answer for the next packet.
// An actor that the client cannot see is none in the request that act gets, as one that has gone would be.
func (f *Feed) Receive(data []byte, act func(*wire.Request) action.Outcome) error {
	var request wire.Request
	switch {
	case len(data) > wire.MaxRequest:
		return wire.Refuse("a request has at most %d bytes, and this has %d", wire.MaxRequest, len(data))
	case !wire.Sealed(data, ^f.id):
		return wire.Refuse("it is damaged, or is not a request from this feed's client")
	}
	if err := wire.Decode(data, &request); err != nil {
		return err
	}
	switch {
	case request.Number <= f.lastNumber:
		return wire.Refuse("request %d has come after request %d", request.Number, f.lastNumber)
	case len(f.answers) == maxAnswers:
		return wire.Refuse("%d requests are waiting for their answers already", maxAnswers)
	}
	f.hub.Collect()
	f.lastNumber = request.Number
	from, outcome := len(f.notices), action.Busy
	switch {
	case !f.withinRate(time.Now()):
	case !f.controls[request.Actor] || f.seen(request.Actor) == 0:
		outcome = action.NotGranted
	default:
		request.Target = f.seen(request.Target)
		for i := range request.Inputs {
			request.Inputs[i].Actor = f.seen(request.Inputs[i].Actor)
		}
		outcome = act(&request)
		f.hub.Collect()
	}
	f.answers = append(f.answers, wire.Answer{Number: request.Number, Outcome: int64(outcome), From: int64(from), To: int64(len(f.notices))})
	return nil
}

// seen returns the id of a living actor that the client may see, and 0 for any other id.
func (f *Feed) seen(id int64) int64 {
	if id <= 0 || !f.Visible(id) {
		return 0
	}
	return f.hub.w.State.ByID(id).ID()
}
