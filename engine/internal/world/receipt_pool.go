package world

import (
	"fmt"

	"ledger/internal/ir"
)

// noteAbsorbed leaves a line under a rule for the pool or the keep that paid for an absorb.
func (w *World) noteAbsorbed(kind ReceiptKind, a *actor, name string, taken, left Num) {
	if w.note != nil {
		w.noteLine(&Receipt{Kind: kind, Name: name, Actor: a.id(), Value: left, Text: fmt.Sprintf("%s pays %v, leaving %v", name, taken, left)})
	}
}

// noteRefit leaves a line in a pool's history when its limits move its amount.
func (w *World) noteRefit(a *actor, p *pool, was, amount Num) {
	if w.trace.history != nil {
		w.trace.remember(a.id(), p.id, &Receipt{
			Kind: ReceiptLimit, Name: p.Name, Actor: a.id(), Value: amount, Tick: w.tick, File: p.Pos.File, Line: p.Pos.Line,
			Text: fmt.Sprintf("%s.%s follows its limits: %v → %v", w.label(a), p.Name, was, amount),
		})
	}
}

// noteSet leaves a line for a set on a pool, which raises nothing but moves a number.
func (w *World) noteSet(a *actor, s *ir.Set) {
	if s.Pool == ir.None || a == w.none {
		return
	}
	r := &Receipt{Kind: ReceiptSet, Name: w.Pools[s.Pool].Name, Actor: a.id(), Value: w.amount(a, s.Pool), Tick: w.tick}
	r.Text, r.File, r.Line = fmt.Sprintf("%s.%s is set to %v", w.label(a), r.Name, r.Value), s.Pos.File, s.Pos.Line
	if w.enterLine(r) {
		w.exitLine()
		w.trace.remember(a.id(), s.Pool, r)
	}
}
