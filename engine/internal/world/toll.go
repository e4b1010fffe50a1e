package world

import (
	"ledger/internal/ir"
	"ledger/internal/num"
)

// A step's statements are counted, but one statement may be of any length. So code that is longer than the usual
// line pays a toll each time that it runs, and shorter code pays nothing and is no slower.
const (
	freeTerms = 32
	termWork  = 2
	// powerWork is what a power costs: it takes as long as hundreds of terms.
	powerWork  = 1000
	deathWork  = 150
	settleWork = 64
)

// tolled returns code that pays for the terms compiled since there were some, if they are too many to go free.
func tolled[T any, F ~func(*frame) T](c *compiler, since int64, code F) F {
	work := (c.terms - since) * termWork
	if work <= freeTerms*termWork || code == nil {
		return code
	}
	// A hit that is remembered would not pay.
	c.terms, c.uses = since, c.uses|usesState
	isLive := c.mode == live
	return func(f *frame) (result T) {
		if isLive && f.w.spend(work) || !isLive && f.w.labour(work) {
			return code(f)
		}
		return result
	}
}

// labour spends toil, and reports whether there was enough. What it is given must not depend on what is cached, nor
// on whether the world is watched.
func (w *World) labour(toil int64) bool {
	if w.toil -= toil; w.toil < 0 {
		w.stop(tooMuchToil)
		return false
	}
	return true
}

// weigh adds the terms that an operator is worth beyond its one.
func (c *compiler) weigh(e *ir.Binary, exponent operand) {
	if e.Op == ir.Pow && (exponent.code != nil || exponent.constant != 2*num.One) {
		c.terms += powerWork / termWork
	}
}

// filterWork returns the toll of a filter, which may be nil.
func filterWork(f *ir.Filter) int64 {
	if f == nil || len(f.Having)+len(f.Unless) <= freeTerms {
		return 0
	}
	return 2 * termWork * int64(len(f.Having)+len(f.Unless))
}

// Waits, instances and actors are counted too, but each may hold any number of words: names, keeps, beats, links and pools.
// Those that hold more than is usual share a limit, so that the counts bound a world's memory.
const (
	usualNames = 16
	usualWords = 128
	maxBulk    = 1 << 24
)

// bulkOf returns the words that count toward that limit.
func bulkOf(words, usual int) int64 {
	if words > usual {
		return int64(words)
	}
	return 0
}

// A beat's timer is as large as several keeps.
func (e *effect) bulk() int64 { return bulkOf(len(e.keeps)+4*len(e.everies), usualNames) }

func (p *program) bulkOfActor(kind *archetype) int64 {
	return bulkOf(len(p.Links)+(highWord+1)*len(kind.Pools), usualWords)
}

// roomForBulk reports whether there may be some more bulk.
func (w *World) roomForBulk(more int64) bool {
	if more > 0 && w.bulk+more > maxBulk {
		w.stop(tooBulky)
	}
	return !w.stopped()
}

// tickState bounds a tick, which may hold any number of steps.
type tickState struct {
	ticking bool
	// Once two steps have run out of fuel, toil or work, that budget is cut for the rest.
	runaways [tooMuchWork + 1]int
	cut      [tooMuchWork + 1]int64
	// bred is how many more waits there are for those that have run. Waits that double would take many seconds,
	// and gigabytes, to reach the limit on all of them.
	bred int
}

const maxBred = 500_000

func (w *World) ranAway() {
	if w.runaways[w.passed]++; w.runaways[w.passed] == 2 {
		w.cut[w.passed] = [...]int64{tooLong: maxFuel - maxFuel/1000, tooMuchToil: maxToil - maxToil/1000, tooMuchWork: maxWork - maxWork/1000}[w.passed]
	}
}

// roomForWait reports whether there may be one more wait, with some names.
func (w *World) roomForWait(names int) bool {
	if w.bred > maxBred {
		w.stop(tooManyBred)
	}
	return w.roomForInstance() && w.roomForBulk(bulkOf(names, usualNames))
}
