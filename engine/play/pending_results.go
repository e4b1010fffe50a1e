package play

import (
	"cmp"
	"slices"

	"ledger/engine"
	"ledger/internal/ir"
)

// A play gives up after this many failures, and keeps this many faults that wait for an expect.
const maxFailures = 10

// pendingResults holds the outcomes of earlier steps that an expect may, or must, check.
type pendingResults struct {
	mark             mark  // where the last step that was not an expect began
	raisedBeforeSave []int // the events of each kind that were raised in worlds since saved

	faults    []fault // those that no expect has named
	lastFault int64   // the clock at the latest, named or not

	answer  *engine.Answer // of the last act
	refused *refusal       // the last act, if it was refused and no expect has said so
	causes  int            // how many of the failures are not those of expects
}

type mark struct {
	clock  int64
	raised []int
}

type fault struct {
	engine.Fault
	step  ir.At
	clock int64
}

type refusal struct {
	step  ir.At
	clock int64
}

func (r *run) useCatalog(catalog *ir.Catalog) {
	r.catalog, r.raisedBeforeSave = catalog, make([]int, len(catalog.Events))
	r.mark.raised = make([]int, len(catalog.Events))
}

func (r *run) raised(kind ir.EventID) int { return r.raisedBeforeSave[kind] + r.script.Raised(kind) }

// markNow returns a mark for a step that is about to run, in the memory of an old one's counts.
func (r *run) markNow(reuse []int) mark {
	counts := slices.Grow(reuse[:0], len(r.raisedBeforeSave))
	for kind := range r.raisedBeforeSave {
		counts = append(counts, r.raised(ir.EventID(kind)))
	}
	return mark{r.clock, counts}
}

// carryRaised keeps the counts of a world that is about to be thrown away.
func (r *run) carryRaised() {
	r.raisedBeforeSave = r.markNow(nil).raised
	r.script.ForgetRaised()
}

// readNotices handles all of the world's waiting notices.
func (r *run) readNotices() {
	r.gatherReceipts()
	for notice := r.world.Next(); notice != nil; notice = r.world.Next() {
		r.onNotice(notice)
	}
}

func (r *run) onNotice(notice *engine.Notice) {
	if notice.Kind == engine.Faulted {
		r.lastFault = r.clock
		known := slices.ContainsFunc(r.faults, func(f fault) bool { return f.Fault == *notice.Fault })
		if !known && len(r.faults) < maxFailures {
			r.faults = append(r.faults, fault{*notice.Fault, r.step, r.clock})
		}
		r.explainer.fault(notice.Fault)
	}
	if r.options.OnNotice != nil {
		r.options.OnNotice(notice)
	}
}

// pastLimit reports whether a step has passed a limit, and no expect has named that.
func (r *run) pastLimit() bool {
	return slices.ContainsFunc(r.faults, func(f fault) bool { return f.Limit })
}

func (r *run) act(step *ir.Act) {
	if r.refused != nil {
		if r.failPending(); r.explainer == nil {
			r.stopped = true
			return
		}
	}
	r.script.Run(step)
	if r.answer = new(r.script.Answer()); r.answer.Refused() {
		r.refused = &refusal{step.At, r.clock}
	}
}

// failPending fails the play for the refusal and the faults that no expect has named, in the order that they happened.
func (r *run) failPending() {
	for _, f := range r.faults {
		if r.refused != nil && r.refused.clock < f.clock {
			r.failRefusal()
		}
		message := "a fault: " + f.Message
		if f.File != "" && (f.File != f.step.Pos.File || f.Line != f.step.Pos.Line) {
			message = "a fault at " + f.Error()
		}
		r.fail(f.step, message)
	}
	if r.faults = nil; r.refused != nil {
		r.failRefusal()
	}
}

func (r *run) failRefusal() {
	r.fail(r.refused.step, "it was "+r.answer.String()+"; if it should be, follow it with `expect "+r.answer.String()+"`")
	r.refused = nil
}

// fail adds a failure that is not an expect's. It is listed before the failed expects, because it is their likely
// cause. It is found after them, because any of them might have expected it.
func (r *run) fail(step ir.At, message string) {
	check := Check{File: step.Pos.File, Line: step.Pos.Line, Text: step.Text, Message: message}
	r.result.Failures = slices.Insert(r.result.Failures, r.causes, check)
	r.causes++
}

// failAndStop fails the play at a step that the later steps depend on.
func (r *run) failAndStop(message string) {
	r.failPending()
	r.fail(r.step, message)
	r.stopped = true
}

// record notes how the running step went.
func (r *run) record(check Check, passed bool) Check {
	check.File, check.Line, check.Text, check.Passed = r.step.Pos.File, r.step.Pos.Line, r.step.Text, passed
	switch {
	case r.explainer != nil:
		r.explainer.check = new(check)
	case !passed:
		check.shorten()
		r.result.Failures = append(r.result.Failures, check)
		r.failedAt = cmp.Or(r.failedAt, r.clock)
		r.stopped = r.stopped || len(r.result.Failures) >= maxFailures
	}
	return check
}
