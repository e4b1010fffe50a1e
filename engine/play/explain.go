package play

import (
	"context"
	"fmt"
	"slices"

	"ledger/engine"
	"ledger/internal/ir"
)

const (
	// maxEvents is how many of one step's events show their receipts.
	maxEvents = 20
	// maxRuns is how many runs of one line are explained.
	maxRuns = 10
	// keptReceipts is room for all the events of a step or a tick, after which they are taken.
	keptReceipts = 1 << 20
)

// receiptState is what a run keeps in order to explain its steps.
type receiptState struct {
	receiptsFrom  int64 // the clock at which to start keeping receipts
	keepsReceipts bool
	failedAt      int64             // the clock at the first failure that has receipts to show, or 0
	events        []*engine.Receipt // of the last step that was not an expect
	moreEvents    int
	listed        map[ir.Stmt]int // each expect's place in Result.Expects
}

func (r *run) startReceipts() {
	r.script.KeepReceipts(keptReceipts)
	r.keepsReceipts = true
}

func (r *run) gatherReceipts() {
	if !r.keepsReceipts {
		return
	}
	for _, receipt := range r.world.TakeReceipts() {
		switch {
		case receipt.Depth > 0: // it is among the lines of another
		case len(r.events) < maxEvents:
			r.events = append(r.events, receipt)
		default:
			r.moreEvents++
		}
	}
}

// An Explanation is what one run of one step did, or read. It marshals to JSON.
type Explanation struct {
	// Play is the title of the play that it ran in.
	Play string `json:"play"`
	// Check has the step's place and text. For a step that is no expect, its Receipts are those of the values that
	// it names or sets and of its first events, and its Message gives an act's answer and any faults.
	Check
	// MoreEvents counts the events whose receipts are left out.
	MoreEvents int `json:"more_events,omitempty"`
	// MoreRuns counts the later runs of this step that are left out.
	MoreRuns int `json:"more_runs,omitempty"`
}

// Explain runs a play as far as a line, and explains the step there each time that it runs, up to ten times.
// The line of an if, a for, a repeat or a play stands for every step in it, and a line of the setup is explained
// in the first play. Failing expects do not stop it. No hook is called.
func (r *Runner) Explain(ctx context.Context, line int) ([]Explanation, error) {
	play, stmts := r.stepsAt(line)
	if play == nil {
		return nil, r.noStep(line)
	}
	q := &explainer{runs: map[ir.Stmt]*runs{}}
	ir.WalkSteps(stmts, func(s ir.Stmt) { q.runs[s] = &runs{} })
	for _, top := range play.Body.Stmts {
		if anyStep([]ir.Stmt{top}, q.wants) {
			q.last = top
		}
	}
	run := r.start(ctx, play, Options{Seed: r.options.Seed, Receipts: true})
	run.explainer = q
	switch run.runSteps(); {
	case run.err != nil:
		return nil, run.err
	case len(q.answers) > 0:
		return q.answers, nil
	case run.stopped:
		cause := run.result.Failures[len(run.result.Failures)-1]
		return nil, fmt.Errorf("%s:%d is not reached, as the play stops at line %d: %s", r.plays.File, line, cause.Line, cause.Message)
	}
	return nil, fmt.Errorf("%s:%d is not reached: its branch is not taken, or its loop makes no pass", r.plays.File, line)
}

// stepsAt returns the statements that a line stands for, and their play.
func (r *Runner) stepsAt(line int) (play *ir.Play, stmts []ir.Stmt) {
	for _, play := range r.plays.Plays {
		if play.Pos.Line == line {
			return play, play.Body.Stmts
		}
		ir.WalkSteps(play.Body.Stmts, func(s ir.Stmt) {
			if s.Where().Pos.Line == line {
				stmts = append(stmts, s)
			}
		})
		if stmts != nil {
			return play, stmts
		}
	}
	return nil, nil
}

