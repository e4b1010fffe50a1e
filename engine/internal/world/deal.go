package world

import (
	"ledger/internal/ir"
	"ledger/internal/num"
)

// A deal is a compiled deal statement.
type deal struct {
	pos     *ir.Pos
	fixed   []part // a part for each portion, holding what is constant
	varying []number
	into    []ir.PortionID // the portion of each varying amount
	to, by  finder
	fields  []givenCode
	tags    tagSet
	health  *pool
	// The usual target and source are found with no call.
	toTarget, byDefault bool
	// memorable is set if a hitKey can hold all that it brings to a hit.
	memorable bool
	salt      uint64
	// simple is set if it is dealt to the holder, by default, and all that varies is perhaps one keep.
	simple bool
	keep   int32
	lets   []*ir.Let // those that it reads, for its receipt
}

// Many hits are the same hit: the same amounts, between actors of the same two shapes, through rules that read
// nothing but what those shapes decide. The world remembers what the before rules made of such a hit, as it
// remembers a stat. A hit that met a draw, a pool or a personal stat is not remembered, and nor is any while
// receipts are on.
type hitKey struct {
	deal    *deal
	shapes  Num   // the source's and the target's, packed
	manner  int32 // the cause's index, and whether it is periodic and a proc
	amounts [2]Num
}

type rememberedHit struct {
	hitKey
	amount Num   // what reaches the pool
	fuel   int64 // what the rules spent, so that remembering moves no limit
	poolAt int32 // where the target keeps the pool, or None if it has none or keeps a ratio
	heard  bool  // after rules hear it

	absorbed Num
	parts    []part
	tags     tagSet
}

const hitBits = 7

func (c *compiler) deal(s *ir.Deal) *deal {
	d := &deal{pos: &s.Pos, tags: newTagSet(s.Tags), health: c.pools[c.DamagePool]}
	var fixed event
	for _, p := range s.Parts {
		amount, portion := c.operand(p.Amount), p.Portion
		if portion == ir.None {
			portion = c.untyped
		}
		part := fixed.partFor(portion)
		if sum, ok := num.Add(part.size, max(amount.constant, 0)); ok && amount.code == nil {
			part.size = sum
		} else {
			d.varying, d.into = append(d.varying, amount.number()), append(d.into, portion)
		}
	}
	d.fixed, d.to, d.by, d.fields = fixed.parts, c.actor(s.To), c.actorOr(s.By, theCredited), c.givens(s.Fields)
	d.lets = c.lets.read
	d.memorable = len(d.fields) == 0 && len(d.varying) <= len(hitKey{}.amounts)
	d.toTarget, d.byDefault = isRole(s.To, ir.Target), s.By == nil
	d.salt, d.keep = uint64(s.Pos.Line)<<48, ir.None
	if keep, is := s.Parts[0].Amount.(*ir.ReadKeep); is && len(d.varying) == 1 {
		d.keep = int32(keep.Index)
	}
	d.simple = d.memorable && isRole(s.To, ir.Holder) && s.By == nil && (len(d.varying) == 0 || d.keep != ir.None)
	return d
}

func (d *deal) run(f *frame) bool {
	w := f.w
	if !d.memorable || w.observed {
		d.runInFull(f)
		return true
	}
	var key hitKey
	for i, amount := range d.varying {
		key.amounts[i&1] = amount(f)
	}
	var target *actor
	source := f.holder
	if d.toTarget {
		target = w.living(f.target)
	} else {
		target = d.to(f)
	}
	if !d.byDefault || f.credit != f.self {
		source = d.by(f)
	}
	if target == w.none || target.flags&dying != 0 {
		return true
	}
	key.deal, key.shapes, key.manner = d, pack(source.shape, target.shape), manner(f.cause, f.periodic, w.procs > 0)
	switch known := w.hitPlace(&key); {
	case !w.recalls(known, &key) || !w.mayRecall():
		w.learnHit(f, known, &key, source, target)
	case !w.landUnheard(known, source, target):
		w.fuel -= known.fuel
		ev := w.draft(ir.Damage, f.cause)
		ev.tags.add(&known.tags)
		ev.parts, ev.absorbed = append(ev.parts, known.parts...), known.absorbed
		w.open(ev, source, target)
		w.finishChange(ev, d.health, true)
	}
	return true
}

func manner(by *cause, periodic, proc bool) int32 {
	manner := by.index << 2
	if periodic {
		manner |= 1
	}
	if proc {
		manner |= 2
	}
	return manner
}

