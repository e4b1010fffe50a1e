package engine

import (
	"strconv"
	"strings"

	"ledger/engine/internal/receipt"
)

// A ReceiptKind says what a line of a receipt is about.
type ReceiptKind string

// The kinds of line in a receipt.
const (
	ReceiptEvent    ReceiptKind = receipt.Event
	ReceiptRule     ReceiptKind = receipt.Rule
	ReceiptLanded   ReceiptKind = receipt.Landed
	ReceiptStat     ReceiptKind = receipt.Stat
	ReceiptBase     ReceiptKind = receipt.Base
	ReceiptModifier ReceiptKind = receipt.Modifier
	ReceiptLimit    ReceiptKind = receipt.Limit
	ReceiptPool     ReceiptKind = receipt.Pool
	ReceiptKeep     ReceiptKind = receipt.Keep
	ReceiptLet      ReceiptKind = receipt.Let
	ReceiptSet      ReceiptKind = receipt.Set
	ReceiptMore     ReceiptKind = receipt.More
)

// A Reason says why a rule or a modifier did not count, or why an event did not happen.
type Reason string

// The reasons.
const (
	ReasonFilter     Reason = receipt.Filter
	ReasonWhen       Reason = receipt.When
	ReasonProc       Reason = receipt.Proc
	ReasonNesting    Reason = receipt.Nesting
	ReasonWeaker     Reason = receipt.Weaker
	ReasonOverridden Reason = receipt.Overridden
	ReasonImmune     Reason = receipt.Immune
	ReasonCancelled  Reason = receipt.Cancelled
)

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
	Value Number `json:"value"`
	// Excess is what reached the pool and did not land.
	Excess Number `json:"excess,omitempty"`
	// Before and After are the portions on either side of a before rule, or of all of an event's.
	Before []Amount `json:"before,omitempty"`
	After  []Amount `json:"after,omitempty"`
	// Reason is set if the rule or modifier was passed over, or the event was cancelled.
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

// receiptsOf gives lines their public form. A line has only one, however often and wherever it is asked for.
func receiptsOf(lines []*receipt.Line) (receipts []*Receipt) {
	for _, l := range lines {
		if l.Public == nil {
			l.Public = &Receipt{
				Kind: ReceiptKind(l.Kind), Text: l.Text, Name: l.Name, Actor: Actor(l.Actor), Source: Actor(l.Source),
				Value: Number(l.Value), Excess: Number(l.Excess), Before: appendAmounts(nil, l.Before), After: appendAmounts(nil, l.After),
				Reason: Reason(l.Reason), Tick: l.Tick, Depth: l.Depth, Cause: l.Cause, About: l.About, Tags: l.Tags,
				Fields: appendAmounts(nil, l.Fields), File: l.Pos.File, Line: l.Pos.Line, Lines: receiptsOf(l.Lines),
			}
		}
		receipts = append(receipts, l.Public.(*Receipt))
	}
	return receipts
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
