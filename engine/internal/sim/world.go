package sim

import (
	"slices"

	"ledger/engine/internal/budget"
	"ledger/engine/internal/event"
	"ledger/engine/internal/notice"
	"ledger/engine/internal/receipt"
	"ledger/engine/internal/spatial"
	"ledger/engine/internal/state"
	"ledger/engine/internal/store"
	"ledger/internal/ir"
)

// A World is one running program.
type World struct {
	Meter    budget.Meter
	Program  *Program
	Blocks   *Blocks
	frames   []*Frame
	framesIn int
	// Stack holds the locals of all frames.
	Stack    []Num
	Notices  notice.Queue
	Recorder receipt.Recorder
	Limits   Limits
	// Migrating is set while a save is loaded. Limits that move then keep no ratio, and kill nobody.
	Migrating bool

	Stats     Stats
	Events    Events
	Pools     Pools
	Actors    Actors
	Effects   Effects
	Waits     Waits
	Groups    Groups
	Freezer   Freezer
	Sight     Sight
	Observers Observers
	Space     spatial.Index
	Actions   Actions
	// Dice is nil, unless something stands in for the stream of draws.
	Dice     Dice
	Follower Follower
	// Replaced counts the times that the whole state has been replaced.
	Replaced int64

	// Off holds the caches that a test has turned off, and Misses counts the work that each cache did not save.
	Off    [cacheCount]bool
	Misses [cacheCount]int64

	// Found, handles and refs are stacks of scratch lists. Whoever appends to one cuts it back.
	Found   []spatial.Candidate
	handles []state.Handle
	refs    []state.Ref
	Faults  int64 // how many there have been

	State state.State
}

// Actions is all that this package asks of package action, which stands on it.
type Actions interface {
	// Interrupt breaks off an actor's cast or channel, if it has one.
	Interrupt(a, by *state.Actor)
	// InterruptIfBlocked is Interrupt for an actor with a cast, if its effects now block the ability.
	InterruptIfBlocked(a, by *state.Actor)
	// ActorGoing ends the cast and the flight of an actor that is about to be removed.
	ActorGoing(a *state.Actor)
	// CountCooldowns counts an event for its target's cooldowns.
	CountCooldowns(ev *event.Event)
	// HasRate reports whether an actor has a running cooldown with a rate.
	HasRate(a *state.Actor) bool
	// UpdateRates brings an actor's running cooldowns to their present rates.
	UpdateRates(a *state.Actor)
	// UpdateAuras brings auras up to date as a step ends.
	UpdateAuras()
	// AskSight calls Sight.Ask, and leaves the ability that is being tested as it was.
	AskSight(viewer, other int64) bool
}

// The caches that can be turned off, so that a test can compare a world with its twin.
const (
	StatCache = iota
	QuickRules
	HitPlans
	RepeatedHits
	GridCache
	IdleAuras
	SleepingAutos
	SkippedTicks
	Tallies
	cacheCount
)

// Limits are the limits on memory that a host may change.
type Limits struct{ Actors, Instances int }

const (
	// MaxLimit is the most that either of the Limits may be. It leaves slots for the ghosts and points that waits name.
	MaxLimit = (store.MaxSlot + 1) / 4
	// MaxExtraWords limits the words of the actors, instances and waits that hold more than is usual.
	MaxExtraWords = 1 << 24
)

// Init makes a zero World an empty one. A World points into itself, so it must not be copied afterwards.
func (w *World) Init(program *Program, seed int64, actions Actions) {
	w.Actions = actions
	w.Meter, w.Limits = budget.NewMeter(), Limits{Actors: 1_000_000, Instances: 10_000_000}
	w.Notices, w.Space, w.Recorder.State = notice.NewQueue(&w.State), spatial.NewIndex(&w.State), &w.State
	w.Stats.w, w.Events.w, w.Pools.w, w.Actors.w, w.Effects.w = w, w, w, w, w
	w.Waits.w, w.Freezer.w, w.Sight.w, w.Groups.w = w, w, w, w
	w.Reset(program, program.Blocks)
	w.State.Seed(seed)
}

