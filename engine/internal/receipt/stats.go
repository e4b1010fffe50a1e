package receipt

import (
	"fmt"
	"slices"

	"ledger/engine/internal/layout"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
	"ledger/internal/num"
)

// The methods in this file add lines under Reading, which must not be nil.

// A stat's receipt goes only so deep and so wide. Past that, a stat that it reads shows just its value.
const (
	maxExplainDepth = 8
	maxExplainLines = 2000
)

// addOnce adds a line, unless the same one is already there.
func (r *Recorder) addOnce(line *Line) bool {
	lines := r.Reading.Lines
	same := func(other *Line) bool {
		return other.Kind == line.Kind && other.Text == line.Text && other.Actor == line.Actor
	}
	if len(lines) > maxExplainLines || slices.ContainsFunc(lines[max(len(lines)-64, 0):], same) {
		return false
	}
	r.add(line)
	return true
}

func (r *Recorder) add(line *Line) {
	r.Reading.Lines = append(r.Reading.Lines, line)
	if r.explained++; r.trace != nil {
		r.trace.count()
	}
}

// ReadStat notes the read of a stat. If there is room it calls explain, whose own notes go under the stat's line.
func (r *Recorder) ReadStat(a *state.Actor, stat ir.StatID, member layout.Member, value num.Num, explain func()) {
	if r.full() {
		return
	}
	line := &Line{Kind: Stat, Name: r.Facts.MemberName(stat, member), Actor: idOf(a), Value: value}
	line.Text = r.Label(a) + "." + line.Name + " = " + value.String()
	if r.explaining == 0 {
		r.explained = 0
	}
	if !r.addOnce(line) || r.explaining == maxExplainDepth || r.explained > maxExplainLines {
		return
	}
	outer := r.Reading
	r.Reading = line
	r.explaining++
	explain()
	r.explaining--
	r.Reading = outer
}

// Base works out a stat's base, and says where the base is from.
func (r *Recorder) Base(from string, at ir.Pos, value func() num.Num) num.Num {
	line, outer := &Line{Kind: Base, Pos: at}, r.Reading
	r.add(line)
	r.Reading = line
	line.Value = value()
	line.Text, r.Reading = "base "+line.Value.String()+", "+from, outer
	return line.Value
}

// OpenModifier starts a modifier's line, and makes that the line that reads are noted under.
// The caller puts Reading back.
func (r *Recorder) OpenModifier(m *ir.Modifier, in *state.Instance) *Line {
	source, effect := r.State.Living(in.Source()), r.Facts.Effects[in.Effect()].Name
	line := &Line{Kind: Modifier, Name: effect, Actor: idOf(r.State.Holder(in)), Source: source.ID(), Text: effect, Pos: m.Pos}
	if m.PerStack && in.Stacks() > 1 {
		line.Text += fmt.Sprintf(" (%d stacks)", in.Stacks())
	}
	if !source.Gone() {
		line.Text += " from " + r.Label(source)
	}
	line.Text += ", " + m.Text
	switch lines := len(r.Reading.Lines); {
	case lines < maxExplainLines:
		r.add(line)
	case lines == maxExplainLines:
		r.add(&Line{Kind: More, Text: "and more modifiers"})
	}
	r.Reading = line
	return line
}

// CloseModifier finishes the line of a modifier that counts. It spells the value out where the modifier as written
// does not.
func (l *Line) CloseModifier(m *ir.Modifier, value num.Num) {
	l.Value = value
	switch {
	case len(l.Lines) == 0 && !m.PerStack:
	case m.Op == ir.Percent:
		l.Text += fmt.Sprintf(": %v%%", min(max(value, -num.Max/100), num.Max/100)*100)
	default:
		l.Text += ": " + value.String()
	}
}

// StatLimit notes that a stat's min, max or "whole" changed its value.
func (r *Recorder) StatLimit(at ir.Pos, how string, was, value num.Num) {
	r.add(&Line{Kind: Limit, Value: value, Text: fmt.Sprintf("%s: %v → %v", how, was, value), Pos: at})
}

// ReadKeep notes the read of a keep.
func (r *Recorder) ReadKeep(in *state.Instance, index int) {
	name, value := r.Facts.Effects[in.Effect()].Keeps[index].Name, r.State.Keep(in, index)
	r.addOnce(&Line{Kind: Keep, Name: name, Value: value, Text: name + " = " + value.String() + ", kept"})
}
