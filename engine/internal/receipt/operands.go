package receipt

import (
	"ledger/internal/ir"
	"ledger/internal/num"
)

// BeginOperands notes what a statement reads, and the lets that it uses, under the event that it goes on to raise.
// Receipts must be on. It needs an EndOperands.
func (r *Recorder) BeginOperands(lets []*ir.Let) (outer *Line) {
	if outer = r.Reading; r.full() {
		return outer
	}
	t := r.trace
	t.operands = &Line{}
	r.Reading = t.operands
	for _, let := range lets {
		if latest, ran := t.lets[let]; ran && !r.full() {
			t.operands.Lines, t.lines = append(t.operands.Lines, latest.line), t.lines+latest.size
		}
	}
	return outer
}

// EndOperands undoes BeginOperands.
func (r *Recorder) EndOperands(outer *Line) { r.Reading, r.trace.operands = outer, nil }

// A letLine is the receipt of a let's latest run, and how many lines that is.
type letLine struct {
	line *Line
	size int
}

// Let works out a let while receipts are on. A hit's amount is often worked out in a let above it. Outside a rule no
// line is there to hold what that let read, so the let leaves a line of its own, which each event that uses it takes.
func (r *Recorder) Let(let *ir.Let, value func() num.Num) num.Num {
	t := r.trace
	if delete(t.lets, let); r.Reading != nil || r.full() {
		return value()
	}
	line, linesBefore := &Line{Kind: Let, Name: let.Name, Pos: let.Pos}, t.lines
	r.Reading = line
	line.Value = value()
	line.Text, r.Reading = let.Name+" = "+line.Value.String(), nil
	if t.lets == nil {
		t.lets = map[*ir.Let]letLine{}
	}
	t.lets[let] = letLine{line, 1 + t.lines - linesBefore}
	return line.Value
}
