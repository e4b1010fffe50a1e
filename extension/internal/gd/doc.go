// Package gd is a thin binding to Godot's GDExtension interface. It holds all of the extension's cgo and unsafe code,
// and imports nothing of the project's.
//
// A class is a Go type, with its members declared in GDScript's own notation from an init function:
//
//	var counterClass = gd.NewClass("Counter", "RefCounted", "Counts.", func(*gd.Instance) *counter { return &counter{} })
//
//	func init() {
//		counterClass.Method("add(by: int = 1) -> int", "Adds [param by], and returns the sum.", func(n *counter, c *gd.Call) {
//			n.sum += c.Int(0)
//			c.ReturnInt(n.sum)
//		})
//	}
//
// A call crosses from C to Go once. The C side has by then checked the arguments, filled in defaults and decoded the
// plain values, so a method that takes and returns only those allocates nothing and never calls back into C.
// [Call.Return], [Value.Any] and [Object.Call] carry every other value, at the cost of a conversion.
//
// A panic stops at the boundary: it becomes a Godot error, and the call returns its type's zero.
package gd
