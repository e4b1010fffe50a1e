package engine

import (
	"ledger/engine/internal/action"
	"ledger/engine/internal/bridge"
	"ledger/engine/internal/receipt"
)

func init() { //nolint:gochecknoinits // package bridge says why
	bridge.World = func(public any) *action.World { return &public.(*World).sim }
	bridge.Receipts = func(lines []*receipt.Line) any { return receiptsOf(lines) }
	bridge.Answer = func(outcome action.Outcome, refusal *action.Refusal) any { return answerOf(outcome, refusal) }
}
