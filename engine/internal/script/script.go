// Package script runs the lines of a play on a world, one at a time: package play decides which line comes next.
// It imports engine, and reaches inside a world through package bridge.
package script

import (
	"cmp"

	"ledger/engine"
	"ledger/engine/internal/action"
	"ledger/engine/internal/bridge"
	"ledger/engine/internal/compile"
	"ledger/engine/internal/layout"
	"ledger/engine/internal/names"
	"ledger/engine/internal/persist"
	"ledger/engine/internal/sim"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
	"ledger/internal/num"
	"ledger/lang"
)

// A Script compiles each line once, so it is worth keeping from one run of a play to the next. It serves one
// goroutine. Faults arrive as notices of the world, as they do for any host.
type Script struct {
	public    *engine.World
	w         *action.World
	play      compile.Play
	compiler  *compile.Compiler
	compilers map[*ir.Catalog]*compile.Compiler
	compiled  map[codeKey]any
	listener
}

type codeKey struct {
	compiler *compile.Compiler
	of       any
}

// New returns a Script with no world.
func New() *Script {
	return &Script{compilers: map[*ir.Catalog]*compile.Compiler{}, compiled: map[codeKey]any{}}
}

func (s *Script) compilerFor(catalog *ir.Catalog) *compile.Compiler {
	if s.compilers[catalog] == nil {
		s.compilers[catalog] = compile.ForPlay(catalog, &s.play)
	}
	return s.compilers[catalog]
}

// Begin starts a play that has some locals, in a new world, and returns the world.
func (s *Script) Begin(catalog *ir.Catalog, locals int) *engine.World {
	public := new(lang.Catalog)
	ir.Fill(public, catalog)
	s.public, s.compiler, s.play = engine.New(public, 1), s.compilerFor(catalog), compile.Play{Locals: make([]num.Num, locals)}
	s.w, s.listener = bridge.World(s.public), listener{}
	s.w.Blocks, s.w.Recorder.Labels = s.compiler.Blocks(), map[int64]string{}
	return s.public
}

// KeepReceipts turns on receipts for the latest count events, and the history of each pool that Why shows.
func (s *Script) KeepReceipts(count int) {
	s.ownsReceipts = false
	s.w.Recorder.Keep(count)
	s.w.Recorder.KeepPoolHistory()
}

// Cover makes the world add to reached each *ir.Rule that runs, *ir.Modifier that counts and *ir.Ability that is paid for.
func (s *Script) Cover(reached map[any]bool) { s.w.Recorder.Reached = reached }

// Save returns a new world that is opened from this one's save, to be used in its place.
// The new world listens to the same notices, has the same limits, and keeps the same receipts and coverage.
func (s *Script) Save() (*engine.World, error) {
	public := engine.New(s.public.Catalog(), 1)
	old, w := s.w, bridge.World(public)
	w.Blocks, w.Notices.Wanted, w.Limits, w.Meter = old.Blocks, old.Notices.Wanted, old.Limits, old.Meter
	w.Recorder, w.Dice = old.Recorder, old.Dice
	w.Recorder.State = &w.State
	if _, err := public.Restore(s.public.Save()); err != nil {
		return s.public, err
	}
	s.public, s.w = public, w
	return public, nil
}

// Reload moves the world to the catalog of a reload step.
func (s *Script) Reload(catalog *ir.Catalog) error {
	if s.w.Recorder.KeepsPoolHistory() {
		s.w.Recorder.KeepPoolHistory()
	}
	compiler := s.compilerFor(catalog)
	s.ForgetRaised()
	_, err := persist.Load(s.w, persist.Save(s.w), compile.Program(catalog), compiler.Blocks())
	if err == nil {
		s.compiler = compiler
	}
	return err
}

// once compiles a statement or an expression the first time that it is met.
func once[T any](s *Script, of any, compile func() T) T {
	code, known := s.compiled[codeKey{s.compiler, of}]
	if !known {
		code = compile()
		s.compiled[codeKey{s.compiler, of}] = code
	}
	return code.(T)
}

// step runs code as an outermost step with no holder.
func (s *Script) step(at ir.Pos, do func(*sim.Frame)) {
	w := s.w
	w.Begin()
	do(w.Enter(w.State.None()))
	if w.Exit(); w.Meter.Stopped() {
		w.ReportStop(at)
	}
	w.End()
}

// Run runs a statement as one step. It is not for the steps of ir/play.go.
func (s *Script) Run(stmt ir.Stmt) {
	code := once(s, stmt, func() sim.Body { return s.compiler.Block([]ir.Stmt{stmt}) })
	s.step(stmt.Where().Pos, func(f *sim.Frame) { code.Run(f) })
}

// Answer returns the answer to the play's own last act.
func (s *Script) Answer() engine.Answer {
	return bridge.Answer(s.play.Outcome, &s.play.Refusal).(engine.Answer)
}

