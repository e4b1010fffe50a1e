package gd

// #include "bridge.h"
import "C"

import (
	"fmt"
	"math"
	"unsafe"
)

// A Writer lists values for Godot to build in one crossing. Its zero is ready, and one that is used again allocates
// nothing.
type Writer struct {
	items []C.gd_item
	blob  []byte
	names map[string]C.gd_text
}

// Reset forgets the values written so far.
func (w *Writer) Reset() { w.items, w.blob = w.items[:0], w.blob[:0] }

func (w *Writer) item(t Type, bits int64) {
	w.items = append(w.items, C.gd_item{_type: C.uint32_t(t), bits: C.int64_t(bits)})
}

func writeBlob[T any](w *Writer, t Type, elements []T) {
	for len(w.blob)%8 != 0 {
		w.blob = append(w.blob, 0)
	}
	w.items = append(w.items, C.gd_item{_type: C.uint32_t(t), bits: C.int64_t(len(elements)), offset: C.int64_t(len(w.blob))})
	var one T
	w.blob = append(w.blob, unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(elements))), len(elements)*int(unsafe.Sizeof(one)))...)
}

func (w *Writer) text(t Type, text string) {
	text = sanitize(text)
	writeBlob(w, t, unsafe.Slice(unsafe.StringData(text), len(text)))
}

// Int writes an int.
func (w *Writer) Int(value int64) { w.item(TypeInt, value) }

// Float writes a float.
func (w *Writer) Float(value float64) { w.item(TypeFloat, int64(math.Float64bits(value))) }

// Vector3 writes a Vector3.
func (w *Writer) Vector3(v Vector3) { writeBlob(w, TypeVector3, unsafe.Slice(&v, 1)) }

// String writes a String.
func (w *Writer) String(text string) { w.text(TypeString, text) }

// Name writes a StringName that is kept for as long as the library is, so it is for names from a bounded set.
func (w *Writer) Name(text string) {
	name, ok := w.names[text]
	if !ok {
		if w.names == nil {
			w.names = map[string]C.gd_text{}
		}
		name = intern(text)
		w.names[text] = name
	}
	w.item(C.GD_ITEM_INTERNED, int64(name))
}

// Dict starts a Dictionary. Write each of its keys next, followed by its value.
func (w *Writer) Dict(pairs int) { w.item(TypeDictionary, int64(pairs)) }

// Strings writes a PackedStringArray.
func (w *Writer) Strings(texts []string) {
	w.item(TypePackedString, int64(len(texts)))
	for _, text := range texts {
		w.String(text)
	}
}

// Any writes a value from its Go form, and panics on a type that has none.
func (w *Writer) Any(value any) {
	switch v := value.(type) {
	case nil:
		w.item(TypeNil, 0)
	case bool:
		w.item(TypeBool, boolToInt(v))
	case int:
		w.Int(int64(v))
	case int64:
		w.Int(v)
	case float64:
		w.Float(v)
	case string:
		w.String(v)
	case Name:
		w.text(TypeStringName, string(v))
	case NodePath:
		w.text(TypeNodePath, string(v))
	case Vector2:
		writeBlob(w, TypeVector2, []Vector2{v})
	case Vector3:
		w.Vector3(v)
	case Object:
		w.item(TypeObject, int64(v))
	case NoCallable:
		w.item(TypeCallable, 0)
	case *Retained:
		writeBlob(w, C.GD_ITEM_VARIANT, []C.gd_variant{*v.variant})
	case Dict:
		if len(v)%2 != 0 {
			panic("a Dict has a key with no value")
		}
		w.Dict(len(v) / 2)
		w.all(v)
	case []any:
		w.item(TypeArray, int64(len(v)))
		w.all(v)
	case []Dict:
		w.item(TypeArray, int64(len(v)))
		w.items[len(w.items)-1].element = C.GD_DICTIONARY
		for _, dict := range v {
			w.Any(dict)
		}
	case []string:
		w.Strings(v)
	case []byte:
		writeBlob(w, TypePackedBytes, v)
	case []int32:
		writeBlob(w, TypePackedInt32, v)
	case []int64:
		writeBlob(w, TypePackedInt64, v)
	case []float64:
		writeBlob(w, TypePackedFloat, v)
	case []Vector3:
		writeBlob(w, TypePackedVector, v)
	default:
		panic(fmt.Sprintf("Godot has no value for a %T", value))
	}
}

func (w *Writer) all(values []any) {
	for _, value := range values {
		w.Any(value)
	}
}

func (w *Writer) written() (*C.gd_item, *C.char) {
	return unsafe.SliceData(w.items), (*C.char)(unsafe.Pointer(unsafe.SliceData(w.blob)))
}

func build(value any, into *C.gd_variant) {
	var w Writer
	w.Any(value)
	items, blob := w.written()
	C.gd_build(items, blob, into)
}

func boolToInt(set bool) int64 {
	if set {
		return 1
	}
	return 0
}
