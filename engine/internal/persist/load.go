package persist

import (
	"fmt"
	"slices"

	"ledger/engine/internal/action"
	"ledger/engine/internal/budget"
	"ledger/engine/internal/layout"
	"ledger/engine/internal/names"
	"ledger/engine/internal/notice"
	"ledger/engine/internal/savefile"
	"ledger/engine/internal/sim"
	"ledger/engine/internal/state"
	"ledger/engine/internal/store"
	"ledger/internal/ir"
	"ledger/internal/num"
)

// A loader builds a state from a save that has been validated, so nothing that it does can fail.
type loader struct {
	*action.World
	saved                   *savefile.State
	program                 *action.Program // the one to load under, which the world may not run yet
	blocks                  *sim.Blocks
	edited                  bool // the catalog is not the one that the save was made under
	hasLargeEffects         bool
	renames                 renames
	dropped, gained, losses tally
	archetypes              map[string]*savedArchetype // by the names in the save
	ghosts                  map[int64]state.Ref
	instances               map[int64]state.Handle // by seq, those that waits name
	cooldowns               map[string]int32
	frozen                  map[int64]*state.Actor // by their numbers in the save
	innate                  []state.Handle         // those that actors have gained
	elses                   []int32                // the dropped waits whose else is still to run
	// What needs expressions to be worked out waits until every actor is there.
	unfinished []func()
}

// A savedArchetype is one of a save's archetypes, and what it gave its actors when the save was made.
type savedArchetype struct {
	id      ir.ArchetypeID
	effects map[ir.EffectID]bool
	pools   map[ir.PoolID]bool
}

// Load replaces a world's state with a save's, under a program. It changes the record. On an error the world is as it was.
func Load(w *action.World, saved *savefile.State, program *action.Program, blocks *sim.Blocks) (Report, error) {
	if saved.Export {
		return Report{}, &refusal{savefile.ErrNotASave, "this is an export of actors, not a save of a whole world: import it"}
	}
	if err := saved.Validate(store.MaxID, state.MaxTicks); err != nil {
		return Report{}, err
	}
	l := newLoader(w, saved, program, blocks)
	if err := l.checkFits(0, 0, 0); err != nil {
		return Report{}, err
	}
	return l.replace(), nil
}

// Repack builds a world's state again, in no more memory than it needs.
func Repack(w *action.World) { newLoader(w, Save(w), w.Program, w.Blocks).replace() }

// newLoader brings the names in a save up to date, and does not touch the world yet.
func newLoader(w *action.World, saved *savefile.State, program *action.Program, blocks *sim.Blocks) *loader {
	l := &loader{
		World: w, saved: saved, program: program, blocks: blocks, edited: saved.Digest != program.Digest,
		dropped: tally{}, gained: tally{}, losses: tally{}, archetypes: map[string]*savedArchetype{},
		ghosts: map[int64]state.Ref{}, instances: map[int64]state.Handle{}, cooldowns: map[string]int32{},
		frozen: map[int64]*state.Actor{},
	}
	l.hasLargeEffects = slices.ContainsFunc(program.EffectFacts, func(e layout.Effect) bool { return e.ExtraWords > 0 })
	if l.edited {
		l.renames = renamesOf(program, blocks)
		l.renames.apply(saved)
		l.dropRemoved()
	}
	for _, a := range saved.Archetypes {
		if id := l.resolve(l.renames.archetypes.Of(a.Name).To).Archetype; id != ir.None {
			l.archetypes[a.Name] = l.savedArchetype(id, a)
		}
	}
	for key, c := range program.Cooldowns {
		l.cooldowns[c.Name] = int32(key)
	}
	return l
}

func (l *loader) savedArchetype(id ir.ArchetypeID, saved savefile.Archetype) *savedArchetype {
	a := &savedArchetype{id, map[ir.EffectID]bool{}, map[ir.PoolID]bool{}}
	for _, name := range saved.Effects {
		a.effects[l.resolve(name).Effect] = true
	}
	for _, name := range saved.Pools {
		a.pools[l.resolve(name).Pool] = true
	}
	return a
}

