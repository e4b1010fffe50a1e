package sim

import (
	"ledger/engine/internal/budget"
	"ledger/engine/internal/layout"
	"ledger/engine/internal/state"
	"ledger/engine/internal/store"
	"ledger/internal/ir"
)

// Stats reads stats, caches them for each actor, and keeps the cache and the limits of pools current.
type Stats struct {
	w          *World
	Plan       *CellPlan
	numberings []numbering // those of Plan

	// reads holds the stats that are being worked out, and watcher is the innermost of them, or the limits of a pool.
	reads   []statOf
	watcher nodeOf
	// uncacheable is set if the value being worked out has met a fault.
	uncacheable bool
	// faultedValues holds uncacheable values until the outermost read ends, so that the read stays linear.
	faultedValues map[statOf]Num
	terms         []term
	rings         noneRings

	dropped    []nodeOf // those whose dependents are still to be dropped
	unsettled  store.Heap[state.Ref]
	settling   bool
	explaining bool
	emptying   bool
}

type statOf struct {
	actor  *state.Actor
	stat   ir.StatID
	member layout.Member
}

// Read returns a stat's value, and notes the read if a receipt wants it.
func (st *Stats) Read(a *state.Actor, s *Stat, member layout.Member) Num {
	value := st.Cached(a, s, member)
	if value == state.Unknown {
		value = st.fill(a, s, member)
	}
	if st.w.Recorder.Reading != nil {
		st.explain(a, s, member, value, nil)
	}
	return value
}

// ReadFiltered is Read for a stat that has modifiers with filters, which count if a rule is reading.
// Such a value depends on the event, and so is not cached.
func (st *Stats) ReadFiltered(f *Frame, a *state.Actor, s *Stat, member layout.Member) Num {
	if f.Event == nil || !a.HasFilteredModifiers() {
		return st.Read(a, s, member)
	}
	w := st.w
	if st.AddRisk(w.Program.RiskOf(a)); !st.hasFilteredModifier(a, s, member) {
		return st.Read(a, s, member)
	}
	reading := w.Recorder.Reading
	w.Recorder.Reading = nil
	value := st.compute(a, s, member, f)
	if w.Recorder.Reading = reading; reading != nil {
		st.explain(a, s, member, value, f)
	}
	return value
}

// explain notes a read, and works the value out once more to note each term.
func (st *Stats) explain(a *state.Actor, s *Stat, member layout.Member, value Num, rule *Frame) {
	st.w.Recorder.ReadStat(a, s.ID, member, value, func() {
		if a == st.w.State.None() {
			st.explainNone(s, statOf{a, s.ID, member})
		} else {
			st.withoutTrace(func() { st.compute(a, s, member, rule) })
		}
	})
}

// withoutTrace runs code again for a receipt. That second run reports no fault, and costs the step nothing.
// So it is left out once a step pays for filling caches, which it would fill for free.
func (st *Stats) withoutTrace(do func()) {
	w := st.w
	if w.Meter.Exact() {
		return
	}
	meter, quiet, faults, uncacheable, explaining := w.Meter, w.Notices.Quiet, w.Faults, st.uncacheable, st.explaining
	w.Notices.Quiet, st.explaining = true, true
	do()
	w.Meter, w.Notices.Quiet, w.Faults, st.uncacheable, st.explaining = meter, quiet, faults, uncacheable, explaining
}

// fill works out a value that is not cached, and caches it.
func (st *Stats) fill(a *state.Actor, s *Stat, member layout.Member) Num {
	w, key := st.w, statOf{a, s.ID, member}
	if len(st.faultedValues) > 0 {
		if value, known := st.faultedValues[key]; known {
			st.uncacheable = true
			return value
		}
	}
	if !s.Simple && a == w.State.None() {
		return st.fillNone(a, s, key)
	}
	// A simple stat reads no other, and so can be in no cycle.
	if s.Simple && !st.Charge(budget.Statement) || !s.Simple && !st.startReading(key, s) {
		return 0
	}
	value, faulted := st.computeWatched(a, s, member)
	if !s.Simple {
		st.stopReading(a)
	}
	if faulted || !st.rings.inRing() {
		st.keep(key, s, value, faulted)
	}
	return value
}

