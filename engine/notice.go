package engine

import (
	"slices"

	"ledger/engine/internal/event"
	"ledger/engine/internal/notice"
	"ledger/internal/ir"
)

// A NoticeKind is a kind of [Notice]. Kinds are bits, to be joined with |.
type NoticeKind uint16

// The kinds of notice, each with the fields that it sets.
const (
	ActorMade     = NoticeKind(notice.ActorMade)     // Actor, of archetype Name, by Other
	ActorGone     = NoticeKind(notice.ActorGone)     // Actor, of archetype Name
	Damaged       = NoticeKind(notice.Damaged)       // Actor, by Other with ability or effect Name; Value landed; portions in Amounts; Tags
	Healed        = NoticeKind(notice.Healed)        // as Damaged, with no Amounts
	PoolChanged   = NoticeKind(notice.PoolChanged)   // Actor's pool Name is now at Value
	EffectApplied = NoticeKind(notice.EffectApplied) // Actor has effect Name from Other, anew or again, with Value stacks
	EffectRemoved = NoticeKind(notice.EffectRemoved) // an instance of Name, from Other, has ended on Actor
	AbilityUsed   = NoticeKind(notice.AbilityUsed)   // Actor has paid for ability Name, aimed at Other
	EventRaised   = NoticeKind(notice.EventRaised)   // declared event Name on Actor by Other; fields in Amounts; Tags
	Faulted       = NoticeKind(notice.Faulted)       // Fault

	Launched       = NoticeKind(notice.Launched)       // shot Actor, of archetype Name, by Other; From, Toward; it follows the ActorMade
	CastStarted    = NoticeKind(notice.CastStarted)    // Actor casts or channels Name, aimed at Other, for Value ticks
	CastEnded      = NoticeKind(notice.CastEnded)      // Actor's cast or channel of Name has ended with Outcome; each start has one end
	HitAbsorbed    = NoticeKind(notice.HitAbsorbed)    // Value was absorbed from a hit on Actor by Other, with ability or effect Name
	EventCancelled = NoticeKind(notice.EventCancelled) // a rule of Effect has cancelled event Name on Actor by Other
	StatChanged    = NoticeKind(notice.StatChanged)    // Actor's stat Name is now at Value: see [World.WatchStat]
)

// A Notice tells the host of one thing that happened. Its Kind says which other fields are set.
type Notice struct {
	Kind NoticeKind
	// Innate is set for EffectApplied if the actor was made with the effect, and so no Applied was raised.
	Innate bool
	Tick   int64
	// Actor is whom it happened to, or who used the ability. Other is the source, or the ability's target.
	Actor, Other Actor
	// Name is that of the archetype, pool, effect, ability or event. For Damaged and Healed it is that of the
	// ability or effect that raised the event, or is empty.
	Name string
	// Value is what landed, the pool's new amount, or the instance's stacks.
	Value Number
	// Amounts are a hit's portions as it landed (an untyped one has no name), or an event's fields.
	Amounts []Amount
	Tags    []string
	// Fault is set for Faulted.
	Fault *Fault
	// From and Toward are set for Launched. Toward is From for a shot that is aimed at no place.
	From, Toward Point
	// Outcome is set for CastEnded: Done, Interrupted, or the refusal of the second check.
	Outcome Outcome
	// Effect is set for EventCancelled.
	Effect string
}

// A Fault is a result with no value, or a limit that was passed.
type Fault struct {
	// File is empty when no line of a catalog or play caused the fault.
	File    string `json:"file,omitempty"`
	Line    int    `json:"line,omitempty"`
	Message string `json:"message"`
	// Limit is set if a limit was passed, and so a step stopped short.
	Limit bool `json:"limit,omitempty"`
}

func (f *Fault) Error() string {
	if f.File == "" {
		return f.Message
	}
	return ir.Pos{File: f.File, Line: f.Line}.String() + ": " + f.Message
}

// Listen sets which kinds of notice the world keeps. At first it keeps only Faulted.
// A kind that is not kept costs nothing, and one that is kept takes memory until it is read. Once 1,000,000 are
// unread there is a fault, and further ones are dropped, except ActorMade, ActorGone and Faulted.
func (w *World) Listen(kinds NoticeKind) {
	if w.sim.Notices.Wanted = notice.Kind(kinds); w.hub != nil {
		w.hub.Listen(notice.Kind(kinds))
	}
}

// Next returns the oldest unread notice, or nil. The notice and its slices are good until the next call on the
// world. A reader may make such calls, and their notices come after those that are already waiting.
func (w *World) Next() *Notice {
	if w.sim.Notices.Empty() && len(w.watches) == 0 {
		return nil
	}
	return w.next()
}

func (w *World) next() *Notice {
	if w.InSight() {
		return nil
	}
	if len(w.watches) > 0 {
		w.noticeStats()
	}
	if w.hub != nil {
		w.hub.Collect()
	}
	n := w.sim.Notices.Next()
	if n == nil {
		return nil
	}
	w.notice = Notice{
		Kind: NoticeKind(n.Kind), Innate: n.Innate, Tick: n.Tick, Actor: Actor(n.Actor), Other: Actor(n.Other),
		Name: n.Name, Value: Number(n.Value), Tags: n.Tags,
	}
	if len(n.Amounts) > 0 {
		w.amounts = appendAmounts(w.amounts[:0], n.Amounts)
		w.notice.Amounts = slices.Clip(w.amounts)
	}
	if d := n.Detail; d != nil {
		w.notice.From, w.notice.Toward, w.notice.Outcome, w.notice.Effect = pointOf(d.From), pointOf(d.Toward), Outcome(d.Outcome), d.Effect
	}
	if f := n.Fault; f != nil {
		w.notice.Fault = &Fault{f.Pos.File, f.Pos.Line, f.Message, f.Limit}
	}
	return &w.notice
}

func appendAmounts(to []Amount, from []event.Amount) []Amount {
	for _, a := range from {
		to = append(to, Amount{a.Name, Number(a.Value)})
	}
	return to
}
