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
	// memorable is set if a hitKey can hold all that it brings to a hit.
	memorable bool
}

// Many hits are the same hit: the same amounts, between actors of the same two shapes, through rules that read
// nothing but what those shapes decide. The world remembers what the before rules made of such a hit, as it
// remembers a stat. A hit that met a draw, a pool or a personal stat is not remembered, and nor is any while
// receipts are on.
type hitKey struct {
	deal           *deal
	cause          *cause
	source, target int32
	amounts        [2]Num
	periodic, proc bool
}

type rememberedHit struct {
	hitKey
	amount, absorbed Num
	fuel             int64 // what the rules spent, so that remembering moves no limit
	parts            []part
	tags             tagSet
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
	d.memorable = len(d.fields) == 0 && len(d.varying) <= len(hitKey{}.amounts)
	return d
}

func (d *deal) run(f *frame) bool {
	w := f.w
	if !d.memorable || w.observed {
		d.runInFull(f)
		return true
	}
	var amounts [2]Num
	for i, amount := range d.varying {
		amounts[i&1] = amount(f)
	}
	target, source := d.to(f), d.by(f)
	if target == w.none || target.flags&dying != 0 {
		return true
	}
	mixed := uint64(d.pos.Line) + uint64(source.shape)<<12 + uint64(target.shape)<<24 + uint64(amounts[0])
	known, proc := &w.shapes.hits[mixed*0x9e3779b97f4a7c15>>(64-hitBits)], w.procs > 0
	if known.deal != d || known.source != source.shape || known.target != target.shape || known.cause != f.cause ||
		known.amounts[0] != amounts[0] || known.amounts[1] != amounts[1] || known.periodic != f.periodic || known.proc != proc ||
		w.fuel < known.fuel || w.depth == maxDepth || !w.rosters[bystanders+ir.Damage].Empty() {
		w.learnHit(f, known, &hitKey{d, f.cause, source.shape, target.shape, amounts, f.periodic, proc}, source, target)
		return true
	}
	w.fuel -= known.fuel
	if w.listening&Damaged == 0 && w.unheard(ir.Damage, afterOnly, source, target) {
		w.shift(target, d.health, -d.health.cut(known.amount), source)
		w.raised[ir.Damage]++
		return true
	}
	ev := w.draft(ir.Damage, f.cause)
	ev.tags.add(&known.tags)
	ev.parts, ev.absorbed = append(ev.parts, known.parts...), known.absorbed
	w.open(ev, source, target)
	w.finishChange(ev, d.health, true)
	return true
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
	outer := w.beginOperands()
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
	steady := w.hearing(ev.sourceShape, ir.Damage).steadyBy && w.hearing(ev.targetShape, ir.Damage).steadyOf &&
		w.rosters[bystanders+ir.Damage].Empty()
	goesOn := w.before(ev)
	if goesOn && steady && w.taint == 0 {
		known.hitKey, known.amount, known.absorbed, known.fuel = *key, ev.amount(), ev.absorbed, fuel-w.fuel
		known.parts, known.tags = append(known.parts[:0], ev.parts...), tagSet{later: known.tags.later[:0]}
		known.tags.add(&ev.tags)
	}
	w.finishChange(ev, key.deal.health, goesOn)
}
