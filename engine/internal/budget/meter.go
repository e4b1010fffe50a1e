// Package budget limits the work and the depth of a step. It imports nothing of Ledger.
//
// There is one count of work, and it is the same on every peer. Filling a cache costs one peer more than another,
// so a step normally does not pay for that. The step only adds up the most that its changes could cost in refilled
// caches, which is called the risk. When the risk grows too large, the world empties its caches. They are then
// the same on every peer, and the rest of the step pays for filling them.
package budget

// What things cost. A host gives its limit in statements.
const (
	Statement = 20
	Term      = 2 // one operator or read in a long expression
	Candidate = 8 // one actor that a search tests
	Power     = 1000
	Death     = 150
	Settling  = 256 // working out the limits of one actor's pools

	// FreeTerms is the size of an expression, or of a list of names or rules, that its statement pays for.
	FreeTerms = 32
)

// The limits, in statements.
const (
	DefaultLimit = 10_000_000
	MinLimit     = 1000
	MaxLimit     = 1_000_000_000_000
)

// A Limit is something that a step can pass.
type Limit uint8

// The limits.
const (
	Work Limit = iota
	Depth
	Actors
	Instances
	Memory
)

// A Nesting is a kind of thing that can run inside another of its kind.
type Nesting uint8

// The kinds of nesting.
const (
	Events Nesting = iota
	Creates
	Acts
	Routines
)

// How deep each kind may nest.
const (
	MaxDepth        = 64
	MaxRoutineDepth = 1000
)

// A Meter counts the work of one step at a time. Make one with [NewMeter].
type Meter struct {
	left     int64 // below 0 once the step has passed a limit
	risk     int64
	allowed  int64 // what each step starts with
	limit    int64
	depth    [Routines + 1]int32
	passed   Limit
	exact    bool
	reported bool

	// A tick may hold any number of steps, and an advance any number of ticks, so what stopped steps waste is
	// limited too.
	inTick                       bool
	runawaysInTick, wastedInCall int64
}

// NewMeter returns a meter with the default limit.
func NewMeter() (m Meter) {
	m.SetLimit(DefaultLimit)
	return m
}

// SetLimit sets how many statements one step may cost.
func (m *Meter) SetLimit(statements int64) {
	m.limit = statements * Statement
	m.allowed = m.limit
}

// Limit returns how many statements one step may cost.
func (m *Meter) Limit() int64 { return m.limit / Statement }

// Begin starts a step.
func (m *Meter) Begin() { m.left, m.risk, m.exact = m.allowed, 0, false }

// Charge counts work that every peer does, and reports whether the step may go on.
func (m *Meter) Charge(work int64) bool {
	m.left -= work
	return m.left >= 0
}

// Stopped reports whether the step has passed a limit.
func (m *Meter) Stopped() bool { return m.left < 0 }

// Stop ends the step, unless it has stopped already.
func (m *Meter) Stop(passed Limit) {
	if !m.Stopped() {
		m.passed, m.left = passed, -1
	}
}

// Report returns the limit that stopped the step. Only the first call for a stop returns true.
func (m *Meter) Report() (passed Limit, first bool) {
	first, m.reported = !m.reported, true
	return m.passed, first
}

// Reduced reports whether steps get less than the limit, because others in this tick have run away.
func (m *Meter) Reduced() bool { return m.allowed < m.limit }

// Restart gives a stopped step a new budget, for cleaning up.
func (m *Meter) Restart() {
	m.wastedInCall += m.limit / 333
	if m.passed == Work {
		m.wastedInCall += m.limit
		if m.runawaysInTick++; m.inTick && m.runawaysInTick == 2 {
			m.allowed = max(m.limit/1000, MinLimit*Statement)
		}
	}
	m.left, m.passed, m.reported = m.allowed, Work, false
}

// BeginAdvance starts a run of ticks.
func (m *Meter) BeginAdvance() { m.wastedInCall = 0 }

// GivesUp reports whether the stopped steps of an advance have wasted three times the limit.
func (m *Meter) GivesUp() bool { return m.wastedInCall >= 3*m.limit }

// BeginTick starts a tick.
func (m *Meter) BeginTick() { m.inTick, m.runawaysInTick = true, 0 }

// EndTick ends a tick.
func (m *Meter) EndTick() { m.inTick, m.allowed = false, m.limit }

// Enter goes one level deeper, if the step may. Each Enter that returns true needs a Leave.
func (m *Meter) Enter(kind Nesting) bool {
	if m.depth[kind] >= MaxDepth && (kind != Routines || m.depth[kind] >= MaxRoutineDepth) {
		m.Stop(Depth)
	}
	if m.Stopped() {
		return false
	}
	m.depth[kind]++
	return true
}

// Ordinary reports whether the step has not stopped, does not pay for caches, and has room for another event.
func (m *Meter) Ordinary() bool { return !m.exact && m.CanEnter(Events) }

// CanEnter reports whether Enter would succeed, for any kind but Routines.
func (m *Meter) CanEnter(kind Nesting) bool { return m.left >= 0 && m.depth[kind] < MaxDepth }

// Left returns the work that the step may still do.
func (m *Meter) Left() int64 { return m.left }

// Leave goes one level up.
func (m *Meter) Leave(kind Nesting) { m.depth[kind]-- }

// Depth returns how many of a kind are running inside each other.
func (m *Meter) Depth(kind Nesting) int { return int(m.depth[kind]) }