// checkFits makes the refusals that depend on the catalog and the host. The world keeps some actors, instances and
// extra words.
func (l *loader) checkFits(actors, instances int, words int64) error {
	instances += len(l.saved.Waits)
	for i := range l.saved.Actors {
		a := &l.saved.Actors[i]
		if l.archetypes[a.Archetype] == nil {
			return fmt.Errorf("actor %d cannot go on, as %w", a.ID, l.program.Names.Missing(a.Archetype, names.Archetype))
		}
		words += l.extraWords(a)
		if instances += len(a.Instances); a.Cast != nil && l.saved.Export {
			instances++
		}
	}
	for i := range l.saved.Frozen {
		instances += len(l.saved.Frozen[i].Copy.Instances)
		words += l.instanceWords(&l.saved.Frozen[i].Copy)
	}
	subject := "the save is "
	if l.saved.Export {
		subject = "with these actors the world would be "
	}
	switch {
	case actors+len(l.saved.Actors) > l.Limits.Actors:
		return &refusal{savefile.ErrTooLarge, subject + l.DescribeLimit(budget.Actors)}
	case instances > l.Limits.Instances:
		return &refusal{savefile.ErrTooLarge, subject + l.DescribeLimit(budget.Instances)}
	case words > sim.MaxExtraWords+sim.MaxExtraWords/8:
		// A world checks its limit as things are made, and so may end a little past it.
		return &refusal{savefile.ErrTooLarge, subject + l.DescribeLimit(budget.Memory)}
	}
	return nil
}

// extraWords returns what a saved actor will count toward the limit on memory, which its size in the save does not show.
func (l *loader) extraWords(a *savefile.Actor) int64 {
	return l.program.ExtraWordsOf(l.archetypes[a.Archetype].id) + l.instanceWords(a)
}

func (l *loader) instanceWords(a *savefile.Actor) (words int64) {
	if !l.hasLargeEffects {
		return 0
	}
	for i := range a.Instances {
		if effect := l.resolve(a.Instances[i].Effect).Effect; effect != ir.None {
			words += l.program.EffectFacts[effect].ExtraWords
		}
	}
	return words
}

// A refusal has a message of its own, and wraps one of the errors of a save.
type refusal struct {
	kind    error
	message string
}

func (e *refusal) Error() string { return e.message }

func (e *refusal) Unwrap() error { return e.kind }

// replace empties the world, and then builds the saved one.
func (l *loader) replace() Report {
	l.Reset(l.program, l.blocks)
	l.State.SetCounters(l.ticks(l.saved.Tick), l.saved.LastID, l.saved.Seq)
	l.State.LoadDraws(l.saved.Draws)
	return l.build()
}

// build adds the saved actors and waits to the world.
func (l *loader) build() Report {
	// The host hears nothing of a world being put back as it was, not even faults, which it has heard before.
	wanted := l.Notices.Wanted
	if l.Migrating, l.Notices.Wanted = true, 0; l.edited {
		l.Notices.Wanted = wanted & notice.Faulted
	}
	l.loadState()
	l.Groups.Forget()
	l.workOut()
	l.Migrating, l.Notices.Wanted = false, wanted
	l.removeSpentShots()
	if !l.edited && !l.saved.Export {
		l.State.NoteAurasCurrent()
	}
	l.startGained()
	l.runElses()
	// This step brings auras up to date, if the catalog wants that at once.
	l.Begin()
	l.End()
	return l.report()
}

// loadState loads all that the save holds, and works nothing out.
func (l *loader) loadState() {
	saved := l.saved
	for i := range saved.Waits {
		l.instances[saved.Waits[i].Instance] = state.Handle{}
	}
	for _, k := range saved.Keys {
		l.State.SetKey(k.Actor, k.Key)
	}
	for i := range saved.Actors {
		l.State.NewActor(saved.Actors[i].ID, l.archetypes[saved.Actors[i].Archetype].id)
	}
	for _, g := range saved.Ghosts {
		l.ghosts[g.ID] = l.State.NewGhost(g.ID, g.Side, g.Place)
	}
	l.eachActor(l.actor)
	l.loadWaits()
	for _, g := range saved.Ghosts {
		l.State.Unpin(l.ghosts[g.ID])
	}
}

