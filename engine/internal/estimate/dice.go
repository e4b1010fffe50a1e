package estimate

import (
	"math/bits"

	"ledger/internal/num"
)

// A draw is one draw of one run.
type draw struct {
	isChance bool
	// high is set for a chance that happened, and for a number in the upper half of its range.
	high bool
	// The draw took the branch with this index, of count.
	index, count int
}

const (
	// wholeWeight is the likelihood of all runs together.
	wholeWeight = 1 << 60
	// A die with up to maxFaces is followed for each face. Any other number is followed at up to maxPoints values.
	maxFaces, maxPoints = 20, 8
)

// A tree is dice that follow each way that the draws can fall, one run at a time. Each draw shares its runs among its
// branches. Once a branch has only one run, later draws in it take the middle, and chances happen as often as they should
// over all runs.
type tree struct {
	draws []draw // of the run in hand, or beyond next of the run before
	next  int
	// runs is how many runs the branch in hand may have, and weight is its likelihood.
	runs   int
	weight uint64
	owed   []int64 // by draw, how far the weight of the runs in which it was high falls short of what it should be
}

func (t *tree) begin(runs int) { t.next, t.runs, t.weight = 0, runs, wholeWeight }

// advance moves to the next run, and is false after the last.
func (t *tree) advance() bool {
	for t.draws = t.draws[:t.next]; len(t.draws) > 0; t.draws = t.draws[:len(t.draws)-1] {
		if last := &t.draws[len(t.draws)-1]; last.index+1 < last.count {
			last.index++
			return true
		}
	}
	return false
}

func (t *tree) branch(isChance bool, count int) *draw {
	if t.next == len(t.draws) {
		t.draws = append(t.draws, draw{isChance: isChance, count: count})
	}
	t.next++
	return &t.draws[t.next-1]
}

// share returns the part of a weight that a likelihood stands for.
func share(weight uint64, likelihood num.Num) uint64 {
	high, low := bits.Mul64(weight, uint64(likelihood))
	part, _ := bits.Div64(high, low, uint64(num.One))
	return part
}

// spread decides a draw that has no runs to share, so that it is high in a given part of all such runs.
func (t *tree) spread(likelihood num.Num) bool {
	for len(t.owed) < t.next {
		t.owed = append(t.owed, 0)
	}
	owed := &t.owed[t.next-1]
	if *owed += int64(share(t.weight, likelihood)); *owed < int64(t.weight/2) {
		return false
	}
	*owed -= int64(t.weight)
	return true
}

func (t *tree) Chance(likelihood num.Num) bool {
	if likelihood <= 0 || likelihood >= num.One {
		return likelihood > 0
	}
	d := t.branch(true, min(t.runs, 2))
	if d.count == 1 {
		d.high = t.spread(likelihood)
		return d.high
	}
	runs := min(max(int(num.Int(num.Num(t.runs)*likelihood)), 1), t.runs-1)
	if d.high = d.index == 1; !d.high {
		runs, likelihood = t.runs-runs, num.One-likelihood
	}
	t.runs, t.weight = runs, share(t.weight, likelihood)
	return d.high
}

func (t *tree) Below(n uint64) uint64 {
	// An even count of points can lie evenly around the middle.
	count := max(min(t.runs, maxPoints)&^1, 1)
	if n <= uint64(min(t.runs, maxFaces)) {
		count = int(n)
	}
	d := t.branch(false, count)
	if d.count == 1 {
		if d.high = t.spread(num.One / 2); d.high {
			return n / 2
		}
		return (n - 1) / 2
	}
	t.runs, t.weight, d.high = t.runs/count, t.weight/uint64(count), 2*d.index >= count
	high, low := bits.Mul64(n, uint64(2*min(d.index, count-1-d.index)+1))
	fromEnd, _ := bits.Div64(high, low, uint64(2*count))
	if d.high {
		return n - 1 - fromEnd
	}
	return fromEnd
}

// A lean says how an extreme run decides one kind of draw.
type lean uint8

const (
	leanLow lean = iota
	leanHigh
	leanAsBefore
)

// extreme is dice that give only the ends of each range, perhaps those that an earlier run was nearest.
type extreme struct {
	chances, numbers lean
	before           []draw
}

func (e *extreme) isHigh(isChance bool, how lean) bool {
	var was draw
	if len(e.before) > 0 {
		was, e.before = e.before[0], e.before[1:]
	}
	return how == leanHigh || how == leanAsBefore && was.isChance == isChance && was.high
}

func (e *extreme) Chance(likelihood num.Num) bool {
	if likelihood <= 0 || likelihood >= num.One {
		return likelihood > 0
	}
	return e.isHigh(true, e.chances)
}

func (e *extreme) Below(n uint64) uint64 {
	if e.isHigh(false, e.numbers) {
		return n - 1
	}
	return 0
}

// Middle is dice that give the middle of each range, and what is more likely than not.
type Middle struct{}

// Below returns the middle.
func (Middle) Below(n uint64) uint64 { return n / 2 }

// Chance reports whether something is more likely than not.
func (Middle) Chance(likelihood num.Num) bool { return likelihood > num.One/2 }
