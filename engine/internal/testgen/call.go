package testgen

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"ledger/engine"
	"ledger/lang"
)

// A Call is one call of a host on a world. Its numbers pick among the actors and names that exist when it is made, so
// any Call suits any world.
type Call struct {
	Kind, Actor, Other, Name, X, Y int
	// Values picks the bases of a new actor, the keeps of an effect or the fields of an event. At 0 there are none.
	Values int
}

// callRange is above every number of a Call.
const callRange = 720

// callKinds lists each kind of call as often as it is made. The golden hashes depend on the order.
var callKinds = strings.Fields(strings.Repeat("make ", 2) + strings.Repeat("advance ", 8) + strings.Repeat("act ", 8) +
	strings.Repeat("apply ", 5) + "deal deal raise raise heal remove set-base set-pool link move pile interrupt destroy")

// Call draws a Call with no Values.
func (r RNG) Call() Call {
	next := func() int { return r.Below(callRange) }
	return Call{Kind: next(), Actor: next(), Other: next(), Name: next(), X: next(), Y: next()}
}

// Do makes a call, and returns a line with the call and the world's answer. If the catalog lacks a name that the call
// needs, the answer is an error. A world with fewer than four actors gets a new actor instead.
func (h *Host) Do(c Call) string {
	if h.skipCase != nil {
		if h.Faults(); h.limitFaults >= maxLimitFaults {
			h.skipCase("the rules keep running into limits")
		}
	}
	kind := callKinds[c.Kind%len(callKinds)]
	if len(h.Actors()) < 4 {
		kind = "make"
	}
	tick := h.Tick()
	arguments, answer, err := h.do(kind, c)
	line := fmt.Sprintf("tick %d: %s %v", tick, kind, arguments)
	if err != nil {
		answer = err
	}
	if answer != nil {
		line += fmt.Sprint(" -> ", answer)
	}
	if h.keepLog {
		h.log = append(h.log, line)
	}
	return line
}

// do returns the arguments in the order that the world's method takes them.
func (h *Host) do(kind string, c Call) (arguments []any, answer any, err error) {
	a, other, number := h.Pick(c.Actor), h.Pick(c.Other), h.Number(c.X)
	switch kind {
	case "make":
		return h.make(c)
	case "advance":
		return []any{1 + c.X%12}, nil, h.Advance(int64(1 + c.X%12))
	case "act":
		ability, target, shown := h.Ability(c), h.Target(c), any(other)
		if target != engine.AtActor(other) {
			shown = h.point(c)
		}
		answer, err = h.Act(a, ability, target)
		return []any{a, ability, shown}, answer, err
	case "apply":
		effect := h.name(lang.KindEffect, c.Name)
		keeps := h.keeps(c)
		answer, err = h.Apply(effect, a, other, keeps...)
		return []any{effect, a, other, keeps}, answer, err
	case "deal":
		portions := []engine.Value{{Name: h.name(lang.KindPortion, c.Name), Number: number}, {Number: h.Number(c.Y) / 4}}
		portions = portions[:2-c.Values%2]
		answer, err = h.Deal(a, other, portions...)
		return []any{a, other, portions}, answer, err
	case "raise":
		event, fields := h.name(lang.KindEvent, c.Name), h.fields(c)
		return []any{event, a, other, fields}, nil, h.Raise(event, a, other, fields...)
	case "heal":
		answer, err = h.Heal(a, other, number)
		return []any{a, other, number}, answer, err
	case "remove":
		name := h.name([]lang.Kind{lang.KindEffect, lang.KindTag}[c.Y%2], c.Name)
		answer, err = h.Remove(name, a)
		return []any{name, a}, answer, err
	case "set-base":
		stat := h.name(lang.KindStat, c.Name)
		return []any{a, stat, number}, nil, h.Write(a, stat, number)
	case "set-pool":
		pool := h.name(lang.KindPool, c.Name)
		return []any{a, pool, number}, nil, h.Write(a, pool, number)
	case "link":
		link := h.name(lang.KindLink, c.Name)
		return []any{a, link, other}, nil, h.SetLink(a, link, other)
	case "move":
		return []any{a, h.point(c)}, nil, h.Move(a, h.point(c))
	case "pile":
		if c.X%2 == 1 {
			return []any{"take", a}, nil, h.Take(a)
		}
		pile, first := h.name(lang.KindPile, c.Name), c.Y%2 == 0
		return []any{"put and shuffle", a, other, pile, first}, nil, errors.Join(h.Put(a, other, pile, first), h.Shuffle(other, pile))
	case "interrupt":
		return []any{a}, nil, h.Interrupt(a)
	}
	return []any{a}, nil, h.Destroy(a)
}

func (h *Host) make(c Call) (arguments []any, answer any, err error) {
	archetype := h.name(lang.KindArchetype, c.Name)
	var with []engine.Value
	if link := h.name(lang.KindLink, c.Actor%3/2); link != nil && c.Y%4 != 0 {
		with = append(with, engine.Value{Name: link, Actor: h.Pick(c.Other)})
	}
	for i := range c.Values % 3 {
		if stat := h.name(lang.KindStat, c.Values/3+i); stat != nil && !slices.ContainsFunc(with, func(v engine.Value) bool { return v.Name == stat }) {
			with = append(with, engine.Value{Name: stat, Number: h.Number(c.Values + c.X*i)})
		}
	}
	if c.X%8 == 0 {
		answer, err = h.Make(archetype, with...)
		return []any{archetype, with}, answer, err
	}
	answer, err = h.MakeAt(archetype, h.point(c), with...)
	return []any{archetype, h.point(c), with}, answer, err
}

// keeps returns, for half the calls, a value for one keep of the call's effect.
func (h *Host) keeps(c Call) []engine.Value {
	effects := h.catalog.Effects
	if len(effects) == 0 || c.Values%2 == 0 {
		return nil
	}
	keeps := effects[c.Name%len(effects)].Keeps
	if len(keeps) == 0 {
		return nil
	}
	return []engine.Value{{Name: engine.NewName(keeps[c.Values/2%len(keeps)].Name), Number: h.Number(c.X)}}
}

// fields returns, for half the calls, a value for the field that every generated event has.
func (h *Host) fields(c Call) []engine.Value {
	if c.Values%2 == 0 {
		return nil
	}
	return []engine.Value{{Name: engine.NewName("extra"), Number: h.Number(c.X)}}
}
