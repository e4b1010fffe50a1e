package sim

import (
	"slices"

	"ledger/engine/internal/notice"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
	"ledger/internal/num"
)

// Pools moves the amounts of pools, within their limits.
type Pools struct {
	w *World
	// together is how many together blocks are running, and overfull lists the pools that they have taken past a max.
	together int
	overfull []heldPool
}

// Bit returns the pool's bit in Cache.PoolsRead.
func (p *Pool) Bit() uint64 { return 1 << (p.ID & 63) }

func (p *Pool) Cut(amount Num) Num {
	if p.Whole {
		return num.Cut(amount)
	}
	return amount
}

// CutChange returns the size of a change as it lands on a pool. A pool that carries takes the fraction that is left.
func (ps *Pools) CutChange(a *state.Actor, p *Pool, size Num, way state.Direction) Num {
	if !p.Carries {
		return p.Cut(size)
	}
	size = ps.WithCarried(a, p, size, way)
	if stored := ps.w.State.Pool(a, p.ID); stored.Exists() {
		ps.w.State.SetCarried(stored, p.Pool, way, size-num.Cut(size))
		ps.w.State.Written(a)
	}
	return num.Cut(size)
}

// WithCarried adds to the size of a change the fraction that a pool which carries has left in that direction.
func (ps *Pools) WithCarried(a *state.Actor, p *Pool, size Num, way state.Direction) Num {
	if stored := ps.w.State.Pool(a, p.ID); stored.Exists() {
		size, _ = num.Add(size, stored.Carried(p.Pool, way))
	}
	return size
}

func gap(low, high Num) Num {
	size, _ := num.Sub(high, low)
	return size
}

// Spendable returns how far a pool is above its min.
func (ps *Pools) Spendable(a *state.Actor, p *Pool) Num {
	if stored := ps.w.State.Pool(a, p.ID); stored.Exists() {
		return gap(stored.Min(), stored.Amount())
	}
	return 0
}

// Add moves a pool by a signed change, within its limits, and returns the size of the move.
func (ps *Pools) Add(a *state.Actor, p *Pool, change Num, by *state.Actor) Num {
	stored := ps.w.State.Pool(a, p.ID)
	if !stored.Exists() || change == 0 {
		return 0
	}
	was := stored.Amount()
	wanted, fits := num.Add(was, change)
	if !fits && change > 0 && p.Max == nil {
		ps.w.Fault(&p.Pos, outOfRange)
	}
	amount := max(p.Cut(wanted), stored.Min())
	if amount > stored.Max() {
		amount = ps.pastMax(a, p, stored, amount)
	}
	if amount == stored.Min() && change < 0 {
		ps.empty(a, p, stored, by)
	} else {
		ps.write(a, p, stored, amount)
	}
	return num.Abs(amount - was)
}

// Set gives a pool an amount, within its limits.
func (ps *Pools) Set(a *state.Actor, p *Pool, amount Num) {
	if stored := ps.w.State.Pool(a, p.ID); stored.Exists() {
		if amount = max(p.Cut(amount), stored.Min()); amount > stored.Max() {
			amount = ps.pastMax(a, p, stored, amount)
		}
		if amount == stored.Min() {
			ps.empty(a, p, stored, ps.w.State.None())
		} else {
			ps.write(a, p, stored, amount)
		}
	}
}

// empty takes a pool to its min, which may fell its actor.
func (ps *Pools) empty(a *state.Actor, p *Pool, stored state.Pool, by *state.Actor) {
	ps.w.Actors.onPoolEmpty(a, p, by)
	ps.write(a, p, stored, stored.Min())
	ps.w.Stats.Settle()
}

// write takes an amount that the pool may hold.
func (ps *Pools) write(a *state.Actor, p *Pool, stored state.Pool, amount Num) {
	w := ps.w
	if amount == stored.Amount() {
		return
	}
	w.State.SetAmount(stored, amount)
	if p.KeepsRatio {
		ps.takeRatio(stored)
	}
	if w.Notices.Wants(notice.PoolChanged) {
		w.Notices.Add(notice.PoolChanged, a, w.State.None(), p.Name).Value = amount
	}
	if len(p.Change.Nodes) > 0 {
		w.Stats.invalidatePool(a, p)
		w.Stats.Settle()
	}
}

func (ps *Pools) takeRatio(stored state.Pool) {
	if stored.Max() > stored.Min() {
		ps.w.State.SetRatio(stored, gap(stored.Min(), min(stored.Amount(), stored.Max())), gap(stored.Min(), stored.Max()))
	}
}

// CheckRatio takes a pool's ratio anew, if the stored ratio does not give the pool's amount under its limits.
func (ps *Pools) CheckRatio(a *state.Actor, p *Pool) {
	if stored := ps.w.State.Pool(a, p.ID); p.KeepsRatio && p.atRatio(stored) != stored.Amount() {
		ps.takeRatio(stored)
	}
}

// atRatio returns the amount that keeps a pool's ratio under its present limits. Rounding never empties the pool.
func (p *Pool) atRatio(stored state.Pool) Num {
	part, room := stored.Ratio()
	filled, _ := num.MulDiv(part, gap(stored.Min(), stored.Max()), room)
	least := min(part, 1)
	if p.Whole {
		least *= num.One
	}
	amount, _ := num.Add(stored.Min(), max(p.Cut(filled), least))
	return min(amount, stored.Max())
}

