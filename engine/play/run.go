package play

import (
	"context"
	"math"
	"slices"
	"strconv"

	"ledger/engine"
	"ledger/internal/ir"
	"ledger/internal/num"
)

// never is a time that a run's clock never reaches.
const never = int64(1) << 62

// A run is one play that is running.
type run struct {
	*Runner
	options Options // in place of the Runner's
	ctx     context.Context
	play    *ir.Play
	catalog *ir.Catalog
	world   *engine.World
	result  Result
	err     error

	step      ir.At // the one that is running
	clock     int64 // steps and ticks so far
	passes    int64 // left to the top-level line; below 0, that line stops
	stopped   bool
	seedShift *int64
	// throughNone says which lets were read through none. It is nil in a play with no measure.
	throughNone map[int]bool

	pendingResults
	receiptState
	explainer *explainer // set while a line is being explained
}

func (r *Runner) start(ctx context.Context, play *ir.Play, options Options) *run {
	run := &run{Runner: r, options: options, ctx: ctx, play: play}
	run.result = Result{Title: play.Title, File: play.Pos.File, Line: play.Pos.Line, Steps: play.Steps}
	if anyStep(play.Body.Stmts, isMeasure) {
		run.throughNone = map[int]bool{}
	}
	if !options.Receipts {
		run.receiptsFrom = never
	}
	return run
}

func (r *run) runSteps() {
	w := r.script.Begin(r.plays.Catalog, r.play.Body.Locals)
	if r.options.Seed != nil {
		w.Seed(*r.options.Seed)
	}
	if r.options.Cover != nil {
		r.script.Cover(r.options.Cover.reached)
	}
	r.useCatalog(r.plays.Catalog)
	r.useWorld(w)
	setup := setupLength(r.play)
	for i, stmt := range r.play.Body.Stmts {
		if i == setup && r.options.OnSetupDone != nil {
			r.options.OnSetupDone()
		}
		if len(r.faults) > 0 && !r.onlyExpects(stmt) {
			r.failPending()
		}
		if r.passes = maxPasses; !r.onlyExpects(stmt) {
			r.script.Listen(r.conditionsAbout(r.play.Body.Stmts[i:]), &r.clock)
		}
		if r.do(stmt); r.stopped || r.explainer.isDone(stmt) {
			break
		}
	}
	r.failPending()
	if r.result.Passed() && !anyStep(r.play.Body.Stmts, isExpectOrMeasure) {
		r.fail(ir.At{Pos: r.play.Pos, Text: "play " + strconv.Quote(r.play.Title)}, "it has no expect and no measure, so it proves nothing")
	}
	r.result.Ticks = r.world.Tick()
	if r.options.Hash {
		r.result.Hash = r.world.Hash()
	}
}

// setupLength returns how many of a play's top-level statements come from the setup. The play's own are the last ones,
// on rising lines below its title.
func setupLength(play *ir.Play) int {
	next := math.MaxInt
	for i, stmt := range slices.Backward(play.Body.Stmts) {
		line := stmt.Where().Pos.Line
		if line < play.Pos.Line || line > next {
			return i + 1
		}
		next = line
	}
	return 0
}

func (r *run) useWorld(w *engine.World) {
	r.world = w
	if r.options.OnWorld != nil {
		r.options.OnWorld(r.world)
	}
	if r.options.Listen != 0 {
		r.world.Listen(r.options.Listen | engine.Faulted)
	}
}

// advanceClock moves the clock past a step or a tick, and reports whether there may be another.
func (r *run) advanceClock() bool {
	if r.err = r.ctx.Err(); r.err != nil {
		r.stopped = true
	}
	if r.clock == r.receiptsFrom {
		r.startReceipts()
	}
	r.clock++
	return !r.stopped
}

func (r *run) block(stmts []ir.Stmt) {
	for _, stmt := range stmts {
		if r.do(stmt); r.stopped || r.passes < 0 {
			return
		}
	}
}

