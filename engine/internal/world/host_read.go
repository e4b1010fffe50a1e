package world

import (
	"cmp"
	"fmt"
	"slices"

	"ledger/internal/ir"
)

// EffectState is one instance of an effect, as a buff bar shows it.
type EffectState struct {
	Effect string
	Stacks int64
	Source Actor
	Tags   []string
	Keeps  []Amount
	Timer
}

// Timer is how far something has to run. Both figures are 0 for what lasts until it is removed, or is not running.
type Timer struct {
	// Remaining and Length are in ticks, or if Counts is set in events of that name.
	Remaining, Length int64
	Counts            string
}

// AbilityState is one granted ability, as an action bar shows it.
type AbilityState struct {
	Ability string
	Tags    []string
	// Timer is the cooldown, own or shared, that has longest to run. When none runs, Length is that of its own.
	Timer
	// An ability with no charges line has one.
	Charges, MaxCharges int64
	// Costs are worked out with no target.
	Costs []Amount
	Auto  bool
	// Casting is running while the actor casts or channels it.
	Casting Timer
}

// PoolState is one of an actor's pools. Max is the largest number if it has no max.
type PoolState struct {
	Pool             string
	Amount, Min, Max Num
}

func (w *World) Tick() int64 { return w.tick }

func (w *World) TickRate() int { return w.Rate }

// Running returns the catalog that the world runs.
func (w *World) Running() *ir.Catalog { return w.Catalog }

func (w *World) Alive(id Actor) (bool, error) { return w.byID(id) != w.none, w.check(id) }

func (w *World) Dying(id Actor) (bool, error) { return w.byID(id).flags&dying != 0, w.check(id) }

func (w *World) ArchetypeOf(id Actor) (string, error) {
	return w.shapeOf(w.byID(id)).archetype.Name, w.check(id)
}

func (w *World) Place(id Actor) (Point, bool, error) {
	a := w.byID(id)
	return a.place, a.flags&placed != 0, w.check(id)
}

func (w *World) Actors() []Actor {
	ids := make([]Actor, 0, w.index.Len())
	for _, r := range w.roster(everyone) {
		if a := w.living(r); a != w.none {
			ids = append(ids, a.id())
		}
	}
	return ids
}

func (w *World) Read(id Actor, name *Name) (Num, error) {
	m := w.resolve(name)
	switch {
	case !w.known(id):
	case m.slot != ir.None:
		a := w.byID(id)
		if value := w.shapeOf(a).values[m.slot]; value != unknown {
			return value, nil
		}
		w.begin()
		value := w.read(a, w.stats[m.member.Stat], m.slot)
		w.end()
		return value, nil
	case m.Pool != ir.None:
		return w.amount(w.byID(id), m.Pool), nil
	}
	return 0, w.reject(m, aNumber, id)
}

func (w *World) Link(id Actor, link *Name) (Actor, error) {
	m := w.resolve(link)
	if err := w.reject(m, aLink, id); err != nil {
		return 0, err
	}
	return w.linked(w.byID(id), m.member.Link).id(), nil
}

func (w *World) Has(id Actor, name *Name) (bool, error) {
	m := w.resolve(name)
	if err := w.reject(m, aMark, id); err != nil {
		return false, err
	}
	return w.shapeOf(w.byID(id)).has(&m.Name), nil
}

func (w *World) Pile(id Actor, pile *Name) ([]Actor, error) {
	m := w.resolve(pile)
	if err := w.reject(m, aPile, id); err != nil {
		return nil, err
	}
	var ids []Actor
	for _, r := range w.appendPile(nil, w.byID(id), m.pile) {
		ids = append(ids, Actor(r.ID()))
	}
	return ids, nil
}

func (w *World) PoolStates(id Actor) ([]PoolState, error) {
	a := w.byID(id)
	var states []PoolState
	for _, p := range w.shapeOf(a).pools {
		words := w.poolOf(a, p.id)
		states = append(states, PoolState{p.Name, words[amountWord], words[lowWord], words[highWord]})
	}
	return states, w.check(id)
}

func (w *World) timerState(t *timer) Timer {
	state := Timer{Remaining: w.left(t), Length: t.length}
	if t.unit == inEvents {
		state.Counts = w.Events[t.event].Name
	}
	return state
}

