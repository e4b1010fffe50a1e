package testgen

import (
	"ledger/engine"
	"ledger/internal/ir"
	"ledger/lang"
)

// A Host makes calls on a world.
type Host struct {
	*engine.World
	// Extreme lets calls pass numbers at the edges of the range.
	Extreme bool

	catalog *ir.Catalog
	names   map[lang.Kind][]*engine.Name

	// These are set for the host of a Case.
	skipCase    func(...any)
	limitFaults int
	keepLog     bool
	log         []string
}

// NewHost returns a host of a new world, with limits that are low enough for generated rules to reach.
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

func mustGet[T any](value T, err error) T {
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
	case h.Extreme && n%60 == 59:
		return []engine.Number{engine.MaxNumber, -engine.MaxNumber, -engine.MaxNumber - 1, 1}[n/60%4]
	case n%5 == 4:
		return engine.Number(n-60) * engine.One / 37
	}
	return engine.Number(n%40) * engine.One
}

func (h *Host) point(c Call) engine.Point {
	return engine.Point{h.Number(c.X) / 4, h.Number(c.Y), engine.Number(c.X%7/6) * engine.One}
}

// Target returns what a call aims an ability at.
func (h *Host) Target(c Call) engine.Target {
	if c.X%8 == 7 {
		return engine.AtPoint(h.point(c))
	}
	return engine.AtActor(h.Pick(c.Other))
}

// Ability returns an ability for a call's actor: mostly one that the actor is granted. It is nil if the catalog has none.
func (h *Host) Ability(c Call) *engine.Name {
	if granted := mustGet(h.Abilities(h.Pick(c.Actor))); len(granted) > 0 && c.Y%10 != 9 {
		return engine.NewName(granted[c.Name%len(granted)].Ability)
	}
	return h.name(lang.KindAbility, c.Name)
}

func (h *Host) name(kind lang.Kind, n int) *engine.Name {
	if names := h.Names(kind); len(names) > 0 {
		return names[n%len(names)]
	}
	return nil
}

// Faults reads all the notices, and returns the faults among them.
func (h *Host) Faults() (faults []*engine.Fault) {
	for n := h.Next(); n != nil; n = h.Next() {
		if n.Fault != nil {
			faults = append(faults, n.Fault)
			if n.Fault.Limit {
				h.limitFaults++
			}
		}
	}
	return faults
}