// UpdateLimits works out a pool's limits again, and reports whether its amount had to move.
func (ps *Pools) UpdateLimits(a *state.Actor, p *Pool) bool {
	w := ps.w
	low, high := w.Stats.LimitsOf(a, p)
	stored := w.State.Pool(a, p.ID)
	if !w.Meter.ChargeCache(0) || low == stored.Min() && high == stored.Max() {
		return false
	}
	was, wasMin, wasMax := stored.Amount(), stored.Min(), stored.Max()
	w.State.SetLimits(stored, low, high)
	amount := min(max(was, low), high)
	switch {
	case w.Migrating:
	case p.KeepsRatio:
		amount = p.atRatio(stored)
	// What a dying actor has run out of, only a set gives back.
	case p.KeepsMissing && (was > wasMin || !a.Is(state.Dying)):
		moved, _ := num.Add(was, gap(wasMax, high))
		amount = min(max(moved, min(was, num.One), low), high)
	}
	if amount == was {
		return false
	}
	w.Recorder.LimitsMoved(a, p.ID, was, amount)
	w.State.SetAmount(stored, amount)
	if amount == low && !w.Migrating && (!p.KeepsMissing || low > was) {
		w.Actors.onPoolEmpty(a, p, w.State.None())
	}
	if w.Notices.Wants(notice.PoolChanged) {
		w.Notices.Add(notice.PoolChanged, a, w.State.None(), p.Name).Value = amount
	}
	w.Stats.invalidatePool(a, p)
	return true
}

// Load gives an actor a pool with a saved amount, and with no limits until those are worked out.
func (ps *Pools) Load(a *state.Actor, p *Pool, amount, filled, room Num) {
	s := &ps.w.State
	s.AddPool(a, p.ID)
	stored := s.Pool(a, p.ID)
	s.SetAmount(stored, p.Cut(amount))
	if s.SetLimits(stored, num.Min, num.Max); p.KeepsRatio {
		s.SetRatio(stored, filled, room)
	}
}

// FillAll fills an actor's new pools. One's limits or first amount may read another, as a max that follows the level
// that experience gives. So if one was read too early, they are filled again until none moves. Those with fixed
// limits go first, so that once is usually enough.
func (ps *Pools) FillAll(a *state.Actor, pools []ir.PoolID, with []Setting) {
	w, read := ps.w, false
	for range pools {
		moved := false
		for _, live := range [...]bool{false, true} {
			for _, id := range pools {
				p := w.Program.Pools[id]
				if p.LiveLimits != live {
					continue
				}
				was := w.State.Amount(a, id)
				if was != 0 {
					// A max that reads its own pool finds it empty each time.
					w.State.SetAmount(w.State.Pool(a, id), 0)
					w.Stats.InvalidateAll(a)
				}
				read = ps.fill(a, p, ps.startOf(a, p, with)) || read
				moved = moved || w.State.Amount(a, id) != was
			}
		}
		// Each pool that is filled again may empty all of the actor's cache.
		if !read || !moved || !w.Meter.Charge(int64(len(pools))*int64(128+len(w.Program.Stats)/4)) {
			return
		}
	}
}

// startOf returns the amount that a pool starts at, before its limits hold it.
func (ps *Pools) startOf(a *state.Actor, p *Pool, with []Setting) Num {
	if i := slices.IndexFunc(with, func(s Setting) bool { return s.Pool == p.ID }); i >= 0 {
		return with[i].Value
	}
	switch start := ps.w.Program.Archetypes[a.Archetype()].Starts[p.ID]; {
	case start.Amount != nil:
		amount := start.Amount(ps.w.Enter(a))
		ps.w.Exit()
		return amount
	case start.Full:
		return num.Max
	}
	return num.Min
}

// fill gives a new pool its limits and its first amount, and reports whether something had already read the pool.
func (ps *Pools) fill(a *state.Actor, p *Pool, amount Num) (read bool) {
	w := ps.w
	low, high := w.Stats.LimitsOf(a, p)
	stored := w.State.Pool(a, p.ID)
	w.State.SetLimits(stored, low, high)
	w.State.SetAmount(stored, min(max(p.Cut(amount), low), high))
	if p.KeepsRatio {
		if ps.takeRatio(stored); amount == num.Max && low == high {
			w.State.SetRatio(stored, 1, 1)
		}
	}
	if read = a.Cache.PoolsRead&p.Bit() != 0; read {
		w.Stats.InvalidateAll(a)
	}
	return read
}

// Explain notes a pool's amount for a receipt, and under that where the pool's max comes from.
func (ps *Pools) Explain(a *state.Actor, p *Pool) {
	w := ps.w
	if w.Recorder.ReadPool(a, p.ID); p.Max != nil && w.State.Pool(a, p.ID).Exists() {
		w.Recorder.PoolMax(p.Pool, func() Num { return p.Cut(p.Max(w.Enter(a))) })
		w.Exit()
	}
}
