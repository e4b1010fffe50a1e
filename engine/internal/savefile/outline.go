package savefile

import (
	"reflect"
	"strconv"
	"strings"
)

// The CBOR library makes room for a whole list before it reads the first item, and one byte can stand for an empty
// record that takes 200 in memory. So a payload's outline is checked first, which allocates nothing.

// An outline says what kind of CBOR item a Go type is stored as.
type outline struct {
	major    byte
	item     *outline   // of a list
	fields   []*outline // of a record, by key
	required uint64     // how many fields every record has
}

// CBOR's major types. Each item starts with a byte that has one in its top three bits.
const (
	majorUnsigned = iota
	majorNegative
	majorBytes
	majorText
	majorList
	majorMap
	_
	majorSimple
)

var stateOutline = outlineOf(reflect.TypeFor[State]())

func outlineOf(t reflect.Type) *outline {
	switch kind := t.Kind(); {
	case kind == reflect.Pointer:
		return outlineOf(t.Elem())
	case kind == reflect.Bool:
		return &outline{major: majorSimple}
	case kind == reflect.String:
		return &outline{major: majorText}
	case t == reflect.TypeFor[[]byte]():
		return &outline{major: majorBytes}
	case kind == reflect.Slice || kind == reflect.Array:
		return &outline{major: majorList, item: outlineOf(t.Elem())}
	case kind != reflect.Struct:
		return &outline{major: majorUnsigned}
	}
	o := &outline{major: majorMap}
	for field := range t.Fields() {
		name, options, _ := strings.Cut(field.Tag.Get("cbor"), ",")
		key, err := strconv.Atoi(name)
		if err != nil {
			continue // It is not stored.
		}
		o.fields = append(o.fields, make([]*outline, max(key+1-len(o.fields), 0))...)
		if o.fields[key] = outlineOf(field.Type); !strings.Contains(options, "omit") {
			o.required++
		}
	}
	return o
}

// A scanner holds the bytes that are left to check.
type scanner struct{ rest []byte }

// head reads the start of an item: its major type, and its value or length.
func (s *scanner) head() (major byte, n uint64, ok bool) {
	const firstSized, lastSized = 24, 27 // these say that 1, 2, 4 or 8 bytes follow
	if len(s.rest) == 0 {
		return 0, 0, false
	}
	major, n, s.rest = s.rest[0]>>5, uint64(s.rest[0]&31), s.rest[1:]
	if n < firstSized {
		return major, n, true
	}
	size := 1 << (n - firstSized)
	if n > lastSized || size > len(s.rest) {
		return 0, 0, false
	}
	n = 0
	for _, b := range s.rest[:size] {
		n = n<<8 | uint64(b)
	}
	s.rest = s.rest[size:]
	return major, n, true
}

// skip passes over one item, and reports whether the item has an outline.
func (s *scanner) skip(o *outline) bool {
	major, n, ok := s.head()
	if major == majorNegative {
		major = majorUnsigned
	}
	if !ok || major != o.major || n < o.required {
		return false
	}
	switch major {
	case majorBytes, majorText:
		if n > uint64(len(s.rest)) {
			return false
		}
		s.rest = s.rest[n:]
	case majorList:
		for range n {
			if !s.skip(o.item) {
				return false
			}
		}
	case majorMap:
		for range n {
			major, key, ok := s.head()
			if !ok || major != majorUnsigned || key >= uint64(len(o.fields)) || o.fields[key] == nil || !s.skip(o.fields[key]) {
				return false
			}
		}
	}
	return true
}
