package world

import (
	"ledger/internal/ir"
	"ledger/internal/num"
)

// A Script runs the lines of plays on a world, one at a time: the caller decides which comes next. It compiles each
// line once, so it is worth keeping from one run of a play to the next. It serves one goroutine.
//
// Faults arrive as notices of the world, as they do for any host.
type Script struct {
	w         *World
	compilers map[*ir.Catalog]*compiler
	compiled  map[any]any
	locals    []Num // an actor is held as its id, which outlasts a save
	names     map[Actor]string
	answer    Answer
}

// NewScript returns a Script with no world.
func NewScript() *Script {
	return &Script{compilers: map[*ir.Catalog]*compiler{}, compiled: map[any]any{}}
}

func (s *Script) compilerFor(catalog *ir.Catalog) *compiler {
	if s.compilers[catalog] == nil {
		s.compilers[catalog] = programOf(catalog).compiler.forScript(s)
	}
	return s.compilers[catalog]
}

// Begin starts a play that has some locals, in a new world, and returns the world.
func (s *Script) Begin(catalog *ir.Catalog, locals int) *World {
	s.w, s.locals, s.names, s.answer = New(catalog, 1), make([]Num, locals), map[Actor]string{}, Answer{}
	s.w.code, s.w.labels = s.compilerFor(catalog), s.names
	return s.w
}

// KeepReceipts turns on receipts for the latest count events, and the history of each pool that Why shows.
func (s *Script) KeepReceipts(count int) {
	s.w.KeepReceipts(count)
	if s.w.trace != nil {
		s.w.trace.history = poolHistory{}
	}
}

// Cover makes the world add to reached each *ir.Rule that runs, *ir.Modifier that counts and *ir.Ability that is paid for.
func (s *Script) Cover(reached map[any]bool) { s.w.reached, s.w.observed = reached, true }

// Save returns a new world opened from this one's save, to be used in its place.
// That one listens to the same notices, has the same limits, and keeps the same receipts and coverage.
func (s *Script) Save() (*World, error) {
	old, w := s.w, New(s.w.Catalog, 1)
	w.code, w.observer, w.listening, w.limits = old.code, old.observer, old.listening, old.limits
	if _, err := w.Restore(old.Save()); err != nil {
		return old, err
	}
	s.w = w
	return w, nil
}

// Reload migrates the world to the catalog of a reload step.
func (s *Script) Reload(catalog *ir.Catalog) (Report, error) {
	if s.w.trace != nil && s.w.trace.history != nil {
		clear(s.w.trace.history)
	}
	return s.w.load(s.w.export(), s.compilerFor(catalog))
}

// once compiles a statement or an expression the first time that it is met.
func once[T any](s *Script, key any, compile func(*compiler) T) T {
	type under struct {
		code *compiler
		key  any
	}
	code, known := s.compiled[under{s.w.code, key}]
	if !known {
		code = compile(s.w.code)
		s.compiled[under{s.w.code, key}] = code
	}
	return code.(T)
}

// step runs code as an outermost step with no holder.
func (s *Script) step(at ir.Pos, do func(*frame)) {
	w := s.w
	w.begin()
	do(w.enter(w.none))
	if w.exit(); w.stopped() {
		w.stopAt(at)
	}
	w.end()
}

// Run runs a statement as one step. It is not for the steps of ir/play.go.
func (s *Script) Run(stmt ir.Stmt) {
	code := once(s, stmt, func(c *compiler) block { return c.block([]ir.Stmt{stmt}) })
	s.step(stmt.Where().Pos, func(f *frame) { code.run(f) })
}

// Answer returns the answer to the play's own last act.
func (s *Script) Answer() Answer { return s.answer }

// Value works out an expression of any type: a condition is 0 or not, and an actor is its id, not a number.
func (s *Script) Value(at ir.Pos, e ir.Expr) (value Num) {
	code := once(s, e, func(c *compiler) number { return c.value(e) })
	s.step(at, func(f *frame) { value = code(f) })
	if e.Type() == ir.Actor {
		return Num(ref(value).ID())
	}
	return value
}

// Show writes what Value gave as a play would: a duration in seconds, and an actor by its name.
func (s *Script) Show(t ir.Type, value Num) string {
	switch {
	case t == ir.Duration:
		return s.Seconds(value).String() + "s"
	case t == ir.Actor:
		return s.w.label(s.w.byID(Actor(value)))
	case t == ir.Condition && value == 0:
		return "false"
	case t == ir.Condition:
		return "true"
	}
	return value.String()
}

// Seconds converts a duration.
func (s *Script) Seconds(duration Num) Num {
	seconds, _ := num.Div(duration, s.w.second())
	return seconds
}

// Why returns a receipt for each stat and pool that an expression reads. A pool's holds the latest events that moved
// it, if receipts were kept. It reports no fault, and e must not draw.
func (s *Script) Why(e ir.Expr) []*Receipt {
	w, root := s.w, &Receipt{}
	if w.trace != nil {
		w.trace.question = root
	}
	w.note, w.quiet = root, true
	s.Value(ir.Pos{}, e)
	w.note, w.quiet = nil, false
	return root.Lines
}

// List returns the actors that a for goes over.
func (s *Script) List(loop *ir.For) (ids []Actor) {
	list := once(s, loop, func(c *compiler) func(*frame) int { return c.listing(loop) })
	s.step(loop.Pos, func(f *frame) {
		first := list(f)
		for _, c := range s.w.found[first:] {
			ids = append(ids, Actor(c.ref.ID()))
		}
		s.w.found = s.w.found[:first]
	})
	return ids
}

// Bind gives a local an actor, for one pass of a for.
func (s *Script) Bind(local int, a Actor) { s.locals[local] = Num(a) }

// Find names the newest actor of an archetype, or of a descendant, that has no name yet. It is false if there is none.
func (s *Script) Find(find *ir.Find) bool {
	refs := s.w.roster(everyone)
	for i := len(refs) - 1; i >= 0; i-- {
		a := s.w.living(refs[i])
		if _, named := s.names[a.id()]; !named && s.w.is(a, find.Archetype) {
			s.names[a.id()], s.locals[find.Local] = find.Name, Num(a.id())
			return true
		}
	}
	return false
}

// Label returns the name that the play gave an actor, or else its archetype and id.
func (s *Script) Label(a Actor) string {
	if name, named := s.names[a]; named {
		return name
	}
	return s.w.label(s.w.byID(a))
}

// Advance runs an advance step, and reports whether its until, if it has one, came to hold.
// It calls tick, which may be nil, after each tick, and stops if that is false.
func (s *Script) Advance(step *ir.Advance, tick func() bool) (held bool) {
	start := s.w.tick
	var until func(*frame)
	if step.Until != nil {
		holds := once(s, step, func(c *compiler) test { return c.test(step.Until) })
		until = func(f *frame) { held = holds(f) }
	}
	s.w.advance(toTicks(s.Value(step.Pos, step.Length)), step.Pos, func() bool {
		if tick != nil && s.w.tick > start && !tick() {
			return true
		}
		if until != nil {
			s.step(step.Pos, until)
		}
		return held
	})
	return held || step.Until == nil
}

// Raised returns how many events of a kind were raised and not cancelled since ForgetRaised.
func (s *Script) Raised(kind ir.EventID) int { return s.w.raised[kind] }

// ForgetRaised starts the counts of Raised again.
func (s *Script) ForgetRaised() { clear(s.w.raised) }
