package budget

const (
	// minRisk keeps a host's small limit from emptying the caches in ordinary steps.
	minRisk = 500_000 * Statement
	// freeChanges is how many changes that could reach every actor a step makes before it empties the caches.
	freeChanges = 256
)

// AddRisk notes the most that something could cost in refilled caches. Every peer must note the same.
func (m *Meter) AddRisk(work int64) { m.risk += work }

// AddWideRisk is AddRisk for an estimate that assumes that every actor is affected, which is seldom so.
func (m *Meter) AddWideRisk(work int64) { m.risk += min(work, max(m.allowed, minRisk)/freeChanges) }

// TooRisky reports whether the world must now empty its caches and call BeginExact.
func (m *Meter) TooRisky() bool { return m.risk > minRisk && m.risk > m.allowed && !m.exact }

// BeginExact makes the rest of the step pay for filling caches.
func (m *Meter) BeginExact() { m.exact = true }

// Exact reports whether the step pays for filling caches.
func (m *Meter) Exact() bool { return m.exact }

// BeginFree starts work that the step does not pay for, though that work must be no more than a step may risk.
// Pass its result to EndFree.
func (m *Meter) BeginFree() (left int64) {
	if left = m.left; left >= 0 {
		m.left = max(m.allowed, minRisk)
	}
	return left
}

// EndFree ends what BeginFree started.
func (m *Meter) EndFree(left int64) {
	if !m.Stopped() {
		m.left = left
	}
}

// ChargeCache counts the work of filling a cache, and reports whether that work may go on.
func (m *Meter) ChargeCache(work int64) bool { return !m.exact || m.Charge(work) }
