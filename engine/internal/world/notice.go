package world

import (
	"slices"

	"ledger/engine/internal/store"
	"ledger/internal/ir"
	"ledger/internal/num"
)

// NoticeKind is a kind of Notice. Kinds are bits, so that several can be asked for at once.
type NoticeKind uint16

// The kinds of notice.
const (
	ActorMade NoticeKind = 1 << iota
	ActorGone
	Damaged
	Healed
	PoolChanged
	EffectApplied
	EffectRemoved
	AbilityUsed
	EventRaised
	Faulted
)

// Amount is a number with a name: a portion, a field or a cost.
type Amount struct {
	Name  string `json:"name"`
	Value Num    `json:"value"`
}

// A Notice tells the host of one thing that happened.
type Notice struct {
	Kind NoticeKind
	// Innate is set for EffectApplied if the actor was made with the effect, and so no Applied was raised.
	Innate bool
	Tick   int64
	// Actor is whom it happened to, or who used the ability. Other is the source, or the ability's target.
	Actor, Other Actor
	// Name is that of the archetype, pool, effect, ability or event. For Damaged and Healed it is that of the
	// ability or effect that raised it, or empty.
	Name string
	// Value is what landed, the pool's new amount, or the instance's stacks.
	Value Num
	// Amounts are a hit's portions as it landed (an untyped one has no name), or an event's fields.
	Amounts []Amount
	Tags    []string
	// Fault is set for Faulted.
	Fault *Fault
}

// A Fault is a result with no value, or a limit passed. File is empty when no line of a catalog or play caused it.
type Fault struct {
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

// maxFaults is how many faults may wait unread. The same fault at the same line waits only once.
const maxFaults = 100

// maxNotices is how many notices may wait unread, as a step that runs away would fill memory with them. Those of
// actors made and gone are kept past it: other limits bound them, and a host cannot do without them.
const maxNotices = 1_000_000

type noticeQueue struct {
	listening  NoticeKind
	notices    []Notice
	heard      int
	amounts    []Amount
	names      []string
	faults     []faultKey
	quiet      bool // faults are not reported
	overflowed bool
	scrap      Notice
}

type faultKey struct {
	at      ir.Pos
	problem problem
}

// Listen sets the kinds of notice that are kept.
func (w *World) Listen(kinds NoticeKind) { w.listening = kinds }

// Next returns the oldest unread notice, or nil.
func (w *World) Next() *Notice {
	if len(w.notices) == 0 {
		return nil
	}
	if w.heard == len(w.notices) {
		w.notices, w.amounts, w.names, w.faults, w.heard = w.notices[:0], w.amounts[:0], w.names[:0], w.faults[:0], 0
		w.overflowed = false
		return nil
	}
	w.heard++
	return &w.notices[w.heard-1]
}

func (w *World) tell(kind NoticeKind, a, other *actor, name string) *Notice {
	if len(w.notices)-w.heard >= maxNotices && kind&(ActorMade|ActorGone|Faulted) == 0 {
		return w.untold()
	}
	w.notices = append(store.Grown(w.notices, 1), Notice{})
	n := &w.notices[len(w.notices)-1]
	n.Kind, n.Tick, n.Actor, n.Other, n.Name = kind, w.tick, a.id(), other.id(), name
	return n
}

// untold returns a notice that nobody will read.
func (w *World) untold() *Notice {
	if taint := w.taint; !w.overflowed {
		w.fault(ir.Pos{}, tooManyNotices)
		w.taint, w.overflowed = taint, true
	}
	return &w.scrap
}

func (w *World) fault(at ir.Pos, p problem) {
	w.taint |= faulty
	key := faultKey{at, p}
	// What a step works out after it has stopped is thrown away, and its faults with it.
	if w.quiet || w.listening&Faulted == 0 || w.stopped() && p != w.passed ||
		len(w.faults) == maxFaults || slices.Contains(w.faults, key) {
		return
	}
	w.faults = append(w.faults, key)
	w.tell(Faulted, w.none, w.none, "").Fault = &Fault{at.File, at.Line, w.describe(p), p <= tooMuchTrouble}
}

func (w *World) tellApplied(in *instance) {
	if w.listening&EffectApplied != 0 {
		holder := w.actors.At(in.holder)
		n := w.tell(EffectApplied, holder, w.living(in.source), w.Effects[in.effect].Name)
		n.Value, n.Innate = num.FromInt(in.stacks), holder.flags&forming != 0
	}
}

func (w *World) tellLanded(ev *event) {
	switch {
	case ev.kind == ir.Damage && w.listening&Damaged != 0:
		first := len(w.amounts)
		w.amounts = w.appendPortions(w.amounts, ev)
		w.tellEvent(Damaged, ev, ev.cause.name, first)
	case ev.kind == ir.Heal && w.listening&Healed != 0:
		w.tellEvent(Healed, ev, ev.cause.name, len(w.amounts))
	}
}

func (w *World) tellRaised(ev *event) {
	first := len(w.amounts)
	w.amounts = w.appendFields(w.amounts, ev)
	w.tellEvent(EventRaised, ev, w.Events[ev.kind].Name, first)
}

func (w *World) tellEvent(kind NoticeKind, ev *event, name string, firstAmount int) {
	firstName := len(w.names)
	w.names = ev.tags.appendNames(w.names, w.Tags)
	n := w.tell(kind, ev.target, ev.source, name)
	if n == &w.scrap {
		w.amounts, w.names = w.amounts[:firstAmount], w.names[:firstName]
		return
	}
	n.Value, n.Amounts, n.Tags = ev.landed, slices.Clip(w.amounts[firstAmount:]), slices.Clip(w.names[firstName:])
}

func (w *World) appendPortions(amounts []Amount, ev *event) []Amount {
	for _, p := range ev.parts {
		amounts = append(amounts, Amount{w.portionName(p.portion), p.size})
	}
	return amounts
}

func (w *World) appendFields(amounts []Amount, ev *event) []Amount {
	for i, name := range w.Events[ev.kind].Fields {
		amounts = append(amounts, Amount{name, ev.field(i)})
	}
	return amounts
}

func (p *program) portionName(portion ir.PortionID) string {
	if portion == p.untyped {
		return ""
	}
	return p.Portions[portion].Name
}

func (p *program) slotName(s *stat, slot int32) string {
	if slot == s.bare {
		return s.Name
	}
	return s.Name + "." + p.Portions[slot-s.slot].Name
}
