// Package godottest runs a real Godot from Go tests, on scratch projects that hold the addon as it is built from the
// checkout's present source. A test fails, and never skips, when there is no Godot.
//
//	project := godottest.New(t)
//	project.Write("main.gd", script)
//	out := project.Script("main.gd").Clean().Stdout
package godottest
