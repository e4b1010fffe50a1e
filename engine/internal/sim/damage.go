package sim

import (
	"slices"

	"ledger/engine/internal/event"
	"ledger/engine/internal/layout"
	"ledger/engine/internal/notice"
	"ledger/internal/ir"
	"ledger/internal/num"
)

// This file holds what the statements of a before rule do to the event in hand. Scale is in operands.go.

// Grow adds to a portion of an event, which never falls below 0.
func (w *World) Grow(at *ir.Pos, p *event.Part, more Num) { p.Size = max(w.Add(at, p.Size, more), 0) }

// AddToEach adds to each portion that the running rule touches.
func (f *Frame) AddToEach(at *ir.Pos, more *Operand) {
	f.resizeEach(func(size Num) Num { return f.W.Add(at, size, more.Value(f)) })
}

// AddOnce adds to the portions that the running rule touches, as a whole.
func (f *Frame) AddOnce(at *ir.Pos, more Num) {
	f.Event.Resize(max(f.W.Add(at, f.Event.MatchedAmount(), more), 0))
}

// AddTo adds to one portion. A portion is made only to hold something, and the running rule goes on to touch the
// new portion if that passes the rule's filter.
func (f *Frame) AddTo(at *ir.Pos, portion ir.PortionID, more Num, filter *layout.Filter) {
	ev := f.Event
	p := ev.Part(portion)
	if p == nil && more > 0 {
		p = ev.PartFor(portion)
		p.Matched = ev.PortionsFiltered && ev.PassesWith(filter, portion)
	}
	if p != nil {
		f.W.Grow(at, p, more)
	}
}

// Convert moves a share of some portions to another portion.
func (f *Frame) Convert(s *ir.Convert, share Num, filter *layout.Filter) {
	w, ev := f.W, f.Event
	converts := func(p *event.Part) bool {
		return p.Portion != s.To && (p.Portion == s.From || s.From == ir.None && ev.Touches(p))
	}
	fraction, moved := min(max(share, 0), num.One), Num(0)
	ev.Parts = slices.DeleteFunc(ev.Parts, func(p event.Part) bool {
		if converts(&p) && p.Size > 0 && fraction == num.One {
			moved = w.Add(&s.Pos, moved, p.Size)
			return true
		}
		return false
	})
	for i := range ev.Parts {
		if p := &ev.Parts[i]; converts(p) {
			taken := w.Mul(&s.Pos, p.Size, fraction)
			p.Size, moved = p.Size-taken, w.Add(&s.Pos, moved, taken)
		}
	}
	f.AddTo(&s.Pos, s.To, moved, filter)
}

// Absorb takes up to some amount from the touched portions, as far as its pool or keep can pay, and returns what it took.
func (f *Frame) Absorb(s *ir.Absorb, most Num) Num {
	w, ev, holder := f.W, f.Event, f.W.State.Real(f.Holder)
	taken := min(ev.MatchedAmount(), max(most, 0))
	switch {
	case s.Pool != ir.None:
		p := w.Program.Pools[s.Pool]
		if taken = w.Pools.Add(holder, p, -p.Cut(taken), ev.Source); taken > 0 && w.Recorder.On() {
			w.Recorder.PoolAbsorbed(holder, p.ID, taken)
		}
	case s.Keep != ir.None:
		slot := w.State.RealInstance(f.Slot)
		if slot == 0 {
			return 0
		}
		in := w.State.Instance(slot)
		left := w.State.Keep(in, s.Keep)
		taken = min(taken, max(left, 0))
		if w.Effects.SetKeep(in, s.Keep, left-taken); taken > 0 && w.Recorder.On() {
			w.Recorder.KeepAbsorbed(holder, in, s.Keep, taken)
		}
	}
	ev.Absorb(taken)
	return taken
}

// Cancel cancels the event in hand, for a rule of an effect.
func (f *Frame) Cancel(effect ir.EffectID) {
	w, ev := f.W, f.Event
	if ev.Cancelled = true; w.Notices.Wants(notice.EventCancelled) {
		n := w.Notices.Add(notice.EventCancelled, ev.Target, ev.Source, w.Program.Events[ev.Kind].Name)
		w.Notices.AddDetail(n, notice.Detail{Effect: w.Program.Effects[effect].Name})
	}
}