// hitPlace returns the one place where a hit would be remembered.
func (w *World) hitPlace(key *hitKey) *rememberedHit {
	return &w.shapes.hits[(key.deal.salt+uint64(key.shapes)+uint64(key.amounts[0])<<8)*0x9e3779b97f4a7c15>>(64-hitBits)]
}

func (w *World) recalls(known *rememberedHit, key *hitKey) bool {
	return known.deal == key.deal && known.shapes == key.shapes && known.manner == key.manner &&
		known.amounts[0] == key.amounts[0] && known.amounts[1] == key.amounts[1] && w.fuel >= known.fuel
}

// landUnheard lands a remembered hit with no event in hand, if nothing would hear or count one.
func (w *World) landUnheard(known *rememberedHit, source, target *actor) bool {
	if known.heard || w.listening&Damaged != 0 || source.counting|target.counting != 0 {
		return false
	}
	w.fuel -= known.fuel
	w.raised[ir.Damage]++
	// Most hits touch nothing but the amount.
	if known.poolAt != ir.None && target.poolsRead == 0 && w.listening&PoolChanged == 0 {
		words := (*[highWord]Num)(w.arena.Words[target.words.At+known.poolAt:])
		if uint64(words[amountWord]-words[lowWord]) > uint64(known.amount) {
			words[amountWord] -= known.amount
			return true
		}
	}
	w.shift(target, known.deal.health, -known.amount, source)
	return true
}

// mayRecall reports whether a remembered hit could stand for one that is dealt now.
func (w *World) mayRecall() bool {
	return w.depth < maxDepth && w.rosters[bystanders+ir.Damage].Empty()
}

// beatUnheard deals the hit of an every that is one fixed deal to its holder, and reports whether it could. That is
// most of what a crowded tick does, and it needs no frame.
func (w *World) beatUnheard(d *deal, e *effect, in *instance) bool {
	source, target := w.living(in.source), w.actors.At(in.holder)
	key := hitKey{deal: d, shapes: pack(source.shape, target.shape), manner: manner(&e.cause, true, false)}
	if d.keep != ir.None {
		key.amounts[0] = *w.keep(in, d.keep)
	}
	known := w.hitPlace(&key)
	w.fuel--
	if w.recalls(known, &key) && w.mayRecall() && !w.observed && target.flags&dying == 0 && w.landUnheard(known, source, target) {
		return true
	}
	w.fuel++
	return false
}

func (d *deal) draft(f *frame, amounts []Num) *event {
	ev := f.w.draftFrom(f, ir.Damage, &d.tags)
	ev.pos, ev.parts = d.pos, append(ev.parts, d.fixed...)
	for i, portion := range d.into {
		f.w.grow(d.pos, ev.part(portion), max(amounts[i], 0))
	}
	if f.w.procs > 0 {
		ev.tags.first |= 1 << ir.TagProc
	}
	return ev
}

func (d *deal) runInFull(f *frame) {
	w := f.w
	outer := w.beginOperands(d.lets)
	base := push(f, d.varying)
	target, source := d.to(f), d.by(f)
	ev := d.draft(f, w.stack[base:])
	w.stack = w.stack[:base]
	ev.give(f, d.fields)
	w.change(ev, d.health, source, target)
	w.endOperands(outer)
}

// learnHit deals a hit that is not remembered, and remembers it if it can.
func (w *World) learnHit(f *frame, known *rememberedHit, key *hitKey, source, target *actor) {
	w.taint = 0
	ev, fuel := key.deal.draft(f, key.amounts[:]), w.fuel
	if !w.open(ev, source, target) {
		return
	}
	alone := w.rosters[bystanders+ir.Damage].Empty()
	goesOn := w.before(ev)
	if w.taint == 0 && goesOn && alone && w.hearing(ev.sourceShape, ir.Damage).steadyBy && w.hearing(ev.targetShape, ir.Damage).steadyOf {
		known.hitKey, known.amount, known.absorbed, known.fuel = *key, key.deal.health.cut(ev.amount()), ev.absorbed, fuel-w.fuel
		if known.poolAt = ev.targetShape.poolAt[key.deal.health.id]; key.deal.health.KeepsRatio {
			known.poolAt = ir.None
		}
		known.heard = (ev.sourceShape.ears|ev.targetShape.ears)&(afterOnly<<(2*ir.Damage)) != 0
		known.parts, known.tags = append(known.parts[:0], ev.parts...), tagSet{later: known.tags.later[:0]}
		known.tags.add(&ev.tags)
	}
	w.finishChange(ev, key.deal.health, goesOn)
}
