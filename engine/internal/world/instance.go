package world

import (
	"cmp"
	"slices"

	"ledger/engine/internal/wheel"
	"ledger/internal/ir"
)

type effect struct {
	*ir.Effect
	cause
	id         ir.EffectID
	lasts      *span
	counts     *filter
	countsWhen test
	limit      number
	keeps      []number
	lateKeeps  []givenValue // those that read a pool, or a keep that does
	auraGives  bool
	modifiers  []*modifier // by stat, and then as written
	filtered   bool
	grants     []*grant
	auras      []aura
	deaths     []*death
	everies    []every
	onStart    []body
	onEnd      []body
	rules      []*rule
	rosters    []int32
	ears       ears
}

type every struct {
	period number
	body   body
	// When the period is a constant number of whole ticks, and the body is one simple deal, these hold them.
	ticks int64
	deal  *deal
}

func (e *effect) modifiersOf(id ir.StatID) []*modifier {
	compare := func(m *modifier, id ir.StatID) int { return cmp.Compare(m.Stat, id) }
	first, _ := slices.BinarySearchFunc(e.modifiers, id, compare)
	last, _ := slices.BinarySearchFunc(e.modifiers, id+1, compare)
	return e.modifiers[first:last]
}

// answers reports whether a name is the effect's own, or one of its tags.
func (e *effect) answers(name *ir.Name) bool { return name.Effect == e.id || e.tags.has(name.Tag) }

func (w *World) heldEnds(a *actor, held int32) *Num   { return w.word(a, w.shapeOf(a).heldAt+2*held) }
func (w *World) heldStacks(a *actor, held int32) *Num { return w.word(a, w.shapeOf(a).heldAt+2*held+1) }

func (w *World) firstInstance(a *actor, held int32) int32 {
	first, _ := unpack(*w.heldEnds(a, held))
	return first
}

// instanceAfter returns the slot of an actor's oldest instance of an effect that is newer than seq, or 0.
func (w *World) instanceAfter(a *actor, e ir.EffectID, seq int64) int32 {
	held, found := w.shapeOf(a).holding(e)
	if !found {
		return 0
	}
	slot := w.firstInstance(a, held)
	for slot != 0 && seq > 0 && w.instances.At(slot).seq <= seq {
		slot = w.instances.At(slot).next
		w.work--
	}
	return slot
}

func (w *World) instanceChain(slot int32) *chain { return &w.instances.At(slot).chain }

func (w *World) handleOf(slot int32) handle { return handle{w.instances.At(slot).seq, slot} }

func (w *World) lasting(h handle) bool { return h.seq != 0 && w.instances.At(h.slot).seq == h.seq }

func (w *World) keep(in *instance, index int32) *Num { return &w.arena.Words[in.keeps.At+index] }

func (w *World) setKeep(in *instance, index int32, value Num) {
	if kept := w.keep(in, index); *kept != value {
		*kept = value
		w.changed(w.actors.At(in.holder))
	}
}

func (w *World) setStacks(in *instance, stacks int64) {
	a := w.actors.At(in.holder)
	held, _ := w.shapeOf(a).holding(in.effect)
	*w.heldStacks(a, held) += Num(stacks - in.stacks)
	in.stacks = stacks
}

// from reports whether an instance came from a source, where nil stands for any.
func (w *World) from(in *instance, source *actor) bool {
	return source == nil || w.living(in.source) == source
}

func (w *World) stacksOf(a *actor, e ir.EffectID, source *actor) (stacks int64) {
	if held, found := w.shapeOf(a).holding(e); found && source == nil {
		return int64(*w.heldStacks(a, held))
	}
	for slot := w.instanceAfter(a, e, 0); slot != 0 && w.spend(1); slot = w.instances.At(slot).next {
		if in := w.instances.At(slot); w.from(in, source) {
			stacks += in.stacks
		}
	}
	return stacks
}

// remaining returns the ticks of the instance that has most. One that does not count time has none.
func (w *World) remaining(a *actor, e ir.EffectID, source *actor) (ticks int64) {
	for slot := w.instanceAfter(a, e, 0); slot != 0 && w.spend(1); slot = w.instances.At(slot).next {
		if in := w.instances.At(slot); in.unit == inTicks && w.from(in, source) {
			ticks = max(ticks, w.left(&in.timer))
		}
	}
	return ticks
}

// draftInstance makes an instance that its holder does not hold yet, so that expressions can be worked out in it.
func (w *World) draftInstance(e *effect, holder, source *actor, flags instanceFlags) (int32, *instance) {
	slot, in := w.instances.New()
	in.holder, in.effect, in.source, in.flags = holder.ref.Slot(), e.id, source.ref, flags
	if len(e.keeps) > 0 {
		in.keeps = w.arena.Zeroed(int32(len(e.keeps)))
	}
	w.bulk += e.bulk()
	return slot, in
}