// CopyFrom makes a new World a copy of another with the same program, with the same limits and no notices or receipts.
// The two share only their program, and so can run on separate threads.
func (w *World) CopyFrom(other *World) {
	w.Blocks, w.Limits, w.Sight.Ask = other.Blocks, other.Limits, other.Sight.Ask
	w.Meter.SetLimit(other.Meter.Limit())
	w.State.CopyFrom(&other.State)
	w.State.RenewShapes()
	for i, n := range other.Stats.Plan.byArchetype {
		n.ends = slices.Clone(n.ends)
		w.Stats.Plan.byArchetype[i] = n
	}
}

// Reset empties the world, and makes it run a program.
func (w *World) Reset(program *Program, blocks *Blocks) {
	if program != w.Program {
		w.Stats.usePlan(&CellPlan{make([]numbering, len(program.Archetypes)+1)})
		w.Events.plans, w.Stats.rings = planTable{}, noneRings{}
		w.Events.Raised = make([]int, len(program.Events))
	}
	w.Program, w.Blocks, w.Recorder.Facts, w.State = program, blocks, program.Facts, state.New(program.Facts)
	w.Space.Metric = program.Metric
	w.forgetDerived()
}

// RollBack puts the world back as it was when its state was copied, and it had some plan of cells.
func (w *World) RollBack(snapshot *state.State, cells *CellPlan) {
	w.Stats.usePlan(cells)
	w.State.RollBack(snapshot)
	w.forgetDerived()
}

// forgetDerived drops what the world has worked out from a state that it no longer has.
func (w *World) forgetDerived() {
	w.Replaced++
	w.Space.Invalidate()
	w.Groups.Forget()
	w.Actors.unfinished = w.Actors.unfinished || w.Program.AurasAtOnce
	w.Observers.All = true
}

// Begin starts an outermost step. It needs an End.
func (w *World) Begin() { w.Meter.Begin() }

// End finishes an outermost step.
func (w *World) End() {
	if w.Meter.Stopped() || w.Actors.unfinished || w.Recorder.On() {
		w.finish()
	}
}

func (w *World) finish() {
	// The dying get one new budget. If they spend that too, the rest go with no event.
	if w.Recover(); w.Sight.Asking {
		// This step is the host's read inside another step, whose dying are not its own.
		return
	}
	if !w.Follower.Still {
		w.Actors.processDeaths()
	}
	w.Recover()
	w.Effects.dropLapsed()
	if w.State.Shapes().Outgrown() {
		w.State.RenewShapes()
	}
	if w.Actors.unfinished = w.Program.AurasAtOnce; w.Recorder.On() {
		w.Recorder.EndStep()
	}
	if w.Program.AurasAtOnce && !w.Follower.Still {
		w.Actions.UpdateAuras()
	}
}

// Recover gives a step that has stopped a new budget, after it has reported the limit that it passed.
func (w *World) Recover() {
	if w.Meter.Stopped() {
		w.ReportStop(ir.Pos{})
		w.Meter.Restart()
		w.Stats.settle()
		w.Stats.abandonSettling()
	}
}

// RoomFor reports whether there may be one more instance or wait, with some extra words.
func (w *World) RoomFor(extraWords int64) bool {
	if w.State.InstanceCount()+w.State.WaitCount() >= w.Limits.Instances {
		w.Meter.Stop(budget.Instances)
	}
	return w.roomForWords(extraWords)
}

func (w *World) roomForWords(extraWords int64) bool {
	if extraWords > 0 && w.State.ExtraWords()+extraWords > MaxExtraWords {
		w.Meter.Stop(budget.Memory)
	}
	return !w.Meter.Stopped()
}

// InHand counts what only a running step should hold.
func (w *World) InHand() int {
	count := w.framesIn + len(w.Stack) + len(w.handles) + len(w.refs) + len(w.Found) +
		len(w.Stats.terms) + len(w.Stats.reads) + len(w.Stats.unsettled) + len(w.Actors.pending) +
		len(w.Events.bound) + len(w.Events.running) + w.Events.procs +
		len(w.Effects.untested) + len(w.Pools.overfull) + w.Pools.together + len(w.Stats.rings.open)
	for kind := range budget.Routines + 1 {
		count += w.Meter.Depth(kind)
	}
	return count
}
