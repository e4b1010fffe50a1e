package world

import (
	"errors"
	"fmt"
	"slices"

	"ledger/internal/ir"
	"ledger/internal/num"
)

// The methods in this file and in host_read.go are a host's calls. Package engine documents them.
// Each checks all its arguments before it changes anything, and is one outermost step.

// Value is one named argument: a number, or for a link an actor.
type Value struct {
	Name   *Name
	Number Num
	Actor  Actor
}

// Target is what an ability is used on. The zero Target is nothing.
type Target struct {
	actor Actor
	spot
}

// AtActor returns an actor as a Target.
func AtActor(a Actor) Target { return Target{actor: a} }

// AtPoint returns a place as a Target.
func AtPoint(p Point) Target { return Target{spot: spotAt(pointInRange(p))} }

// known reports whether an id is none, or one that the world has given out.
func (w *World) known(id Actor) bool { return uint64(id) <= uint64(w.lastID) }

// check returns the error of the first id that the world has never given out.
func (w *World) check(ids ...Actor) error {
	for _, id := range ids {
		if !w.known(id) {
			return fmt.Errorf("no actor of this world, living or gone, has the id %d", id)
		}
	}
	return nil
}

// reject explains which argument of a call is wrong, and returns nil if none is.
func (w *World) reject(m *meaning, wanted sort, ids ...Actor) error {
	if !wanted.is(m) {
		return w.misnamed(m, wanted)
	}
	return w.check(ids...)
}

// inRange brings the one int64 that is not a number into range.
func inRange(n Num) Num { return max(n, num.Min) }

func pointInRange(p Point) Point { return Point{inRange(p[0]), inRange(p[1]), inRange(p[2])} }

func (w *World) SetLimits(limits Limits) error {
	if min(limits.Actors, limits.Instances) < 1 || max(limits.Actors, limits.Instances) > mostLimit {
		return fmt.Errorf("a limit must be from 1 to %d", mostLimit)
	}
	w.limits = limits
	return nil
}

func (w *World) Limits() Limits { return w.limits }

func (w *World) Make(kind *Name, place *Point, with []Value) (Actor, error) {
	m := w.resolve(kind)
	if err := w.reject(m, anArchetype); err != nil {
		return 0, err
	}
	w.settings = w.settings[:0]
	for _, v := range with {
		member, value := w.resolve(v.Name), inRange(v.Number)
		if err := w.reject(member, aMember, v.Actor); err != nil {
			return 0, err
		}
		switch isLink := aLink.is(member); {
		case isLink && v.Number != 0:
			return 0, fmt.Errorf("%s is a link, and takes an actor, not a number", member.Text)
		case !isLink && v.Actor != 0:
			return 0, fmt.Errorf("%s takes a number, not an actor", member.Text)
		case isLink:
			value = Num(w.byID(v.Actor).ref)
		}
		w.settings = append(w.settings, setting{member.member, value})
	}
	w.begin()
	id := w.create(w.archetypes[m.archetype], w.settings, place, w.enter(w.none)).id()
	w.exit()
	w.end()
	w.settings = w.settings[:0]
	return id, nil
}

// step does something to one actor, as an outermost step.
func (w *World) step(id Actor, do func(*actor)) error {
	if !w.known(id) {
		return w.check(id)
	}
	w.begin()
	do(w.byID(id))
	w.end()
	return nil
}

func (w *World) Destroy(id Actor) error { return w.step(id, w.destroy) }

func (w *World) Interrupt(id Actor) error { return w.step(id, w.interrupt) }

func (w *World) Take(id Actor) error { return w.step(id, w.take) }

func (w *World) Move(id Actor, to Point) error {
	if !w.known(id) {
		return w.check(id)
	}
	w.move(w.byID(id), &to)
	return nil
}

func (w *World) MoveAll(ids []Actor, to []Point) error {
	if len(ids) != len(to) {
		return fmt.Errorf("each actor needs one place, and the lists have lengths %d and %d", len(ids), len(to))
	}
	if err := w.check(ids...); err != nil {
		return err
	}
	for i, id := range ids {
		w.move(w.byID(id), &to[i])
	}
	return nil
}

func (w *World) Write(id Actor, name *Name, value Num) error {
	m := w.resolve(name)
	if err := w.reject(m, aNumber); err != nil {
		return err
	}
	return w.step(id, func(a *actor) { w.set(a, m.member, inRange(value)) })
}

func (w *World) SetLink(id Actor, link *Name, to Actor) error {
	m := w.resolve(link)
	if err := w.reject(m, aLink, to); err != nil {
		return err
	}
	return w.step(id, func(a *actor) { w.set(a, m.member, Num(w.byID(to).ref)) })
}

func (w *World) Put(id, owner Actor, pile *Name, first bool) error {
	m := w.resolve(pile)
	if err := w.reject(m, aPile, owner); err != nil {
		return err
	}
	return w.step(id, func(a *actor) { w.put(a, w.byID(owner), m.pile, first) })
}

func (w *World) Shuffle(owner Actor, pile *Name) error {
	m := w.resolve(pile)
	if err := w.reject(m, aPile); err != nil {
		return err
	}
	return w.step(owner, func(a *actor) { w.shuffle(a, m.pile) })
}

