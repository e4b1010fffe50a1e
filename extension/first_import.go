package main

import (
	"sync"

	"ledger/extension/internal/gd"
)

// Godot reloads its help on a thread when it first finds an extension, and crashes on the way out if it quits before
// that is done, as `godot --headless --import` does with any extension (godotengine/godot#111048). An inspector waits for
// the help before it shows an object, so showing one in the first frame lets a fresh checkout import cleanly.
//
// An editor with no cache of its help, as on its first start, has by then replaced our pages with empty ones.
func init() {
	gd.EachFrame(sync.OnceFunc(func() {
		if !gd.InEditor() {
			return
		}
		inspector := gd.Singleton("EditorInterface").Find("get_inspector")
		if inspector == 0 {
			return
		}
		if inspector.Find("get_edited_object") == 0 {
			shown := gd.Singleton("ClassDB").CallRetained("instantiate", gd.Name("Resource"))
			defer shown.Release()
			inspector.Call("edit", shown)
			inspector.Call("edit", nil)
		}
		gd.LoadHelp()
	}))
}
