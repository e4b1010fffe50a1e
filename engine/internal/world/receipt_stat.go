package world

import (
	"fmt"
	"slices"

	"ledger/internal/ir"
	"ledger/internal/num"
)

// A stat's receipt goes only so deep and so wide. Past that, a stat that it reads shows just its value.
const (
	maxExplainDepth = 8
	maxExplainLines = 2000
)

// noteLine adds a line under w.note, unless the same one is already there.
func (w *World) noteLine(r *Receipt) bool {
	lines := w.note.Lines
	same := func(other *Receipt) bool {
		return other.Kind == r.Kind && other.Text == r.Text && other.Actor == r.Actor
	}
	if len(lines) > maxExplainLines || slices.ContainsFunc(lines[max(len(lines)-64, 0):], same) {
		return false
	}
	w.addLine(r)
	return true
}

func (w *World) addLine(r *Receipt) {
	w.note.Lines = append(w.note.Lines, r)
	if w.explained++; w.trace != nil {
		w.trace.lines++
	}
}

// noteStat notes a read, and explains the value by working it out once more while noting each term. That second
// working leaves no mark: no fault, no cost to the step.
func (w *World) noteStat(a *actor, s *stat, slot int32, value Num, rule *frame) {
	if w.trace != nil && w.trace.lines > maxLines {
		return
	}
	r := &Receipt{Kind: ReceiptStat, Name: w.slotName(s, slot), Actor: a.id(), Value: value}
	r.Text = fmt.Sprintf("%s.%s = %v", w.label(a), r.Name, value)
	if w.explaining == 0 {
		w.explained = 0
	}
	if !w.noteLine(r) || w.explaining == maxExplainDepth || w.explained > maxExplainLines {
		return
	}
	note, taint, quiet, fuel, work, passed := w.note, w.taint, w.quiet, w.fuel, w.work, w.passed
	w.note, w.quiet = r, true
	w.explaining++
	w.compute(a, s, slot, rule)
	w.explaining--
	w.note, w.taint, w.quiet, w.fuel, w.work, w.passed = note, taint, quiet, fuel, work, passed
}

func (w *World) noteBase(f *frame, from string, at ir.Pos, value number) Num {
	r := &Receipt{Kind: ReceiptBase, File: at.File, Line: at.Line}
	w.addLine(r)
	note := w.note
	w.note = r
	r.Value = value(f)
	r.Text, w.note = fmt.Sprintf("base %v, %s", r.Value, from), note
	return r.Value
}

// noteModifier starts a modifier's line, and makes it the one that reads are noted under.
func (w *World) noteModifier(m *modifier, in *instance) *Receipt {
	source := w.living(in.source)
	r := &Receipt{
		Kind: ReceiptModifier, Name: m.effect.Name, Actor: w.actors.At(in.holder).id(), Source: source.id(),
		Text: m.effect.Name, File: m.Pos.File, Line: m.Pos.Line,
	}
	if m.PerStack && in.stacks > 1 {
		r.Text += fmt.Sprintf(" (%d stacks)", in.stacks)
	}
	if source != w.none {
		r.Text += " from " + w.label(source)
	}
	r.Text += ", " + m.Text
	switch lines := len(w.note.Lines); {
	case lines < maxExplainLines:
		w.addLine(r)
	case lines == maxExplainLines:
		w.addLine(&Receipt{Kind: ReceiptMore, Text: "and more modifiers"})
	}
	w.note = r
	return r
}

// settleTerm finishes a modifier's line. It spells the term out where the line as written does not.
func (r *Receipt) settleTerm(t term, counts, passesFilter bool) {
	r.Value = t.value
	switch {
	case !passesFilter:
		r.passOver(ReasonFilter)
	case !counts:
		r.passOver(ReasonWhen)
	case len(r.Lines) == 0 && !t.PerStack:
	case t.Op == ir.Percent:
		r.Text += fmt.Sprintf(": %v%%", min(max(t.value, -num.Max/100), num.Max/100)*100)
	default:
		r.Text += ": " + t.value.String()
	}
}

func (w *World) noteLimit(s *stat, how string, was, value Num) {
	text := fmt.Sprintf("%s: %v → %v", how, was, value)
	w.addLine(&Receipt{Kind: ReceiptLimit, Value: value, Text: text, File: s.Pos.File, Line: s.Pos.Line})
}

func (w *World) noteKeep(in *instance, index int32) {
	keep, value := w.Effects[in.effect].Keeps[index], *w.keep(in, index)
	w.noteLine(&Receipt{Kind: ReceiptKeep, Name: keep.Name, Value: value, Text: fmt.Sprintf("%s = %v, kept", keep.Name, value)})
}

func (w *World) notePool(a *actor, p *pool, amount Num) {
	r := &Receipt{Kind: ReceiptPool, Name: p.Name, Actor: a.id(), Value: amount}
	r.Text = fmt.Sprintf("%s.%s = %v", w.label(a), p.Name, amount)
	if a == w.none {
		r.Text += ", as the actor has gone, or there was none"
	} else if w.poolOf(a, p.id) == nil {
		r.Text += ", as it has no such pool"
	}
	// Only a play's own question goes on to the pool's history: within a rule, that would repeat the receipt.
	if !w.noteLine(r) || w.trace == nil || w.note != w.trace.question {
		return
	}
	r.Lines = slices.Clone(w.trace.history[poolKey{a.id(), p.id}])
	if len(r.Lines) > maxHistory {
		r.Lines[0] = &Receipt{Kind: ReceiptMore, Text: "earlier changes, and then:"}
	}
}
