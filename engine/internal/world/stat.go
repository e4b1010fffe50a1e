package world

import (
	"slices"

	"ledger/engine/internal/store"
	"ledger/internal/ir"
)

// A taint says how widely a value that was just worked out may be kept. With none, it holds for its whole shape.
type taint uint8

const (
	personal taint = 1 << iota // it holds for one actor, until that actor is touched
	faulty                     // it is not kept, so that every read of it reports the fault
)

// readState is what working out stats needs.
type readState struct {
	taint     taint
	reads     []statOf
	doubtful  map[statOf]Num // faulty values, kept until the outermost read ends so that it stays linear
	terms     []term
	touching  []*actor
	unsettled store.Heap[ref]
}

type statOf struct {
	actor *actor
	slot  int32
}

// A plan is how the actors of one shape work out one slot.
type plan struct {
	modifiers []heldModifier
	filtered  bool
}

type heldModifier struct {
	*modifier
	held int32
}

// read returns a stat's value, for code that may be leaving a receipt.
func (w *World) read(a *actor, s *stat, slot int32) Num {
	if sh := w.shapeOf(a); w.note == nil {
		if value := sh.values[slot]; value != unknown {
			return value
		}
		if value := w.cell(a, sh, slot); value != unknown {
			return value
		}
	}
	return w.readSlowly(a, s, slot)
}

// cell returns the value that an actor has cached for itself, or unknown.
func (w *World) cell(a *actor, sh *shape, slot int32) Num {
	if int(slot) >= len(sh.cellOf) || uint32(sh.cellOf[slot]-1) >= uint32(a.cells.Len) {
		return unknown
	}
	value := w.arena.Words[a.cells.At+sh.cellOf[slot]-1]
	if value != unknown {
		w.taint |= personal
	}
	return value
}

func (w *World) readSlowly(a *actor, s *stat, slot int32) Num {
	value := w.valueOf(a, s, slot)
	if w.note != nil {
		w.noteStat(a, s, slot, value, nil)
	}
	return value
}

// readFiltered is read for a stat that has modifiers with filters, which count if a rule is reading.
func (w *World) readFiltered(f *frame, a *actor, s *stat, slot int32) Num {
	sh := w.shapeOf(a)
	if f.event == nil || !sh.filtered || !w.planOf(sh, s, slot).filtered {
		return w.read(a, s, slot)
	}
	note := w.note
	w.note = nil
	value := w.compute(a, s, slot, f)
	if w.note = note; note != nil {
		w.noteStat(a, s, slot, value, f)
	}
	return value
}

// valueOf returns a stat's value from its shape, from the actor's cells, or by working it out.
func (w *World) valueOf(a *actor, s *stat, slot int32) Num {
	sh := w.shapeOf(a)
	if value := sh.values[slot]; value != unknown {
		return value
	}
	if value := w.cell(a, sh, slot); value != unknown {
		return value
	}
	key := statOf{a, slot}
	if len(w.doubtful) > 0 {
		if value, known := w.doubtful[key]; known {
			w.taint |= faulty
			return value
		}
	}
	if !w.startReading(key, s) {
		return 0
	}
	outer, note := w.taint, w.note
	w.taint, w.note = 0, nil
	value := w.compute(a, s, slot, nil)
	switch {
	case w.taint == 0:
		if &sh.values[0] == &w.unknowns[0] {
			sh.values = slices.Clone(sh.values)
		}
		sh.values[slot] = value
	case w.taint == personal && a.ref != 0:
		w.keepCell(a, sh, slot, value)
	case len(w.reads) > 1:
		if w.doubtful == nil {
			w.doubtful = map[statOf]Num{}
		}
		w.doubtful[key] = value
	}
	w.taint, w.note = w.taint|outer, note
	w.stopReading(a)
	return value
}

// startReading notes that a stat is being worked out, or faults if that would never end.
func (w *World) startReading(key statOf, s *stat) bool {
	a := key.actor
	// Searching far back only at depths that are powers of two keeps a deep chain linear, and still ends every ring.
	if a.reading > 0 {
		for i, left := len(w.reads)-1, a.reading; left > 0; i-- {
			if w.reads[i] == key {
				w.fault(s.Pos, statRing)
				return false
			}
			if w.reads[i].actor == a {
				left--
			}
			w.work--
			if len(w.reads)-i > 64 && len(w.reads)&(len(w.reads)-1) != 0 {
				break
			}
		}
	}
	if len(w.reads) >= w.maxReading {
		w.fault(s.Pos, statsTooDeep)
		return false
	}
	if !w.spend(formulaWork) {
		return false
	}
	a.reading++
	w.reads = append(w.reads, key)
	return true
}

