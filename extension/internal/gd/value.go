package gd

/*
#cgo noescape gd_read
#cgo nocallback gd_read
#cgo noescape gd_read_element
#cgo nocallback gd_read_element
#include "bridge.h"
*/
import "C"

import (
	"math"
	"slices"
	"unicode/utf8"
	"unsafe"
)

// A Value is borrowed from Godot: it, and any slice that it returns, is valid only until the call that gave it returns.
// An accessor gives its zero for a value of another type.
type Value C.gd_value

// read crosses into C only for a type that cannot be read in place.
func (v *Value) read(variant *C.gd_variant) {
	if t := uint32(variant.words[0]); C.gd.in_place>>(t&63)&1 != 0 {
		v._type, v.bits, v.at = C.uint32_t(t), C.int64_t(variant.words[1]), nil
	} else {
		v.readThroughInterface(variant)
	}
}

func (v *Value) readThroughInterface(variant *C.gd_variant) { C.gd_read(variant, (*C.gd_value)(v)) }

// Type returns the value's type.
func (v *Value) Type() Type { return Type(v._type) }

// Bool reads a bool.
func (v *Value) Bool() bool { return v.Type() == TypeBool && v.bits != 0 }

// Int reads an int.
func (v *Value) Int() int64 {
	if v.Type() != TypeInt {
		return 0
	}
	return int64(v.bits)
}

// Float reads a float or an int.
func (v *Value) Float() float64 {
	if v.Type() != TypeFloat {
		return float64(v.Int())
	}
	return math.Float64frombits(uint64(v.bits))
}

// IsVector reports whether the value is a Vector2 or a Vector3.
func (v *Value) IsVector() bool { return v.Type() == TypeVector2 || v.Type() == TypeVector3 }

// Vector3 reads a Vector3, or a Vector2 with a Z of 0.
func (v *Value) Vector3() Vector3 {
	if !v.IsVector() {
		return Vector3{}
	}
	return Vector3{float32(v.vector[0]), float32(v.vector[1]), float32(v.vector[2])}
}

// IsText reports whether the value is a String or a StringName.
func (v *Value) IsText() bool { return v.Type() == TypeString || v.Type() == TypeStringName }

// Text reads a String, a StringName or a NodePath.
func (v *Value) Text() string {
	if !v.IsText() && v.Type() != TypeNodePath {
		return ""
	}
	return readText(v.Type(), C.gd_text(v.bits))
}

// AppendText appends what Text returns. For a String it neither allocates nor crosses into C.
func (v *Value) AppendText(to []byte) []byte {
	if v.Type() != TypeString || !C.gd.strings_in_place {
		return append(to, v.Text()...)
	}
	for at := *(*unsafe.Pointer)(unsafe.Pointer(&v.bits)); at != nil && *(*rune)(at) != 0; at = unsafe.Add(at, 4) {
		to = utf8.AppendRune(to, *(*rune)(at))
	}
	return to
}

// Object reads an object.
func (v *Value) Object() Object {
	if v.Type() != TypeObject {
		return 0
	}
	return Object(v.bits)
}

// Len returns the size of a Dictionary or of any array.
func (v *Value) Len() int {
	if v.Type() < TypeDictionary {
		return 0
	}
	return int(v.bits)
}

func packed[T any](v *Value, t Type) []T {
	if v.Type() != t || v.bits == 0 {
		return nil
	}
	return unsafe.Slice((*T)(v.at), v.bits)
}

// Bytes reads a PackedByteArray in place.
func (v *Value) Bytes() []byte { return packed[byte](v, TypePackedBytes) }

// Int64s reads a PackedInt64Array in place.
func (v *Value) Int64s() []int64 { return packed[int64](v, TypePackedInt64) }

// Vector3s reads a PackedVector3Array in place.
func (v *Value) Vector3s() []Vector3 { return packed[Vector3](v, TypePackedVector) }

// Strings reads a PackedStringArray.
func (v *Value) Strings() []string {
	var texts []string
	for _, text := range packed[C.gd_text](v, TypePackedString) {
		texts = append(texts, readText(TypeString, text))
	}
	return texts
}

// Element reads one element of an Array or a PackedStringArray. The index must be less than [Value.Len].
func (v *Value) Element(i int) (element Value) {
	if v.Type() == TypePackedString {
		return Value{_type: C.GD_STRING, bits: C.int64_t(packed[C.gd_text](v, TypePackedString)[i])}
	}
	C.gd_read_element(C.gd_value(*v), C.int64_t(i), (*C.gd_value)(&element))
	return element
}

// Any copies the value into its Go form, with int64 for an int. What has no Go form becomes nil, and so does what lies
// too deep, as in an Array that holds itself.
func (v *Value) Any() any { return v.copy(16) }

func (v *Value) copy(depth int) any {
	if depth == 0 {
		return nil
	}
	switch v.Type() {
	case TypeBool:
		return v.Bool()
	case TypeInt:
		return v.Int()
	case TypeFloat:
		return v.Float()
	case TypeString:
		return v.Text()
	case TypeStringName:
		return Name(v.Text())
	case TypeNodePath:
		return NodePath(v.Text())
	case TypeVector2:
		return Vector2{v.Vector3().X, v.Vector3().Y}
	case TypeVector3:
		return v.Vector3()
	case TypeObject:
		return v.Object()
	case TypeDictionary:
		dict := make(Dict, 0, 2*v.Len())
		for _, pair := range v.Pairs(nil) {
			dict = append(dict, pair.Key.copy(depth-1), pair.Value.copy(depth-1))
		}
		return dict
	case TypeArray:
		array := make([]any, v.Len())
		for i := range array {
			element := v.Element(i)
			array[i] = element.copy(depth - 1)
		}
		return array
	case TypePackedBytes:
		return slices.Clone(v.Bytes())
	case TypePackedInt32:
		return slices.Clone(packed[int32](v, TypePackedInt32))
	case TypePackedInt64:
		return slices.Clone(v.Int64s())
	case TypePackedFloat:
		return slices.Clone(packed[float64](v, TypePackedFloat))
	case TypePackedString:
		return v.Strings()
	case TypePackedVector:
		return slices.Clone(v.Vector3s())
	}
	return nil
}

// Retained is a reference to one of Godot's values, which keeps it alive until Release.
type Retained struct {
	variant *C.gd_variant // in C's memory, since a Value points into it
}

func newRetained() *Retained { return &Retained{allocate[C.gd_variant](1)} }

// Retain takes a reference to an Object, a Callable, a Dictionary or an Array.
func (v *Value) Retain() *Retained {
	retained := newRetained()
	*retained.variant = C.gd_box(C.gd_value(*v))
	return retained
}

// Retain builds a value from its Go form.
func Retain(value any) *Retained {
	retained := newRetained()
	build(value, retained.variant)
	return retained
}

// Value reads what is held, until Release.
func (h *Retained) Value() *Value {
	var value Value
	value.read(h.variant)
	return &value
}

// Release drops the reference. It may be called on nil, and more than once.
func (h *Retained) Release() {
	if h != nil && h.variant != nil {
		variant := h.variant
		h.variant = nil
		C.gd_variant_free(*variant)
		C.free(unsafe.Pointer(variant))
	}
}

// allocate returns zeroed memory that Go's collector neither moves nor frees.
func allocate[T any](count int) *T {
	var one T
	return (*T)(C.calloc(C.size_t(max(count, 1)), C.size_t(unsafe.Sizeof(one))))
}
