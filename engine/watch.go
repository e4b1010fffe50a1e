package engine

import (
	"maps"
	"slices"

	"ledger/engine/internal/names"
	"ledger/engine/internal/notice"
)

// A watch is a stat that the host watches, and the value that the host last heard of.
type watch struct {
	stat  *Name
	value Number
}

// WatchStat makes the world send a StatChanged when an actor's stat, or a member such as "Resist.Fire", has a new value.
// The notice comes after the others of the call, and only if the value is not what it was at the last such notice.
// A watch ends when its actor has gone. It is no part of a save or of a fork.
func (w *World) WatchStat(a Actor, stat *Name) error {
	if err := w.checkSetting(w.resolve(stat), names.Stat, a); err != nil || w.actor(a).Gone() {
		return err
	}
	if !slices.ContainsFunc(w.watches[a], watching(stat)) {
		if w.watches == nil {
			w.watches = map[Actor][]watch{}
		}
		value, _ := w.readQuietly(a, stat)
		w.watches[a], w.actor(a).Cache.Observed = append(w.watches[a], watch{stat, value}), true
	}
	return nil
}

// UnwatchStat undoes WatchStat.
func (w *World) UnwatchStat(a Actor, stat *Name) error {
	if err := w.checkSetting(w.resolve(stat), names.Stat, a); err != nil {
		return err
	}
	if left := slices.DeleteFunc(w.watches[a], watching(stat)); len(left) > 0 {
		w.watches[a] = left
	} else {
		delete(w.watches, a)
	}
	return nil
}

func watching(stat *Name) func(watch) bool {
	return func(each watch) bool { return each.stat.text == stat.text }
}

func (w *World) readQuietly(a Actor, stat *Name) (Number, error) {
	defer w.quietly()()
	return w.Read(a, stat)
}

// quietly keeps faults from being reported, until the function that it returns is called.
func (w *World) quietly() (undo func()) {
	was := w.sim.Notices.Quiet
	w.sim.Notices.Quiet = true
	return func() { w.sim.Notices.Quiet = was }
}

// noticeStats adds a notice for each watched stat that has changed. It reads only the actors whose stats may have.
func (w *World) noticeStats() {
	observers := &w.sim.Observers
	var changed []Actor
	if observers.All {
		changed = slices.Collect(maps.Keys(w.watches))
	}
	for _, id := range observers.Changed {
		changed = append(changed, Actor(id))
	}
	observers.Changed, observers.All = observers.Changed[:0], false
	slices.Sort(changed)
	for _, id := range slices.Compact(changed) {
		a, watches := w.actor(id), w.watches[id]
		if a.Gone() {
			delete(w.watches, id)
			continue
		}
		for i := range watches {
			// A reload may have taken the stat away.
			if value, err := w.readQuietly(id, watches[i].stat); err == nil && value != watches[i].value {
				if watches[i].value = value; w.sim.Notices.Wants(notice.StatChanged) {
					w.sim.Notices.Add(notice.StatChanged, a, w.sim.State.None(), watches[i].stat.text).Value = value.inner()
				}
			}
		}
		a.Cache.Observed = len(watches) > 0
	}
}
