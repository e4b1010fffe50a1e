package main

import "ledger/internal/num"

// duelist is skirmish.ledger's strike hard-coded: the same fixed-point sums in the same order, and nothing else.
type duelist struct {
	life, mail   num.Num
	boost, guard [4]num.Num
}

func newDuelist() *duelist {
	return &duelist{
		life: 4_000_000_000_000 * num.One, mail: 60 * num.One,
		boost: [4]num.Num{1_200_000, 1_600_000, 1_200_000, 1_200_000}, guard: [4]num.Num{0, 400_000, 200_000, 0},
	}
}

var flurry = [4]num.Num{50 * num.One, 25 * num.One, 30 * num.One, 15 * num.One}

//go:noinline
func (d *duelist) flurry(foe *duelist) {
	var sum num.Num
	for kind, size := range &flurry {
		size = (size*d.boost[kind] + num.One/2) / num.One
		if kind == 0 {
			divisor := 40*num.One + foe.mail
			size = (size*40*num.One + divisor/2) / divisor
		}
		sum += (size*(num.One-min(foe.guard[kind], 900_000)) + num.One/2) / num.One
	}
	foe.life = max(foe.life-sum, 0)
}
