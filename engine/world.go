package engine

import (
	"ledger/engine/internal/action"
	"ledger/engine/internal/budget"
	"ledger/engine/internal/compile"
	"ledger/engine/internal/estimate"
	"ledger/engine/internal/feed"
	"ledger/engine/internal/replica"
	"ledger/engine/internal/sim"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
	"ledger/lang"
)

// A World is one running catalog. Make one with [New], and do not copy it: [World.Fork] does that.
type World struct {
	sim action.World

	// The memory that calls use again.
	given           []sim.Given
	notice          Notice
	amounts         []Amount
	previewSnapshot *Snapshot
	estimator       *estimate.Estimator

	watches map[Actor][]watch
	hub     *feed.Hub        // nil unless a feed is open
	replica *replica.Replica // nil unless the world follows a server
}

// New returns an empty world at tick 0. The catalog must not be nil.
func New(catalog *lang.Catalog, seed int64) *World {
	w := new(World)
	w.sim.Init(compile.Program(ir.Open(catalog)), seed)
	return w
}

// Catalog returns the catalog that the world runs.
func (w *World) Catalog() *lang.Catalog {
	catalog := new(lang.Catalog)
	ir.Fill(catalog, w.sim.Program.Catalog)
	return catalog
}

// Seed starts the stream of draws again. It does nothing inside the function given to [World.SetSight].
func (w *World) Seed(seed int64) {
	if !w.InSight() {
		w.sim.State.Seed(seed)
	}
}

// Limits are the limits on a world's memory.
type Limits struct {
	// Actors is the most living actors.
	Actors int
	// Instances is the most instances and waits together.
	Instances int
}

// Limits returns the world's limits: at first 1,000,000 actors and 10,000,000 instances.
func (w *World) Limits() Limits { return Limits(w.sim.Limits) }

// SetLimits changes the limits, each to between 1 and 16,777,216. Peers in a game must agree on them.
func (w *World) SetLimits(limits Limits) error {
	if w.InSight() {
		return ErrInSight
	}
	if min(limits.Actors, limits.Instances) < 1 || max(limits.Actors, limits.Instances) > sim.MaxLimit {
		return errorOf(ErrBadArgument, "a limit must be from 1 to %d", sim.MaxLimit)
	}
	w.sim.Limits = sim.Limits(limits)
	return nil
}

// WorkLimit returns how much work one step may do, counted in statements: at first 10,000,000.
func (w *World) WorkLimit() int64 { return w.sim.Meter.Limit() }

// SetWorkLimit changes the limit on a step's work, to between 1,000 and a million million. A step that passes the
// limit stops, with a [Fault]. Peers in a game must agree on the limit.
func (w *World) SetWorkLimit(statements int64) error {
	if w.InSight() {
		return ErrInSight
	}
	if statements < budget.MinLimit || statements > budget.MaxLimit {
		return errorOf(ErrBadArgument, "the limit on work must be from %d to %d", int64(budget.MinLimit), int64(budget.MaxLimit))
	}
	w.sim.Meter.SetLimit(statements)
	return nil
}

// Advance moves time on by some ticks, and skips those in which nothing is due. An advance of more than 10,000,000
// ticks stops with a fault once it has run that many, or 100,000,000 steps.
func (w *World) Advance(ticks int64) error {
	if w.InSight() {
		return ErrInSight
	}
	if ticks < 0 {
		return errorOf(ErrBadArgument, "time cannot go back, so %d is no number of ticks to advance", ticks)
	}
	if w.replica != nil {
		w.replica.Advance(ticks)
		return nil
	}
	w.sim.Advance(ticks, ir.Pos{}, action.Pause{})
	return nil
}

// step does something to one actor, as an outermost step.
func (w *World) step(a Actor, do func(*state.Actor)) error {
	if w.locked() {
		return w.lockError()
	}
	return w.read(a, do)
}

// read is step for what changes nothing.
func (w *World) read(a Actor, do func(*state.Actor)) error {
	if !w.known(a) {
		return w.checkIDs(a)
	}
	w.sim.Begin()
	do(w.actor(a))
	w.sim.End()
	return nil
}
