package receipt

import (
	"slices"
	"strconv"

	"ledger/engine/internal/event"
	"ledger/engine/internal/layout"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
)

// MaxLines bounds the receipts of one step, so that a runaway step cannot fill memory with them.
const MaxLines = 200_000

// A Recorder is how one world is watched.
type Recorder struct {
	// Reading is the line that reads are noted under, or nil.
	Reading *Line
	trace   *trace
	// Reached, if not nil, collects each *ir.Rule that runs, *ir.Modifier that counts and *ir.Ability that is paid for.
	Reached map[any]bool
	// Labels holds the names that a play gave to actors.
	Labels map[int64]string

	// Hear, if not nil, is told of each event that was not cancelled, once its rules have run. Receipts must be on.
	Hear func(*event.Event)

	State *state.State
	Facts *layout.Facts
	// explained counts the lines under the outermost stat that is being explained, and explaining how deep that is.
	explained, explaining int
}

// A trace keeps the receipts of the latest events.
type trace struct {
	keep    int
	latest  []*Line
	current *Line   // the event or rule that is running
	outer   []*Line // the values of current and Reading to go back to
	events  []*Line // for each open event, its line or nil
	lines   int     // made in this step
	// operands holds the reads of a statement until its event takes them, and question holds those of an expect.
	operands, question *Line
	history            map[poolKey][]*Line
	lets               map[*ir.Let]letLine
}

// On reports whether the receipts of events are kept.
func (r *Recorder) On() bool { return r.trace != nil }

// Watching reports whether receipts or coverage are on.
func (r *Recorder) Watching() bool { return r.trace != nil || r.Reached != nil }

// Keep sets the length of the history of receipts, in events.
func (r *Recorder) Keep(count int) {
	switch {
	case count <= 0:
		r.trace = nil
	case r.trace == nil:
		r.trace = &trace{keep: count}
	default:
		r.trace.latest, r.trace.keep = r.Latest(), count
	}
}

// Apart returns a recorder with the same labels, that keeps all of one step's receipts in a history of its own.
func (r *Recorder) Apart() Recorder {
	return Recorder{trace: &trace{keep: MaxLines}, Labels: r.Labels, State: r.State, Facts: r.Facts}
}

// Latest returns the receipts that are kept, in the order that their events began.
func (r *Recorder) Latest() []*Line {
	if r.trace == nil {
		return nil
	}
	return slices.Clone(r.trace.latest[max(len(r.trace.latest)-r.trace.keep, 0):])
}

// Forget forgets the receipts that are kept.
func (r *Recorder) Forget() {
	if r.trace != nil {
		r.trace.latest = nil
	}
}

// EndStep lets the next step make MaxLines again. Receipts must be on.
func (r *Recorder) EndStep() { r.trace.lines = 0 }

// Reach notes for coverage that a rule, a modifier or an ability has been reached.
func (r *Recorder) Reach(what any) {
	if r.Reached != nil {
		r.Reached[what] = true
	}
}

// Label names an actor as a play named it, or by its archetype and id.
func (r *Recorder) Label(a *state.Actor) string {
	if a.Is(state.Frozen) {
		return "frozen " + r.label(a, a.Original().ID())
	}
	return r.label(a, a.ID())
}

// idOf returns an actor's id, or for a frozen copy that of its original.
func idOf(a *state.Actor) int64 {
	if a.Is(state.Frozen) {
		return a.Original().ID()
	}
	return a.ID()
}

func (r *Recorder) label(a *state.Actor, id int64) string {
	switch name, named := r.Labels[id]; {
	case named:
		return name
	case a == r.State.None():
		return "none"
	}
	return r.State.ArchetypeName(a) + "#" + strconv.FormatInt(id, 10)
}

func (r *Recorder) full() bool { return r.trace != nil && r.trace.lines > MaxLines }

func (t *trace) add(line *Line) {
	if len(t.latest) >= t.keep && len(t.latest)-t.keep >= t.keep {
		t.latest = slices.Delete(t.latest, 0, len(t.latest)-t.keep)
	}
	t.latest = append(t.latest, line)
}

// enter makes a line the running one, under the one that was running. It is false once the step has too many lines.
func (r *Recorder) enter(line *Line) bool {
	t := r.trace
	if t.count(); r.full() {
		return false
	}
	if t.current != nil {
		t.current.Lines = append(t.current.Lines, line)
	}
	t.outer = append(t.outer, t.current, r.Reading)
	t.current, r.Reading = line, nil
	return true
}

// count counts one more line. The first past the limit says, under each line that is running, that the rest is left out.
func (t *trace) count() {
	if t.lines++; t.lines != MaxLines+1 {
		return
	}
	note := func(line *Line) {
		if line != nil {
			line.Lines = append(line.Lines, &Line{Kind: More, Text: "and more, past the limit on one step's receipts"})
		}
	}
	note(t.current)
	for i := 0; i < len(t.outer); i += 2 {
		note(t.outer[i])
	}
}

func (r *Recorder) exit() {
	t := r.trace
	last := len(t.outer) - 2
	t.current, r.Reading, t.outer = t.outer[last], t.outer[last+1], t.outer[:last]
}