// Value works out an expression of any type. A condition is 0 or not, and an actor is its id, not a number.
func (s *Script) Value(at ir.Pos, e ir.Expr) (value num.Num) {
	code := once(s, e, func() sim.NumExpr { return s.compiler.Value(e) })
	s.step(at, func(f *sim.Frame) { value = code(f) })
	if e.Type() == ir.Actor {
		return num.Num(state.Ref(value).ID())
	}
	return value
}

// Show writes what Value gave as a play would: a duration in seconds, and an actor by its name.
func (s *Script) Show(t ir.Type, value num.Num) string {
	switch {
	case t == ir.Duration:
		return s.Seconds(value).String() + "s"
	case t == ir.Actor:
		return s.w.Recorder.Label(s.w.State.ByID(int64(value)))
	case names.IsValue(t):
		return cmp.Or(s.w.Program.Names.Spell(t, value), "none")
	case t == ir.Condition && value == 0:
		return "false"
	case t == ir.Condition:
		return "true"
	}
	return value.String()
}

// Seconds converts a duration.
func (s *Script) Seconds(duration num.Num) num.Num {
	seconds, _ := num.Div(duration, num.FromInt(int64(s.w.Program.Rate)))
	return seconds
}

// Why returns a receipt for each stat and pool that an expression reads. A pool's receipt holds the latest events
// that moved the pool, if receipts were kept. Why reports no fault, and the expression must not draw.
func (s *Script) Why(e ir.Expr) []*engine.Receipt {
	s.w.Notices.Quiet = true
	lines := s.w.Recorder.Ask(func() { s.Value(ir.Pos{}, e) })
	s.w.Notices.Quiet = false
	return bridge.Receipts(lines).([]*engine.Receipt)
}

// List returns what a for goes over, as Value would give each.
func (s *Script) List(loop *ir.For) (values []num.Num) {
	list := once(s, loop, func() func(*sim.Frame) int { return s.compiler.Listing(loop) })
	s.step(loop.Pos, func(f *sim.Frame) {
		first := list(f)
		for _, c := range f.W.Found[first:] {
			if loop.Element() == ir.Actor {
				c.Ref = state.Ref(c.Ref.ID())
			}
			values = append(values, num.Num(c.Ref))
		}
		f.W.Found = f.W.Found[:first]
	})
	return values
}

// Bind gives a local a value, for one pass of a for.
func (s *Script) Bind(local int, value num.Num) {
	s.play.Locals[local] = value
}

// LoadDice runs a rolls step.
func (s *Script) LoadDice(mode ir.RollMode) {
	if s.w.Dice = nil; mode != ir.RollsSeeded {
		s.w.Dice = sim.LoadedDice{High: mode == ir.RollsHighest}
	}
}

// Find names the newest actor of an archetype, or of a descendant, that has no name yet. It is false if there is none.
func (s *Script) Find(find *ir.Find) bool {
	refs, labels := s.w.State.Roster(layout.Everyone), s.w.Recorder.Labels
	for i := len(refs) - 1; i >= 0; i-- {
		a := s.w.State.Living(refs[i])
		if _, named := labels[a.ID()]; !named && s.w.Program.Is(a.Archetype(), find.Archetype) {
			labels[a.ID()], s.play.Locals[find.Local] = find.Name, num.Num(a.ID())
			return true
		}
	}
	return false
}

// Label returns the name that the play gave an actor, or else its archetype and id.
func (s *Script) Label(a engine.Actor) string {
	if name, named := s.w.Recorder.Labels[int64(a)]; named {
		return name
	}
	return s.w.Recorder.Label(s.w.State.ByID(int64(a)))
}

// Advance runs an advance step, and reports whether its until, if it has one, came to hold.
// It calls tick, which may be nil, after each tick that it runs, and stops if that returns false.
// With eachTick it skips none.
func (s *Script) Advance(step *ir.Advance, eachTick bool, tick func() bool) (held bool) {
	start := s.w.State.Tick()
	var until func(*sim.Frame)
	if step.Until != nil {
		type condition struct {
			holds    sim.BoolExpr
			eachTick bool
		}
		made := once(s, step, func() (c condition) {
			c.holds, c.eachTick = s.compiler.Until(step.Until)
			return c
		})
		until, eachTick = func(f *sim.Frame) { held = made.holds(f) }, eachTick || made.eachTick
	}
	s.w.Advance(sim.ToTicks(s.Value(step.Pos, step.Length)), step.Pos, action.Pause{EachTick: eachTick, Done: func() bool {
		if tick != nil && s.w.State.Tick() > start && !tick() {
			return true
		}
		if until != nil {
			s.step(step.Pos, until)
		}
		return held
	}})
	return held || step.Until == nil
}

// Raised returns how many events of a kind were raised and not cancelled since ForgetRaised.
func (s *Script) Raised(kind ir.EventID) int { return s.w.Events.Raised[kind] }

// ForgetRaised starts the counts of Raised again.
func (s *Script) ForgetRaised() { clear(s.w.Events.Raised) }
