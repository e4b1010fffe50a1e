package main

import (
	"path"

	"ledger/extension/internal/gd"
)

// What the editor needs before any script of the addon can run: file types, and the start of the plugin. A script could
// give neither without a tick in Project Settings, or a global class that an exported game would then look for.

type (
	editorFile   struct{}
	editorLoader struct{}
	editorPlugin struct{ *gd.Instance }
)

var (
	catalogFileClass = gd.NewClass("LedgerFile", "Resource", `A [code].ledger[/code] file in the FileSystem dock.

It holds nothing, and exists only in the editor. A game gives the file's path to [member LedgerWorld.catalog].`,
		func(*gd.Instance) *editorFile { return new(editorFile) }).ForEditor()
	playFileClass = gd.NewClass("LedgerPlayFile", "Resource", `A [code].play[/code] file in the FileSystem dock.

It holds nothing, and exists only in the editor.`,
		func(*gd.Instance) *editorFile { return new(editorFile) }).ForEditor()
	editorLoaderClass = gd.NewClass("LedgerFileLoader", "ResourceFormatLoader", `Shows Ledger's files in the FileSystem dock.`,
		func(*gd.Instance) *editorLoader { return new(editorLoader) }).ForEditor()
	editorPluginClass = gd.NewClass("LedgerEditorPlugin", "EditorPlugin", `Adds the Ledger tab, the debugger's tab and the export of catalogs to the editor.`,
		func(instance *gd.Instance) *editorPlugin { return &editorPlugin{instance} }).ForEditor()
)

var editorFileTypes = map[string]string{".ledger": "LedgerFile", ".play": "LedgerPlayFile"}

func init() {
	editorLoaderClass.Override("_get_recognized_extensions() -> PackedStringArray", func(_ *editorLoader, c *gd.Call) {
		c.Return([]string{"ledger", "play"})
	})
	editorLoaderClass.Override("_handles_type(type: StringName) -> bool", func(_ *editorLoader, c *gd.Call) {
		c.ReturnBool(c.Text(0) == editorFileTypes[".ledger"] || c.Text(0) == editorFileTypes[".play"])
	})
	editorLoaderClass.Override("_get_resource_type(path: String) -> String", func(_ *editorLoader, c *gd.Call) {
		c.Return(editorFileTypes[path.Ext(c.Text(0))])
	})
	// Rules name each other by path. Without this override, Godot would write a .uid file beside each.
	editorLoaderClass.Override("_get_resource_uid(path: String) -> int", func(_ *editorLoader, c *gd.Call) { c.ReturnInt(-1) })
	editorLoaderClass.Override("_load(path: String, original_path: String, use_sub_threads: bool, cache_mode: int) -> Variant", func(_ *editorLoader, c *gd.Call) {
		class := catalogFileClass
		if path.Ext(c.Text(0)) == ".play" {
			class = playFileClass
		}
		_, file := class.New()
		defer file.Release()
		c.Return(file)
	})
	editorLoaderClass.Method("_add_plugin()", `Starts [LedgerEditorPlugin]. The extension calls it.`, func(*editorLoader, *gd.Call) {
		editorPluginClass.AddPlugin()
	})

	gd.WhileEditing(func() (stop func()) {
		_, loader := editorLoaderClass.New()
		gd.Singleton("ResourceLoader").Call("add_resource_format_loader", loader, false)
		// On a first import the editor is already up, and GDScript learns of our classes only after this returns.
		loader.Call("call_deferred", gd.Name("_add_plugin"))
		return func() {
			editorPluginClass.RemovePlugin()
			gd.Singleton("ResourceLoader").Call("remove_resource_format_loader", loader)
			loader.Release()
		}
	})
}

// Notify gives the plugin its script, before the editor asks it anything.
func (p *editorPlugin) Notify(_ *gd.Call, what int) {
	if what != gd.NotificationPostinitialize {
		return
	}
	loaded, _ := gd.Singleton("GDExtensionManager").Call("get_loaded_extensions").([]string)
	for _, extension := range loaded {
		if folder, file := path.Split(extension); file == "ledger.gdextension" {
			script := gd.Singleton("ResourceLoader").CallRetained("load", folder+"editor/plugin.gd")
			p.Call("set_script", script)
			script.Release()
		}
	}
}
