package main

import (
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"time"

	"ledger/extension/internal/files"
	"ledger/extension/internal/gd"
	"ledger/lang"
)

// What the editor shows of the two nodes: their configuration warnings, and the list of archetypes.

// A checkedCatalog is a catalog as it is on disk. If the catalog does not load, only problems is set.
type checkedCatalog struct {
	watch      *files.Watch
	problems   []lang.Diagnostic
	archetypes []string
}

var (
	checkedFiles   = map[string]*checkedCatalog{}
	editedActors   = map[*actorNode]bool{}
	editorIsStale  bool
	nextEditorPoll time.Time
)

func init() {
	const warnings = "_get_configuration_warnings() -> PackedStringArray"
	worldClass.Override(warnings, func(w *world, c *gd.Call) { c.Return(w.warnings()) })
	actorClass.Override(warnings, func(a *actorNode, c *gd.Call) { c.Return(a.warnings()) })
	gd.EachFrame(editorFrame)
}

// refreshEditor asks for the open scene's warnings and lists to be recomputed after this frame.
func refreshEditor() { editorIsStale = true }

func editorFrame() {
	if !gd.InEditor() {
		return
	}
	if time.Now().After(nextEditorPoll) {
		nextEditorPoll = time.Now().Add(time.Second / 2)
		before := len(checkedFiles)
		maps.DeleteFunc(checkedFiles, func(_ string, file *checkedCatalog) bool { return file.watch.Change() != 0 })
		editorIsStale = editorIsStale || len(checkedFiles) != before
	}
	if editorIsStale {
		editorIsStale = false
		for _, w := range worldsInTree.all() {
			w.Call("update_configuration_warnings")
		}
		for a := range editedActors {
			a.Call("update_configuration_warnings")
			a.Call("notify_property_list_changed")
		}
	}
}

func checkCatalog(path string) *checkedCatalog {
	if checkedFiles[path] == nil {
		file := &checkedCatalog{watch: new(files.Watch)}
		var catalog *lang.Catalog
		if catalog, file.problems = lang.Load(file.watch, file.watch.Resolve(path)); catalog != nil {
			file.archetypes = catalog.Names(lang.KindArchetype)
		}
		checkedFiles[path] = file
	}
	return checkedFiles[path]
}

func (w *world) warnings() []string {
	if w.catalog == "" {
		return []string{"This world has no catalog. Set Catalog to a .ledger file, or call load_catalog from a script."}
	}
	for _, problem := range checkCatalog(w.catalog).problems {
		if problem.Severity == lang.SeverityError {
			return []string{"The catalog does not load: " + problem.String()}
		}
	}
	return nil
}

func (a *actorNode) warnings() []string {
	if !a.InTree() {
		return nil
	}
	var warnings []string
	w, err := a.findWorld()
	switch {
	case err != nil && a.worldPath != "":
		warnings = append(warnings, "World Path does not lead to a LedgerWorld.")
	case err != nil:
		warnings = append(warnings, "This scene has no LedgerWorld. Add one, unless the scene will be put in one that has it.")
	case w.catalog == "":
		warnings = append(warnings, "Its LedgerWorld has no catalog.")
	}
	if a.archetype == "" {
		warnings = append(warnings, "Pick an archetype.")
	} else if known := a.archetypes(); len(known) > 0 {
		if err := checkName(known, lang.KindArchetype, a.archetype); err != nil {
			warnings = append(warnings, fmt.Sprintf("The archetype is wrong: %v", err))
		}
	}
	return warnings
}

// Suggest lists the archetypes for the inspector.
func (a *actorNode) Suggest(property string) []string {
	if property != "archetype" || !gd.InEditor() || !a.InTree() || gd.OnWorker() {
		return nil
	}
	return a.archetypes()
}

// archetypes lists the archetypes of the node's world. In a scene with no world, it lists those of the whole project.
func (a *actorNode) archetypes() []string {
	if w, err := a.findWorld(); err == nil && w.catalog != "" {
		return checkCatalog(w.catalog).archetypes
	}
	var names []string
	for _, path := range projectCatalogs() {
		names = append(names, checkCatalog(path).archetypes...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// The inspector asks for a node's properties many times in a row, and a large project takes a while to walk.
var lastWalk struct {
	at    time.Time
	paths []string
}

func projectCatalogs() []string {
	if time.Since(lastWalk.at) < 5*time.Second {
		return lastWalk.paths
	}
	var paths []string
	_ = fs.WalkDir(files.FS{}, ".", func(path string, entry fs.DirEntry, unreadable error) error {
		if unreadable == nil && entry.IsDir() && path != "." && strings.HasPrefix(entry.Name(), ".") {
			return fs.SkipDir
		}
		if strings.HasSuffix(path, ".ledger") {
			paths = append(paths, path)
		}
		return nil
	})
	lastWalk.at, lastWalk.paths = time.Now(), paths
	return paths
}
