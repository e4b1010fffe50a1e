package persist

import (
	"cmp"
	"slices"

	"github.com/zeebo/xxh3"

	"ledger/engine/internal/names"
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
		if code := blockOf(saved, names, owned[saved.Owner]); code != ir.None {
			l.wait(saved, code, causes)
		} else {
			l.drop("wait in "+saved.Owner, "its block is gone, or cannot be told from the others")
		}
	}
}

// listOf returns the list that a wait goes in, or else why the wait cannot go on.
func (l *loader) listOf(saved *savefile.Wait) (list state.List, why string) {
	switch queue := saved.Queue; {
	case queue == "" && saved.Timer.Event == "":
		return state.NoList, ""
	case !l.countable(&saved.Timer):
		return state.NoList, whyUncountable(&saved.Timer)
	case l.State.RefOf(saved.Holder) == 0:
		return state.NoList, "its holder is gone"
	case queue == "":
		return l.State.CountingList(), ""
	case l.resolve(queue).Queue == ir.None:
		return state.NoList, whyUnknown("queue "+queue, l.renames.queues.Of(queue))
	default:
		return l.State.QueueList(l.resolve(queue).Queue), ""
	}
}

// wait loads a pending wait.
func (l *loader) wait(saved *savefile.Wait, code int32, causes map[string]int32) {
	list, why := l.listOf(saved)
	if why = cmp.Or(why, l.whyNotFrozen(saved, l.Blocks.All[code])); why != "" {
		l.drop("wait in "+saved.Owner, why)
		l.keepForElse(*saved, code, causes)
		return
	}
	event, length := ir.EventID(ir.None), max(saved.Timer.Length, 1)
	if saved.Timer.Event != "" {
		event = l.resolve(saved.Timer.Event).Event
	} else {
		length = l.timerTicks(length)
	}
	slot, pending := l.addWait(saved, code, causes, list, event, length)
	switch {
	case saved.Shot != nil:
		l.flight(slot, saved.Shot)
	case pending.Prev() != 0 && list != l.State.CountingList():
	case saved.Timer.Left > 0 || saved.Timer.Since > 0:
		l.timer(l.State.ByID(saved.Holder), pending.Timer(), &saved.Timer)
		l.State.ScheduleWait(slot)
	default:
		l.State.StartWait(slot)
	}
}

// keepForElse loads a dropped wait that has an else, but starts no timer. Its else runs once the world is whole.
func (l *loader) keepForElse(saved savefile.Wait, code int32, causes map[string]int32) {
	if len(l.Blocks.All[code].Else.Statements) > 0 {
		saved.Frozen, saved.Shot = 0, nil
		slot, _ := l.addWait(&saved, code, causes, state.NoList, ir.None, 1)
		l.elses = append(l.elses, slot)
	}
}

func (l *loader) runElses() {
	for _, slot := range l.elses {
		l.Begin()
		l.Waits.Drop(slot)
		l.End()
	}
}

func (l *loader) addWait(
	saved *savefile.Wait, code int32, causes map[string]int32, list state.List, event ir.EventID, length int64,
) (int32, *state.Wait) {
	block := l.Blocks.All[code]
	cause, known := causes[saved.Cause]
	if !known && saved.Cause != "" {
		l.lose("a wait in " + saved.Owner + " loses the tags of " + saved.Cause + ", which the rules no longer have")
	}
	info := state.WaitInfo{
		Code: code, List: list, Cause: cause, Periodic: saved.Periodic,
		Holder: l.subject(savefile.Subject{Actor: saved.Holder}), Other: l.State.RefOf(saved.Credit),
	}
	if l.freezeWait(&info, saved); saved.Shot != nil {
		info.Kind = state.ShotWait
	}
	if h := l.instances[saved.Instance]; l.State.Holds(h) && l.Program.Effects[l.State.Instance(h.Slot).Effect()].Cause.Key() == block.Owner {
		info.Instance = h
	}
	captures := make([]num.Num, len(block.Captures))
	for i, each := range block.Captures {
		captures[i] = l.capture(saved, each)
	}
	return l.State.AddWait(saved.Seq, info, event, length, captures)
}

// capture returns the value of one of a block's names. One that the wait did not take with it is 0, or none.
func (l *loader) capture(saved *savefile.Wait, wanted ir.Capture) num.Num {
	t := wanted.Value.Type()
	indexOf := func(name string) int {
		return slices.IndexFunc(saved.Names, func(c savefile.Capture) bool { return c.Name == name && l.Program.Names.IsType(t, c.Type) })
	}
	i := indexOf(wanted.Name)
	for _, old := range wanted.Was {
		if at := indexOf(old); at >= 0 && i >= 0 {
			l.lose("a wait in " + saved.Owner + " loses " + old + ", because " + whyUnknown(old, names.Rename{To: wanted.Name, Rank: 1}))
		} else if at >= 0 {
			i = at
		}
	}
	switch {
	case i < 0:
		l.gained.add("name " + wanted.Name + ", empty, for a wait in " + saved.Owner)
		l.lose("a wait in " + saved.Owner + " finds " + wanted.Name + " empty, because the save has no value by that name")
		return 0
	case sim.IsActor(t):
		return num.Num(l.subject(saved.Names[i].Subject))
	case names.IsValue(t):
		return l.nameIn(saved.Owner, t, &saved.Names[i])
	case t == ir.Duration:
		return l.rescaled(saved.Names[i].Value)
	}
	return saved.Names[i].Value
}
