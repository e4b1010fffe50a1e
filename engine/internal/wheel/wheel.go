// Package wheel keeps a world's timers, and hands over each tick's in the order that they must run.
// A timer is never taken out: its owner checks it when it is due, and sweeps now and then.
package wheel

import (
	"iter"
	"slices"

	"ledger/engine/internal/store"
	"ledger/internal/num"
)

// Timer is something due in a tick. Those of one tick run in order of Rank, Effect, Seq and Part.
type Timer struct {
	Rank   int64
	Seq    int64
	Due    int64
	Effect int32
	Part   int32
	Slot   int32
	Carry  int32
	// Last is a cache, for the timer's owner.
	Last Result
}

// A Result is what a timer did when it last ran.
type Result struct {
	Stamp    int64 // when that was worked out, or 0
	Amount   num.Num
	Work     int32
	NoSource bool
}

// Before orders the timers that are too far off for the wheel.
func (t Timer) Before(other Timer) bool { return t.Due < other.Due }

func (t *Timer) runsBefore(other *Timer) bool {
	switch {
	case t.Rank != other.Rank:
		return t.Rank < other.Rank
	case t.Effect != other.Effect:
		return t.Effect < other.Effect
	case t.Seq != other.Seq:
		return t.Seq < other.Seq
	}
	return t.Part < other.Part
}

const spokes = 256

// Wheel holds timers. The zero Wheel is empty.
type Wheel struct {
	near  [spokes][]Timer
	far   store.Heap[Timer]
	count int
	swept int // count after the last sweep

	// Emptied spokes lend their memory to those that fill next, so that only the spokes in use hold any.
	spare                  [][]Timer
	taken, sorted, merging []Timer
	runs                   []int
}

// Add adds a timer that is due after the tick now.
func (w *Wheel) Add(now int64, t *Timer) {
	w.count++
	if t.Due-now >= spokes {
		w.far.Push(*t)
		return
	}
	spoke := &w.near[t.Due&(spokes-1)]
	w.lend(spoke)
	*spoke = append(store.Grown(*spoke, 1), *t)
}

// lend gives spare memory to a list that has none.
func (w *Wheel) lend(to *[]Timer) {
	if n := len(w.spare); *to == nil && n > 0 {
		*to, w.spare = w.spare[n-1], w.spare[:n-1]
	}
}

// Take removes and returns the timers of a tick, in order. They are good until the next Take.
func (w *Wheel) Take(tick int64) []Timer {
	spoke := &w.near[tick&(spokes-1)]
	if len(*spoke) == 0 && (len(w.far) == 0 || w.far[0].Due > tick) {
		return nil
	}
	if w.taken != nil {
		w.spare = append(w.spare, w.taken[:0])
	}
	w.taken, *spoke = *spoke, nil
	due := w.taken
	if len(w.far) > 0 && w.far[0].Due <= tick {
		for due = append(w.sorted[:0], due...); len(w.far) > 0 && w.far[0].Due <= tick; {
			due = append(due, w.far.Pop())
		}
		w.sorted = due
	}
	w.count -= len(due)
	w.swept = min(w.swept, w.count+len(due))
	return w.sort(due)
}

// sort merges the runs that are already in order. Timers mostly start again as they fire, so there are few.
func (w *Wheel) sort(due []Timer) []Timer {
	runs := append(w.runs[:0], 0)
	for i := 1; i < len(due); i++ {
		if due[i].runsBefore(&due[i-1]) {
			runs = append(runs, i)
		}
	}
	for len(runs) > 1 {
		into, count := slices.Grow(w.merging[:0], len(due))[:len(due)], len(runs)
		runs = append(runs, len(due), len(due))
		for i := 0; i < count; i += 2 {
			start, middle, end := runs[i], runs[i+1], runs[i+2]
			merge(into[start:end], due[start:middle], due[middle:end])
			runs[i/2] = start
		}
		runs = runs[:(count+1)/2]
		due, w.sorted, w.merging = into, into, w.sorted
	}
	w.runs = runs
	return due
}

func merge(into, left, right []Timer) {
	i, j := 0, 0
	for i < len(left) && j < len(right) {
		if right[j].runsBefore(&left[i]) {
			into[i+j] = right[j]
			j++
		} else {
			into[i+j] = left[i]
			i++
		}
	}
	copy(into[i+j:], left[i:])
	copy(into[len(left)+j:], right[j:])
}

// Crowded reports whether enough timers have come since the last sweep to pay for another.
func (w *Wheel) Crowded() bool { return w.count > 2*w.swept+1024 }

// Sweep drops the timers that no longer stand for anything.
func (w *Wheel) Sweep(stale func(Timer) bool) {
	w.count = 0
	for i := range w.near {
		w.near[i] = slices.DeleteFunc(w.near[i], stale)
		w.count += len(w.near[i])
	}
	kept := slices.DeleteFunc(w.far, stale)
	w.far = kept[:0]
	for _, t := range kept {
		w.far.Push(t)
	}
	w.count += len(w.far)
	w.swept = w.count
}

// All yields every timer, in no order.
func (w *Wheel) All() iter.Seq[Timer] {
	return func(yield func(Timer) bool) {
		for _, timers := range append(w.near[:], w.far) {
			for _, t := range timers {
				if !yield(t) {
					return
				}
			}
		}
	}
}

// CopyFrom makes w hold the timers of other, in the memory that w already has.
func (w *Wheel) CopyFrom(other *Wheel) {
	for i := range w.near {
		if spoke := &w.near[i]; *spoke != nil && len(other.near[i]) == 0 {
			w.spare, *spoke = append(w.spare, (*spoke)[:0]), nil
		}
	}
	for i := range w.near {
		if spoke := &w.near[i]; len(other.near[i]) > 0 {
			w.lend(spoke)
			*spoke = append((*spoke)[:0], other.near[i]...)
		}
	}
	w.far = append(w.far[:0], other.far...)
	w.count, w.swept = other.count, other.swept
}

// First returns the first tick after now in which a timer is due, or false if there is no timer.
func (w *Wheel) First(now int64) (due int64, found bool) {
	if found = len(w.far) > 0; found {
		due = w.far[0].Due
	}
	for tick := now + 1; tick < now+spokes && (!found || tick < due); tick++ {
		if len(w.near[tick&(spokes-1)]) > 0 {
			return tick, true
		}
	}
	return due, found
}
