package gd

// #include "bridge.h"
import "C"

import (
	"runtime"
	"slices"
	"unsafe"
)

var (
	pinned     runtime.Pinner // classes and methods, which C points to permanently
	methods    []*C.gd_method
	frameHooks []func()
	exitHooks  []func()
)

// EachFrame has a function called on the main thread after every frame, paused or not. Call it from an init function.
func EachFrame(hook func()) { frameHooks = append(frameHooks, hook) }

// AtExit has a function called when Godot shuts the library down. Call it from an init function.
func AtExit(hook func()) { exitHooks = append(exitHooks, hook) }

//export gdFrame
func gdFrame() {
	defer recoverPanic("frame")
	for _, hook := range frameHooks {
		hook()
	}
}

//export gdStart
func gdStart() {
	defer recoverPanic("start")
	for _, c := range classes {
		if !c.forEditor {
			c.register()
		}
	}
}

//export gdStop
func gdStop() {
	defer recoverPanic("stop")
	for _, hook := range exitHooks {
		hook()
	}
	for _, c := range slices.Backward(classes) {
		if !c.forEditor {
			C.gd_unregister_class(c.native)
		}
	}
	for _, m := range methods {
		for _, value := range m.defaults {
			C.gd_variant_free(value)
		}
	}
	methods = nil
	releaseInterned()
}

func (c *class) register() {
	pinned.Pin(c)
	native := allocate[C.gd_class](1)
	c.native = native
	native._go, native.name, native.parent = unsafe.Pointer(c), intern(c.name), intern(c.parent)
	native.notify, native.get, native.set, native.hints = c.notify.bind(), c.get.bind(), c.set.bind(), C.bool(c.suggests)
	for i, m := range c.virtuals {
		native.virtuals[i] = m.bind()
		native.virtual_count++
	}
	C.gd_register_class(native)

	for _, k := range c.constants {
		C.gd_register_constant(native, intern(k.enum), intern(k.Name), C.int64_t(k.value))
	}
	for _, m := range c.methods {
		withDescriptions(append([]param{{kind: m.result}}, m.params...), Hint{}, func(list *C.gd_property_info) {
			C.gd_register_method(native, m.bind(), list, C.bool(m.static))
		})
	}
	for _, p := range c.properties {
		withDescriptions([]param{p.param}, p.hint, func(info *C.gd_property_info) {
			C.gd_register_property(native, info, intern("set_"+p.name), intern("get_"+p.name))
		})
	}
	for _, s := range c.signals {
		withDescriptions(s.params, Hint{}, func(list *C.gd_property_info) {
			C.gd_register_signal(native, intern(s.name), list, C.int64_t(len(s.params)))
		})
	}
}

func (m *method) bind() *C.gd_method {
	if m == nil {
		return nil
	}
	pinned.Pin(m)
	native := allocate[C.gd_method](1)
	m.failure = failures[m.result.class]
	m.native, methods = native, append(methods, native)
	native._go, native.name, native.signals = unsafe.Pointer(m), intern(m.name), C.bool(m.signals)
	native.returns, native.result = m.result.written != "void", C.uint32_t(m.result.t)
	for i, p := range m.params {
		native.types[i] = C.uint32_t(p.t)
		native.count++
		if p.defaultText == "" {
			native.required = native.count
		} else {
			build(p.defaultValue(), &native.defaults[i])
		}
	}
	return native
}

func withDescriptions(params []param, hint Hint, use func(*C.gd_property_info)) {
	properties := make([]property, len(params))
	for i, p := range params {
		properties[i] = property{param: p, hint: hint}
	}
	list := describe(properties, usageStorage|usageEditor)
	use(list)
	C.gd_free_descriptions(list, C.uint32_t(len(params)))
}

func describe(properties []property, commonUsage uint32) *C.gd_property_info {
	list := allocate[C.gd_property_info](len(properties))
	for i, p := range properties {
		usage := commonUsage
		switch {
		case p.written == "Variant":
			usage |= usageAnyVariant
		case p.t == TypeCallable: // No scene can store one, and the inspector cannot edit one.
			usage = 0
		case p.written == "Array[Dictionary]":
			p.hint = Hint{hintArrayType, "Dictionary"}
		case p.t == TypeInt && p.class != "":
			usage |= usageEnum
		}
		C.gd_describe(&unsafe.Slice(list, len(properties))[i], C.uint32_t(p.t), newName(p.name), newName(p.class),
			C.uint32_t(p.hint.kind), newString(p.hint.text), C.uint32_t(usage))
	}
	return list
}

//export gdLoadHelp
func gdLoadHelp() {
	defer recoverPanic("help")
	LoadHelp()
}

// LoadHelp gives the editor the page of each declared class. Only the editor's own program may call it.
func LoadHelp() {
	for _, page := range HelpPages() {
		at, length := chars(page)
		C.gd_load_help(at, length)
	}
}
