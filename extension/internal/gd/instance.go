package gd

/*
#cgo nocallback gd_listeners_now
#cgo nocallback gd_physics_delta
#include "bridge.h"
*/
import "C"

import (
	"math/bits"
	"runtime"
	"strings"
	"sync"
	"unsafe"
)

// An Instance is Godot's side of an object of a declared class. It may be kept, and asked, after the object is freed.
type Instance struct {
	Object
	self   unsafe.Pointer
	value  any
	class  *class
	native *C.gd_instance // nil once freed
	pin    runtime.Pinner
	use    sync.RWMutex // a call on a worker thread holds it for reading
}

// Signals is a set of one class's signals.
type Signals uint32

var instances sync.Map // of *Instance, by Object

// Freed reports whether the object has been deleted, as a signal's handler may have done.
func (i *Instance) Freed() bool { return i.native == nil }

// InTree reports whether the object is a node in the scene tree.
func (i *Instance) InTree() bool { return !i.Freed() && bool(i.native.in_tree) }

// PhysicsDelta returns a node's seconds of game time in this physics frame.
func (i *Instance) PhysicsDelta() float64 { return float64(C.gd_physics_delta(i.native.object)) }

// Listeners returns the signals that have a connection now. It does not cross into C when there are none.
func (i *Instance) Listeners() Signals {
	if i.Freed() || *i.native.connected == 0 {
		return 0
	}
	return Signals(C.gd_listeners_now(C.uintptr_t(uintptr(unsafe.Pointer(i.native)))))
}

// Emit sends one signal with the arguments written. Godot has read them before any handler runs.
func (i *Instance) Emit(signal Signals, args *Writer) {
	if !i.Freed() {
		n := bits.TrailingZeros32(uint32(signal))
		items, blob := args.written()
		C.gd_emit(C.uintptr_t(uintptr(i.native.object)), i.class.native.signals[n], items, blob, C.int32_t(len(i.class.signals[n].params)))
	}
}

// RunExclusive runs work on the main thread, unless a worker thread is inside a call of the object or the object is
// freed. Workers wait meanwhile, so the work must not run a script, which might wait for one.
func (i *Instance) RunExclusive(work func()) {
	if i.use.TryLock() {
		defer i.use.Unlock()
		if !i.Freed() {
			work()
		}
	}
}

//export gdCreate
func gdCreate(native *C.gd_instance, id C.uint64_t) {
	instance := &Instance{Object: Object(id), class: (*class)(native.of._go), native: native}
	defer recoverPanic(instance.class.name)
	instance.pin.Pin(instance)
	native._go = unsafe.Pointer(instance)
	instance.self, instance.value = instance.class.create(instance)
	instances.Store(instance.Object, instance)
}

//export gdFree
func gdFree(native *C.gd_instance, onWorker C.bool) {
	instance := (*Instance)(native._go)
	defer recoverPanic(instance.class.name)
	if onWorker {
		instance.use.RLock()
		defer instance.use.RUnlock()
	}
	instances.Delete(instance.Object)
	instance.native = nil
	instance.pin.Unpin()
	if owner, ok := instance.value.(interface{ Free() }); ok {
		owner.Free()
	}
}

//export gdListProperties
func gdListProperties(native *C.gd_instance, count *C.uint32_t) *C.gd_property_info {
	instance := (*Instance)(native._go)
	defer recoverPanic(instance.class.name)
	owner := instance.value.(Dynamic)
	var list []property
	for _, name := range owner.Properties() {
		value := Retain(owner.Get(name))
		list = append(list, property{param: param{name: name, kind: kind{t: value.Value().Type()}}})
		value.Release()
	}
	*count = C.uint32_t(len(list))
	return describe(list, usageEditor)
}

//export gdSuggest
func gdSuggest(native *C.gd_instance, info *C.gd_property_info) C.bool {
	instance := (*Instance)(native._go)
	defer recoverPanic(instance.class.name)
	choices := instance.value.(Suggester).Suggest(readText(TypeStringName, *(*C.gd_text)(info.name)))
	if choices == nil {
		return false
	}
	text := (*C.gd_text)(info.hint_string)
	C.gd_text_free(C.GD_STRING, *text)
	info.hint, *text = hintEnumSuggestion, newString(strings.Join(choices, ","))
	return true
}
