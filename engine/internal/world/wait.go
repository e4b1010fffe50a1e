package world

import (
	"cmp"
	"slices"

	"ledger/engine/internal/wheel"
	"ledger/internal/ir"
)

// A waitBlock is a compiled wait statement. A pending wait is its index, and the names that it took.
type waitBlock struct {
	*ir.Wait
	body, otherwise body
}

func isActor(t ir.Type) bool { return t == ir.Actor || t == ir.Point }

func (c *compiler) wait(s *ir.Wait) func(*frame) {
	code, made := int32(len(c.blocks)), &waitBlock{Wait: s}
	c.blocks = append(c.blocks, made)
	c.in(plain, func() { made.body, made.otherwise = c.body(s.Body), c.body(s.Else) })
	span, captures := c.span(&s.Span), make([]number, len(s.Captures))
	for i, each := range s.Captures {
		captures[i] = c.value(each.Value)
	}
	list := int32(ir.None)
	if s.Queue != ir.None {
		list = c.queueList(s.Queue)
	} else if s.Event != ir.None {
		list = c.countingList()
	}
	return func(f *frame) {
		w := f.w
		length, base := span.in(f), push(f, captures)
		// With no holder there is no queue to wait in, and there are no events to count.
		if (list == ir.None || f.holder != w.none) && w.roomForWait(len(captures)) {
			w.postpone(f, code, list, length, w.stack[base:])
		}
		w.stack = w.stack[:base]
	}
}

func (w *World) postpone(f *frame, code, list int32, length length, captures []Num) {
	slot, pending := w.waits.New()
	pending.seq, pending.code, pending.list = w.nextSeq(), code, list+1
	pending.holder, pending.other, pending.cause, pending.periodic = w.pinActor(f.self), f.credit, f.cause.index, f.periodic
	pending.instance = w.handleOf(f.slot)
	w.arena.Resize(&pending.captures, int32(len(captures)))
	w.bulk += bulkOf(len(captures), usualNames)
	for i, each := range w.code.blocks[code].Captures {
		if isActor(each.Value.Type()) {
			captures[i] = Num(w.pinActor(ref(captures[i])))
		}
	}
	copy(w.arena.Of(pending.captures), captures)
	// Until it starts, a wait's timer holds only how long it will be.
	pending.event, pending.length = length.event, max(toTicks(length.size), 1)
	if list != ir.None {
		w.enlist(f.holder, list, slot, false, w.waitChain)
	}
	if pending.prev == 0 || list == w.countingList() {
		w.startWait(slot, pending)
	}
}

func (w *World) waitChain(slot int32) *chain { return &w.waits.At(slot).chain }

func (w *World) startWait(slot int32, pending *wait) {
	unit := inTicks
	if pending.event != ir.None {
		unit = inEvents
	}
	w.start(w.living(pending.holder), &pending.timer, unit, pending.event, pending.length)
	w.scheduleWait(slot, pending)
}

func (w *World) scheduleWait(slot int32, pending *wait) {
	if pending.unit == inTicks {
		w.schedule(wheel.Timer{Rank: rankOf(waitPhase, pending.holder), Seq: pending.seq, Due: pending.due, Slot: slot})
	}
}

// drop ends a wait before its time. One in a queue runs its else.
func (w *World) drop(slot int32) { w.conclude(slot, &w.code.blocks[w.waits.At(slot).code].otherwise) }

// resumeWait runs a wait that is due.
func (w *World) resumeWait(slot int32) { w.conclude(slot, &w.code.blocks[w.waits.At(slot).code].body) }

// conclude takes a wait out of the world, and runs one of its blocks with the names that it took.
func (w *World) conclude(slot int32, b *body) {
	stored := w.waits.At(slot)
	holder := w.living(stored.holder)
	w.halt(holder, &stored.timer)
	pending, base := *stored, len(w.stack)
	if pending.list != 0 {
		w.delist(holder, pending.list-1, pending.chain, w.waitChain)
		if next := w.waits.At(pending.next); pending.prev == 0 && pending.next != 0 && next.unit == never {
			w.startWait(pending.next, next)
		}
	}
	w.waits.Free(slot)
	w.stack = append(w.stack, w.arena.Of(pending.captures)...)

	f := w.enter(holder)
	f.self, f.credit, f.cause, f.periodic = pending.holder, pending.other, w.causes[pending.cause], pending.periodic
	inInstance := w.lasting(pending.instance)
	if inInstance {
		f.slot, f.instance = pending.instance.slot, w.instances.At(pending.instance.slot)
		f.instance.pins++
	}
	// An else block can clear its own queue, so blocks nest, and are counted with acts.
	if w.deeper(&w.acting) {
		b.runFrom(f, base)
		w.acting--
	}
	w.stack = w.stack[:base]
	if inInstance {
		w.unpin(f.slot, f.instance)
	}
	w.exit()

	for i, each := range w.code.blocks[pending.code].Captures {
		if isActor(each.Value.Type()) {
			w.unpinActor(ref(w.arena.Of(pending.captures)[i]))
		}
	}
	w.bulk -= bulkOf(int(pending.captures.Len), usualNames)
	w.arena.Free(&pending.captures)
	w.unpinActor(pending.holder)
}

// clearQueue drops the newest count waits of a queue, newest first, or with all set every one, oldest first.
// What their else blocks queue stays.
func (w *World) clearQueue(a *actor, list int32, count int64, all bool) {
	first := len(w.handles)
	slot, last := w.endsOf(a, list)
	if !all {
		slot = last
	}
	for ; slot != 0 && (all || count > 0); count-- {
		pending := w.waits.At(slot)
		w.handles = append(w.handles, handle{pending.seq, slot})
		if slot = pending.prev; all {
			slot = pending.next
		}
	}
	w.eachWait(first, w.drop)
}

// eachWait calls do for each wait listed in w.handles from first on that is still pending, and unlists them.
func (w *World) eachWait(first int, do func(slot int32)) {
	for i, last := first, len(w.handles); i < last && !w.stopped(); i++ {
		if h := w.handles[i]; w.waits.At(h.slot).seq == h.seq {
			do(h.slot)
		}
	}
	w.handles = w.handles[:first]
}

// countWaits counts an event for its target's waits, and runs those for which it was the last.
func (w *World) countWaits(ev *event) {
	first := len(w.handles)
	for list := w.queueList(0); list <= w.countingList(); list++ {
		for slot := w.firstIn(ev.target, list); slot != 0 && w.spend(1); {
			pending := w.waits.At(slot)
			if pending.counts(ev) {
				w.handles = append(w.handles, handle{pending.seq, slot})
			}
			if slot = pending.next; list != w.countingList() {
				break
			}
		}
	}
	slices.SortFunc(w.handles[first:], func(a, b handle) int { return cmp.Compare(a.seq, b.seq) })
	w.eachWait(first, w.resumeWait)
}
