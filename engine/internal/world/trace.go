package world

import (
	"fmt"
	"slices"

	"ledger/internal/ir"
)

// observer is how a world is watched. Nothing here changes what the world does.
type observer struct {
	observed bool // receipts or coverage are on, so every rule takes the path that leaves a record
	trace    *trace
	note     *Receipt // the line that reads are noted under, or nil
	reached  map[any]bool
	labels   map[Actor]string
	// explained counts the lines under the outermost stat being explained, and explaining how deep it is.
	explained, explaining int
}

// A trace keeps the receipts of the latest events.
type trace struct {
	keep    int
	latest  []*Receipt
	current *Receipt // the event or rule that is running
	lines   int      // made in this step
	outer   []*Receipt
	// operands holds the reads of a statement until its event takes them, and question those of an expect.
	operands, question *Receipt
	history            poolHistory
	lets               map[*ir.Let]letLine
}

// maxLines bounds the receipts of one step, so that a runaway step cannot fill memory with them.
const maxLines = 200_000

func (t *trace) endStep() { t.lines = 0 }

func (t *trace) add(r *Receipt) {
	if len(t.latest) >= t.keep && len(t.latest)-t.keep >= t.keep {
		t.latest = slices.Delete(t.latest, 0, len(t.latest)-t.keep)
	}
	t.latest = append(t.latest, r)
}

// KeepReceipts sets the length of the history of receipts, in events.
func (w *World) KeepReceipts(count int) {
	switch {
	case count <= 0:
		w.trace = nil
	case w.trace == nil:
		w.trace = &trace{keep: count}
	default:
		w.trace.latest, w.trace.keep = w.Receipts(), count
	}
	w.observed = w.trace != nil || w.reached != nil
}

// Receipts returns the receipts that are kept, in the order that their events began.
func (w *World) Receipts() []*Receipt {
	if w.trace == nil {
		return nil
	}
	return slices.Clone(w.trace.latest[max(len(w.trace.latest)-w.trace.keep, 0):])
}

// TakeReceipts is Receipts, and forgets them.
func (w *World) TakeReceipts() []*Receipt {
	receipts := w.Receipts()
	if w.trace != nil {
		w.trace.latest = nil
	}
	return receipts
}

func (w *World) cover(reached any) {
	if w.reached != nil {
		w.reached[reached] = true
	}
}

// label names an actor in a receipt: as a play named it, or by its archetype and id.
func (w *World) label(a *actor) string {
	switch name, named := w.labels[a.id()]; {
	case named:
		return name
	case a == w.none:
		return "none"
	}
	return fmt.Sprintf("%s#%d", w.shapeOf(a).archetype.Name, a.id())
}

// enterLine makes r the running line, under the one that was. It is false once the step has too many lines.
func (w *World) enterLine(r *Receipt) bool {
	t := w.trace
	if t.lines++; t.lines > maxLines {
		if t.lines == maxLines+1 && t.current != nil {
			t.current.Lines = append(t.current.Lines, &Receipt{Kind: ReceiptMore, Text: "and more, past the limit on one step's receipts"})
		}
		return false
	}
	if t.current != nil {
		t.current.Lines = append(t.current.Lines, r)
	}
	t.outer = append(t.outer, t.current, w.note)
	t.current, w.note = r, nil
	return true
}

func (w *World) exitLine() {
	t := w.trace
	last := len(t.outer) - 2
	t.current, w.note, t.outer = t.outer[last], t.outer[last+1], t.outer[:last]
}

// poolHistory is the latest lines that moved each pool, which only a play asks for.
type poolHistory map[poolKey][]*Receipt

type poolKey struct {
	actor Actor
	pool  ir.PoolID
}

// maxHistory is how many of a pool's latest changes its receipt shows.
const maxHistory = 5

func (t *trace) remember(a Actor, p ir.PoolID, r *Receipt) {
	if t.history == nil || r == nil {
		return
	}
	key := poolKey{a, p}
	if lines := t.history[key]; !slices.Contains(lines, r) {
		t.history[key] = append(lines[max(len(lines)-maxHistory, 0):], r)
	}
}
