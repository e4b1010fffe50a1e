package engine

import (
	"ledger/engine/internal/bridge"
	"ledger/engine/internal/receipt"
	"ledger/engine/internal/sim"
)

func init() { //nolint:gochecknoinits // package bridge says why
	bridge.World = func(public any) *sim.World { return &public.(*World).sim }
	bridge.Receipts = func(lines []*receipt.Line) any { return receiptsOf(lines) }
	bridge.Answer = func(outcome sim.Outcome, refusal *sim.Refusal) any { return answerOf(outcome, refusal) }
}
