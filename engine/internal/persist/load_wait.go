package persist

import (
	"slices"

	"github.com/zeebo/xxh3"

	"ledger/engine/internal/savefile"
	"ledger/engine/internal/sim"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
	"ledger/internal/num"
)

const playOwner = "play"

// blockNames returns, for each wait block, the fields by which a save names it.
func blockNames(blocks *sim.Blocks) []savefile.Wait {
	names, counts := make([]savefile.Wait, len(blocks.All)), map[string]int64{}
	for i, b := range blocks.All {
		names[i] = savefile.Wait{Owner: b.Owner, Text: xxh3.HashString(b.Source)}
		// A play's blocks are compiled as they are met, so only their text tells them apart.
		if b.Owner != playOwner {
			names[i].Ordinal = counts[b.Owner]
			counts[b.Owner]++
		}
	}
	for i := range names {
		names[i].Siblings = counts[names[i].Owner]
	}
	return names
}

// blockOf finds a saved wait's block among those of its declaration. That is one with the same text, in the same
// place if there are several. Or else it is the one in its place, if the declaration has as many as it had.
func blockOf(saved *savefile.Wait, names []savefile.Wait, siblings []int32) int32 {
	same, inPlace := int32(ir.None), int32(ir.None)
	for _, code := range siblings {
		name := &names[code]
		if name.Text == saved.Text && (same == ir.None || name.Ordinal == saved.Ordinal) {
			same = code
		}
		if name.Ordinal == saved.Ordinal && name.Siblings == saved.Siblings && name.Owner != playOwner {
			inPlace = code
		}
	}
	if same != ir.None {
		return same
	}
	return inPlace
}

func (l *loader) loadWaits() {
	if len(l.saved.Waits) == 0 {
		return
	}
	names, owned, causes := blockNames(l.Blocks), map[string][]int32{}, map[string]int32{}
	for code, name := range names {
		owned[name.Owner] = append(owned[name.Owner], int32(code))
	}
	for _, c := range l.Program.Causes {
		causes[c.Key()] = c.Index
	}
	for i := range l.saved.Waits {
		saved := &l.saved.Waits[i]
		code := blockOf(saved, names, owned[saved.Owner])
		if code == ir.None || !l.wait(saved, code, causes[saved.Cause]) {
			l.dropped["wait in "+saved.Owner]++
		}
	}
}

// listOf returns the list that a wait goes in, and false if its queue or its event is gone.
func (l *loader) listOf(saved *savefile.Wait) (state.List, bool) {
	switch {
	case !l.countable(&saved.Timer):
		return state.NoList, false
	case saved.Queue != "":
		queue := l.resolve(saved.Queue).Queue
		return l.State.QueueList(queue), queue != ir.None
	case saved.Timer.Event != "":
		return l.State.CountingList(), true
	}
	return state.NoList, true
}

// wait loads a pending wait, and is false if something that the wait needs is gone.
func (l *loader) wait(saved *savefile.Wait, code, cause int32) bool {
	holder, block := l.State.ByID(saved.Holder), l.Blocks.All[code]
	list, known := l.listOf(saved)
	if !known || list != state.NoList && holder.Gone() {
		return false
	}
	info := state.WaitInfo{
		Code: code, List: list, Cause: cause, Periodic: saved.Periodic,
		Holder: l.subject(savefile.Subject{Actor: saved.Holder}), Other: l.State.RefOf(saved.Credit),
	}
	if h := l.instances[saved.Instance]; l.State.Holds(h) && l.Program.Effects[l.State.Instance(h.Slot).Effect()].Cause.Key() == block.Owner {
		info.Instance = h
	}
	captures := make([]num.Num, len(block.Captures))
	for i, each := range block.Captures {
		captures[i] = l.capture(saved, each)
	}
	event, length := ir.EventID(ir.None), max(saved.Timer.Length, 1)
	if saved.Timer.Event != "" {
		event = l.resolve(saved.Timer.Event).Event
	} else {
		length = l.timerTicks(length)
	}
	slot, pending := l.State.AddWait(saved.Seq, info, event, length, captures)
	switch {
	case pending.Prev() != 0 && list != l.State.CountingList():
	case saved.Timer.Left > 0 || saved.Timer.Since > 0:
		l.timer(holder, pending.Timer(), &saved.Timer)
		l.State.ScheduleWait(slot)
	default:
		l.State.StartWait(slot)
	}
	return true
}

// capture returns the value of one of a block's names. One that the wait did not take with it is 0, or none.
func (l *loader) capture(saved *savefile.Wait, wanted ir.Capture) num.Num {
	t := wanted.Value.Type()
	i := slices.IndexFunc(saved.Names, func(c savefile.Capture) bool { return c.Name == wanted.Name && c.Type == t.String() })
	switch {
	case i < 0:
		l.gained["name "+wanted.Name+", empty, for a wait in "+saved.Owner]++
		return 0
	case sim.IsActor(t):
		return num.Num(l.subject(saved.Names[i].Subject))
	case t == ir.Duration:
		return l.rescaled(saved.Names[i].Value)
	}
	return saved.Names[i].Value
}
