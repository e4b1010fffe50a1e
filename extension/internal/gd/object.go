package gd

/*
#cgo nocallback gd_exists
#cgo nocallback gd_on_worker
#include "bridge.h"
*/
import "C"

import (
	"fmt"
	"sync"
	"unsafe"
)

// An Object is the instance id of a Godot object. It does not keep the object alive, and is safe once it is freed.
// 0 is null.
type Object uint64

// Singleton returns one of Godot's singletons, such as "OS".
func Singleton(name string) Object { return Object(C.gd_singleton(intern(name))) }

// InEditor reports whether this process is the editor, where the nodes of an open scene are alive too.
var InEditor = sync.OnceValue(func() bool { return Singleton("Engine").Call("is_editor_hint") == true })

// DebugBuild reports whether Godot is the editor's binary or a debug export.
var DebugBuild = sync.OnceValue(func() bool { return Singleton("OS").Call("is_debug_build") == true })

// OnWorker reports whether this thread is other than the main one.
func OnWorker() bool { return bool(C.gd_on_worker()) }

// Exists reports whether the object has not been freed.
func (o Object) Exists() bool { return o != 0 && bool(C.gd_exists(C.uint64_t(o))) }

// Is reports whether the object is of one of Godot's classes, or of a descendant of it.
func (o Object) Is(class string) bool { return o.Exists() && o.Call("is_class", class) == true }

// Call calls a method by name with Go forms, and returns one as [Value.Any] does. It panics if there is no such call.
func (o Object) Call(method string, args ...any) any { return copyOf(call(o, method, args)) }

// Find is Call for a method that returns an object or null.
func (o Object) Find(method string, args ...any) Object {
	found, _ := o.Call(method, args...).(Object)
	return found
}

// CallRetained is Call for a result that must be kept alive, such as a RefCounted.
func (o Object) CallRetained(method string, args ...any) *Retained { return call(o, method, args) }

// Call calls a method of the held value, as [Object.Call] does.
func (h *Retained) Call(method string, args ...any) any { return copyOf(call(h, method, args)) }

// CallStatic calls a static method of one of Godot's classes, as [Object.Call] does.
func CallStatic(class, method string, args ...any) any {
	return Singleton("ClassDB").Call("class_call_static", append([]any{Name(class), Name(method)}, args...)...)
}

// Invoke calls a held Callable. It reports false if Godot refuses, as for a freed object or a wrong number of arguments.
func (h *Retained) Invoke(args ...any) (result any, called bool) {
	if retained := tryCall(h, "call", args); retained != nil {
		return copyOf(retained), true
	}
	return nil, false
}

func call(receiver any, method string, args []any) *Retained {
	result := tryCall(receiver, method, args)
	if result == nil {
		panic(fmt.Sprintf("Godot refused a call of %s with %v", method, args))
	}
	return result
}

func tryCall(receiver any, method string, args []any) *Retained {
	if len(args) > C.GD_MAX_ARGS {
		panic(fmt.Sprintf("a call of %s has too many arguments", method))
	}
	var w Writer
	w.Any(receiver)
	w.all(args)
	items, blob := w.written()
	result := newRetained()
	if !C.gd_call(intern(method), items, blob, C.int32_t(len(args)+1), result.variant) {
		result.Release()
		return nil
	}
	return result
}

func copyOf(retained *Retained) any {
	defer retained.Release()
	return retained.Value().Any()
}

// Positions reads the global positions of many nodes in one crossing. A node is a Node2D where flat is true, and its Z
// is then 0, and a Node3D elsewhere. The three slices have one length.
func Positions(nodes []Object, flat []bool, into []Vector3) {
	if n := len(nodes); n > 0 {
		C.gd_positions((*C.uint64_t)(&nodes[0]), (*C.bool)(&flat[:n][0]), (*C.float)(unsafe.Pointer(&into[:n][0])), C.int64_t(n))
	}
}

// Error logs an error in Godot, which adds the script that was running. where names the method at fault.
func Error(where, message string) { log(false, message, where, "", 0) }

// Warning logs a warning, as Error does an error.
func Warning(where, message string) { log(true, message, where, "", 0) }

// ErrorAt logs an error that a line of a file caused.
func ErrorAt(file string, line int, message string) { log(false, message, "", file, line) }

func log(warning bool, message, function, file string, line int) {
	terminated := func(text string) *C.char {
		at, _ := chars(sanitize(text) + "\x00")
		return at
	}
	C.gd_log(C.bool(warning), terminated(message), terminated(function), terminated(file), C.int32_t(line))
}