func (r *Runner) noStep(line int) error {
	var nearest ir.At
	distance := func(at ir.At) int { return max(at.Pos.Line-line, line-at.Pos.Line) }
	for _, play := range r.plays.Plays {
		ir.WalkSteps(play.Body.Stmts, func(s ir.Stmt) {
			if nearest.Text == "" || distance(s.Where()) < distance(nearest) {
				nearest = s.Where()
			}
		})
	}
	if nearest.Text == "" {
		return fmt.Errorf("%s has no step", r.plays.File)
	}
	return fmt.Errorf("no step starts at %s:%d; the nearest is at line %d: %s", r.plays.File, line, nearest.Pos.Line, nearest.Text)
}

// An explainer is the steps to explain, and the answers so far. Its methods do nothing on nil.
type explainer struct {
	runs    map[ir.Stmt]*runs
	last    ir.Stmt // the top-level line after which there is no more to learn
	answers []Explanation

	// These are of the running step.
	check  *Check
	values []*engine.Receipt
	faults []string
}

type runs struct{ count, lastAnswer int }

func (q *explainer) wants(stmt ir.Stmt) bool {
	return q != nil && q.runs[stmt] != nil && q.runs[stmt].count < maxRuns
}

func (q *explainer) isDone(top ir.Stmt) bool { return q != nil && q.last == top }

func (q *explainer) fault(f *engine.Fault) {
	if q != nil && len(q.faults) < maxFailures && !slices.Contains(q.faults, "a fault at "+f.Error()) {
		q.faults = append(q.faults, "a fault at "+f.Error())
	}
}

// before takes the receipts of what a step is about to read, if it raises no event to carry them.
func (q *explainer) before(r *run, stmt ir.Stmt) {
	if !q.wants(stmt) {
		return
	}
	var value ir.Expr
	switch s := stmt.(type) {
	case *ir.Let:
		value = s.Value
	case *ir.Set:
		value = s.Value
	case *ir.Measure:
		value = s.Value
	default:
		return
	}
	// The value may draw, and the step itself must get the same draw.
	var was engine.Snapshot
	r.world.Snapshot(&was)
	q.values = r.script.Why(value)
	if err := r.world.Rollback(&was); err != nil {
		r.failAndStop(err.Error())
	}
}

func (q *explainer) after(r *run, stmt ir.Stmt) {
	if q == nil {
		return
	}
	if counts := q.runs[stmt]; q.wants(stmt) {
		counts.count, counts.lastAnswer = counts.count+1, len(q.answers)
		q.answers = append(q.answers, q.answer(r, stmt))
	} else if counts != nil {
		q.answers[counts.lastAnswer].MoreRuns++
	}
	q.check, q.values, q.faults = nil, nil, nil
}

func (q *explainer) answer(r *run, stmt ir.Stmt) Explanation {
	at := stmt.Where()
	e := Explanation{Play: r.play.Title, Check: Check{File: at.Pos.File, Line: at.Pos.Line, Text: at.Text, Passed: true}}
	if q.check != nil {
		e.Check = *q.check
	}
	if !isExpect(stmt) {
		e.Receipts, e.MoreEvents = slices.Concat(q.values, r.events, e.Receipts), r.moreEvents
	}
	switch s := stmt.(type) {
	case *ir.Act:
		e.Message = "it was " + r.answer.String()
	case *ir.Let:
		if s.Value.Type() != ir.Point {
			e.Message = s.Name + " is " + r.script.Show(s.Value.Type(), r.local(s.Value.Type(), s.Local))
		}
	case *ir.Measure:
		e.Message = s.Name + " is " + r.script.Show(s.Value.Type(), r.value(s.Value))
	default:
	}
	if r.stopped && r.err == nil {
		e.Passed, e.Message = false, r.result.Failures[len(r.result.Failures)-1].Message
	}
	e.Message = joinLines(append([]string{e.Message}, q.faults...))
	if e.Message == "" && len(e.Receipts) == 0 {
		e.Message = "it raised no event"
	}
	return e
}
