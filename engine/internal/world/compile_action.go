package world

import (
	"ledger/internal/ir"
	"ledger/internal/num"
)

type givenCode struct {
	index int
	value number
}

func (c *compiler) givens(all []ir.Given) []givenCode {
	made := make([]givenCode, len(all))
	for i, g := range all {
		made[i] = givenCode{g.Index, c.number(g.Value)}
	}
	return made
}

func (ev *event) give(f *frame, fields []givenCode) {
	for _, g := range fields {
		ev.setField(g.index, g.value(f))
	}
}

func (c *compiler) change(s *ir.Change) func(*frame) {
	amount, on, by := c.number(s.Amount), c.actorOr(s.On, theHolder), c.actorOr(s.By, theCredited)
	fields, tags, p := c.givens(s.Fields), newTagSet(s.Tags), c.pools[s.Pool]
	read := c.lets.read
	return func(f *frame) {
		w := f.w
		outer := w.beginOperands(read)
		ev := w.draftFrom(f, s.Event, &tags)
		ev.parts = append(ev.parts, part{portion: w.untyped, size: max(amount(f), 0)})
		target, source := on(f), by(f)
		ev.give(f, fields)
		ev.pos = &s.Pos
		w.change(ev, p, source, target)
		w.endOperands(outer)
	}
}

func (c *compiler) raise(s *ir.Raise) func(*frame) {
	on, by, fields, tags := c.actor(s.On), c.actorOr(s.By, theCredited), c.givens(s.Fields), newTagSet(s.Tags)
	read := c.lets.read
	return func(f *frame) {
		outer := f.w.beginOperands(read)
		target, source := on(f), by(f)
		ev := f.w.draftFrom(f, s.Event, &tags)
		ev.give(f, fields)
		ev.pos = &s.Pos
		f.w.raise(ev, source, target)
		f.w.endOperands(outer)
	}
}

func (c *compiler) apply(s *ir.Apply) func(*frame) {
	count, to, span := c.number(s.Count), c.actor(s.To), c.span(s.For)
	by, keeps, e := c.actorOr(s.By, theCredited), c.givens(s.Keeps), c.effects[s.Effect]
	return func(f *frame) {
		w, app := f.w, application{effect: e, count: 1}
		if count != nil {
			app.count = num.Int(count(f))
		}
		app.holder, app.length, app.source = to(f), span.in(f), by(f)
		first := len(w.given)
		for _, g := range keeps {
			value := g.value(f)
			w.given = append(w.given, givenValue{g.index, value})
		}
		app.keeps = w.given[first:]
		w.apply(&app)
		w.given = w.given[:first]
	}
}

func (c *compiler) create(s *ir.Create) func(*frame) {
	values := make([]number, len(s.With))
	for i, with := range s.With {
		values[i] = c.value(with.Value)
	}
	kind, at, name := c.archetypes[s.Archetype], c.place(s.Place), c.assign(s.Local, ir.Actor)
	labelled := c.mode == scripted && s.Name != ""
	return func(f *frame) {
		w := f.w
		first := len(w.settings)
		for i, value := range values {
			given := value(f)
			w.settings = append(w.settings, setting{s.With[i].Member, given})
		}
		var where *Point
		if place, known := w.placeOf(at(f)); known {
			where = &place
		}
		if labelled {
			w.labels[Actor(w.lastID+1)] = s.Name
		}
		name(f, Num(w.create(kind, w.settings[first:], where, f).ref))
		w.settings = w.settings[:first]
	}
}

// place compiles "at T" or "at X Y Z". Nothing compiles to an aim at nothing.
func (c *compiler) place(p *ir.Place) func(*frame) aim {
	switch {
	case p == nil:
		return func(*frame) aim { return aim{} }
	case p.Of != nil:
		of := c.who(p.Of)
		return func(f *frame) aim { return aim{at: of(f)} }
	}
	x, y, z := c.number(p.X), c.number(p.Y), c.number(p.Z)
	return func(f *frame) aim {
		at := Point{x(f), y(f)}
		if z != nil {
			at[2] = z(f)
		}
		return aim{spot: spotAt(at)}
	}
}

func (w *World) placeOf(at aim) (Point, bool) {
	if at.x != 0 {
		return Point{at.x ^ unknown, at.y, at.z}, true
	}
	a := w.lingering(at.at)
	return a.place, a.flags&placed != 0
}

func (c *compiler) act(s *ir.Act) func(*frame) {
	of, target := c.actor(s.Of), c.place(s.Target)
	script := c.script
	if c.mode != scripted {
		script = nil
	}
	return func(f *frame) {
		a, at := of(f), target(f)
		if outcome := f.w.act(a, &s.Name, at, false); script != nil {
			script.answer = f.w.AnswerOf(outcome)
		}
	}
}

func (c *compiler) reset(s *ir.Reset) func(*frame) {
	on, by := c.actorOr(s.On, theHolder), c.span(s.By)
	return func(f *frame) {
		w := f.w
		a, off := on(f), by.in(f)
		// Only an ability that has been used has a cooldown to reset, granted or not by now.
		for slot := a.cooldowns; slot != 0 && !w.stopped(); slot = w.cooldowns.At(slot).next {
			if key := &w.cooldownsBy[w.cooldowns.At(slot).key]; key.ability != nil && key.ability.answers(&s.Name) {
				w.reset(a, w.cooldowns.At(slot), off)
			}
		}
	}
}
