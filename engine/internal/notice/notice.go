// Package notice queues what a world tells its host, faults among them. It imports event, state and layout.
package notice

import (
	"slices"

	"ledger/engine/internal/event"
	"ledger/engine/internal/layout"
	"ledger/engine/internal/state"
	"ledger/engine/internal/store"
	"ledger/internal/ir"
	"ledger/internal/num"
)

// A Kind is a kind of Notice. Kinds are bits, so that a host can ask for several at once.
type Kind uint16

// The kinds. Package engine documents them.
const (
	ActorMade Kind = 1 << iota
	ActorGone
	Damaged
	Healed
	PoolChanged
	EffectApplied
	EffectRemoved
	AbilityUsed
	EventRaised
	Faulted
	Launched
	CastStarted
	CastEnded
	HitAbsorbed
	EventCancelled
	StatChanged
)

// A Notice tells the host of one thing that happened. Package engine documents its fields.
type Notice struct {
	Kind         Kind
	Innate       bool
	Tick         int64
	Actor, Other int64
	Name         string
	Value        num.Num
	Excess       num.Num // what a hit or a heal brought, and did not land
	Amounts      []event.Amount
	Tags         []string
	Fault        *Fault
	// Detail is where the rest of a Launched, a CastEnded or an EventCancelled is, which few notices have.
	Detail *Detail
}

// A Detail holds the fields that few notices need.
type Detail struct {
	From, Toward state.Point
	Outcome      int
	Effect       string
}

// A Fault is a result with no value, or a limit that was passed.
type Fault struct {
	Pos     ir.Pos
	Message string
	Limit   bool
}

const (
	// maxFaults is how many faults may wait unread. The same fault at the same line waits only once.
	maxFaults = 100
	// maxUnread is how many notices may wait unread, as a step that runs away would fill memory with them. Those of
	// actors made and gone are kept past it: other limits bound them, and a host cannot do without them.
	maxUnread = 1_000_000
)

// A Queue holds the notices that the host has not read.
type Queue struct {
	// Wanted holds the kinds that the host wants. A caller tests it before adding a notice.
	Wanted Kind
	// Quiet is set while faults are not reported.
	Quiet bool

	state      *state.State
	notices    []Notice
	read       int
	shared     int // how many Share has handed over
	amounts    []event.Amount
	tags       []string
	details    []Detail
	gone       goneActors
	faults     []Fault
	overflowed bool
	discarded  Notice
}

// NewQueue returns a queue that keeps only faults.
func NewQueue(s *state.State) Queue { return Queue{Wanted: Faulted, state: s} }

// Wants reports whether the host wants any of some kinds.
func (q *Queue) Wants(kinds Kind) bool { return q.Wanted&kinds != 0 }

// Empty reports whether Next has nothing to do.
func (q *Queue) Empty() bool { return len(q.notices) == 0 }

// Next returns the oldest unread notice, or nil.
func (q *Queue) Next() *Notice {
	if q.read == len(q.notices) {
		q.notices, q.amounts, q.tags, q.faults = q.notices[:0], q.amounts[:0], q.tags[:0], q.faults[:0]
		q.read, q.shared, q.overflowed, q.details = 0, 0, false, q.details[:0]
		q.gone.forget()
		return nil
	}
	q.read++
	return &q.notices[q.read-1]
}

// Add adds a notice, for the caller to fill in further.
func (q *Queue) Add(kind Kind, a, other *state.Actor, name string) *Notice {
	q.state.Written(a)
	if len(q.notices)-q.read >= maxUnread && kind&(ActorMade|ActorGone|Faulted) == 0 {
		if !q.overflowed {
			q.overflowed = true
			q.AddFault(Fault{Message: "more than 1,000,000 notices or signals are waiting, so later ones are dropped"})
		}
		return &q.discarded
	}
	q.notices = append(store.Grown(q.notices, 1), Notice{})
	n := &q.notices[len(q.notices)-1]
	n.Kind, n.Tick, n.Actor, n.Other, n.Name = kind, q.state.Tick(), a.ID(), other.ID(), name
	return n
}

// AddDetail gives a notice that has just been added its detail.
func (q *Queue) AddDetail(n *Notice, detail Detail) {
	if n != &q.discarded {
		q.details = append(q.details, detail)
		n.Detail = &q.details[len(q.details)-1]
	}
}

// AddFault adds a fault, unless the same one is waiting.
func (q *Queue) AddFault(fault Fault) {
	if q.Quiet || !q.Wants(Faulted) || len(q.faults) == maxFaults || slices.Contains(q.faults, fault) {
		return
	}
	q.faults = append(q.faults, fault)
	q.Add(Faulted, q.state.None(), q.state.None(), "").Fault = new(fault)
}

// AddEvent adds a notice of the kind Damaged, Healed or EventRaised.
func (q *Queue) AddEvent(kind Kind, ev *event.Event, facts *layout.Facts) {
	n := q.Add(kind, ev.Target, ev.Source, ev.Cause.Name)
	if n == &q.discarded {
		return
	}
	firstAmount, firstTag := len(q.amounts), len(q.tags)
	switch kind {
	case Damaged:
		q.amounts = ev.AppendPortions(q.amounts, facts)
	case EventRaised:
		q.amounts, n.Name = ev.AppendFields(q.amounts, facts), facts.Events[ev.Kind].Name
	default:
	}
	q.tags, n.Excess = ev.Tags.AppendNames(q.tags, facts.Tags), ev.Excess
	n.Value, n.Amounts, n.Tags = ev.Landed, slices.Clip(q.amounts[firstAmount:]), slices.Clip(q.tags[firstTag:])
}