// workOut works out what the save lacks: new keeps, effects and pools, and all limits.
func (l *loader) workOut() {
	for _, finish := range l.unfinished {
		l.asStep(finish)
	}
	l.eachActor(l.gainEffects)
	l.eachActor(l.fillPools)
	l.eachActor(func(a *state.Actor, _ *savefile.Actor) { l.Actors.FinishInitializing(a) })
	l.eachActor(func(a *state.Actor, _ *savefile.Actor) {
		for _, id := range l.State.Shape(a).Pools {
			l.Pools.CheckRatio(a, l.Program.Pools[id])
		}
	})
	// An import may leave behind what a limit was worked out from.
	if l.edited || l.saved.Export {
		l.eachActor(l.reportCutPools)
	}
}

// startGained starts the effects that archetypes have gained, now that the world is whole.
func (l *loader) startGained() {
	for _, h := range l.innate {
		if l.Begin(); l.State.Holds(h) {
			l.Effects.TakeLateKeeps(h)
			l.Effects.NotifyApplied(l.State.Instance(h.Slot))
			l.Effects.OnStarted(h)
		}
		l.End()
	}
	// The end of a step tests the conditions that instances last while.
	l.Begin()
	l.End()
}

func (l *loader) eachActor(do func(*state.Actor, *savefile.Actor)) {
	for i := range l.saved.Actors {
		l.asStep(func() { do(l.State.ByID(l.saved.Actors[i].ID), &l.saved.Actors[i]) })
	}
}

// asStep gives one part of the loading a step's budget.
func (l *loader) asStep(do func()) {
	l.Begin()
	do()
	l.Recover()
}

func (l *loader) resolve(name string) *names.Resolved { return l.program.Names.Resolve(name) }

// rescaled converts ticks, or a duration, to the new rate.
func (l *loader) rescaled(n num.Num) num.Num {
	converted, _ := num.MulDiv(n, num.Num(l.Program.Rate), num.Num(l.saved.Rate))
	return converted
}

// ticks converts a number of ticks to the new rate. What was above zero stays so.
func (l *loader) ticks(n int64) int64 {
	return min(max(int64(l.rescaled(num.Num(n))), min(n, 1)), savefile.MaxTick)
}

// timerTicks is ticks for the length of a timer.
func (l *loader) timerTicks(n int64) int64 { return min(l.ticks(n), state.MaxTicks) }

// carry is dropped when the rate changes, because it is a part of a tick of another size.
func (l *loader) carry(t *savefile.Timer) num.Num {
	if int64(l.Program.Rate) != l.saved.Rate {
		return 0
	}
	return t.Carry
}

// countable is false for a timer that counts an event that the catalog lacks.
func (l *loader) countable(saved *savefile.Timer) bool {
	return saved == nil || saved.Event == "" || l.resolve(saved.Event).Event != ir.None
}

// whyUncountable is the reason for dropping what has a timer that is not countable.
func whyUncountable(saved *savefile.Timer) string {
	return "it counts the event " + saved.Event + ", which the rules no longer have"
}

// timer sets a countable timer running.
func (l *loader) timer(a *state.Actor, t *state.Timer, saved *savefile.Timer) {
	if saved.Event == "" {
		l.State.ResumeTimer(a, t, state.Ticks, ir.None, l.timerTicks(saved.Left), l.timerTicks(saved.Length), 0)
	} else {
		l.State.ResumeTimer(a, t, state.Events, l.resolve(saved.Event).Event, saved.Left, saved.Length, saved.Since)
	}
}

// subject returns a pinned ref.
func (l *loader) subject(s savefile.Subject) state.Ref {
	if s.Point != nil {
		return l.State.NewGhost(0, 0, s.Point)
	}
	if ghost := l.ghosts[s.Actor]; ghost != 0 {
		return l.State.Pin(ghost)
	}
	return l.State.Pin(l.State.RefOf(s.Actor))
}
