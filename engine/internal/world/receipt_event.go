package world

import (
	"fmt"
	"slices"
	"strings"

	"ledger/internal/ir"
	"ledger/internal/num"
)

func hasSize(ev *event) bool { return ev.kind <= ir.Lose }

func (w *World) noteEvent(ev *event) {
	if ev.receipt = nil; w.trace.lines > maxLines {
		return
	}
	r := &Receipt{
		Kind: ReceiptEvent, Name: w.Events[ev.kind].Name, Actor: ev.target.id(), Source: ev.source.id(),
		Tick: w.tick, Cause: ev.cause.name, About: w.aboutName(ev),
	}
	if ev.pos != nil {
		r.File, r.Line = ev.pos.File, ev.pos.Line
	}
	if hasSize(ev) {
		r.Before = w.appendPortions(nil, ev)
	}
	if outer := w.trace.current; outer != nil {
		r.Depth = outer.Depth + 1
	}
	if w.enterLine(r) {
		// What was read for the statement that raised it belongs to it.
		if reads := w.trace.operands; reads != nil {
			r.Lines, reads.Lines = reads.Lines, nil
		}
		ev.receipt = r
		w.trace.add(r)
	}
}

// beginOperands notes what a statement reads under the event that it goes on to raise. It needs an endOperands.
func (w *World) beginOperands(read []*ir.Let) (outer *Receipt) {
	if outer = w.note; w.trace != nil && w.trace.lines <= maxLines {
		w.note = &Receipt{}
		w.trace.operands = w.note
		w.takeLets(read)
	}
	return outer
}

func (w *World) endOperands(outer *Receipt) {
	if w.trace != nil {
		w.note, w.trace.operands = outer, nil
	}
}

func (w *World) aboutName(ev *event) string {
	switch {
	case ev.about.Effect != ir.None:
		return w.Effects[ev.about.Effect].Name
	case ev.about.Ability != ir.None:
		return w.Abilities[ev.about.Ability].Name
	case ev.about.Pool != ir.None:
		return w.Pools[ev.about.Pool].Name
	}
	return ""
}

// toTarget is the word before an event's target, as the statement that raises it has it.
func toTarget(kind ir.EventID) string {
	switch kind {
	case ir.Damage, ir.Heal, ir.Applied:
		return " to "
	case ir.Removed:
		return " from "
	case ir.Created:
		return " "
	}
	return " on "
}

func (w *World) closeReceipt(ev *event) {
	r := ev.receipt
	if r == nil {
		return
	}
	w.exitLine()
	ev.receipt = nil
	r.Tags, r.Fields = ev.tags.appendNames(nil, w.Tags), w.appendFields(nil, ev)
	r.Text = strings.TrimSpace(r.Name + " " + r.About)
	if ev.target != w.none {
		r.Text += toTarget(ev.kind) + w.label(ev.target)
	}
	if ev.source != w.none && ev.kind == ir.Removed {
		r.Text += ", applied"
	}
	if ev.source != w.none {
		r.Text += " by " + w.label(ev.source)
	}
	if r.Cause != "" && r.Cause != r.About {
		r.Text += ", from " + r.Cause
	}
	if len(r.Tags) > 0 {
		r.Text += " [" + strings.Join(r.Tags, " ") + "]"
	}
	for _, field := range r.Fields {
		if field.Value != 0 {
			r.Text += fmt.Sprintf(", %s = %v", field.Name, field.Value)
		}
	}
	if hasSize(ev) {
		r.After, r.Value, r.Excess = w.appendPortions(nil, ev), ev.landed, ev.excess
		r.Text += ": " + amountsText(r.Before)
	}
	switch {
	case ev.cancelled:
		r.Reason, r.Text = ReasonCancelled, r.Text+", cancelled"
	case hasSize(ev):
		r.Text += fmt.Sprintf(", landed %v", r.Value)
	}
}

// noteImmune leaves a receipt for an application that raises nothing, as its holder is immune.
func (w *World) noteImmune(app *application) {
	r := &Receipt{
		Kind: ReceiptEvent, Name: w.Events[ir.Applied].Name, Actor: app.holder.id(), Source: app.source.id(), Tick: w.tick,
		About: app.effect.Name, Reason: ReasonImmune, Text: fmt.Sprintf("%s is not applied, as %s is immune", app.effect.Name, w.label(app.holder)),
	}
	if outer := w.trace.current; outer != nil {
		r.Depth = outer.Depth + 1
	}
	if w.enterLine(r) {
		w.exitLine()
		w.trace.add(r)
	}
}

