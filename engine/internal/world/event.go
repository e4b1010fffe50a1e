package world

import (
	"slices"

	"ledger/internal/ir"
	"ledger/internal/num"
)

// An event is one in hand. The world keeps one for each depth, and uses them again.
type event struct {
	kind           ir.EventID
	source, target *actor
	// The shapes that the two had as it began: an instance applied later does not hear it.
	sourceShape, targetShape *shape
	since                    int64 // the last seq before it began
	cause                    *cause
	pos                      *ir.Pos // of the statement that raised it, or nil
	tags                     tagSet
	about                    ir.Name // the effect, ability or pool whose name it carries

	// parts are its portions in declared order. Any other event than a hit has one, untyped.
	parts  []part
	choosy bool // the running rule touches only the parts that matched
	fields []Num

	absorbed, landed, excess, stacks Num
	cancelled                        bool
	unit                             timerUnit // of an Applied, whose one part is its length
	receipt                          *Receipt
}

type part struct {
	portion ir.PortionID
	matched bool
	size    Num
	next    Num // its size after the running statement
}

// draft returns the event that will be raised next, for the caller to fill in. Working out an expression raises
// nothing, so the draft is safe until then.
func (w *World) draft(kind ir.EventID, by *cause) *event {
	for w.depth >= len(w.events) {
		w.events = append(w.events, new(event))
	}
	ev := w.events[w.depth]
	ev.kind, ev.cause, ev.pos = kind, by, nil
	ev.tags.first, ev.tags.later = 0, ev.tags.later[:0]
	ev.tags.add(&by.tags)
	ev.about.Effect, ev.about.Ability, ev.about.Pool = ir.None, ir.None, ir.None
	ev.parts, ev.fields = ev.parts[:0], ev.fields[:0]
	ev.absorbed, ev.landed, ev.excess, ev.cancelled = 0, 0, 0, false
	return ev
}

// draftFrom is draft for an event that a block raises.
func (w *World) draftFrom(f *frame, kind ir.EventID, written *tagSet) *event {
	ev := w.draft(kind, f.cause)
	ev.tags.add(written)
	if f.periodic {
		ev.tags.first |= 1 << ir.TagPeriodic
	}
	return ev
}

// open begins a drafted event, if the step may go deeper. Each that opens needs a close.
func (w *World) open(ev *event, source, target *actor) bool {
	if !w.deeper(&w.depth) {
		return false
	}
	if len(ev.parts) == 0 {
		ev.parts = append(ev.parts, part{portion: w.untyped})
	}
	ev.source, ev.target, ev.since = source, target, w.seq
	ev.sourceShape, ev.targetShape = w.shapeOf(source), w.shapeOf(target)
	if w.trace != nil {
		w.noteEvent(ev)
	}
	return true
}

// before runs the before rules, and reports whether the event goes on.
func (w *World) before(ev *event) bool {
	w.hear(ev, beforePhase)
	return !ev.cancelled && !w.stopped()
}

// after runs the after rules, and then counts the event for whatever lasts a number of them.
func (w *World) after(ev *event) {
	w.raised[ev.kind]++
	w.hear(ev, afterPhase)
	if ev.source.counting|ev.target.counting != 0 {
		w.countEvent(ev)
	}
}

func (w *World) close(ev *event) {
	w.depth--
	if w.trace != nil {
		w.closeReceipt(ev)
	}
}

// announce raises a drafted event that is heard after only.
func (w *World) announce(ev *event, source, target *actor) {
	if w.open(ev, source, target) {
		w.after(ev)
		w.close(ev)
	}
}

// raise raises a drafted event of a declared kind.
func (w *World) raise(ev *event, source, target *actor) {
	if target == w.none || !w.open(ev, source, target) {
		return
	}
	if w.before(ev) {
		if w.listening&EventRaised != 0 {
			w.tellRaised(ev)
		}
		w.after(ev)
	}
	w.close(ev)
}

// carries reports whether the event has a tag of that name, or is about a thing of that name.
func (ev *event) carries(name *ir.Name) bool {
	return ev.tags.has(name.Tag) ||
		name.Effect != ir.None && name.Effect == ev.about.Effect ||
		name.Ability != ir.None && name.Ability == ev.about.Ability ||
		name.Pool != ir.None && name.Pool == ev.about.Pool
}

func (ev *event) part(portion ir.PortionID) *part {
	for i := range ev.parts {
		if ev.parts[i].portion == portion {
			return &ev.parts[i]
		}
	}
	return nil
}

// partFor returns the part of a portion, which it makes if the hit lacks it.
func (ev *event) partFor(portion ir.PortionID) *part {
	i := len(ev.parts)
	for i > 0 && ev.parts[i-1].portion >= portion {
		i--
	}
	switch {
	case i == len(ev.parts):
		ev.parts = append(ev.parts, part{portion: portion})
	case ev.parts[i].portion != portion:
		ev.parts = slices.Insert(ev.parts, i, part{portion: portion})
	}
	return &ev.parts[i]
}

func (ev *event) touches(p *part) bool { return !ev.choosy || p.matched }

func (ev *event) sizeOf(portion ir.PortionID) Num {
	if p := ev.part(portion); p != nil {
		return p.size
	}
	return 0
}

func (ev *event) amount() (sum Num) {
	for i := range ev.parts {
		// No part is negative, so a sum that is has wrapped around.
		if sum += ev.parts[i].size; sum < 0 {
			return num.Max
		}
	}
	return sum
}

func (ev *event) field(index int) Num {
	if index < len(ev.fields) {
		return ev.fields[index]
	}
	return 0
}

func (ev *event) setField(index int, value Num) {
	for len(ev.fields) <= index {
		ev.fields = append(ev.fields, 0)
	}
	ev.fields[index] = value
}
