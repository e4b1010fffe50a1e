package main

import (
	"fmt"
	"sync"
	"sync/atomic"

	"ledger/engine"
	"ledger/extension/internal/gd"
)

// signalQueues holds a world's messages from the end of the engine's work until they are sent.
//
// A handler's own call only adds to the queue, and the outermost call sends the whole queue. This keeps events in order,
// and keeps the stack shallow when ten thousand handlers each call the world.
type signalQueues struct {
	listeners    gd.Signals // as the engine's call began
	main, worker messageQueue
	afterNotices []message // to follow the notices of the call that is running

	// Godot lets only the main thread send the signals of a node in the tree, so a worker leaves them here.
	deferred     messageQueue
	deferredLock sync.Mutex
	hasDeferred  atomic.Bool
}

// A message is a notice, the report of a reload or a restore, or a task for the main thread that may run scripts.
type message struct {
	engine.Notice
	connected bool // the world's own signal has a connection
	placed    bool // for ActorGone: From is the actor's last place
	report    gd.Dict
	signal    gd.Signals // that carries the report
	task      func(*world)
}

// A messageQueue keeps its own copy of each notice's lists, since the engine reuses its lists in its next call.
type messageQueue struct {
	messages []message
	amounts  []engine.Amount
	tags     []string
	sending  bool
	args     gd.Writer
	gone     goneIndex
}

func (o *messageQueue) add(m *message) {
	firstAmount, firstTag := len(o.amounts), len(o.tags)
	o.amounts, o.tags = append(o.amounts, m.Amounts...), append(o.tags, m.Tags...)
	m.Amounts, m.Tags = o.amounts[firstAmount:], o.tags[firstTag:]
	o.messages = append(o.messages, *m)
}

func (o *messageQueue) clear() {
	o.messages, o.amounts, o.tags, o.sending = o.messages[:0], o.amounts[:0], o.tags[:0], false
	o.gone = goneIndex{}
}

// setListeners tells the engine to queue only the kinds of notice that something is connected to.
func (w *world) setListeners(listeners gd.Signals) {
	if w.sight.asking { // The call that is asking still needs its notices.
		return
	}
	w.listeners = listeners
	kinds := engine.NoticeKind(listeners)&actorNoticeKinds | engine.NoticeKind(w.nodeNotices.Load())
	if kinds != 0 {
		kinds |= engine.ActorGone // Any handler may ask where an actor was.
	}
	w.engine.Listen(kinds | engine.Faulted)
}

// pending reports whether a call has more to send than the engine's notices.
func (w *world) pending() bool { return w.hasDeferred.Load() || len(w.afterNotices) > 0 }

// afterCall queues a message behind the notices of the call that is running.
func (w *world) afterCall(m message) { w.afterNotices = append(w.afterNotices, m) }

// deliver ends a call: it sends the engine's notices, from the first on.
func (w *world) deliver(first *engine.Notice, onWorker bool) {
	w.collect(first, onWorker)
	for _, m := range w.afterNotices {
		w.enqueue(m, onWorker)
	}
	w.afterNotices = w.afterNotices[:0]
	w.send(onWorker)
}

func (w *world) collect(first *engine.Notice, onWorker bool) {
	for n := first; n != nil; n = w.engine.Next() {
		if n.Innate {
			continue
		}
		connected := w.listeners&gd.Signals(n.Kind) != 0
		if n.Kind == engine.ActorGone {
			m := message{Notice: *n, connected: connected}
			m.From, m.placed, _ = w.engine.Place(n.Actor)
			w.enqueue(m, onWorker)
		} else if connected || onWorker || n.Kind == engine.Faulted || w.nodesWant(n) {
			w.enqueue(message{Notice: *n, connected: connected}, onWorker)
		}
	}
}

func (w *world) enqueue(m message, onWorker bool) {
	switch {
	case !onWorker:
		w.takeDeferred()
		w.main.add(&m)
	case w.InTree() || w.nodeNotices.Load() != 0:
		w.deferredLock.Lock()
		w.deferred.add(&m)
		w.hasDeferred.Store(true)
		w.deferredLock.Unlock()
	case m.task == nil:
		w.worker.add(&m)
	}
}

func (w *world) takeDeferred() {
	if w.hasDeferred.Load() {
		w.deferredLock.Lock()
		for i := range w.deferred.messages {
			w.main.add(&w.deferred.messages[i])
		}
		w.deferred.clear()
		w.hasDeferred.Store(false)
		w.deferredLock.Unlock()
	}
}

// Handlers may add this many messages to a call's own, and this many for each of those, before they count as endless.
const maxHandlerMessages, maxHandlerMessagesEach = 250_000, 32

func (w *world) send(onWorker bool) {
	if w.sight.asking {
		return
	}
	queue := &w.worker
	if !onWorker {
		queue = &w.main
		w.takeDeferred()
	}
	if queue.sending || len(queue.messages) == 0 {
		return
	}
	queue.sending = true
	defer queue.clear()
	maxCount := maxHandlerMessages + maxHandlerMessagesEach*len(queue.messages)
	for i := 0; i < len(queue.messages) && !w.Freed(); i++ {
		if len(queue.messages) > maxCount {
			gd.Error("LedgerWorld", fmt.Sprintf("LedgerWorld: signal handlers that call the world have caused %d more signals, "+
				"and seem to trigger each other endlessly. The rest are not sent.", len(queue.messages)))
			return
		}
		w.sendOne(&queue.messages[i], &queue.args, onWorker)
	}
}

func (w *world) sendOne(m *message, args *gd.Writer, onWorker bool) {
	switch {
	case m.task != nil:
		m.task(w)
	case m.report != nil:
		args.Reset()
		args.Any(m.report)
		w.Emit(m.signal, args)
	case m.Kind == engine.Faulted:
		if !w.playing { // A play reports its own, and may expect one.
			gd.ErrorAt(m.Fault.File, m.Fault.Line, m.Fault.Error())
		}
		args.Reset()
		args.String(m.Fault.Error())
		w.Emit(gd.Signals(engine.Faulted), args)
	default:
		withNodes := !onWorker && w.nodeNotices.Load() != 0
		if withNodes && m.Kind == engine.ActorMade {
			if w.hasFollowed {
				w.bindArrival(m.Actor)
			}
			w.createScene(m.Actor)
		}
		if m.connected {
			w.emit(w.Instance, &m.Notice, args)
		}
		if withNodes {
			w.notifyNode(&m.Notice, args)
		}
	}
}
