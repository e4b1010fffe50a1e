// Package receipt records where numbers came from, as trees of lines in words. Nothing here changes what a world
// does. It imports event, state and layout.
package receipt

import (
	"strings"

	"ledger/engine/internal/event"
	"ledger/internal/ir"
	"ledger/internal/num"
)

// The kinds of line.
const (
	Event    = "event"
	Rule     = "rule"
	Landed   = "landed"
	Stat     = "stat"
	Base     = "base"
	Modifier = "modifier"
	Limit    = "limit"
	Pool     = "pool"
	Keep     = "keep"
	Slot     = "slot"
	Cell     = "cell"
	Let      = "let"
	Set      = "set"
	More     = "more"
)

// The reasons why a rule or a modifier did not count, or why an event did not happen.
const (
	Filter     = "filter"
	When       = "when"
	Proc       = "proc"
	Nesting    = "nesting"
	Weaker     = "weaker"
	Overridden = "overridden"
	Cancelled  = "cancelled"
	Immune     = "immune"
)

var reasonWords = map[string]string{
	Filter:     "the event does not pass its filter",
	When:       "its when is false",
	Proc:       "the hit is a proc, and procs do not proc",
	Nesting:    "it is already running, and does not hear what it raises",
	Weaker:     "a stronger one of its group counts",
	Overridden: "a newer override wins",
}

// A Line is one line of a receipt, with the lines under it. The type engine.Receipt documents its fields.
type Line struct {
	Kind, Text, Name      string
	Actor, Source         int64
	Value, Excess         num.Num
	Before, After, Fields []event.Amount
	Reason, Cause, About  string
	Tick                  int64
	Depth                 int
	Tags                  []string
	Pos                   ir.Pos
	Lines                 []*Line
	// Public holds the line as an *engine.Receipt, once a host has asked for it.
	Public any
}

// PassOver says why a line, which may be nil, did not count.
func (l *Line) PassOver(reason string) {
	if l != nil {
		l.Reason, l.Text = reason, l.Text+": passed over, as "+reasonWords[reason]
	}
}

// amountsText writes "40 Fire + 10 Cold".
func amountsText(amounts []event.Amount) string {
	texts := make([]string, len(amounts))
	for i, a := range amounts {
		texts[i] = strings.TrimSpace(a.Value.String() + " " + a.Name)
	}
	return strings.Join(texts, " + ")
}

// changesText writes "Fire 40 → 48, Cold 0 → 4" for the portions that differ.
func changesText(before, after []event.Amount) string {
	sizes := func(amounts []event.Amount) map[string]num.Num {
		byName := make(map[string]num.Num, len(amounts))
		for _, a := range amounts {
			byName[a.Name] = a.Value
		}
		return byName
	}
	was, now := sizes(before), sizes(after)
	var texts []string
	for _, a := range append(before[:len(before):len(before)], after...) {
		if from, to := was[a.Name], now[a.Name]; from != to {
			texts = append(texts, strings.TrimSpace(a.Name+" "+from.String()+" → "+to.String()))
			was[a.Name] = to
		}
	}
	if len(texts) == 0 {
		return "no change"
	}
	return strings.Join(texts, ", ")
}
