package gd

// #include "bridge.h"
import "C"

import (
	"fmt"
	"math"
	"runtime/debug"
	"unsafe"
)

// A Call is one call of a method: its arguments by position, defaults filled in, and its result. A method that sets no
// result returns its type's zero.
type Call C.gd_frame

// Arg returns an argument.
func (c *Call) Arg(i int) *Value { return (*Value)(&c.args[i]) }

// Int returns an argument that was declared an int.
func (c *Call) Int(i int) int64 { return int64(c.args[i].bits) }

// Float returns an argument that was declared a float.
func (c *Call) Float(i int) float64 { return c.Arg(i).Float() }

// Bool returns an argument that was declared a bool.
func (c *Call) Bool(i int) bool { return c.args[i].bits != 0 }

// Text returns an argument that was declared a String, a StringName or a NodePath.
func (c *Call) Text(i int) string { return c.Arg(i).Text() }

// Insert puts an int among the arguments, so that one class can pass a call on to a function of another.
func (c *Call) Insert(i int, value int64) {
	copy(c.args[i+1:(*method)(c.method).native.count+1], c.args[i:])
	c.args[i]._type, c.args[i].bits = C.GD_INT, C.int64_t(value)
}

// ReturnInt sets the result of a method that returns an int or an enum.
func (c *Call) ReturnInt(result int64) { c.plain = C.int64_t(result) }

// ReturnFloat sets the result of a method that returns a float.
func (c *Call) ReturnFloat(result float64) { c.plain = C.int64_t(math.Float64bits(result)) }

// ReturnBool sets the result of a method that returns a bool.
func (c *Call) ReturnBool(result bool) { c.plain = C.int64_t(boolToInt(result)) }

// Return sets a result of any type, from its Go form.
func (c *Call) Return(result any) {
	if c.boxed {
		c.boxed = false
		C.gd_variant_free(c.box)
	}
	build(result, &c.box)
	c.boxed = true
}

// Listeners returns the signals of the instance that had a connection as the call began. It is known only in a method
// declared with [Class.SignalMethod].
func (c *Call) Listeners() Signals { return Signals(c.listeners) }

// OnWorker reports whether the call was made on a thread other than the main one.
func (c *Call) OnWorker() bool { return bool(c.on_worker) }

// Fail logs an error in the method's name, and takes back a plain result.
func (c *Call) Fail(format string, args ...any) {
	m := (*method)(c.method)
	c.ReturnInt(m.failure)
	Error(m.fullName, m.fullName+": "+fmt.Sprintf(format, args...))
}

//export gdCall
func gdCall(frame *C.gd_frame) {
	c, m, instance := (*Call)(frame), (*method)(frame.method), (*Instance)(frame.instance)
	var self unsafe.Pointer
	if instance != nil {
		self = instance.self
		if frame.on_worker {
			instance.use.RLock()
			defer instance.use.RUnlock()
		}
	}
	finished := false
	defer func() {
		if !finished {
			reportPanic(m.fullName, recover())
			c.ReturnInt(m.failure)
		}
		if m.result.boxed && !bool(frame.boxed) {
			c.Return(m.result.zero)
		}
	}()
	if i := int(frame.mistyped); i < 0 {
		m.run(self, c)
	} else {
		c.Fail("%s must be %s, not %s", m.params[i].name, m.params[i].written, c.Arg(i).Type())
	}
	finished = true
}

// recoverPanic is deferred by every other entry point from Godot.
func recoverPanic(where string) {
	if cause := recover(); cause != nil {
		reportPanic(where, cause)
	}
}

func reportPanic(where string, cause any) {
	Error(where, fmt.Sprintf("%s: internal error, please report it: %v\n%s", where, cause, debug.Stack()))
}
