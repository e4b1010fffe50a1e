package sim

import (
	"ledger/engine/internal/budget"
	"ledger/engine/internal/event"
	"ledger/engine/internal/layout"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
)

// Waits keeps the blocks that run later, and runs them.
type Waits struct {
	w *World
	// spawned is how many more waits there are, in this tick, for those that have run.
	spawned int
}

// maxSpawned limits the waits that waits add in one tick. Waits that double would take many seconds, and gigabytes,
// to reach the limit on all waits.
const maxSpawned = 500_000

// IsActor reports whether a value of a type is a ref.
func IsActor(t ir.Type) bool { return t == ir.Actor || t == ir.Point }

// Create starts a wait for a block, or puts the wait in its queue. It takes the captures from the stack, from base on.
func (ws *Waits) Create(f *Frame, code int32, length Length, base int) {
	w, block := ws.w, ws.w.Blocks.All[code]
	s, list, frozen := &w.State, state.NoList, w.State.None()
	if block.Queue != ir.None {
		list = s.QueueList(block.Queue)
	} else if block.Event != ir.None {
		list = s.CountingList()
	}
	// With no holder there is no queue to wait in, and there are no events to count.
	if list != state.NoList && s.Real(f.Holder).Gone() {
		return
	}
	if block.Frozen || f.Holder.Is(state.Frozen) {
		frozen = w.Freezer.Freeze(f.Holder)
	}
	slot := ws.Add(f, state.WaitInfo{Code: code, List: list}, length, frozen, base)
	if slot != 0 && (s.Wait(slot).Prev() == 0 || list == s.CountingList()) {
		s.StartWait(slot)
	}
}

// Add adds a wait that has not started, and returns its slot, or 0 if a limit forbids the wait.
// The wait takes over the frozen copy, which may be none, and takes its captures from the stack, from base on.
func (ws *Waits) Add(f *Frame, info state.WaitInfo, length Length, frozen *state.Actor, base int) int32 {
	w, s, captures := ws.w, &ws.w.State, ws.w.Stack[base:]
	if ws.spawned > maxSpawned {
		w.Meter.Stop(budget.Memory)
	}
	if !w.RoomFor(layout.ExtraWords(len(captures))) {
		w.Freezer.thaw(frozen)
		return 0
	}
	for _, i := range w.Blocks.All[info.Code].Actors {
		captures[i] = Num(s.Pin(state.Ref(captures[i])))
	}
	info.Holder, info.Other, info.Cause, info.Periodic = s.Pin(f.Self), f.Credit, f.Cause.Index, f.Periodic
	if info.Frozen = frozen.FrozenID(); f.Slot != 0 {
		info.Instance = s.HandleOf(s.RealInstance(f.Slot))
	}
	slot, _ := s.AddWait(s.NextSeq(), info, length.Event, max(ToTicks(length.Size), 1), captures)
	return slot
}

func (ws *Waits) blockOf(slot int32) *WaitBlock {
	return ws.w.Blocks.All[ws.w.State.Wait(slot).Info().Code]
}

// Drop ends a wait before its time. One in a queue runs its else.
func (ws *Waits) Drop(slot int32) { ws.Run(slot, &ws.blockOf(slot).Else) }

// OnDue runs a wait whose alarm has rung.
func (ws *Waits) OnDue(slot int32) {
	were := ws.w.State.WaitCount()
	ws.resume(slot)
	ws.spawned += ws.w.State.WaitCount() - were
}

// EndTick starts the count of the waits that waits add again.
func (ws *Waits) EndTick() { ws.spawned = 0 }

// resume runs a wait whose time or count has run out.
func (ws *Waits) resume(slot int32) { ws.Run(slot, &ws.blockOf(slot).Body) }