func (r *run) do(stmt ir.Stmt) {
	expectsOnly := r.onlyExpects(stmt)
	if !expectsOnly && !r.result.Passed() && r.explainer == nil {
		r.stopped = true
	}
	if !expectsOnly && r.pastLimit() {
		// The top-level line stops with the step in it that did: each further pass might cost as much.
		r.passes = -1
		return
	}
	if r.stopped || !r.advanceClock() {
		return
	}
	r.step = stmt.Where()
	switch {
	case isBlock(stmt) && expectsOnly:
		r.runControlFlow(stmt)
	case isBlock(stmt):
		// To the expects after it, the whole block is the last step.
		before := r.markNow(nil)
		r.runControlFlow(stmt)
		r.mark = before
	case expectsOnly:
		r.expect(stmt)
		r.finishStep(stmt)
	default:
		r.mark = r.markNow(r.mark.raised)
		r.events, r.moreEvents = nil, 0
		r.explainer.before(r, stmt)
		r.runSimpleStep(stmt)
		r.finishStep(stmt)
	}
}

func (r *run) finishStep(stmt ir.Stmt) {
	r.readNotices()
	r.explainer.after(r, stmt)
	if r.options.OnStep != nil {
		r.options.OnStep()
	}
}

// value evaluates an expression of the running step.
func (r *run) value(e ir.Expr) num.Num {
	value := r.script.Value(r.step.Pos, e)
	r.readNotices()
	return value
}

// runSimpleStep runs a step that is neither an expect nor a block.
func (r *run) runSimpleStep(stmt ir.Stmt) {
	switch s := stmt.(type) {
	case *ir.Act:
		r.act(s)
	case *ir.Advance:
		r.advance(s)
	case *ir.Find:
		if !r.script.Find(s) {
			r.failAndStop("there is no " + r.catalog.Archetypes[s.Archetype].Name + " that has no name yet")
		} else {
			r.named(s.Name, s.Local)
		}
	case *ir.Create:
		if r.script.Run(s); s.Name != "" {
			r.named(s.Name, s.Local)
		}
	case *ir.Seed:
		r.world.Seed(r.seed(s.Seed))
	case *ir.Rolls:
		r.script.LoadDice(s.Mode)
	case *ir.Measure:
		r.measure(s)
	case *ir.Let:
		r.noteLet(s)
		r.script.Run(s)
	case *ir.Save:
		r.carryRaised()
		if w, err := r.script.Save(); err != nil {
			r.failAndStop("the world does not open from its own save: " + err.Error())
		} else {
			r.useWorld(w)
		}
	case *ir.Reload:
		if err := r.script.Reload(s.Catalog); err != nil {
			r.failAndStop("the reload is refused: " + err.Error())
		} else {
			r.useCatalog(s.Catalog)
		}
	default:
		r.script.Run(stmt)
	}
}

func (r *run) named(name string, local int) {
	if r.options.OnName != nil {
		r.options.OnName(name, engine.Actor(r.local(ir.Actor, local)))
	}
}

// local reads one of the play's names.
func (r *run) local(t ir.Type, index int) num.Num {
	// The script keeps the code of each expression that it is given, so it is given the same one each time.
	read := ir.Local{Typed: ir.Typed{T: t}, Index: index}
	if r.reads[read] == nil {
		r.reads[read] = new(read)
	}
	return r.script.Value(r.step.Pos, r.reads[read])
}

func (r *run) seed(written int64) int64 {
	if r.options.Seed == nil {
		return written
	}
	if r.seedShift == nil {
		r.seedShift = new(*r.options.Seed - written)
	}
	return written + *r.seedShift
}

func (r *run) advance(step *ir.Advance) {
	held := r.script.Advance(step, r.options.OnTick != nil, func() bool {
		r.readNotices()
		if r.options.OnTick != nil {
			r.options.OnTick(r.world)
		}
		return r.advanceClock()
	})
	if r.readNotices(); !held && !r.stopped {
		check := r.describeCondition(step.Until)
		check.Message = "the time ran out, and the condition never held\n" + check.Message
		r.record(check, false)
	}
}
