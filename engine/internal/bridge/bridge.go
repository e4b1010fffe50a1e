// Package bridge lets this module's other packages reach inside the types of package engine, which sets these
// functions as it starts. The values of type any are engine's own, which this package cannot import.
package bridge

import (
	"ledger/engine/internal/action"
	"ledger/engine/internal/receipt"
)

var (
	// World takes an *engine.World.
	World func(public any) *action.World
	// Receipts returns a []*engine.Receipt.
	Receipts func([]*receipt.Line) any
	// Answer returns an engine.Answer.
	Answer func(action.Outcome, *action.Refusal) any
)
