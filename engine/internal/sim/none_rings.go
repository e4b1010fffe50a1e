package sim

import "ledger/engine/internal/state"

// Every link of none is none, so on none "stat Chain default Food + next.Chain" reads itself. A stat that does so,
// perhaps by way of others, is 0 on none. That ends a sum along a list.
//
// Which stat of such a ring is read first depends on what is cached, so all of a ring is found before any of it is
// Cached. This is Tarjan's search for strongly connected components, over the reads that are really made.
type noneRings struct {
	// open holds the stats of none that are being worked out, and those in a ring with one of them.
	open    []statOf
	indexOf map[statOf]int // of each in open
	// reached is the lowest index in open that the stat being worked out has read.
	reached int
	// explaining holds the stats of none whose receipts are being made, each with whether it has met itself.
	explaining map[statOf]bool
}

// inRing reports whether the stat of none that is being worked out is known to be in a ring. A ring may pass through an
// archetype's stat, and caching that stat would hide the ring from the next one to read it.
func (r *noneRings) inRing() bool { return r.reached < len(r.open) }

// fillNone is fill for a stat of none that reads other stats.
func (st *Stats) fillNone(a *state.Actor, s *Stat, key statOf) Num {
	r := &st.rings
	if index, open := r.indexOf[key]; open {
		r.reached = min(r.reached, index)
		return 0
	}
	if !st.startReading(key, s) {
		return 0
	}
	if r.indexOf == nil {
		r.indexOf = map[statOf]int{}
	}
	index, outer := len(r.open), r.reached
	r.open, r.indexOf[key], r.reached = append(r.open, key), index, index+1
	value, faulted := st.computeWatched(a, s, key.member)
	st.stopReading(a)
	if r.reached < index {
		r.reached = min(r.reached, outer)
		return 0
	}
	if r.reached == index {
		value = 0
	}
	for _, each := range r.open[index:] {
		delete(r.indexOf, each)
		st.keep(each, st.w.Program.Stats[each.stat], value, faulted)
	}
	r.open, r.reached = r.open[:index], outer
	return value
}

// explainNone notes the terms of a stat of none, or else that the stat is in a ring.
func (st *Stats) explainNone(s *Stat, key statOf) {
	r, line := &st.rings, st.w.Recorder.Reading
	if _, met := r.explaining[key]; met {
		r.explaining[key] = true
		return
	}
	if r.explaining == nil {
		r.explaining = map[statOf]bool{}
	}
	r.explaining[key] = false
	var value Num
	st.withoutTrace(func() { value = st.compute(key.actor, s, key.member, nil) })
	// A receipt may not go deep enough to meet the stat again.
	if line.Value == 0 && (r.explaining[key] || value != 0) {
		line.Lines, line.Text = nil, line.Text+", as it would read itself through none"
	}
	delete(r.explaining, key)
}
