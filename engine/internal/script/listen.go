package script

import (
	"slices"

	"ledger/engine/internal/event"
	"ledger/engine/internal/layout"
	"ledger/engine/internal/sim"
	"ledger/internal/ir"
	"ledger/internal/num"
)

// This file counts events for "expect raised ... where". The condition is tested as each event ends, so it sees the
// world as a last after rule would. But it may read a name that has its value only later, as that of a for around
// the expect has. It is then tested again at the expect, on a copy of the event.

// maxCopies is how many events of one line are kept for that second test.
const maxCopies = 100_000

type listener struct {
	conditions   map[*ir.ExpectRaised]*condition
	ownsReceipts bool // receipts are on only so that every event is heard
}

type condition struct {
	holds  sim.BoolExpr
	locals []int // those that it reads
	heard  []hearing
}

// A hearing is an event, or a run of events of one step that were not copied.
type hearing struct {
	clock   int64
	passing int
	// The rest is for the second test.
	locals         []num.Num
	event          *event.Event
	source, target int64
}

// Listen starts to test events for some expects, and forgets those heard so far. It notes the clock with each event.
func (s *Script) Listen(expects []*ir.ExpectRaised, clock *int64) {
	recorder := &s.w.Recorder
	if s.ownsReceipts {
		recorder.Keep(0)
	}
	if s.listener, recorder.Hear = (listener{}), nil; len(expects) == 0 {
		return
	}
	s.conditions = map[*ir.ExpectRaised]*condition{}
	for _, expect := range expects {
		s.conditions[expect] = new(once(s, expect, func() (made condition) {
			made.holds, made.locals = s.compiler.EventCondition(expect)
			return made
		}))
	}
	if s.ownsReceipts = !recorder.On(); s.ownsReceipts {
		recorder.Keep(1)
	}
	recorder.Hear = func(ev *event.Event) {
		for _, expect := range expects {
			if expect.Event == ev.Kind {
				s.hear(s.conditions[expect], ev, *clock)
			}
		}
	}
}

func (s *Script) hear(c *condition, ev *event.Event, clock int64) {
	h := hearing{clock: clock}
	if s.w.Test(c.holds, ev) {
		h.passing = 1
	}
	switch last := len(c.heard) - 1; {
	case len(c.locals) > 0 && len(c.heard) < maxCopies:
		h.locals, h.source, h.target = s.valuesOf(c.locals), ev.Source.ID(), ev.Target.ID()
		h.event = new(*ev)
		h.event.Parts, h.event.Fields, h.event.Tags, h.event.Frozen = slices.Clone(ev.Parts), slices.Clone(ev.Fields), layout.TagSet{}, nil
		h.event.Tags.Set(&ev.Tags)
	case h.passing == 0:
		return
	case last >= 0 && c.heard[last].clock == clock && c.heard[last].event == nil:
		c.heard[last].passing++
		return
	}
	c.heard = append(c.heard, h)
}

func (s *Script) valuesOf(locals []int) (values []num.Num) {
	for _, index := range locals {
		values = append(values, s.play.Locals[index])
	}
	return values
}

// Heard returns how many events, from some time on, have passed the condition of an expect.
func (s *Script) Heard(expect *ir.ExpectRaised, since int64) (count int) {
	c := s.conditions[expect]
	if c == nil {
		return 0
	}
	locals := s.valuesOf(c.locals)
	for _, h := range slices.Backward(c.heard) {
		if h.clock < since {
			break
		}
		if h.event == nil || slices.Equal(h.locals, locals) {
			count += h.passing
			continue
		}
		h.event.Source, h.event.Target = s.w.State.ByID(h.source), s.w.State.ByID(h.target)
		s.step(expect.Pos, func(*sim.Frame) {
			if s.w.Test(c.holds, h.event) {
				count++
			}
		})
	}
	return count
}
