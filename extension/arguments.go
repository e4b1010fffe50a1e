package main

import (
	"fmt"
	"slices"

	"ledger/engine"
	"ledger/extension/internal/gd"
)

// arguments turns Godot's values into the engine's, with no allocation once it is warm.
type arguments struct {
	names          gd.NameCache[*engine.Name]
	namesByText    map[string]*engine.Name
	text           []byte
	pairs, options []gd.Pair
	element        gd.Value
	tags           []*engine.Name
	links, slots   []string // of the catalog
	values, fields []engine.Value
	ids            []engine.Actor
	points         []engine.Point
}

func (a *arguments) name(text *gd.Value) *engine.Name {
	if known := a.names.Find(text); known != nil {
		return *known
	}
	return a.nameByText(text)
}

// maxNamesByText bounds the names that a script with endless Strings can make a world keep.
const maxNamesByText = 1 << 14

// nameByText serves a StringName on its first use, and a String, such as the key in {"size": 3}, on every use.
func (a *arguments) nameByText(text *gd.Value) *engine.Name {
	a.text = text.AppendText(a.text[:0])
	name := a.namesByText[string(a.text)]
	if name == nil {
		if a.namesByText == nil || len(a.namesByText) == maxNamesByText {
			a.namesByText = map[string]*engine.Name{}
		}
		name = engine.NewName(string(a.text))
		a.namesByText[name.String()] = name
	}
	a.names.Store(text, name)
	return name
}

func actorAt(c *gd.Call, i int) engine.Actor { return engine.Actor(c.Int(i)) }

func (a *arguments) actors(value *gd.Value) []engine.Actor {
	a.ids = a.ids[:0]
	for _, id := range value.Int64s() {
		a.ids = append(a.ids, engine.Actor(id))
	}
	return a.ids
}

func fromFloat(what string, f float64) (engine.Number, error) {
	n, ok := engine.FromFloat(f)
	if !ok {
		return 0, fmt.Errorf("%s must be a number within ±%d, not %v", what, engine.MaxNumber/engine.One, f)
	}
	return n, nil
}

func number(what string, value *gd.Value) (engine.Number, error) {
	if t := value.Type(); t != gd.TypeInt && t != gd.TypeFloat {
		return 0, fmt.Errorf("%s must be a number, not %s", what, t)
	}
	return fromFloat(what, value.Float())
}

func point(v gd.Vector3) (engine.Point, error) {
	x, okX := engine.FromFloat(float64(v.X))
	y, okY := engine.FromFloat(float64(v.Y))
	z, okZ := engine.FromFloat(float64(v.Z))
	if !okX || !okY || !okZ {
		return engine.Point{}, fmt.Errorf("a place must be three numbers within ±%d, not (%v, %v, %v)", engine.MaxNumber/engine.One, v.X, v.Y, v.Z)
	}
	return engine.Point{x, y, z}, nil
}

// actorIn reads an actor from a Variant: its id, its LedgerActor, or null for none.
func (w *world) actorIn(what string, value *gd.Value) (engine.Actor, error) {
	switch {
	case value.Type() == gd.TypeInt || value.Type() == gd.TypeNil:
		return engine.Actor(value.Int()), nil
	case value.Type() != gd.TypeObject:
		return 0, fmt.Errorf("%s must be an actor's id or a LedgerActor, not %s", what, value.Type())
	case !value.Object().Exists():
		return 0, nil
	}
	node := actorClass.Of(value.Object())
	if node == nil || node.world != w {
		return 0, fmt.Errorf("%s is a node, and not a LedgerActor of this world", what)
	}
	return node.id, nil
}

func (w *world) target(value *gd.Value) (engine.Target, error) {
	if value.IsVector() {
		place, err := point(value.Vector3())
		return engine.AtPoint(place), err
	}
	if t := value.Type(); t != gd.TypeInt && t != gd.TypeNil && t != gd.TypeObject {
		return engine.Target{}, fmt.Errorf("the target must be an actor's id, a LedgerActor, a Vector3 or a Vector2, not %s", t)
	}
	id, err := w.actorIn("the target", value)
	return engine.AtActor(id), err
}

// A valueKind is what a name in a `with` takes.
type valueKind uint8

const (
	takesNumber valueKind = iota
	takesActor
	takesName
)

// memberKind serves the `with` of make.
func (w *world) memberKind(name *engine.Name) valueKind {
	switch {
	case slices.Contains(w.links, name.String()):
		return takesActor
	case slices.Contains(w.slots, name.String()):
		return takesName
	}
	return takesNumber
}

// inputs reads the `with` of a call whose arguments are an actor, an ability, a target and that `with`.
func (w *world) inputs(c *gd.Call) ([]engine.Value, error) {
	return w.namedValues(c.Arg(3), func(input *engine.Name) valueKind {
		if w.engine.AsksForActor(actorAt(c, 0), w.name(c.Arg(1)), input) {
			return takesActor
		}
		return takesNumber
	})
}

// heldName reads what a slot is to hold: a name, or null or the empty name for none.
func (w *world) heldName(slot string, value *gd.Value) (*engine.Name, error) {
	if value.IsText() {
		return w.name(value), nil
	} else if value.Type() != gd.TypeNil {
		return nil, fmt.Errorf("%s must be a name, not %s", slot, value.Type())
	}
	return engine.NewName(""), nil
}

// namedValues reads a Dictionary of values by name. With no kindOf, all are numbers.
func (w *world) namedValues(dictionary *gd.Value, kindOf func(*engine.Name) valueKind) ([]engine.Value, error) {
	if dictionary.Len() == 0 {
		return nil, nil
	}
	return w.readNamedValues(dictionary, kindOf)
}

func (w *world) readNamedValues(dictionary *gd.Value, kindOf func(*engine.Name) valueKind) ([]engine.Value, error) {
	w.values, w.pairs = w.values[:0], dictionary.Pairs(w.pairs)
	for i := range w.pairs {
		pair := &w.pairs[i]
		if !pair.Key.IsText() {
			return nil, fmt.Errorf("a key must be a name, not %s", pair.Key.Type())
		}
		var err error
		value, kind := engine.Value{Name: w.name(&pair.Key)}, takesNumber
		if kindOf != nil {
			kind = kindOf(value.Name)
		}
		switch text := value.Name.String(); kind {
		case takesActor:
			value.Actor, err = w.actorIn(text, &pair.Value)
		case takesName:
			value.Holds, err = w.heldName(text, &pair.Value)
		case takesNumber:
			value.Number, err = number(text, &pair.Value)
		}
		if err != nil {
			return nil, err
		}
		w.values = append(w.values, value)
	}
	return w.values, nil
}

// portions reads a number as untyped damage, or a Dictionary by portion, in which the empty name is untyped.
func (w *world) portions(amount *gd.Value) ([]engine.Value, error) {
	if t := amount.Type(); t == gd.TypeInt || t == gd.TypeFloat {
		size, err := fromFloat("amount", amount.Float())
		w.values = append(w.values[:0], engine.Value{Number: size})
		return w.values, err
	} else if t != gd.TypeDictionary {
		return nil, fmt.Errorf("amount must be a number, or a Dictionary of numbers by portion, not %s", t)
	}
	portions, err := w.namedValues(amount, nil)
	for i, portion := range portions {
		if portion.Name.String() == "" {
			portions[i].Name = nil
		}
	}
	return portions, err
}
