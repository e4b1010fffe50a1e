package main

import (
	"fmt"
	"slices"
	"strings"

	"ledger/engine"
	"ledger/extension/internal/gd"
)

// This file reads the `options` of a method, which stand for the optional parts of its statement.

// eachOption calls take for each entry, after checking that its key is one of the known ones.
func (w *world) eachOption(options *gd.Value, known []string, take func(key string, value *gd.Value) error) error {
	w.options = options.Pairs(w.options)
	for i := range w.options {
		pair := &w.options[i]
		if !pair.Key.IsText() {
			return fmt.Errorf("an option's key must be a name, not %s", pair.Key.Type())
		}
		key := w.name(&pair.Key).String()
		if !slices.Contains(known, key) {
			return fmt.Errorf("there is no option %q: it takes %s", key, strings.Join(known, " and "))
		}
		if err := take(key, &pair.Value); err != nil {
			return err
		}
	}
	return nil
}

var (
	hitOptionKeys    = []string{"tags", "with"}
	raiseOptionKeys  = []string{"tags"}
	applyOptionKeys  = []string{"stacks", "duration"}
	removeOptionKeys = []string{"stacks", "source"}
)

// eventOptions uses the memory of namedValues for the fields.
func (w *world) eventOptions(options *gd.Value, known []string) (event engine.EventOptions, err error) {
	err = w.eachOption(options, known, func(key string, value *gd.Value) (err error) {
		switch {
		case key == "tags":
			event.Tags, err = w.tagsIn(value)
		case value.Type() == gd.TypeDictionary:
			event.Fields, err = w.namedValues(value, nil)
		default:
			err = fmt.Errorf("the option `with` must be a Dictionary of numbers by field, not %s", value.Type())
		}
		return err
	})
	return event, err
}

// tagsIn reads one name, or any array of names.
func (w *world) tagsIn(value *gd.Value) ([]*engine.Name, error) {
	w.tags = w.tags[:0]
	switch {
	case value.IsText():
		w.tags = append(w.tags, w.name(value))
	case value.Type() == gd.TypeArray || value.Type() == gd.TypePackedString:
		for i := range value.Len() {
			if w.element = value.Element(i); !w.element.IsText() {
				return nil, fmt.Errorf("a tag must be a name, not %s", w.element.Type())
			}
			w.tags = append(w.tags, w.name(&w.element))
		}
	default:
		return nil, fmt.Errorf("the option `tags` must be a name or an array of names, not %s", value.Type())
	}
	return w.tags, nil
}

func (w *world) applyOptions(options *gd.Value, into *engine.ApplyOptions) error {
	return w.eachOption(options, applyOptionKeys, func(key string, value *gd.Value) error {
		if key == "stacks" {
			stacks, err := stacksIn(value)
			into.Stacks = stacks
			return err
		}
		seconds, err := number("the option `duration`", value)
		into.Ticks = notDefault(w.ticks(seconds))
		return err
	})
}

func (w *world) removeOptions(options *gd.Value) (remove engine.RemoveOptions, err error) {
	err = w.eachOption(options, removeOptionKeys, func(key string, value *gd.Value) (err error) {
		if key == "stacks" {
			remove.Stacks, err = stacksIn(value)
		} else {
			remove.Source, err = w.actorIn("the option `source`", value)
		}
		return err
	})
	return remove, err
}

// stacksIn drops a fraction, as the statements do.
func stacksIn(value *gd.Value) (int64, error) {
	stacks, err := number("the option `stacks`", value)
	return notDefault(int64(stacks / engine.One)), err
}

// notDefault keeps a script's 0 from meaning "the default", as it does to the engine. Below 0, nothing happens.
func notDefault[T ~int64](amount T) T {
	if amount <= 0 {
		return -1
	}
	return amount
}

func (w *world) ticks(seconds engine.Number) engine.Number {
	return seconds.Mul(engine.Int(int64(w.engine.Rate())))
}

func (w *world) seconds(ticks engine.Number) float64 { return ticks.Float() / float64(w.engine.Rate()) }
