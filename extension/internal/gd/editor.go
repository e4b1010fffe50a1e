package gd

// #include "bridge.h"
// static void gd_add_plugin(gd_class *of) { gd.editor_add_plugin(&of->name); }
// static void gd_remove_plugin(gd_class *of) { gd.editor_remove_plugin(&of->name); }
import "C"

import "slices"

// NotificationPostinitialize is an object's first notification. It comes before the creator can use the object.
const NotificationPostinitialize = 0

var (
	editorStarts []func() (stop func())
	editorStops  []func()
)

// ForEditor keeps a class out of games, and lets it extend one of the editor's own.
func (c *Class[T]) ForEditor() *Class[T] {
	c.forEditor = true
	return c
}

// WhileEditing has start called once the editor's classes are registered, and what it returns before they go. Call it
// from an init function.
func WhileEditing(start func() (stop func())) { editorStarts = append(editorStarts, start) }

// AddPlugin has the editor make one instance of a class that extends EditorPlugin, now or as the editor starts.
func (c *Class[T]) AddPlugin() {
	c.pluginAdded = true
	C.gd_add_plugin(c.native)
}

// RemovePlugin undoes AddPlugin, if that was called.
func (c *Class[T]) RemovePlugin() {
	if c.pluginAdded {
		c.pluginAdded = false
		C.gd_remove_plugin(c.native)
	}
}

// A game that the editor's own program runs reaches these too.

//export gdStartEditor
func gdStartEditor() {
	defer recoverPanic("start")
	if !InEditor() {
		return
	}
	for _, c := range classes {
		if c.forEditor {
			c.register()
			editorStops = append(editorStops, func() { C.gd_unregister_class(c.native) })
		}
	}
	for _, start := range editorStarts {
		editorStops = append(editorStops, start())
	}
}

//export gdStopEditor
func gdStopEditor() {
	defer recoverPanic("stop")
	for _, stop := range slices.Backward(editorStops) {
		stop()
	}
	editorStops = nil
}
