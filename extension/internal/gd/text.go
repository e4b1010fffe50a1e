package gd

/*
#cgo noescape gd_text_read
#cgo nocallback gd_text_read
#cgo noescape gd_name_new
#cgo nocallback gd_name_new
#cgo noescape gd_string_new
#cgo nocallback gd_string_new
#cgo nocallback gd_name_retain
#cgo nocallback gd_text_free
#include "bridge.h"
*/
import "C"

import (
	"strings"
	"sync"
	"unsafe"
)

// sanitize replaces invalid UTF-8, for which Godot would log an error, and NUL, at which Godot would cut the text.
func sanitize(text string) string {
	return strings.ReplaceAll(strings.ToValidUTF8(text, "\uFFFD"), "\x00", "\uFFFD")
}

func chars(text string) (*C.char, C.int64_t) {
	return (*C.char)(unsafe.Pointer(unsafe.StringData(text))), C.int64_t(len(text))
}

func newString(text string) C.gd_text {
	at, length := chars(sanitize(text))
	return C.gd_string_new(at, length)
}

func newName(text string) C.gd_text {
	at, length := chars(sanitize(text))
	return C.gd_name_new(at, length)
}

func readText(t Type, text C.gd_text) string {
	var short [128]byte
	length := int(C.gd_text_read(C.uint32_t(t), text, (*C.char)(unsafe.Pointer(&short[0])), C.int64_t(len(short))))
	if length <= len(short) {
		return string(short[:length])
	}
	long := make([]byte, length)
	C.gd_text_read(C.uint32_t(t), text, (*C.char)(unsafe.Pointer(&long[0])), C.int64_t(length))
	return unsafe.String(&long[0], length)
}

// interned holds the StringNames that live as long as the library: those of classes, members and [Writer.Name].
var interned sync.Map

func intern(text string) C.gd_text {
	if name, ok := interned.Load(text); ok {
		return name.(C.gd_text)
	}
	name := newName(text)
	if _, raced := interned.LoadOrStore(strings.Clone(text), name); raced {
		C.gd_text_free(C.GD_STRING_NAME, name)
	}
	return name
}

func releaseInterned() {
	for _, name := range interned.Range {
		C.gd_text_free(C.GD_STRING_NAME, name.(C.gd_text))
	}
	interned.Clear()
}

// A NameCache finds what was worked out from a StringName by the name's address, without reading its text. It holds a
// reference to each name, so that no other can take that address. Its zero is empty; Clear it when done.
type NameCache[T any] struct {
	slots []nameSlot[T] // open addressing, at most half full
	used  int
}

type nameSlot[T any] struct {
	name  C.gd_text
	value T
}

// maxNameSlots bounds a cache that is fed endless names: past it, the cache starts again.
const maxNameSlots = 1 << 15

func (c *NameCache[T]) slot(name C.gd_text) *nameSlot[T] {
	mask := uint64(len(c.slots) - 1)
	for i := uint64(name) * 0x9E3779B97F4A7C15 >> 40; ; i++ {
		if slot := &c.slots[i&mask]; slot.name == name || slot.name == 0 {
			return slot
		}
	}
}

// Find returns what was stored for a StringName, or nil.
func (c *NameCache[T]) Find(name *Value) *T {
	if c.used > 0 && name.Type() == TypeStringName {
		if slot := c.slot(C.gd_text(name.bits)); slot.name != 0 {
			return &slot.value
		}
	}
	return nil
}

// Store keeps a value for a StringName. It ignores the empty name, and a value of any other type.
func (c *NameCache[T]) Store(name *Value, value T) {
	if name.Type() != TypeStringName || name.bits == 0 {
		return
	}
	if 2*c.used >= maxNameSlots {
		c.Clear()
	}
	if old := c.slots; 2*c.used >= len(old) {
		c.slots = make([]nameSlot[T], max(64, 2*len(old)))
		for _, slot := range old {
			if slot.name != 0 {
				*c.slot(slot.name) = slot
			}
		}
	}
	slot := c.slot(C.gd_text(name.bits))
	if slot.name == 0 {
		slot.name = C.gd_name_retain(C.gd_text(name.bits))
		c.used++
	}
	slot.value = value
}

// Clear empties the cache and releases its names.
func (c *NameCache[T]) Clear() {
	for _, slot := range c.slots {
		if slot.name != 0 {
			C.gd_text_free(C.GD_STRING_NAME, slot.name)
		}
	}
	*c = NameCache[T]{}
}