func (w *World) stopReading(a *actor) {
	a.reading--
	if w.reads = w.reads[:len(w.reads)-1]; len(w.reads) == 0 && len(w.doubtful) > 0 {
		w.doubtful = nil
	}
}

func (w *World) keepCell(a *actor, sh *shape, slot int32, value Num) {
	if sh.cellOf == nil {
		sh.cellOf = make([]int32, len(w.unknowns))
	}
	if sh.cellOf[slot] == 0 {
		sh.cells++
		sh.cellOf[slot] = sh.cells
	}
	cell := sh.cellOf[slot] - 1
	if had := a.cells.Len; had <= cell {
		w.arena.Resize(&a.cells, cell+1)
		for i := had; i < cell; i++ {
			w.arena.Words[a.cells.At+i] = unknown
		}
	}
	w.arena.Words[a.cells.At+cell] = value
	a.flags |= cached
}

func (w *World) planOf(sh *shape, s *stat, slot int32) *plan {
	if sh.planOf == nil {
		sh.planOf = make([]int32, len(w.unknowns))
	}
	if index := sh.planOf[slot]; index != 0 {
		return sh.plans[index-1]
	}
	p := &plan{}
	for held, t := range sh.held {
		for _, m := range w.effects[t.id()].modifiersOf(s.id) {
			if m.Portion == ir.None || s.slotOf(m.Portion) == slot {
				p.modifiers = append(p.modifiers, heldModifier{m, int32(held)})
				p.filtered = p.filtered || m.filter != nil
			}
		}
	}
	sh.plans = append(sh.plans, p)
	sh.planOf[slot] = int32(len(sh.plans))
	w.shapes.weight += 6 + 2*len(p.modifiers)
	return p
}

// baseOf returns the base of a slot for the frame's holder: the member's before the bare name's, and for each the
// actor's own before its archetype's.
func (w *World) baseOf(f *frame, s *stat, slot int32) Num {
	sh := w.shapeOf(f.holder)
	for _, at := range [...]int32{slot, s.bare} {
		if i, own := sh.baseIndex(at); own {
			w.taint |= personal
			value := *w.word(f.holder, sh.basesAt+i)
			if w.note != nil {
				w.noteBase(f, "given by set or with", ir.Pos{}, func(*frame) Num { return value })
			}
			return value
		}
		if b, found := sh.archetype.bases[at]; found {
			if w.note != nil {
				return w.noteBase(f, "from archetype "+sh.archetype.Name, b.pos, b.value)
			}
			return b.value(f)
		}
	}
	switch {
	case w.note != nil && s.byDefault != nil:
		return w.noteBase(f, "by default", s.Pos, s.byDefault)
	case w.note != nil:
		return w.noteBase(f, "as nothing gives one", s.Pos, func(*frame) Num { return 0 })
	case s.byDefault != nil:
		return s.byDefault(f)
	}
	return 0
}

// baseOfArchetype reads a base on a model: an actor outside the world that has an archetype's bases and no more.
func (w *World) baseOfArchetype(kind *archetype, s *stat, slot int32) Num {
	model := w.model[kind.id]
	if model == nil {
		if w.model == nil {
			w.model = map[ir.ArchetypeID]*actor{}
		}
		model = &actor{shape: w.shapes.intern(w.program, kind, nil).id}
		w.model[kind.id] = model
	}
	// The complement keeps this read apart from one of the model's finished stat.
	if !w.startReading(statOf{model, ^slot}, s) {
		return 0
	}
	f, note := w.enter(model), w.note
	f.portion, w.note = ir.PortionID(slot-s.slot), nil
	value := w.baseOf(f, s, slot)
	w.note = note
	w.exit()
	w.stopReading(model)
	return value
}

func (w *World) setBase(a *actor, slot int32, value Num) {
	if a == w.none {
		return
	}
	sh := w.shapeOf(a)
	i, own := sh.baseIndex(slot)
	if !own {
		w.arena.Insert(&a.words, sh.size(), sh.basesAt+i, 1)
		w.gain(a, traitOf(baseTrait, slot))
	}
	*w.word(a, sh.basesAt+i) = value
	w.changed(a)
}
