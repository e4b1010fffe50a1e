package gd

/*
#cgo noescape gd_read_pairs
#cgo nocallback gd_read_pairs
#include "bridge.h"
*/
import "C"

import "unsafe"

// A Pair is an entry of a Dictionary. A key that is itself a container reads as null.
type Pair struct{ Key, Value Value }

// Pairs returns a Dictionary's entries in order. It uses the memory of buffer if that is large enough.
func (v *Value) Pairs(buffer []Pair) []Pair {
	if v.Type() != TypeDictionary || v.bits == 0 {
		return buffer[:0]
	}
	if cap(buffer) < int(v.bits) {
		buffer = make([]Pair, v.bits)
	}
	pairs := buffer[:v.bits]
	if C.gd.first_entry_word == 0 {
		C.gd_read_pairs(C.gd_value(*v), (*C.gd_pair)(unsafe.Pointer(&pairs[0])))
		return pairs
	}
	entry := *(**C.gd_entry)(unsafe.Add(*(*unsafe.Pointer)(v.at), uintptr(C.gd.first_entry_word)*unsafe.Sizeof(v.at)))
	for i := range pairs {
		pair := &pairs[i]
		if pair.Key.read(&entry.key); pair.Key.at != nil {
			pair.Key = Value{}
		}
		pair.Value.read(&entry.value)
		entry = entry.next
	}
	return pairs
}
