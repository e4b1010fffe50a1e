package main

import (
	"fmt"
	"sync"
	"sync/atomic"

	"ledger/engine"
	"ledger/extension/internal/gd"
)

// post holds what a world has to tell, from the end of the engine's work until it has been sent.
//
// A handler's own call only adds to the outbox, and the outermost call sends it all. That keeps the order of events, and
// keeps ten thousand handlers that each call back from nesting ten thousand deep.
type post struct {
	listeners    gd.Signals // as the engine's call began
	main, worker outbox

	// Godot lets only the main thread send the signals of a node in the tree, so a worker leaves them here.
	late     outbox
	lateLock sync.Mutex
	anyLate  atomic.Bool
}

// A message is a notice, the report of a reload, or a task for the main thread that may run scripts.
type message struct {
	engine.Notice
	heard  bool // by a listener of the world's own
	report *engine.Report
	task   func(*world)
}

// An outbox keeps its own copy of each notice's lists, since the engine's last only until its next call.
type outbox struct {
	messages []message
	amounts  []engine.Amount
	tags     []string
	sending  bool
	args     gd.Writer
}

func (o *outbox) add(m *message) {
	firstAmount, firstTag := len(o.amounts), len(o.tags)
	o.amounts, o.tags = append(o.amounts, m.Amounts...), append(o.tags, m.Tags...)
	m.Amounts, m.Tags = o.amounts[firstAmount:], o.tags[firstTag:]
	o.messages = append(o.messages, *m)
}

func (o *outbox) clear() {
	o.messages, o.amounts, o.tags, o.sending = o.messages[:0], o.amounts[:0], o.tags[:0], false
}

// listen has the engine keep the notices that someone may hear, and no others.
func (w *world) listen(listeners gd.Signals) {
	w.listeners = listeners
	w.engine.Listen(engine.NoticeKind(listeners)&aboutActors | engine.NoticeKind(w.castHears.Load()) | engine.Faulted)
}

// pending reports whether a call has more to send than the engine's notices.
func (w *world) pending() bool { return w.anyLate.Load() || w.recastDue }

// deliver ends a call: it sends the engine's notices, from the first on.
func (w *world) deliver(first *engine.Notice, onWorker bool) {
	w.collect(first, onWorker)
	if w.recastDue {
		w.recastDue = false
		w.tell(message{task: (*world).matchCast}, onWorker)
	}
	w.send(onWorker)
}

func (w *world) collect(first *engine.Notice, onWorker bool) {
	for n := first; n != nil; n = w.engine.Next() {
		if n.Innate {
			continue
		}
		heard := w.listeners&gd.Signals(n.Kind) != 0
		if heard || onWorker || n.Kind == engine.Faulted || w.castWants(n) {
			w.tell(message{Notice: *n, heard: heard}, onWorker)
		}
	}
}

func (w *world) tell(m message, onWorker bool) {
	switch {
	case !onWorker:
		w.takeLate()
		w.main.add(&m)
	case w.InTree() || w.castHears.Load() != 0:
		w.lateLock.Lock()
		w.late.add(&m)
		w.anyLate.Store(true)
		w.lateLock.Unlock()
	case m.task == nil:
		w.worker.add(&m)
	}
}

func (w *world) takeLate() {
	if w.anyLate.Load() {
		w.lateLock.Lock()
		for i := range w.late.messages {
			w.main.add(&w.late.messages[i])
		}
		w.late.clear()
		w.anyLate.Store(false)
		w.lateLock.Unlock()
	}
}

// Handlers may add this many messages to a call's own, and this many for each of those, before they count as endless.
const handlersMayAdd, handlersMayAddForEach = 250_000, 32

func (w *world) send(onWorker bool) {
	box := &w.worker
	if !onWorker {
		box = &w.main
		w.takeLate()
	}
	if box.sending || len(box.messages) == 0 {
		return
	}
	box.sending = true
	defer box.clear()
	most := handlersMayAdd + handlersMayAddForEach*len(box.messages)
	for i := 0; i < len(box.messages) && !w.Freed(); i++ {
		if len(box.messages) > most {
			gd.Error("LedgerWorld", fmt.Sprintf("LedgerWorld: signal handlers that call the world have caused %d more signals, "+
				"and seem to feed each other for ever. The rest are not sent.", len(box.messages)))
			return
		}
		w.sendOne(&box.messages[i], &box.args, onWorker)
	}
}

func (w *world) sendOne(m *message, args *gd.Writer, onWorker bool) {
	switch {
	case m.task != nil:
		m.task(w)
	case m.report != nil:
		args.Reset()
		args.Any(gd.Dict{"dropped", m.report.Dropped, "gained", m.report.Gained})
		w.Emit(reloaded, args)
	case m.Kind == engine.Faulted:
		if !w.playing { // A play reports its own, and may expect one.
			gd.ErrorAt(m.Fault.File, m.Fault.Line, m.Fault.Error())
		}
		args.Reset()
		args.String(m.Fault.Error())
		w.Emit(faulted, args)
	default:
		withCast := !onWorker && w.castHears.Load() != 0
		if withCast && m.Kind == engine.ActorMade {
			w.giveScene(m.Actor, m.Name)
		}
		if m.heard {
			emit(w.Instance, &m.Notice, true, args)
		}
		if withCast {
			w.tellNode(&m.Notice, args)
		}
	}
}