// give lists named numbers in w.given, by their place among some names.
func (w *World) give(with []Value, count int, nameAt func(int) string, owner, kind string) error {
	w.given = w.given[:0]
	for _, v := range with {
		text, index := w.resolve(v.Name).Text, 0
		for index < count && nameAt(index) != text {
			index++
		}
		if index == count {
			names := make([]string, count)
			for i := range names {
				names[i] = nameAt(i)
			}
			return notAmong(text, owner+" has no "+kind, names)
		}
		w.given = append(w.given, givenValue{index, inRange(v.Number)})
	}
	return nil
}

func (w *World) Apply(name *Name, id, source Actor, with []Value) (bool, error) {
	m := w.resolve(name)
	if m.Effect == ir.None || !w.known(id) || !w.known(source) {
		return false, w.reject(m, anEffect, id, source)
	}
	e := w.effects[m.Effect]
	app := application{effect: e, holder: w.byID(id), source: w.byID(source), count: 1}
	if len(with) > 0 {
		if err := w.give(with, len(e.Keeps), func(i int) string { return e.Keeps[i].Name }, e.Name, "keep"); err != nil {
			return false, err
		}
		app.keeps = w.given
	}
	w.begin()
	took := w.apply(&app)
	w.end()
	return took, nil
}

func (w *World) Remove(name *Name, id Actor) (bool, error) {
	m := w.resolve(name)
	if m.Effect == ir.None && m.Tag == ir.None || !w.known(id) {
		return false, w.reject(m, aMark, id)
	}
	w.begin()
	removed := w.remove(w.byID(id), &m.Name, allStacks, nil)
	w.end()
	return removed, nil
}

var errNoDamagePool = errors.New("the catalog has no damage line, so no pool takes hits and heals")

func (w *World) Deal(id, source Actor, parts []Value) (Num, error) {
	ev := w.draft(ir.Damage, &noCause)
	for _, v := range parts {
		portion := w.untyped
		if v.Name != nil {
			m := w.resolve(v.Name)
			if portion = m.Portion; portion == ir.None {
				return 0, w.misnamed(m, aPortion)
			}
		}
		p := ev.partFor(portion)
		p.size, _ = num.Add(p.size, max(v.Number, 0))
	}
	return w.reachHealth(ev, id, source)
}

func (w *World) Heal(id, source Actor, amount Num) (Num, error) {
	ev := w.draft(ir.Heal, &noCause)
	ev.partFor(w.untyped).size = max(amount, 0)
	return w.reachHealth(ev, id, source)
}

func (w *World) reachHealth(ev *event, id, source Actor) (Num, error) {
	if w.DamagePool == ir.None {
		return 0, errNoDamagePool
	}
	if err := w.check(id, source); err != nil {
		return 0, err
	}
	w.begin()
	landed := w.change(ev, w.pools[w.DamagePool], w.byID(source), w.byID(id))
	w.end()
	return landed, nil
}

func (w *World) Raise(name *Name, id, source Actor, with []Value) error {
	m := w.resolve(name)
	if err := w.reject(m, anEvent, id, source); err != nil {
		return err
	}
	fields := w.Events[m.event].Fields
	if err := w.give(with, len(fields), func(i int) string { return fields[i] }, m.Text, "field"); err != nil {
		return err
	}
	ev := w.draft(m.event, &noCause)
	for _, g := range w.given {
		ev.setField(g.index, g.value)
	}
	return w.step(id, func(a *actor) { w.raise(ev, w.byID(source), a) })
}

// Act uses an ability, or with dry set only tests it.
func (w *World) Act(id Actor, name *Name, target Target, dry bool) (Outcome, error) {
	m := w.resolve(name)
	if m.Ability == ir.None && m.Tag == ir.None || !w.known(id) || !w.known(target.actor) {
		return NotGranted, w.reject(m, anAbility, id, target.actor)
	}
	w.begin()
	outcome := w.act(w.byID(id), &m.Name, aim{w.index.Get(int64(target.actor)), target.spot}, dry)
	w.end()
	return outcome, nil
}

func (w *World) Preview(id Actor, name *Name, target Target) ([]*Receipt, error) {
	if outcome, err := w.Act(id, name, target, true); err != nil || outcome > Started {
		return nil, err
	}
	if w.rehearsal == nil {
		w.rehearsal = new(Snapshot)
	}
	w.Snapshot(w.rehearsal)
	watching, listening, raised := w.observer, w.listening, slices.Clone(w.raised)
	w.observer, w.listening = observer{observed: true, trace: &trace{keep: maxLines}, labels: w.labels}, 0
	_, err := w.Act(id, name, target, false)
	receipts := w.Receipts()
	w.observer, w.listening, w.raised = watching, listening, raised
	return receipts, errors.Join(err, w.Rollback(w.rehearsal))
}

func (w *World) Advance(ticks int64) error {
	if ticks < 0 {
		return fmt.Errorf("time cannot go back, so %d is no number of ticks to advance", ticks)
	}
	w.advance(ticks, ir.Pos{}, nil)
	return nil
}
