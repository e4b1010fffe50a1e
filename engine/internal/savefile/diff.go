package savefile

import (
	"fmt"
	"reflect"
	"strings"
)

// Difference is the first place where two saves differ.
type Difference struct {
	// Actor is the id of the actor that differs, or 0 if what differs is not an actor.
	Actor     int64
	Archetype string
	// Field names what differs, such as "pool Health" or "effect Burn time left".
	Field string
	// A and B are its value in each save.
	A string
	B string
}

func (d *Difference) String() string {
	where := d.Field
	if d.Actor != 0 {
		where = strings.TrimSuffix(fmt.Sprintf("actor %d (%s), %s", d.Actor, d.Archetype, d.Field), ", ")
	}
	return fmt.Sprintf("%s: %s against %s", where, d.A, d.B)
}

// Diff returns the first difference between two states, or nil if they have the same hash.
// It walks the fields by their diff tags, so that no field that is added can be missed.
func Diff(a, b *State) *Difference { return diff(reflect.ValueOf(a), reflect.ValueOf(b)) }

func diff(a, b reflect.Value) *Difference {
	switch {
	case a.Kind() == reflect.Pointer && !a.IsNil() && !b.IsNil():
		return diff(a.Elem(), b.Elem())
	case a.Kind() == reflect.Struct:
		for i := range a.NumField() {
			if tag := a.Type().Field(i).Tag.Get("diff"); tag != "-" {
				if d := diff(a.Field(i), b.Field(i)); d != nil {
					return d.under(tag)
				}
			}
		}
		return nil
	case a.Kind() == reflect.Slice && a.Type().Elem().Kind() == reflect.Struct:
		return diffLists(a, b)
	case reflect.DeepEqual(a.Interface(), b.Interface()):
		return nil
	}
	return &Difference{A: show(a), B: show(b)}
}

func (d *Difference) under(name string) *Difference {
	if d.Actor == 0 {
		d.Field = strings.TrimSpace(name + " " + d.Field)
	}
	return d
}

func diffLists(a, b reflect.Value) *Difference {
	for i := range max(a.Len(), b.Len()) {
		var d *Difference
		in := a
		switch {
		case i < a.Len() && i < b.Len() && key(a, i) == key(b, i):
			d = diff(a.Index(i), b.Index(i))
		case i < a.Len() && (i >= b.Len() || !holds(b, key(a, i), i)):
			d = &Difference{A: "there", B: "absent"}
		default:
			d, in = &Difference{A: "absent", B: "there"}, b
		}
		if d == nil {
			continue
		}
		if actor, is := in.Index(i).Interface().(Actor); is {
			d.Actor, d.Archetype = actor.ID, actor.Archetype
		}
		return d.under(key(in, i))
	}
	return nil
}

func holds(list reflect.Value, wanted string, from int) bool {
	for i := from; i < list.Len(); i++ {
		if key(list, i) == wanted {
			return true
		}
	}
	return false
}

// key names an element of a list: by its first field if that is tagged so, else by its place.
func key(list reflect.Value, i int) string {
	if list.Type().Elem().Field(0).Tag.Get("diff") == "key" {
		return fmt.Sprint(list.Index(i).Field(0))
	}
	return fmt.Sprint(i + 1)
}

func show(v reflect.Value) string {
	switch value := v.Interface().(type) {
	case []byte:
		return fmt.Sprintf("%x", value)
	case string:
		return fmt.Sprintf("%q", value)
	}
	switch {
	case v.Kind() != reflect.Pointer:
		return fmt.Sprint(v)
	case v.IsNil():
		return "absent"
	case v.Elem().Kind() == reflect.Struct:
		return "there"
	}
	return fmt.Sprint(v.Elem())
}
