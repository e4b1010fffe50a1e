package world

import (
	"fmt"

	"ledger/engine/internal/store"
	"ledger/internal/ir"
)

// Limits are the limits that a host may change.
type Limits struct {
	// Actors is the most living actors.
	Actors int
	// Instances is the most instances and waits together.
	Instances int
}

// DefaultLimits are those of a new world.
var DefaultLimits = Limits{Actors: 1_000_000, Instances: 10_000_000}

// mostLimit leaves slots for the ghosts and points that waits name.
const mostLimit = (store.MaxSlot + 1) / 4

// The limits of one step.
const (
	maxDepth = 64
	// Routines nest again inside each event, create and act, and all together could overflow the stack.
	maxRoutines = 1000
	maxFuel     = 10_000_000
	maxAdvance  = 10_000_000
	// Toil is what statements and formulas do not count: candidates, rules and long expressions. Work is the same for
	// stats and the grid. It is a budget apart because it depends on what is cached, and where a step stops should not.
	maxToil     = 200_000_000
	maxWork     = 200_000_000
	formulaWork = maxWork / maxFuel
	// An advance gives up once the steps in it that passed a limit have cost this much trouble.
	maxTrouble  = 1000
	fuelTrouble = maxTrouble / 3
)

// A problem is why something faulted.
type problem uint8

const (
	tooLong problem = iota
	tooMuchToil
	tooMuchWork
	tooDeep
	tooManyActors
	tooManyInstances
	tooBulky
	tooLongAgain
	tooManyBred
	routinesTooDeep
	tooManyTicks
	tooMuchTrouble
	outOfRange
	byZero
	noValue
	statRing
	statsTooDeep
	restless
	tooManyNotices
)

func (w *World) describe(p problem) string {
	switch p {
	case tooManyActors:
		return fmt.Sprintf("past the limit of %d living actors", w.limits.Actors)
	case tooManyInstances:
		return fmt.Sprintf("past the limit of %d instances and waits", w.limits.Instances)
	}
	return [...]string{
		tooLong:         "past the limit of 10,000,000 statements and formula calls in one step",
		tooMuchWork:     "past the limit on working out stats and places in one step",
		tooMuchToil:     "past the limit on the work of one step: searches, rules, powers and long expressions",
		tooDeep:         "past the limit of events, creates and acts 64 deep",
		tooBulky:        "past the limit of 16,777,216 names, keeps, beats, links and pools in the waits, instances and actors that hold many",
		tooLongAgain:    "past the limit, a thousandth of the usual, on a step in a tick where two have run away",
		tooManyBred:     "past the limit of 500,000 more waits bred by waits in one tick",
		tooManyNotices:  "more than 1,000,000 notices or signals are waiting, so later ones are dropped",
		routinesTooDeep: "past the limit of 1,000 routines running inside each other",
		tooManyTicks:    "past the limit of 10,000,000 ticks in one advance",
		tooMuchTrouble:  "the advance stopped early, as its steps keep passing limits",
		outOfRange:      "a result is out of range, and is held at the edge",
		byZero:          "a division by zero, which gives 0",
		noValue:         "a root or power that has no value, which gives 0",
		statRing:        "a stat depends on itself in a ring through other actors, and reads 0 there",
		statsTooDeep:    "past the limit on how deep stats may depend on each other",
		restless:        "the limits of a pool keep moving each other, and never settle",
	}[p]
}

// stepState is what lasts for one outermost step.
type stepState struct {
	fuel       int64 // below 0 once the step has passed a limit, and then nothing more of it runs
	toil, work int64
	passed     problem
	reported   bool
	trouble    int
	tickState

	depth, creating, acting int
	routines                int
	procs                   int // how many after Damage rules are running
	running                 []runningRule
	fallen                  []fall
	migrating               bool
}

func (w *World) begin() {
	w.fuel, w.toil, w.work = maxFuel-w.cut[tooLong], maxToil-w.cut[tooMuchToil], maxWork-w.cut[tooMuchWork]
}

// end finishes an outermost step.
func (w *World) end() {
	if w.fuel < 0 || w.work < maxWork || len(w.fallen) > 0 || w.trace != nil {
		w.finish()
	}
}

func (w *World) finish() {
	if w.stopped() {
		// The dying get one fresh budget. If they spend that too, the rest go unheard.
		w.resume()
	}
	w.bury()
	if w.stopped() {
		w.resume()
	}
	// Making a shape is work, so a step that did none has not grown the table.
	if w.shapes.weight > w.shapes.limit {
		w.renewShapes()
	}
	if w.trace != nil {
		w.trace.endStep()
	}
}

