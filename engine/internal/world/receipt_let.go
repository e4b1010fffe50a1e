package world

import (
	"fmt"
	"slices"

	"ledger/internal/ir"
)

// A hit's amount is often worked out in a let above it. Outside a rule no line is there to hold what that let read, so
// the let leaves one of its own, which each event that uses its name takes.

// maxLets is how many lets one statement's receipt goes back through.
const maxLets = 16

// lets follows the lets of the body being compiled.
type lets struct {
	behind map[int][]*ir.Let // for each local, its own let, after those that it reads
	read   []*ir.Let         // by the statement in hand
}

func (l *lets) reads(local int) {
	for _, let := range l.behind[local] {
		if !slices.Contains(l.read, let) {
			l.read = append(l.read[max(len(l.read)+1-maxLets, 0):], let)
		}
	}
}

// A letLine is the receipt of a let's latest run, and how many lines that is.
type letLine struct {
	*Receipt
	size int
}

func (c *compiler) let(s *ir.Let) func(*frame) bool {
	value, name := c.value(s.Value), c.assign(s.Local, s.Value.Type())
	noted := c.mode == plain && s.Value.Type() == ir.Number
	if noted {
		if c.lets.behind == nil {
			c.lets.behind = map[int][]*ir.Let{}
		}
		c.lets.behind[s.Local] = append(c.lets.read, s)
	}
	return func(f *frame) bool {
		if f.w.trace != nil && noted {
			name(f, f.w.noteLet(f, s, value))
		} else {
			name(f, value(f))
		}
		return true
	}
}

func (w *World) noteLet(f *frame, s *ir.Let, value number) Num {
	t := w.trace
	if delete(t.lets, s); w.note != nil || t.lines > maxLines {
		return value(f)
	}
	r, lines := &Receipt{Kind: ReceiptLet, Name: s.Name, File: s.Pos.File, Line: s.Pos.Line}, t.lines
	w.note = r
	r.Value = value(f)
	r.Text, w.note = fmt.Sprintf("%s = %v", s.Name, r.Value), nil
	if t.lets == nil {
		t.lets = map[*ir.Let]letLine{}
	}
	t.lets[s] = letLine{r, 1 + t.lines - lines}
	return r.Value
}

// takeLets puts the lines of some lets among the operands of a statement.
func (w *World) takeLets(read []*ir.Let) {
	t := w.trace
	for _, let := range read {
		if line, ok := t.lets[let]; ok && t.lines <= maxLines {
			t.operands.Lines, t.lines = append(t.operands.Lines, line.Receipt), t.lines+line.size
		}
	}
}