// takeKeeps works out an instance's keeps in order, but for those that are given.
func (w *World) takeKeeps(f *frame, e *effect, given []givenValue) {
	if len(e.keeps) > usualNames {
		w.labour(4 * int64(len(e.keeps)))
	}
	for i, keep := range e.keeps {
		var value Num
		if at := slices.IndexFunc(given, func(g givenValue) bool { return g.index == i }); at >= 0 {
			value = given[at].value
		} else {
			value = keep(f)
		}
		*w.keep(f.instance, int32(i)) = value
	}
}

// hold makes a drafted instance its holder's newest.
func (w *World) hold(slot int32, in *instance, seq int64) {
	a := w.actors.At(in.holder)
	s := w.shapeOf(a)
	held, found := s.holding(in.effect)
	if !found {
		w.arena.Insert(&a.words, s.size(), s.heldAt+2*held, 2)
		w.gain(a, traitOf(effectTrait, in.effect))
	} else if s.held[held]&several == 0 {
		w.gain(a, s.held[held]|several)
	}
	in.seq = seq
	words := w.arena.Words[a.words.At+s.heldAt+2*held:]
	if words[1] += Num(in.stacks); found {
		link(&words[0], slot, false, w.instanceChain)
	} else {
		words[0] = pack(slot, slot)
	}
	if in.flags&fromAura != 0 {
		w.auraGiven = append(w.auraGiven, handle{seq, slot})
	}
}

// release takes an instance from its holder. It stays readable until it is freed.
func (w *World) release(in *instance) {
	a := w.actors.At(in.holder)
	s := w.shapeOf(a)
	held, _ := s.holding(in.effect)
	w.halt(a, &in.timer)
	in.seq = 0
	if s.held[held]&several == 0 {
		w.arena.Delete(a.words, s.size(), s.heldAt+2*held, 2)
		w.lose(a, s.held[held])
		if a.flags&knockedOut != 0 && a.down == in.effect {
			a.flags &^= knockedOut | dying
		}
		return
	}
	ends := w.heldEnds(a, held)
	unlink(ends, in.chain, w.instanceChain)
	*w.heldStacks(a, held) -= Num(in.stacks)
	if first, last := unpack(*ends); first == last {
		w.gain(a, s.held[held]&^several)
	}
}

func (w *World) unpin(slot int32, in *instance) {
	if in.pins--; in.pins == 0 && in.seq == 0 {
		w.freeInstance(slot, in)
	}
}

func (w *World) freeInstance(slot int32, in *instance) {
	if w.bulk > 0 {
		w.bulk -= w.effects[in.effect].bulk()
	}
	w.arena.Free(&in.keeps)
	w.instances.Free(slot)
}

// runBlocks runs an instance's on start or on end blocks.
func (w *World) runBlocks(slot int32, in *instance, blocks []body, expired bool) {
	f := w.enterInstance(slot, in)
	f.expired = expired
	seq := in.seq
	for i := 0; i < len(blocks) && in.seq == seq; i++ {
		blocks[i].run(f)
	}
	w.exit()
}

// endInstance ends an instance, by expiry or removal.
func (w *World) endInstance(slot int32, expired bool) {
	if !w.deeper(&w.depth) {
		return
	}
	in := w.instances.At(slot)
	a, e := w.actors.At(in.holder), w.effects[in.effect]
	in.pins++
	w.release(in)
	w.changed(a)
	if w.listening&EffectRemoved != 0 {
		w.tell(EffectRemoved, a, w.living(in.source), e.Name)
	}
	if len(e.onEnd) > 0 {
		w.runBlocks(slot, in, e.onEnd, expired)
	}
	w.depth--
	if source := w.living(in.source); w.unheard(ir.Removed, afterOnly, source, a) {
		w.raised[ir.Removed]++
	} else {
		ev := w.draft(ir.Removed, &e.cause)
		ev.about.Effect = e.id
		w.announce(ev, source, a)
	}
	w.unpin(slot, in)
}

// beat sets one of an instance's everies going.
func (w *World) beat(f *frame, index int32, carry Num) {
	ticks, carry := carrying(w.effects[f.instance.effect].everies[index].period(f), carry)
	w.scheduleBeat(f.slot, f.instance, index, w.tick+ticks, carry)
}

// scheduleBeat puts a beat in the wheel, which is the only place where it is kept.
func (w *World) scheduleBeat(slot int32, in *instance, index int32, due int64, carry Num) {
	w.schedule(wheel.Timer{
		Rank: rankOf(everyPhase, w.actors.At(in.holder).ref), Effect: int32(in.effect), Seq: in.seq, Part: index,
		Due: due, Slot: slot, Carry: int32(carry),
	})
}

func (w *World) scheduleExpiry(slot int32, in *instance) {
	if in.unit == inTicks {
		rank := rankOf(expiryPhase, w.actors.At(in.holder).ref)
		w.schedule(wheel.Timer{Rank: rank, Effect: int32(in.effect), Seq: in.seq, Due: in.due, Slot: slot})
	}
}
