package gd

// #include "bridge.h"
import "C"

import (
	"fmt"
	"unsafe"
)

// A Class is a Godot class whose instances are each a *T. Declare its members before Godot starts the library, from
// an init function. Each takes its help in the BBCode of Godot's class reference, with a blank line between paragraphs.
//
// If *T has a method Notify(*Call, int), it gets the object's notifications, and if it has Free(), that runs as the
// object is deleted. [Dynamic] and [Suggester] are found in the same way.
type Class[T any] struct{ class }

type class struct {
	name, parent, help     string
	create                 func(*Instance) (unsafe.Pointer, any)
	methods, virtuals      []*method
	notify, get, set       *method
	suggests               bool
	forEditor, pluginAdded bool
	properties             []property
	signals                []signal
	constants              []constant
	native                 *C.gd_class
}

type method struct {
	signature
	fullName, help          string
	static, signals, hidden bool
	run                     func(self unsafe.Pointer, c *Call)
	native                  *C.gd_method
	failure                 int64
}

type property struct {
	param
	help string
	hint Hint
}

type signal struct {
	signature
	help string
}

type constant struct {
	Constant
	enum  string
	value int64
}

// A Constant is a member of an enum.
type Constant struct {
	Name, Help string
	// Failure makes it what a method that returns the enum gives when it fails, where 0 would mean something else.
	Failure bool
}

// Dynamic is for a class whose instances have properties of their own, which the inspector shows and no scene stores.
type Dynamic interface {
	// Properties lists them by name. A slash in a name makes a section.
	Properties() []string
	// Get returns a property's value, or nil if the name is not one of them.
	Get(name string) any
	// Set reports whether the name is one of them.
	Set(c *Call, name string, value *Value) bool
}

// Suggester is for a class that offers the inspector a list to pick a property's value from.
type Suggester interface {
	// Suggest returns the list for a property, or nil to leave it as it was declared.
	Suggest(property string) []string
}

var (
	classes  []*class
	failures = map[string]int64{} // by Class.Enum
)

// NewClass declares a class that extends one of Godot's own. The first paragraph of its help is its brief.
func NewClass[T any](name, parent, help string, create func(*Instance) *T) *Class[T] {
	c := &Class[T]{class{name: name, parent: parent, help: help}}
	c.create = func(instance *Instance) (unsafe.Pointer, any) {
		self := create(instance)
		return unsafe.Pointer(self), self
	}
	type notified interface{ Notify(*Call, int) }
	var probe any = (*T)(nil)
	if _, ok := probe.(notified); ok {
		c.notify = c.declare("_notification(what: int)", "", func(self *T, call *Call) {
			any(self).(notified).Notify(call, int(call.Int(0)))
		})
	}
	if _, ok := probe.(Dynamic); ok {
		c.get = c.declare("_get(name: StringName) -> Variant", "", func(self *T, call *Call) {
			call.Return(any(self).(Dynamic).Get(call.Text(0)))
		})
		c.set = c.declare("_set(name: StringName, value: Variant) -> bool", "", func(self *T, call *Call) {
			call.ReturnBool(any(self).(Dynamic).Set(call, call.Text(0), call.Arg(1)))
		})
	}
	_, c.suggests = probe.(Suggester)
	classes = append(classes, &c.class)
	return c
}

func (c *Class[T]) declare(declaration, help string, run func(*T, *Call)) *method {
	m := &method{signature: parseSignature(declaration), help: help}
	if len(m.params) >= C.GD_MAX_ARGS {
		panic(fmt.Sprintf("%s has too many arguments", declaration))
	}
	m.fullName = c.name + "." + m.name
	// A *T is passed as any pointer is, and a closure to convert it would cost every call one more.
	m.run = *(*func(unsafe.Pointer, *Call))(unsafe.Pointer(&run))
	return m
}

// Method declares a method, as in "find(text: String, from: int = 0) -> int". A type is one that has a Go form,
// Variant, the name of a class, or Class.Enum.
func (c *Class[T]) Method(declaration, help string, run func(*T, *Call)) {
	c.methods = append(c.methods, c.declare(declaration, help, run))
}

// SignalMethod declares a method that may send signals, and so wants [Call.Listeners].
func (c *Class[T]) SignalMethod(declaration, help string, run func(*T, *Call)) {
	c.Method(declaration, help, run)
	c.methods[len(c.methods)-1].signals = true
}

// Static declares a static method.
func (c *Class[T]) Static(declaration, help string, run func(*Call)) {
	c.Method(declaration, help, func(_ *T, call *Call) { run(call) })
	c.methods[len(c.methods)-1].static = true
}

// Override implements a virtual method of the parent class. A script that defines the same method replaces it.
func (c *Class[T]) Override(declaration string, run func(*T, *Call)) {
	c.virtuals = append(c.virtuals, c.declare(declaration, "", run))
}

// Property declares a stored property, as in "speed: float = 1.0", with the methods get_speed and set_speed. The default
// is for the help, and should be what a new instance holds. The setter's argument is the call's first.
func (c *Class[T]) Property(declaration, help string, hint Hint, get func(*T) any, set func(*T, *Call)) {
	p := parseParam(declaration)
	c.properties = append(c.properties, property{p, help, hint})
	c.Method(fmt.Sprintf("get_%s() -> %s", p.name, p.written), "", func(self *T, call *Call) { call.Return(get(self)) })
	c.SignalMethod(fmt.Sprintf("set_%s(value: %s)", p.name, p.written), "", set)
	for _, accessor := range c.methods[len(c.methods)-2:] {
		accessor.hidden = true
	}
}

// Signal declares a signal, as in "moved(to: Vector3)".
func (c *Class[T]) Signal(declaration, help string) Signals {
	if len(c.signals) == C.GD_MAX_SIGNALS {
		panic(fmt.Sprintf("%s has too many signals", c.name))
	}
	c.signals = append(c.signals, signal{parseSignature(declaration), help})
	return 1 << (len(c.signals) - 1)
}

// Enum declares an enum whose members count from 0.
func (c *Class[T]) Enum(name string, members ...Constant) {
	for i, member := range members {
		c.constants = append(c.constants, constant{member, name, int64(i)})
		if member.Failure {
			failures[c.name+"."+name] = int64(i)
		}
	}
}

// New makes an instance, which the caller must release. A RefCounted one then lives only if another value holds it.
func (c *Class[T]) New() (*T, *Retained) {
	object := Singleton("ClassDB").CallRetained("instantiate", Name(c.name))
	return c.Of(object.Value().Object()), object
}

// Of returns the Go side of an object, or nil if it is freed or of another class.
func (c *Class[T]) Of(object Object) *T {
	if found, ok := instances.Load(object); ok && found.(*Instance).class == &c.class {
		return (*T)(found.(*Instance).self)
	}
	return nil
}
