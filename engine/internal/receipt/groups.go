package receipt

import "strconv"

// MoreMembers notes that a group has more members than its receipt shows. Reading must not be nil.
func (r *Recorder) MoreMembers(count int) {
	r.add(&Line{Kind: More, Text: "and " + strconv.Itoa(count) + " more members"})
}