// resume reports the limit that was passed, and gives the step a fresh budget.
func (w *World) resume() {
	w.stopAt(ir.Pos{})
	w.trouble++
	if w.passed <= tooMuchWork {
		w.trouble += fuelTrouble
		if w.ticking {
			w.ranAway()
		}
	}
	w.passed, w.reported = tooLong, false
	w.begin()
	w.settle()
	w.abandonSettling()
}

func (w *World) stopped() bool { return w.fuel < 0 }

// stop ends the step because it has passed a limit.
func (w *World) stop(p problem) {
	if !w.stopped() {
		w.passed, w.fuel = p, -1
	}
}

// stopAt reports the limit that the step has passed, at the innermost place that asks.
func (w *World) stopAt(at ir.Pos) {
	if !w.reported {
		w.reported = true
		if w.passed <= tooMuchWork && w.cut[w.passed] > 0 {
			w.passed = tooLongAgain
		}
		w.fault(at, w.passed)
	}
}

// burn spends fuel for one pass of a loop, and reports whether the step may go on.
func (w *World) burn() bool {
	w.fuel--
	return w.fuel >= 0
}

// spend spends work, and reports whether there was enough.
func (w *World) spend(work int64) bool {
	if w.work -= work; w.work < 0 {
		w.stop(tooMuchWork)
		w.taint |= faulty
		return false
	}
	return true
}

// deeper goes one level down in events, creates or acts, if the step may.
func (w *World) deeper(depth *int) bool {
	if *depth >= maxDepth {
		w.stop(tooDeep)
	}
	if w.stopped() {
		return false
	}
	*depth++
	return true
}

// roomForInstance reports whether there may be one more instance or wait.
func (w *World) roomForInstance() bool {
	if w.instances.Len()+w.waits.Len() >= w.limits.Instances {
		w.stop(tooManyInstances)
	}
	return !w.stopped()
}

// A frame is what a running block or expression can see.
type frame struct {
	w        *World
	holder   *actor // none if it has gone
	self     ref    // the holder, though it be a ghost
	credit   ref    // the source of the events that it raises
	target   ref
	it       ref
	instance *instance // good only if slot is not 0
	slot     int32
	portion  ir.PortionID
	event    *event // the one that its rule hears
	cause    *cause
	base     int // where its locals start in the world's stack
	periodic bool
	expired  bool
}

// enter returns a frame for a holder. Each needs an exit.
func (w *World) enter(holder *actor) *frame {
	if w.framesIn == len(w.frames) {
		w.frames = append(w.frames, &frame{w: w})
	}
	f := w.frames[w.framesIn]
	w.framesIn++
	f.holder, f.self, f.credit, f.cause = holder, holder.ref, holder.ref, &noCause
	f.event, f.slot, f.target, f.portion, f.periodic, f.expired = nil, 0, 0, ir.None, false, false
	return f
}

// enterInstance returns a frame for an instance's own blocks, whose events are credited to its source.
func (w *World) enterInstance(slot int32, in *instance) *frame {
	f := w.enter(w.actors.At(in.holder))
	f.instance, f.slot, f.credit, f.cause = in, slot, in.source, &w.effects[in.effect].cause
	return f
}

func (w *World) exit() { w.framesIn-- }

type statement struct {
	// do is false when the rest of the rule must not run.
	do  func(*frame) bool
	pos *ir.Pos
}

type block []statement

func (b block) run(f *frame) bool {
	w := f.w
	for i := range b {
		w.fuel--
		if w.fuel < 0 || !b[i].do(f) || w.fuel < 0 {
			if w.fuel < 0 {
				w.stopAt(*b[i].pos)
			}
			return false
		}
	}
	return true
}

// A body is a block with locals of its own.
type body struct {
	block
	locals int
}

func (b *body) run(f *frame) {
	if b.locals == 0 {
		b.block.run(f)
		return
	}
	b.runFrom(f, len(f.w.stack))
}

// runFrom runs the body with its first locals already on the stack, from base on, and pops them.
func (b *body) runFrom(f *frame, base int) {
	w, outer := f.w, f.base
	w.stack = append(w.stack, make([]Num, max(base+b.locals-len(w.stack), 0))...)
	f.base = base
	b.block.run(f)
	f.base, w.stack = outer, w.stack[:base]
}