func (w *World) noteLanding(ev *event, p *pool) {
	r := &Receipt{
		Kind: ReceiptLanded, Name: p.Name, Actor: ev.target.id(), Value: ev.landed, Excess: ev.excess,
		Before: w.appendPortions(nil, ev),
	}
	r.Text = fmt.Sprintf("%s lands: %v on %s, leaving %v", amountsText(r.Before), ev.landed, p.Name, w.amount(ev.target, p.id))
	if w.poolOf(ev.target, p.id) == nil {
		r.Text = fmt.Sprintf("nothing lands, as %s has no %s", w.label(ev.target), p.Name)
	} else if ev.excess != 0 {
		r.Text += fmt.Sprintf(", with %v in excess", ev.excess)
	}
	ev.receipt.Lines = append(ev.receipt.Lines, r)
	w.trace.remember(r.Actor, p.id, ev.receipt)
}

func (w *World) noteRule(f *frame, r *rule) *Receipt {
	ev := f.event
	if ev.receipt == nil || r.Who != ir.Self && !w.standsBy(f.holder, r, ev) {
		return nil
	}
	line := &Receipt{
		Kind: ReceiptRule, Name: r.effect.Name, Actor: f.holder.id(), Source: w.living(f.instance.source).id(),
		Text: fmt.Sprintf("%s on %s, %s", r.effect.Name, w.label(f.holder), r.Text), File: r.Pos.File, Line: r.Pos.Line,
		Depth: ev.receipt.Depth,
	}
	if !r.After && (hasSize(ev) || ev.kind == ir.Applied) {
		line.Before = w.appendPortions(nil, ev)
	}
	line.Tags, line.Fields = ev.tags.appendNames(nil, w.Tags), w.appendFields(nil, ev)
	if !w.enterLine(line) {
		return nil
	}
	w.note = line
	return line
}

func (w *World) closeRule(ev *event, line *Receipt, reason Reason) {
	w.exitLine()
	if line.Before != nil {
		line.After = w.appendPortions(nil, ev)
	}
	deeds := w.marksText(ev, line)
	switch {
	case reason != "":
		line.passOver(reason)
	case ev.cancelled:
		line.Text += ": cancels it"
	case line.Before != nil && ev.kind == ir.Applied:
		line.Text += ": " + w.lengthText(ev.unit, line.Before[0].Value, line.After[0].Value)
	case line.Before != nil && (len(deeds) == 0 || !slices.Equal(line.Before, line.After)):
		line.Text += ": " + strings.Join(append([]string{changesText(line.Before, line.After)}, deeds...), ", ")
	case len(deeds) > 0:
		line.Text += ": " + strings.Join(deeds, ", ")
	}
}

// marksText says what a rule did to an event's tags and fields, which its line has held until now as they were.
func (w *World) marksText(ev *event, line *Receipt) (deeds []string) {
	tags, fields := line.Tags, line.Fields
	line.Tags, line.Fields = nil, nil
	if marks := ev.tags.appendNames(nil, w.Tags); len(marks) > len(tags) {
		marks = slices.DeleteFunc(marks, func(tag string) bool { return slices.Contains(tags, tag) })
		deeds = append(deeds, "marks it "+strings.Join(marks, " "))
	}
	if now := w.appendFields(nil, ev); !slices.Equal(fields, now) {
		deeds = append(deeds, changesText(fields, now))
	}
	return deeds
}

// lengthText says what a rule did to the length of an application.
func (w *World) lengthText(unit timerUnit, before, after Num) string {
	switch {
	case before == after, unit == never && after > 0:
		return "no change"
	case unit == never:
		return "scales it to nothing"
	case unit == inEvents:
		return fmt.Sprintf("%v → %v events", before, after)
	}
	before, _ = num.Div(before, w.second())
	after, _ = num.Div(after, w.second())
	return fmt.Sprintf("%vs → %vs", before, after)
}
