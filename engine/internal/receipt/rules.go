package receipt

import (
	"fmt"
	"slices"
	"strings"

	"ledger/engine/internal/event"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
	"ledger/internal/num"
)

// OpenRule starts the line of a rule that meets the innermost event. A line that is not nil needs a CloseRule.
func (r *Recorder) OpenRule(ev *event.Event, rule *ir.Rule, holder *state.Actor, in *state.Instance) *Line {
	outer := r.eventLine()
	if outer == nil {
		return nil
	}
	effect := r.Facts.Effects[in.Effect()].Name
	line := &Line{
		Kind: Rule, Name: effect, Actor: idOf(holder), Source: r.State.Living(in.Source()).ID(),
		Text: effect + " on " + r.Label(holder) + ", " + rule.Text, Pos: rule.Pos, Depth: outer.Depth,
	}
	if !rule.After && (ev.HasSize() || ev.Kind == ir.Applied) {
		line.Before = ev.AppendPortions(nil, r.Facts)
	}
	// The line holds the tags and fields until it closes, to tell what the rule changed.
	line.Tags, line.Fields = ev.Tags.AppendNames(nil, r.Facts.Tags), ev.AppendFields(nil, r.Facts)
	if !r.enter(line) {
		return nil
	}
	r.Reading = line
	return line
}

// CloseRule finishes a rule's line. The reason is empty if the rule ran.
func (r *Recorder) CloseRule(ev *event.Event, line *Line, reason string) {
	r.exit()
	if line.Before != nil {
		line.After = ev.AppendPortions(nil, r.Facts)
	}
	marks := r.marksText(ev, line)
	switch {
	case reason != "":
		line.PassOver(reason)
	case ev.Cancelled:
		line.Text += ": cancels it"
	case line.Before != nil && ev.Kind == ir.Applied:
		line.Text += ": " + r.lengthText(ev.Unit, line.Before[0].Value, line.After[0].Value)
	case line.Before != nil && (len(marks) == 0 || !slices.Equal(line.Before, line.After)):
		line.Text += ": " + strings.Join(append([]string{changesText(line.Before, line.After)}, marks...), ", ")
	case len(marks) > 0:
		line.Text += ": " + strings.Join(marks, ", ")
	}
}

// marksText says what a rule did to an event's tags and fields.
func (r *Recorder) marksText(ev *event.Event, line *Line) (texts []string) {
	tags, fields := line.Tags, line.Fields
	line.Tags, line.Fields = nil, nil
	if marks := ev.Tags.AppendNames(nil, r.Facts.Tags); len(marks) > len(tags) {
		marks = slices.DeleteFunc(marks, func(tag string) bool { return slices.Contains(tags, tag) })
		texts = append(texts, "marks it "+strings.Join(marks, " "))
	}
	if now := ev.AppendFields(nil, r.Facts); !slices.Equal(fields, now) {
		texts = append(texts, changesText(fields, now))
	}
	return texts
}

// lengthText says what a rule did to the length of an application.
func (r *Recorder) lengthText(unit state.Unit, before, after num.Num) string {
	switch {
	case before == after, unit == state.Never && after > 0:
		return "no change"
	case unit == state.Never:
		return "scales it to nothing"
	case unit == state.Events:
		return fmt.Sprintf("%v → %v events", before, after)
	}
	second := num.FromInt(int64(r.Facts.Rate))
	before, _ = num.Div(before, second)
	after, _ = num.Div(after, second)
	return fmt.Sprintf("%vs → %vs", before, after)
}
