// Package bridge lets this module's other packages reach inside the types of package engine, which sets these
// functions as it starts. The values of type any are engine's own, which this package cannot import.
package bridge

import (
	"ledger/engine/internal/receipt"
	"ledger/engine/internal/sim"
)

var (
	// World takes an *engine.World.
	World func(public any) *sim.World
	// Receipts returns a []*engine.Receipt.
	Receipts func([]*receipt.Line) any
	// Answer returns an engine.Answer.
	Answer func(sim.Outcome, *sim.Refusal) any
)
