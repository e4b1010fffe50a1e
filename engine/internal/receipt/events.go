package receipt

import (
	"fmt"
	"strings"

	"ledger/engine/internal/event"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
)

// The methods in this file need receipts to be on.

// eventLine returns the line of the innermost open event, or nil.
func (r *Recorder) eventLine() *Line { return r.trace.events[len(r.trace.events)-1] }

func (r *Recorder) newEventLine(kind ir.EventID, target, source *state.Actor) *Line {
	line := &Line{Kind: Event, Name: r.Facts.Events[kind].Name, Actor: target.ID(), Source: source.ID(), Tick: r.State.Tick()}
	if outer := r.trace.current; outer != nil {
		line.Depth = outer.Depth + 1
	}
	return line
}

// OpenEvent starts an event's receipt. It needs a CloseEvent.
func (r *Recorder) OpenEvent(ev *event.Event) {
	t := r.trace
	if t.events = append(t.events, nil); r.full() {
		return
	}
	line := r.newEventLine(ev.Kind, ev.Target, ev.Source)
	line.Cause, line.About = ev.Cause.Name, r.aboutName(ev)
	if ev.Pos != nil {
		line.Pos = *ev.Pos
	}
	if ev.HasSize() {
		line.Before = ev.AppendPortions(nil, r.Facts)
	}
	if r.enter(line) {
		// What was read for the statement that raised the event belongs to the event.
		if t.operands != nil {
			line.Lines, t.operands.Lines = t.operands.Lines, nil
		}
		t.events[len(t.events)-1] = line
		t.add(line)
	}
}

func (r *Recorder) aboutName(ev *event.Event) string {
	switch {
	case ev.Effect != ir.None:
		return r.Facts.Effects[ev.Effect].Name
	case ev.Ability != ir.None:
		return r.Facts.Abilities[ev.Ability].Name
	case ev.Pool != ir.None:
		return r.Facts.Pools[ev.Pool].Name
	}
	return ""
}

// wordBeforeTarget returns the word before an event's target, as the statement that raises the event has it.
func wordBeforeTarget(kind ir.EventID) string {
	switch kind {
	case ir.Damage, ir.Heal, ir.Applied:
		return " to "
	case ir.Removed:
		return " from "
	case ir.Created:
		return " "
	default:
		return " on "
	}
}

// CloseEvent finishes an event's receipt.
func (r *Recorder) CloseEvent(ev *event.Event) {
	if r.Hear != nil && !ev.Cancelled {
		r.Hear(ev)
	}
	line := r.eventLine()
	if r.trace.events = r.trace.events[:len(r.trace.events)-1]; line == nil {
		return
	}
	r.exit()
	line.Tags, line.Fields = ev.Tags.AppendNames(nil, r.Facts.Tags), ev.AppendFields(nil, r.Facts)
	line.Text = r.eventHeading(ev, line)
	if ev.HasSize() {
		line.After, line.Value, line.Excess = ev.AppendPortions(nil, r.Facts), ev.Landed, ev.Excess
		line.Text += ": " + amountsText(line.Before)
	}
	switch {
	case ev.Cancelled:
		line.Reason, line.Text = Cancelled, line.Text+", cancelled"
	case ev.HasSize():
		line.Text += ", landed " + line.Value.String()
	}
}

func (r *Recorder) eventHeading(ev *event.Event, line *Line) string {
	text := strings.TrimSpace(line.Name + " " + line.About)
	if !ev.Target.Gone() {
		text += wordBeforeTarget(ev.Kind) + r.Label(ev.Target)
	}
	if !ev.Source.Gone() {
		if ev.Kind == ir.Removed {
			text += ", applied"
		}
		text += " by " + r.Label(ev.Source)
	}
	if line.Cause != "" && line.Cause != line.About {
		text += ", from " + line.Cause
	}
	if len(line.Tags) > 0 {
		text += " [" + strings.Join(line.Tags, " ") + "]"
	}
	for _, field := range line.Fields {
		if field.Value != 0 {
			text += fmt.Sprintf(", %s = %v", field.Name, field.Value)
		}
	}
	return text
}

// Immune leaves a receipt for an application that raises nothing, because its holder is immune.
func (r *Recorder) Immune(effect string, holder, source *state.Actor) {
	line := r.newEventLine(ir.Applied, holder, source)
	line.About, line.Reason = effect, Immune
	line.Text = fmt.Sprintf("%s is not applied, as %s is immune", effect, r.Label(holder))
	if r.enter(line) {
		r.exit()
		r.trace.add(line)
	}
}

// Landing notes what the innermost event did to a pool.
func (r *Recorder) Landing(ev *event.Event, pool ir.PoolID) {
	outer := r.eventLine()
	if outer == nil {
		return
	}
	line := &Line{
		Kind: Landed, Name: r.Facts.Pools[pool].Name, Actor: ev.Target.ID(), Value: ev.Landed, Excess: ev.Excess,
		Before: ev.AppendPortions(nil, r.Facts),
	}
	line.Text = fmt.Sprintf("%s lands: %v on %s, leaving %v", amountsText(line.Before), ev.Landed, line.Name, r.State.Amount(ev.Target, pool))
	if !r.State.Pool(ev.Target, pool).Exists() {
		line.Text = fmt.Sprintf("nothing lands, as %s has no %s", r.Label(ev.Target), line.Name)
	} else if ev.Excess != 0 {
		line.Text += fmt.Sprintf(", with %v in excess", ev.Excess)
	}
	outer.Lines = append(outer.Lines, line)
	r.remember(ev.Target, pool, outer)
}