// Run takes a wait out of the world, and runs one of its blocks, unless that is nil, with the names that the wait took.
func (ws *Waits) Run(slot int32, body *Body) {
	w, s, block := ws.w, &ws.w.State, ws.blockOf(slot)
	info, pinned := s.Wait(slot).Info(), len(w.Stack)
	// The first copy of the names is for unpinning them afterwards, and the second is the block's locals.
	w.Stack = s.AppendCaptures(w.Stack, s.Wait(slot))
	s.RemoveWait(slot)
	frozen := s.Frozen(info.Frozen)
	if base := len(w.Stack); body != nil {
		if w.Stack = append(w.Stack, w.Stack[pinned:]...); body == &block.Body {
			ws.RunBlock(&info, body, frozen, 0, base)
		} else {
			ws.RunBlock(&info, body, s.None(), 0, base)
		}
	}
	for _, i := range block.Actors {
		s.Unpin(state.Ref(w.Stack[pinned+i]))
	}
	w.Stack = w.Stack[:pinned]
	w.Freezer.thaw(frozen)
	s.Unpin(info.Holder)
}

// RunBlock runs a wait's block, whose locals start at base, and pops them. The frozen copy may be none.
func (ws *Waits) RunBlock(info *state.WaitInfo, body *Body, frozen *state.Actor, target state.Ref, base int) {
	w, s := ws.w, &ws.w.State
	f := w.Enter(frozen)
	if frozen == s.None() {
		f.Holder = s.Living(info.Holder)
	}
	f.Self, f.Credit, f.Cause, f.Periodic, f.Target = info.Holder, info.Other, w.Program.Causes[info.Cause], info.Periodic, target
	inInstance := s.Holds(info.Instance)
	if inInstance {
		f.Slot, f.Instance = info.Instance.Slot, s.Instance(info.Instance.Slot)
		s.PinInstance(f.Instance)
	}
	// An else block can clear its own queue, and a shot can hit from its own block. So blocks nest, and count as acts.
	if w.Meter.Enter(budget.Acts) {
		body.RunFrom(f, base)
		w.Meter.Leave(budget.Acts)
	}
	if inInstance {
		s.UnpinInstance(f.Slot, f.Instance)
	}
	w.Exit()
	w.Stack = w.Stack[:base]
}

// Clear drops the newest count waits of a queue, newest first. With a count of All it drops every one, oldest first.
// What their else blocks queue stays.
func (ws *Waits) Clear(a *state.Actor, queue ir.QueueID, count int64) {
	w, all := ws.w, count == All
	first := len(w.handles)
	slot, last := w.State.Ends(a, w.State.QueueList(queue))
	if !all {
		slot = last
	}
	for ; slot != 0 && count > 0; count-- {
		pending := w.State.Wait(slot)
		w.handles = append(w.handles, state.Handle{Seq: pending.Seq(), Slot: slot})
		if slot = pending.Prev(); all {
			slot = pending.Next()
		}
	}
	ws.each(first, ws.Drop)
}

// each calls do for each wait that is listed in w.handles from first on and is still pending, and unlists them.
func (ws *Waits) each(first int, do func(slot int32)) {
	w := ws.w
	for i, last := first, len(w.handles); i < last && !w.Meter.Stopped(); i++ {
		if h := w.handles[i]; w.State.Wait(h.Slot).Seq() == h.Seq {
			do(h.Slot)
		}
	}
	w.handles = w.handles[:first]
}

// dropAll drops the waits in the lists of an actor that is going.
func (ws *Waits) dropAll(a *state.Actor) {
	s := &ws.w.State
	// An else block may queue more.
	for again := true; again; {
		again = false
		for list := s.QueueList(0); list <= s.CountingList(); list++ {
			for slot, _ := s.Ends(a, list); slot != 0; slot, _ = s.Ends(a, list) {
				ws.Drop(slot)
				again = true
			}
		}
	}
}

// count counts an event for its target's waits, and runs those for which the event was the last.
func (ws *Waits) count(ev *event.Event) {
	w, s := ws.w, &ws.w.State
	first := len(w.handles)
	for list := s.QueueList(0); list <= s.CountingList(); list++ {
		for slot, _ := s.Ends(ev.Target, list); slot != 0 && w.Meter.Charge(1); {
			pending := s.Wait(slot)
			if pending.Timer().Awaits(ev.Kind, ev.Since) && s.CountDown(pending.Timer()) {
				w.handles = append(w.handles, state.Handle{Seq: pending.Seq(), Slot: slot})
			}
			// In a queue only the first wait is running.
			if slot = pending.Next(); list != s.CountingList() {
				break
			}
		}
	}
	sortBySeq(w.handles[first:])
	ws.each(first, ws.resume)
}