// computeWatched works out a value for the cache, and reports whether that met a fault.
func (st *Stats) computeWatched(a *state.Actor, s *Stat, member layout.Member) (value Num, faulted bool) {
	w := st.w
	w.Misses[StatCache]++
	outerUncacheable, outerWatcher, reading := st.uncacheable, st.watcher, w.Recorder.Reading
	st.uncacheable, st.watcher, w.Recorder.Reading = false, nodeOf{a, s.Node}, nil
	value = st.compute(a, s, member, nil)
	faulted = st.uncacheable
	st.uncacheable, st.watcher, w.Recorder.Reading = faulted || outerUncacheable, outerWatcher, reading
	return value, faulted
}

// keep caches a value, if it may be cached.
func (st *Stats) keep(key statOf, s *Stat, value Num, faulted bool) {
	switch {
	case faulted:
		st.keepFaulted(key, value)
	case st.w.Off[StatCache]:
		key.actor.Cache.Faulted = true
	default:
		st.store(key.actor, s, key.member, value)
	}
}

func (st *Stats) keepFaulted(key statOf, value Num) {
	key.actor.Cache.Faulted = true
	if len(st.reads) == 0 {
		// Each read of the value works all of it out again.
		st.addWideRisk()
		st.AddRisk(0)
		return
	}
	if st.faultedValues == nil {
		st.faultedValues = map[statOf]Num{}
	}
	st.faultedValues[key] = value
}

// startReading notes that a stat is being worked out, or faults if that would never end.
func (st *Stats) startReading(key statOf, s *Stat) bool {
	w := st.w
	switch {
	case key.actor.Cache.Reading > 0 && st.isReading(key):
		w.Fault(&s.Pos, statCycle)
	case len(st.reads) >= w.Program.MaxReading:
		w.Fault(&s.Pos, statsTooDeep)
	case st.Charge(budget.Statement):
		key.actor.Cache.Reading++
		st.reads = append(st.reads, key)
		return true
	}
	return false
}

// isReading looks far back only at depths that are powers of two. That keeps a long chain linear, and still ends
// every cycle.
func (st *Stats) isReading(key statOf) bool {
	depth := len(st.reads)
	for i, left := depth-1, key.actor.Cache.Reading; left > 0; i-- {
		if st.reads[i] == key {
			return true
		}
		// A cycle that passes through none is a ring, which fillNone ends.
		if st.reads[i].actor == st.w.State.None() {
			return false
		}
		if st.reads[i].actor == key.actor {
			left--
		}
		if st.Charge(1); depth-i > 64 && depth&(depth-1) != 0 {
			break
		}
	}
	return false
}

func (st *Stats) stopReading(a *state.Actor) {
	a.Cache.Reading--
	if st.reads = st.reads[:len(st.reads)-1]; len(st.reads) == 0 && len(st.faultedValues) > 0 {
		st.faultedValues = nil
	}
}

// Charge counts the work of live code, and reports whether that code may go on.
func (st *Stats) Charge(work int64) bool {
	if st.w.Meter.ChargeCache(work) {
		return true
	}
	st.uncacheable = true
	return false
}

// DoNotCache keeps the value that is being worked out from being cached.
func (st *Stats) DoNotCache() { st.uncacheable = true }

// ArchetypeBase reads a base on a model: an actor outside the world that has an archetype's bases and no more.
func (st *Stats) ArchetypeBase(archetype ir.ArchetypeID, s *Stat, member layout.Member) Num {
	w := st.w
	model := w.State.Model(archetype)
	// The complement keeps this read apart from a read of the model's finished stat.
	if !st.startReading(statOf{model, ^s.ID, member}, s) {
		return 0
	}
	f, reading := w.Enter(model), w.Recorder.Reading
	f.Portion, w.Recorder.Reading = member, nil
	value := st.baseOf(f, s, member)
	w.Recorder.Reading = reading
	w.Exit()
	st.stopReading(model)
	return value
}

// SetBase gives an actor a base of its own.
func (st *Stats) SetBase(a *state.Actor, s *Stat, member layout.Member, value Num) {
	st.w.State.SetBase(a, state.BaseKey{Stat: s.ID, Member: member}, value)
	st.Changed(a, &s.Change)
}
