package trial

import (
	"errors"
	"fmt"

	"ledger/engine"
	"ledger/internal/ir"
	"ledger/lang"
)

// A Step is one call of a host. Its numbers pick among whatever actors and names there are when it is taken, so any
// Step suits any world.
type Step struct{ Call, Actor, Other, Name, X, Y int }

// StepRange is above every number of a Step.
const StepRange = 720

// Step draws a Step.
func (d Dice) Step() Step {
	return Step{d.Below(StepRange), d.Below(StepRange), d.Below(StepRange), d.Below(StepRange), d.Below(StepRange), d.Below(StepRange)}
}

// A Host takes steps on a world.
type Host struct {
	*engine.World
	// Wild lets steps pass numbers at the edges of the range.
	Wild bool

	catalog *ir.Catalog
	names   map[lang.Kind][]*engine.Name
}

// NewHost returns a host of a new world, with limits that generated content soon meets.
func NewHost(catalog *lang.Catalog, seed int64) *Host {
	h := &Host{World: engine.New(catalog, seed)}
	must(h.SetLimits(engine.Limits{Actors: 24, Instances: 400}))
	return h
}

// must is for calls whose arguments come from the world itself.
func must(err error) {
	if err != nil {
		panic(err)
	}
}

func got[T any](value T, err error) T {
	must(err)
	return value
}

// Names returns the catalog's names of one kind. Stats come with their members, and events are the declared ones.
func (h *Host) Names(kind lang.Kind) []*engine.Name {
	catalog := h.Catalog()
	if h.catalog != ir.Open(catalog) {
		h.catalog, h.names = ir.Open(catalog), map[lang.Kind][]*engine.Name{}
	}
	if names, known := h.names[kind]; known {
		return names
	}
	var names []*engine.Name
	for i, text := range catalog.Names(kind) {
		if kind != lang.KindEvent || i >= int(ir.FirstDeclared) {
			names = append(names, engine.NewName(text))
		}
		if kind == lang.KindStat && h.catalog.Stats[i].ByType {
			for _, portion := range h.catalog.Portions {
				names = append(names, engine.NewName(text+"."+portion.Name))
			}
		}
	}
	h.names[kind] = names
	return names
}

// Pick returns an actor: mostly a living one, and now and then none, or one that may have gone.
func (h *Host) Pick(n int) engine.Actor {
	actors := h.Actors()
	if len(actors) == 0 {
		return 0
	}
	if n%24 == 23 {
		return engine.Actor(n/24) % actors[len(actors)-1]
	}
	return actors[n%len(actors)]
}

// Number returns a number, mostly a small one.
func (h *Host) Number(n int) engine.Number {
	switch {
	case h.Wild && n%60 == 59:
		return []engine.Number{engine.MaxNumber, -engine.MaxNumber, -engine.MaxNumber - 1, 1}[n/60%4]
	case n%5 == 4:
		return engine.Number(n-60) * engine.One / 37
	}
	return engine.Number(n%40) * engine.One
}

func (h *Host) point(s Step) engine.Point {
	return engine.Point{h.Number(s.X) / 4, h.Number(s.Y), engine.Number(s.X%7/6) * engine.One}
}

// Target returns what a step aims an ability at.
func (h *Host) Target(s Step) engine.Target {
	if s.X%8 == 7 {
		return engine.AtPoint(h.point(s))
	}
	return engine.AtActor(h.Pick(s.Other))
}

// Ability returns one for a step's actor to use: mostly one that it is granted. It is nil if the catalog has none.
func (h *Host) Ability(s Step) *engine.Name {
	if granted := got(h.Abilities(h.Pick(s.Actor))); len(granted) > 0 && s.Y%10 != 9 {
		return engine.NewName(granted[s.Name%len(granted)].Ability)
	}
	return h.name(lang.KindAbility, s.Name)
}

func (h *Host) name(kind lang.Kind, n int) *engine.Name {
	if names := h.Names(kind); len(names) > 0 {
		return names[n%len(names)]
	}
	return nil
}

// Do takes a step, and says what it was and what the world answered. A catalog that lacks what the step needs
// makes it an error, which is an answer like any other.
func (h *Host) Do(s Step) string {
	a, other := h.Pick(s.Actor), h.Pick(s.Other)
	var name *engine.Name
	named := func(kind lang.Kind) *engine.Name {
		name = h.name(kind, s.Name)
		return name
	}
	var call string
	var answer any
	var err error
	switch n := s.Call % 36; {
	case n < 2 || len(h.Actors()) < 4:
		call = "make"
		answer, err = h.make(named(lang.KindArchetype), other, s)
	case n < 10:
		call, answer, err = "advance", 1+s.X%12, h.Advance(int64(1+s.X%12))
	case n < 18:
		call, name = "act", h.Ability(s)
		answer, err = h.Act(a, name, h.Target(s))
	case n < 23:
		call = "apply"
		answer, err = h.Apply(named(lang.KindEffect), a, other)
	case n < 25:
		call = "deal"
		answer, err = h.Deal(a, other, engine.Value{Name: named(lang.KindPortion), Number: h.Number(s.X)}, engine.Value{Number: h.Number(s.Y) / 4})
	case n < 27:
		call, err = "raise", h.Raise(named(lang.KindEvent), a, other)
	case n == 27:
		call = "heal"
		answer, err = h.Heal(a, other, h.Number(s.X))
	case n == 28:
		call = "remove"
		answer, err = h.Remove(named([]lang.Kind{lang.KindEffect, lang.KindTag}[s.Y%2]), a)
	case n == 29:
		call, err = "write", h.Write(a, named(lang.KindStat), h.Number(s.X))
	case n == 30:
		call, err = "write", h.Write(a, named(lang.KindPool), h.Number(s.X))
	case n == 31:
		call, err = "link", h.SetLink(a, named(lang.KindLink), other)
	case n == 32:
		call, err = "move", h.Move(a, h.point(s))
	case n == 33 && s.X%2 == 0:
		call, err = "put", errors.Join(h.Put(a, other, named(lang.KindPile), s.Y%2 == 0), h.Shuffle(other, name))
	case n == 33:
		call, err = "take", h.Take(a)
	case n == 34:
		call, err = "interrupt", h.Interrupt(a)
	default:
		call, err = "destroy", h.Destroy(a)
	}
	return fmt.Sprint(call, " ", name, " on ", a, " with ", other, ": ", answer, " ", err)
}

func (h *Host) make(kind *engine.Name, other engine.Actor, s Step) (engine.Actor, error) {
	var with []engine.Value
	if link := h.name(lang.KindLink, s.Actor%3/2); link != nil && s.Y%4 != 0 {
		with = append(with, engine.Value{Name: link, Actor: other})
	}
	if s.X%8 == 0 {
		return h.Make(kind, with...)
	}
	return h.MakeAt(kind, h.point(s), with...)
}

// Faults reads all the notices, and returns the faults among them.
func (h *Host) Faults() (faults []*engine.Fault) {
	for n := h.Next(); n != nil; n = h.Next() {
		if n.Fault != nil {
			faults = append(faults, n.Fault)
		}
	}
	return faults
}
