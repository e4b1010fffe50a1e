package world

import (
	"slices"

	"github.com/zeebo/xxh3"

	"ledger/engine/internal/savefile"
	"ledger/internal/ir"
)

// blockNames returns, for each wait block, the fields by which a save names it.
func (c *compiler) blockNames() []savefile.Wait {
	names, counts := make([]savefile.Wait, len(c.blocks)), map[string]int64{}
	for i, b := range c.blocks {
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

const playOwner = "play"

// blockOf finds a saved wait's block among those of its declaration: one with the same text, in the same place if
// there are several; or else the one in its place, if the declaration has as many as it had.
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
	names, owned, causes := l.code.blockNames(), map[string][]int32{}, map[string]int32{}
	for code, name := range names {
		owned[name.Owner] = append(owned[name.Owner], int32(code))
	}
	for _, c := range l.causes {
		causes[c.key()] = c.index
	}
	for i := range l.saved.Waits {
		saved := &l.saved.Waits[i]
		code := blockOf(saved, names, owned[saved.Owner])
		if code == ir.None || !l.wait(saved, code, causes[saved.Cause]) {
			l.dropped["wait in "+saved.Owner]++
		}
	}
}

// wait loads a pending wait, and is false if something that it needs is gone.
func (l *loader) wait(saved *savefile.Wait, code, cause int32) bool {
	holder, list := l.byID(Actor(saved.Holder)), int32(ir.None)
	switch queue := l.meaningOf(saved.Queue).queue; {
	case saved.Queue != "" && queue == ir.None, !l.countable(&saved.Timer):
		return false
	case saved.Queue != "":
		list = l.queueList(queue)
	case saved.Timer.Event != "":
		list = l.countingList()
	}
	if list != ir.None && holder == l.none {
		return false
	}
	slot, pending := l.waits.New()
	pending.seq, pending.code, pending.list, pending.cause, pending.periodic = saved.Seq, code, list+1, cause, saved.Periodic
	pending.holder, pending.other = l.subject(savefile.Subject{Actor: saved.Holder}), l.refOf(saved.Credit)
	b := l.code.blocks[code]
	if h := l.instanceBy[saved.Instance]; l.lasting(h) && l.effects[l.instances.At(h.slot).effect].key() == b.Owner {
		pending.instance = h
	}
	l.arena.Resize(&pending.captures, int32(len(b.Captures)))
	l.bulk += bulkOf(len(b.Captures), usualNames)
	for i, each := range b.Captures {
		value := l.capture(saved, each)
		l.arena.Of(pending.captures)[i] = value
	}
	if list != ir.None {
		l.enlist(holder, list, slot, false, l.waitChain)
	}
	atFront := pending.prev == 0 || list == l.countingList()
	if atFront && (saved.Timer.Left > 0 || saved.Timer.Since > 0) {
		l.timer(holder, &pending.timer, &saved.Timer)
		l.scheduleWait(slot, pending)
		return true
	}
	pending.event, pending.length = l.meaningOf(saved.Timer.Event).event, max(saved.Timer.Length, 1)
	if pending.event == ir.None {
		pending.length = min(l.ticks(pending.length), maxTicks)
	}
	if atFront {
		l.startWait(slot, pending)
	}
	return true
}

// capture returns the value of one of a block's names. One that the wait did not take with it is 0, or none.
func (l *loader) capture(saved *savefile.Wait, wanted ir.Capture) Num {
	t := wanted.Value.Type()
	i := slices.IndexFunc(saved.Names, func(c savefile.Capture) bool { return c.Name == wanted.Name && c.Type == t.String() })
	switch {
	case i < 0:
		l.gained["name "+wanted.Name+", empty, for a wait in "+saved.Owner]++
		return 0
	case isActor(t):
		return Num(l.subject(saved.Names[i].Subject))
	case t == ir.Duration:
		return l.rescaled(saved.Names[i].Value)
	}
	return saved.Names[i].Value
}
