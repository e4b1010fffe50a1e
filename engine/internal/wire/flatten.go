package wire

import (
	"reflect"
	"unicode/utf8"

	"ledger/engine/internal/savefile"
	"ledger/internal/num"
)

// A flattener turns a value into words, or words into a value. A list is its length and its items, and a pointer is
// a list of one item or none. A timer is the tick in which it ends, so that its words stay the same while it runs.
type flattener struct {
	*Codec
	tick  int64
	words []int64
	bad   bool
}

var timerType, castType = reflect.TypeFor[savefile.Timer](), reflect.TypeFor[savefile.Cast]()

// ticksLeft returns the field of a struct that counts down with each tick, or nil.
func ticksLeft(v reflect.Value) *int64 {
	switch v.Type() {
	case timerType:
		if t := v.Addr().Interface().(*savefile.Timer); t.Event == "" && t.Left != 0 {
			return &t.Left
		}
	case castType:
		if c := v.Addr().Interface().(*savefile.Cast); c.Ends != 0 {
			return &c.Ends
		}
	}
	return nil
}

func (f *flattener) flatten(v reflect.Value) {
	switch v.Kind() {
	case reflect.Bool:
		f.words = append(f.words, wordOf(v.Bool()))
	case reflect.String:
		f.words = f.appendText(f.words, v.String())
	case reflect.Pointer:
		if f.words = append(f.words, wordOf(!v.IsNil())); !v.IsNil() {
			f.flatten(v.Elem())
		}
	case reflect.Slice, reflect.Array:
		if v.Kind() == reflect.Slice {
			f.words = append(f.words, int64(v.Len()))
		}
		for i := range v.Len() {
			f.flatten(v.Index(i))
		}
	case reflect.Struct:
		if left := ticksLeft(v); left != nil {
			*left += f.tick
			defer func() { *left -= f.tick }()
		}
		for i := range v.NumField() {
			f.flatten(v.Field(i))
		}
	default:
		f.words = append(f.words, v.Int())
	}
}

func wordOf(set bool) int64 {
	if set {
		return 1
	}
	return 0
}

func (f *flattener) next() int64 {
	if len(f.words) == 0 || f.words[0] < int64(num.Min) {
		f.bad = true
		return 0
	}
	word := f.words[0]
	f.words = f.words[1:]
	return word
}

func (f *flattener) fill(v reflect.Value) {
	switch v.Kind() {
	case reflect.Bool:
		v.SetBool(f.next() != 0)
	case reflect.String:
		text, ok := f.text(f.next, len(f.words))
		v.SetString(text)
		f.bad = f.bad || !ok
	case reflect.Pointer:
		if f.next() != 0 {
			v.Set(reflect.New(v.Type().Elem()))
			f.fill(v.Elem())
		}
	case reflect.Slice:
		// The list grows as its items are read, so a false length costs no memory.
		for i, count := 0, f.next(); int64(i) < count && !f.bad; i++ {
			v.Grow(1)
			v.SetLen(i + 1)
			f.fill(v.Index(i))
		}
	case reflect.Array:
		for i := range v.Len() {
			f.fill(v.Index(i))
		}
	case reflect.Struct:
		for i := range v.NumField() {
			f.fill(v.Field(i))
		}
		if left := ticksLeft(v); left != nil {
			*left -= f.tick
		}
	default:
		v.SetInt(f.next())
	}
}

// appendText appends a name of the catalog as its number, and any other text as its negated length and its bytes.
func (c *Codec) appendText(words []int64, text string) []int64 {
	if number, known := c.numbers[text]; known {
		return append(words, number)
	}
	words = append(words, -int64(len(text)))
	for _, b := range []byte(text) {
		words = append(words, int64(b))
	}
	return words
}

// text undoes appendText, given the most words that next can still return.
func (c *Codec) text(next func() int64, most int) (string, bool) {
	first := next()
	if first >= int64(len(c.names)) || first < -int64(most) {
		return "", false
	}
	if first >= 0 {
		return c.names[first], true
	}
	text := make([]byte, -first)
	for i := range text {
		text[i] = byte(next())
	}
	return string(text), utf8.Valid(text)
}
