package receipt

import (
	"strconv"

	"ledger/engine/internal/state"
	"ledger/internal/num"
)

// The methods in this file add lines under Reading, which must not be nil.

// ReadSlot notes the read of a slot, which holds a name or "none".
func (r *Recorder) ReadSlot(a *state.Actor, slot, holds string) {
	r.addOnce(&Line{Kind: Slot, Name: slot, Actor: idOf(a), Text: r.Label(a) + "." + slot + " = " + holds})
}

// ReadCell notes the read of a table's cell, such as "Ore[Tin].Mass". The value is 0 unless the cell holds a number.
func (r *Recorder) ReadCell(table, cell, shown string, value num.Num) {
	r.addOnce(&Line{Kind: Cell, Name: table, Value: value, Text: table + cell + " = " + shown})
}

// MoreMembers notes that a group has more members than its receipt shows.
func (r *Recorder) MoreMembers(count int) {
	r.add(&Line{Kind: More, Text: "and " + strconv.Itoa(count) + " more members"})
}
