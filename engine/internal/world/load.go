package world

import (
	"fmt"
	"maps"
	"slices"

	"ledger/engine/internal/savefile"
	"ledger/engine/internal/store"
	"ledger/internal/ir"
	"ledger/internal/num"
)

// Report says what a world lost and gained in moving to another catalog. Each line names one thing and how many
// there were of it, such as "effect Cursed (2)". Both lists are empty when the catalog is the same.
type Report struct {
	Dropped []string `json:"dropped"`
	Gained  []string `json:"gained"`
}

// Restore replaces the world's state with a save's, under the world's own catalog.
func (w *World) Restore(file []byte) (Report, error) {
	saved, err := savefile.Decode(file)
	if err != nil {
		return Report{}, err
	}
	return w.load(saved, w.code)
}

// Reload moves the world to another catalog. It is the same migration that opens an old save.
func (w *World) Reload(catalog *ir.Catalog) (Report, error) {
	return w.load(w.export(), programOf(catalog).compiler)
}

// A loader builds a state from a save that has been validated, so nothing that it does can fail.
type loader struct {
	*World
	saved           *savefile.State
	edited          bool // the catalog is not the one that the save was made under
	dropped, gained map[string]int
	gifts           map[string]*savefile.Archetype
	ghosts          map[int64]*actor
	instanceBy      map[int64]handle
	cooldownBy      map[string]int32
	// What needs expressions worked out waits until every actor is there.
	unfinished []func()
}

func (w *World) load(saved *savefile.State, code *compiler) (Report, error) {
	if err := saved.Validate(store.MaxID, maxTicks); err != nil {
		return Report{}, err
	}
	if err := w.admitsSave(saved, code.program); err != nil {
		return Report{}, err
	}
	w.adopt(code, newState(code.program))
	l := &loader{
		World: w, saved: saved, edited: saved.Digest != w.Digest, dropped: map[string]int{}, gained: map[string]int{},
		gifts: map[string]*savefile.Archetype{}, ghosts: map[int64]*actor{}, instanceBy: map[int64]handle{}, cooldownBy: map[string]int32{},
	}
	for i, gift := range saved.Archetypes {
		l.gifts[gift.Name] = &saved.Archetypes[i]
	}
	for key, c := range w.cooldownsBy {
		l.cooldownBy[c.name] = int32(key)
	}
	l.build()
	return Report{lines(l.dropped), lines(l.gained)}, nil
}

// admitsSave makes the refusals that depend on the catalog and the host.
func (w *World) admitsSave(saved *savefile.State, p *program) error {
	instances := len(saved.Waits)
	for i := range saved.Actors {
		a := &saved.Actors[i]
		if m := p.meaningOf(a.Archetype); m.archetype == ir.None {
			return fmt.Errorf("actor %d cannot go on, as %w", a.ID, p.misnamed(m, anArchetype))
		}
		instances += len(a.Instances)
	}
	switch {
	case len(saved.Actors) > w.limits.Actors:
		return fmt.Errorf("the save is %s", w.describe(tooManyActors))
	case instances > w.limits.Instances:
		return fmt.Errorf("the save is %s", w.describe(tooManyInstances))
	}
	return nil
}

func lines(counts map[string]int) (lines []string) {
	for _, what := range slices.Sorted(maps.Keys(counts)) {
		lines = append(lines, fmt.Sprintf("%s (%d)", what, counts[what]))
	}
	return lines
}

func (l *loader) build() {
	saved, listening := l.saved, l.listening
	l.tick, l.lastID, l.seq = l.ticks(saved.Tick), saved.LastID, saved.Seq
	_ = l.draws.UnmarshalBinary(saved.Draws)
	// The host hears nothing of a world being put back as it was, and faults that it has heard before.
	l.migrating, l.listening = true, 0
	if l.edited {
		l.listening = listening & Faulted
	}
	for i := range saved.Actors {
		l.begin()
		l.newActor(saved.Actors[i].ID, l.archetypes[l.meaningOf(saved.Actors[i].Archetype).archetype])
	}
	for _, g := range saved.Ghosts {
		a := l.newGhost(g.ID)
		a.lastSide, l.ghosts[g.ID] = g.Side, a
		if g.Place != nil {
			a.place, a.flags = *g.Place, placed
		}
	}
	l.eachActor(l.actor)
	l.loadWaits()
	for _, g := range saved.Ghosts {
		l.unpinActor(l.ghosts[g.ID].ghost)
	}
	for _, finish := range l.unfinished {
		l.bounded(finish)
	}
	first := len(l.handles)
	l.eachActor(l.gainEffects)
	l.eachActor(l.fillPools)
	l.eachActor(func(a *actor, _ *savefile.Actor) {
		a.flags &^= forming
		l.changed(a)
	})
	l.eachActor(l.checkRatios)
	l.migrating, l.listening = false, listening
	for i, last := first, len(l.handles); i < last; i++ {
		l.begin()
		if h := l.handles[i]; l.lasting(h) {
			l.retake(l.handles[i : i+1])
			l.tellApplied(l.instances.At(h.slot))
			l.begun(h)
		}
		l.end()
	}
	l.handles = l.handles[:first]
}

func (l *loader) eachActor(do func(*actor, *savefile.Actor)) {
	for i := range l.saved.Actors {
		l.bounded(func() { do(l.byID(Actor(l.saved.Actors[i].ID)), &l.saved.Actors[i]) })
	}
}

// bounded gives one part of the loading a step's budget.
func (l *loader) bounded(do func()) {
	l.begin()
	if do(); l.stopped() {
		l.resume()
	}
}

// rescaled converts ticks, or a duration, to the new rate.
func (l *loader) rescaled(n Num) Num {
	converted, _ := num.MulDiv(n, Num(l.Rate), Num(l.saved.Rate))
	return converted
}

// ticks converts a number of ticks to the new rate. What was above zero stays so.
func (l *loader) ticks(n int64) int64 {
	return min(max(int64(l.rescaled(Num(n))), min(n, 1)), savefile.MaxTick)
}

// carry is dropped when the rate changes, as it is a part of a tick of another size.
func (l *loader) carry(t *savefile.Timer) Num {
	if int64(l.Rate) != l.saved.Rate {
		return 0
	}
	return t.Carry
}

// timer sets a running timer, and is false if it counts an event that is gone.
func (l *loader) timer(a *actor, t *timer, saved *savefile.Timer) bool {
	if saved.Event == "" {
		*t = timer{unit: inTicks, due: l.tick + min(l.ticks(saved.Left), maxTicks), length: min(l.ticks(saved.Length), maxTicks)}
		return true
	}
	event := l.meaningOf(saved.Event).event
	if event != ir.None {
		*t = timer{inEvents, event, saved.Left, saved.Length, saved.Since}
		a.counting++
	}
	return event != ir.None
}

func (l *loader) countable(saved *savefile.Timer) bool {
	return saved == nil || saved.Event == "" || l.meaningOf(saved.Event).event != ir.None
}

// subject returns a pinned ref.
func (l *loader) subject(s savefile.Subject) ref {
	if s.Point != nil {
		return l.newPoint((*Point)(s.Point))
	}
	if ghost := l.ghosts[s.Actor]; ghost != nil {
		return l.pinActor(ghost.ghost)
	}
	return l.pinActor(l.refOf(s.Actor))
}

func (l *loader) refOf(id int64) ref { return l.index.Get(id) }
