package world

import (
	"strconv"
	"strings"
)

// ReceiptKind says what a line of a receipt is about.
type ReceiptKind string

// The kinds of line.
const (
	ReceiptEvent    ReceiptKind = "event"
	ReceiptRule     ReceiptKind = "rule"
	ReceiptLanded   ReceiptKind = "landed"
	ReceiptStat     ReceiptKind = "stat"
	ReceiptBase     ReceiptKind = "base"
	ReceiptModifier ReceiptKind = "modifier"
	ReceiptLimit    ReceiptKind = "limit"
	ReceiptPool     ReceiptKind = "pool"
	ReceiptKeep     ReceiptKind = "keep"
	ReceiptLet      ReceiptKind = "let"
	ReceiptSet      ReceiptKind = "set"
	ReceiptMore     ReceiptKind = "more"
)

// Reason says why a rule or a modifier did not count, or that an event did not happen.
type Reason string

// The reasons.
const (
	ReasonFilter     Reason = "filter"
	ReasonWhen       Reason = "when"
	ReasonProc       Reason = "proc"
	ReasonNesting    Reason = "nesting"
	ReasonWeaker     Reason = "weaker"
	ReasonOverridden Reason = "overridden"
	ReasonCancelled  Reason = "cancelled"
	ReasonImmune     Reason = "immune"

	// A bystander's rule about another side's events is left out of a receipt.
	reasonUnrelated Reason = "unrelated"
)

var reasonWords = map[Reason]string{
	ReasonFilter:     "the event does not pass its filter",
	ReasonWhen:       "its when is false",
	ReasonProc:       "the hit is a proc, and procs do not proc",
	ReasonNesting:    "it is already running, and does not hear what it raises",
	ReasonWeaker:     "a stronger one of its group counts",
	ReasonOverridden: "a newer override wins",
}

// A Receipt says where a number came from. It is a tree: an event has a line for each rule that it met and one for
// its landing, a rule has one for each stat that it read and each event that it raised, and a stat has one for its
// base and each modifier.
type Receipt struct {
	Kind ReceiptKind `json:"kind"`
	// Text is this one line in words.
	Text string `json:"text"`
	// Name is that of the event, the stat, the pool, or the effect that a rule or modifier belongs to.
	Name string `json:"name,omitempty"`
	// Actor is the target, or the holder. Source is the source of the event or of the instance.
	Actor  Actor `json:"actor,omitempty"`
	Source Actor `json:"source,omitempty"`
	// Value is what landed, or the value of the stat, base or term.
	Value Num `json:"value"`
	// Excess is what reached the pool and did not land.
	Excess Num `json:"excess,omitempty"`
	// Before and After are the portions on either side of a before rule, or of all of an event's.
	Before []Amount `json:"before,omitempty"`
	After  []Amount `json:"after,omitempty"`
	// Reason is set if the rule or modifier was passed over, or the event cancelled.
	Reason Reason `json:"reason,omitempty"`
	// These describe an event. Cause is the ability or effect that raised it, About the effect, ability or pool
	// that it is about, and Depth the number of events that it was raised inside.
	Tick   int64    `json:"tick,omitempty"`
	Depth  int      `json:"depth,omitempty"`
	Cause  string   `json:"cause,omitempty"`
	About  string   `json:"about,omitempty"`
	Tags   []string `json:"tags,omitempty"`
	Fields []Amount `json:"fields,omitempty"`

	File  string     `json:"file,omitempty"`
	Line  int        `json:"line,omitempty"`
	Lines []*Receipt `json:"lines,omitempty"`
}

// String draws the receipt as a tree, with each line's file and line.
func (r *Receipt) String() string {
	var b strings.Builder
	r.draw(&b, "", "")
	return strings.TrimSuffix(b.String(), "\n")
}

func (r *Receipt) draw(b *strings.Builder, lead, indent string) {
	b.WriteString(lead + r.Text)
	if r.File != "" {
		b.WriteString("  (" + r.File + ":" + strconv.Itoa(r.Line) + ")")
	}
	b.WriteByte('\n')
	for i, line := range r.Lines {
		if i < len(r.Lines)-1 {
			line.draw(b, indent+"├─ ", indent+"│  ")
		} else {
			line.draw(b, indent+"└─ ", indent+"   ")
		}
	}
}

func (r *Receipt) passOver(reason Reason) {
	if r != nil {
		r.Reason, r.Text = reason, r.Text+": passed over, as "+reasonWords[reason]
	}
}

// amountsText writes "40 Fire + 10 Cold".
func amountsText(amounts []Amount) string {
	texts := make([]string, len(amounts))
	for i, a := range amounts {
		texts[i] = strings.TrimSpace(a.Value.String() + " " + a.Name)
	}
	return strings.Join(texts, " + ")
}

// changesText writes "Fire 40 → 48, Cold 0 → 4" for the portions that differ.
func changesText(before, after []Amount) string {
	sizes := func(amounts []Amount) map[string]Num {
		byName := make(map[string]Num, len(amounts))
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
