package receipt

import (
	"fmt"
	"slices"

	"ledger/engine/internal/state"
	"ledger/internal/ir"
	"ledger/internal/num"
)

type poolKey struct {
	actor int64
	pool  ir.PoolID
}

// maxHistory is how many of a pool's latest changes its receipt shows.
const maxHistory = 5

// KeepPoolHistory starts, or starts again, a history of the latest lines that moved each pool. Only a play needs one.
func (r *Recorder) KeepPoolHistory() {
	if r.trace != nil {
		r.trace.history = map[poolKey][]*Line{}
	}
}

// KeepsPoolHistory reports whether there is such a history.
func (r *Recorder) KeepsPoolHistory() bool { return r.trace != nil && r.trace.history != nil }

// remember adds a line to a pool's history. A change that lies under another line of the history is left to that line,
// because a hit that is shown twice reads as one that was counted twice.
func (r *Recorder) remember(a *state.Actor, pool ir.PoolID, line *Line) {
	t, key := r.trace, poolKey{a.ID(), pool}
	isOpen := func(each *Line) bool { return slices.Contains(t.events, each) }
	// A line about limits lies under no event.
	if t.history == nil || line.Kind != Limit && slices.ContainsFunc(t.history[key], isOpen) {
		return
	}
	lines := slices.DeleteFunc(t.history[key], line.holds)
	t.history[key] = append(lines[max(len(lines)-maxHistory, 0):], line)
}

// holds reports whether another line lies under this one, at any depth.
func (l *Line) holds(other *Line) bool {
	return slices.ContainsFunc(l.Lines, func(each *Line) bool { return each == other || each.holds(other) })
}

// Ask notes reads under a line while do runs, with the history of each pool that do itself reads.
func (r *Recorder) Ask(do func()) []*Line {
	root := &Line{}
	if r.trace != nil {
		r.trace.question = root
	}
	r.Reading = root
	do()
	r.Reading = nil
	return root.Lines
}

// ReadPool notes the read of a pool under Reading.
func (r *Recorder) ReadPool(a *state.Actor, pool ir.PoolID) {
	line := &Line{Kind: Pool, Name: r.Facts.Pools[pool].Name, Actor: idOf(a), Value: r.State.Amount(a, pool)}
	line.Text = fmt.Sprintf("%s.%s = %v", r.Label(a), line.Name, line.Value)
	if a == r.State.None() {
		line.Text += ", as the actor has gone, or there was none"
	} else if !r.State.Pool(a, pool).Exists() {
		line.Text += ", as it has no such pool"
	}
	// Within a rule, the pool's history would repeat the receipt.
	if !r.addOnce(line) || r.trace == nil || r.Reading != r.trace.question {
		return
	}
	line.Lines = slices.Clone(r.trace.history[poolKey{a.ID(), pool}])
	if len(line.Lines) > maxHistory {
		line.Lines[0] = &Line{Kind: More, Text: "earlier changes, and then:"}
	}
}

// PoolMax explains a pool's max under the line that ReadPool has just added.
func (r *Recorder) PoolMax(pool *ir.Pool, value func() num.Num) {
	limit := &Line{Kind: Limit, Pos: pool.Pos}
	r.Reading.Lines[0].Lines, r.Reading = []*Line{limit}, limit
	limit.Value = value()
	limit.Text = "max " + limit.Value.String()
}

// PoolAbsorbed leaves a line under a rule for the pool that paid for an absorb. Receipts must be on.
func (r *Recorder) PoolAbsorbed(a *state.Actor, pool ir.PoolID, taken num.Num) {
	if outer := r.eventLine(); outer != nil {
		r.remember(a, pool, outer)
		r.absorbed(Pool, a, r.Facts.Pools[pool].Name, taken, r.State.Amount(a, pool))
	}
}

// KeepAbsorbed is PoolAbsorbed for a keep.
func (r *Recorder) KeepAbsorbed(a *state.Actor, in *state.Instance, keep int, taken num.Num) {
	if r.eventLine() != nil {
		r.absorbed(Keep, a, r.Facts.Effects[in.Effect()].Keeps[keep].Name, taken, r.State.Keep(in, keep))
	}
}

func (r *Recorder) absorbed(kind string, a *state.Actor, name string, taken, left num.Num) {
	if r.Reading != nil {
		r.addOnce(&Line{Kind: kind, Name: name, Actor: a.ID(), Value: left, Text: fmt.Sprintf("%s pays %v, leaving %v", name, taken, left)})
	}
}

// LimitsMoved leaves a line in a pool's history when its limits move its amount.
func (r *Recorder) LimitsMoved(a *state.Actor, pool ir.PoolID, was, amount num.Num) {
	if p := r.Facts.Pools[pool]; r.KeepsPoolHistory() {
		r.remember(a, pool, &Line{
			Kind: Limit, Name: p.Name, Actor: a.ID(), Value: amount, Tick: r.State.Tick(), Pos: p.Pos,
			Text: fmt.Sprintf("%s.%s follows its limits: %v → %v", r.Label(a), p.Name, was, amount),
		})
	}
}

// PoolSet leaves a line for a set on a pool, which raises nothing but moves a number. Receipts must be on.
func (r *Recorder) PoolSet(a *state.Actor, pool ir.PoolID, at ir.Pos) {
	line := &Line{Kind: Set, Name: r.Facts.Pools[pool].Name, Actor: a.ID(), Value: r.State.Amount(a, pool), Tick: r.State.Tick(), Pos: at}
	line.Text = fmt.Sprintf("%s.%s is set to %v", r.Label(a), line.Name, line.Value)
	if r.enter(line) {
		r.exit()
		r.remember(a, pool, line)
	}
}
