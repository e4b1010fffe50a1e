package world

import (
	"ledger/internal/ir"
	"ledger/internal/num"
)

type pool struct {
	*ir.Pool
	id        ir.PoolID
	low, high number
	live      bool // a limit is not a literal
}

// The words of a pool on an actor. Its limits are stored, so a change lands with no stat read.
const (
	amountWord = iota
	lowWord
	highWord
	// A pool that keeps its ratio remembers it as the fraction that the last real change left, so that it comes
	// back exactly however its max moves meanwhile.
	filledWord
	roomWord
)

func (p *pool) words() int32 {
	if p.KeepsRatio {
		return roomWord + 1
	}
	return highWord + 1
}

func (p *pool) bit() uint64 { return 1 << (p.id & 63) }

func (p *pool) cut(amount Num) Num {
	if p.Whole {
		return num.Cut(amount)
	}
	return amount
}

// poolOf returns the words of an actor's pool, or nil. They are good until the arena next grows.
func (w *World) poolOf(a *actor, id ir.PoolID) []Num {
	at := w.shapeOf(a).poolAt[id]
	if at == ir.None {
		return nil
	}
	return w.arena.Words[a.words.At+at:]
}

func (w *World) amount(a *actor, id ir.PoolID) Num {
	if words := w.poolOf(a, id); words != nil {
		return words[amountWord]
	}
	return 0
}

// spendable returns how far a pool is above its min.
func (w *World) spendable(a *actor, id ir.PoolID) Num {
	words := w.poolOf(a, id)
	if words == nil {
		return 0
	}
	return gap(words[lowWord], words[amountWord])
}

func gap(low, high Num) Num {
	size, _ := num.Sub(high, low)
	return size
}

// addPool gives an actor a pool that it lacks, empty and with no limits worked out.
func (w *World) addPool(a *actor, p *pool) {
	if w.poolOf(a, p.id) == nil {
		used := w.shapeOf(a).size()
		w.gain(a, traitOf(poolTrait, p.id))
		w.arena.Insert(&a.words, used, w.shapeOf(a).poolAt[p.id], p.words())
	}
}

// limitsOf works out a pool's min and max. The min wins if they cross.
func (w *World) limitsOf(a *actor, p *pool) (low, high Num) {
	f, note := w.enter(a), w.note
	w.note, high = nil, num.Max
	if p.low != nil {
		low = p.cut(p.low(f))
	}
	if p.high != nil {
		high = p.cut(p.high(f))
	}
	w.exit()
	w.note = note
	return low, max(low, high)
}

// fill gives a new pool its limits and its first amount, and reports whether something had already read it.
func (w *World) fill(a *actor, p *pool, amount Num) (read bool) {
	low, high := w.limitsOf(a, p)
	words := w.poolOf(a, p.id)
	words[amountWord], words[lowWord], words[highWord] = min(max(p.cut(amount), low), high), low, high
	if p.KeepsRatio {
		keepRatio(words)
		if amount == num.Max && low == high {
			words[filledWord], words[roomWord] = 1, 1
		}
	}
	if read = a.poolsRead&p.bit() != 0; read {
		w.touch(a)
	}
	return read
}

func keepRatio(words []Num) {
	if words[highWord] > words[lowWord] {
		words[filledWord], words[roomWord] = gap(words[lowWord], words[amountWord]), gap(words[lowWord], words[highWord])
	}
}

// atRatio returns the amount that keeps a pool's ratio under its present limits. Rounding never empties it.
func (p *pool) atRatio(words []Num) Num {
	filled, _ := num.MulDiv(words[filledWord], gap(words[lowWord], words[highWord]), words[roomWord])
	least := min(words[filledWord], 1)
	if p.Whole {
		least *= num.One
	}
	amount, _ := num.Add(words[lowWord], max(p.cut(filled), least))
	return min(amount, words[highWord])
}

// refit works out a pool's limits again, and reports whether its amount had to move.
func (w *World) refit(a *actor, p *pool) bool {
	low, high := w.limitsOf(a, p)
	words := w.poolOf(a, p.id)
	if w.work < 0 || low == words[lowWord] && high == words[highWord] {
		return false
	}
	words[lowWord], words[highWord] = low, high
	amount := min(max(words[amountWord], low), high)
	if p.KeepsRatio && !w.migrating {
		amount = p.atRatio(words)
	}
	if amount == words[amountWord] {
		return false
	}
	if w.trace != nil {
		w.noteRefit(a, p, words[amountWord], amount)
	}
	words[amountWord] = amount
	if amount == low && !w.migrating {
		w.emptied(a, p, w.none)
	}
	if w.listening&PoolChanged != 0 {
		w.tell(PoolChanged, a, w.none, p.Name).Value = amount
	}
	if a.poolsRead&p.bit() != 0 {
		w.touch(a)
	}
	return true
}

// shift moves a pool by a signed change, within its limits, and returns the size of the move.
func (w *World) shift(a *actor, p *pool, change Num, by *actor) Num {
	words := w.poolOf(a, p.id)
	if words == nil || change == 0 {
		return 0
	}
	was := words[amountWord]
	wanted, fits := num.Add(was, change)
	if !fits && change > 0 && p.high == nil {
		w.fault(p.Pos, outOfRange)
	}
	amount := min(max(p.cut(wanted), words[lowWord]), words[highWord])
	w.store(a, p, words, amount, change < 0, by)
	return num.Abs(amount - was)
}

func (w *World) setPool(a *actor, p *pool, amount Num) {
	if words := w.poolOf(a, p.id); words != nil {
		w.store(a, p, words, min(max(p.cut(amount), words[lowWord]), words[highWord]), true, w.none)
	}
}

// store writes an amount that is within the pool's limits.
func (w *World) store(a *actor, p *pool, words []Num, amount Num, mayKill bool, by *actor) {
	if amount == words[lowWord] && mayKill {
		w.emptied(a, p, by)
	}
	if amount == words[amountWord] {
		return
	}
	words[amountWord] = amount
	if p.KeepsRatio {
		keepRatio(words)
	}
	if w.listening&PoolChanged != 0 {
		w.tell(PoolChanged, a, w.none, p.Name).Value = amount
	}
	if a.poolsRead&p.bit() != 0 {
		w.changed(a)
	}
}