// instancesOf returns the slots of an actor's instances, oldest first.
func (w *World) instancesOf(a *actor) (slots []int32) {
	for held := range w.shapeOf(a).held {
		for slot := w.firstInstance(a, int32(held)); slot != 0; slot = w.instances.At(slot).next {
			slots = append(slots, slot)
		}
	}
	slices.SortFunc(slots, func(a, b int32) int { return cmp.Compare(w.instances.At(a).seq, w.instances.At(b).seq) })
	return slots
}

func (w *World) EffectStates(id Actor) ([]EffectState, error) {
	var states []EffectState
	for _, slot := range w.instancesOf(w.byID(id)) {
		in := w.instances.At(slot)
		e := w.effects[in.effect]
		state := EffectState{e.Name, in.stacks, w.living(in.source).id(), e.tags.appendNames(nil, w.Tags), nil, w.timerState(&in.timer)}
		for i, keep := range e.Keeps {
			state.Keeps = append(state.Keeps, Amount{keep.Name, *w.keep(in, int32(i))})
		}
		states = append(states, state)
	}
	return states, w.check(id)
}

func (w *World) AbilityStates(id Actor) (states []AbilityState, err error) {
	// A cost that reads its target may have no value without one, which is nobody's fault.
	w.quiet = true
	err = w.step(id, func(a *actor) {
		listed := map[*ability]int{}
		for _, g := range w.shapeOf(a).grants {
			if _, known := listed[g.ability]; !known {
				listed[g.ability] = len(states)
				states = append(states, w.abilityState(a, g.ability))
			}
			state := &states[listed[g.ability]]
			state.Auto = state.Auto || g.auto
		}
	})
	w.quiet = false
	return states, err
}

func (w *World) abilityState(a *actor, ab *ability) AbilityState {
	f := w.enterAbility(a, ab)
	defer w.exit()
	state := AbilityState{Ability: ab.Name, Tags: ab.tags.appendNames(nil, w.Tags), Charges: 1, MaxCharges: 1}
	if len(ab.own) > 0 {
		length := ab.own[0].in(f)
		state.Timer = w.timerState(&timer{unit: length.unit, event: length.event, length: toTicks(length.size)})
	}
	for _, line := range ab.cooldowns {
		if c := w.cooldownOf(a, line.key); w.cooling(c) {
			if w.left(&c.timer) > state.Remaining {
				state.Timer = w.timerState(&c.timer)
			}
			if !line.shared {
				state.Charges = 0
			}
		}
	}
	if ab.charges != nil {
		state.Charges, state.MaxCharges = w.chargesOf(f, ab)
	}
	for _, c := range ab.costs {
		state.Costs = append(state.Costs, Amount{c.pool.Name, c.pool.cut(max(c.amount(f), 0))})
	}
	if cast := w.waits.At(a.cast); a.cast != 0 && cast.code == int32(ab.id) {
		state.Casting = Timer{Remaining: max(cast.due, cast.end) - w.tick, Length: cast.length}
	}
	return state
}

func (w *World) Explain(id Actor, name *Name) (*Receipt, error) {
	m := w.resolve(name)
	if err := w.reject(m, aNumber, id); err != nil {
		return nil, err
	}
	root := &Receipt{}
	err := w.step(id, func(a *actor) {
		w.note = root
		if m.slot != ir.None {
			w.read(a, w.stats[m.member.Stat], m.slot)
		} else {
			w.explainPool(a, w.pools[m.Pool])
		}
		w.note = nil
	})
	return root.Lines[0], err
}

// explainPool notes a pool's amount, and under it where its max comes from.
func (w *World) explainPool(a *actor, p *pool) {
	w.notePool(a, p, w.amount(a, p.id))
	if p.high == nil || w.poolOf(a, p.id) == nil {
		return
	}
	limit := &Receipt{Kind: ReceiptLimit, File: p.Pos.File, Line: p.Pos.Line}
	w.note.Lines[0].Lines, w.note = []*Receipt{limit}, limit
	limit.Value = p.cut(p.high(w.enter(a)))
	limit.Text = fmt.Sprintf("max %v", limit.Value)
	w.exit()
}
