package main

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing/fstest"
	"time"

	"ledger/engine"
	"ledger/extension/internal/files"
	"ledger/extension/internal/gd"
	"ledger/internal/ir"
	"ledger/lang"
)

// loadState records where a world's rules came from.
type loadState struct {
	catalogPending bool // the property was set, and has not been loaded
	problems       []lang.Diagnostic
	reloads        int
	stats          []*engine.Name // every stat, and every member of one by type

	origin     origin
	watch      *files.Watch
	lastChange uint64
	nextPoll   time.Time
}

// An origin is a catalog's first file. Only load_source gives its text.
type origin struct {
	path string
	text *string
}

// sourcePath stands for the text of load_source in messages. The files that it uses are found from the project's folder.
const sourcePath = "res://<source>"

// A change must be seen twice before it is loaded, so a saved file is running within two polls.
const pollPeriod = 100 * time.Millisecond

func init() {
	worldClass.SignalMethod("load_catalog(path: String) -> bool",
		`Loads a [code].ledger[/code] file with all that it uses, and returns whether it could. A living world keeps its actors
		and goes on under the new rules. After an error nothing has changed, and [method get_problems] says why.`,
		func(w *world, c *gd.Call) {
			if c.Text(0) == "" {
				c.Fail("the path is empty")
				return
			}
			c.ReturnBool(w.loadFile(c.Text(0), c.OnWorker()))
		})
	worldClass.SignalMethod("load_source(text: String) -> bool",
		`Loads a catalog from text, as [method load_catalog] does from a file. A [code]use[/code] in it starts from [code]res://[/code].`,
		func(w *world, c *gd.Call) {
			text := c.Text(0)
			c.ReturnBool(w.loadNow(origin{sourcePath, &text}, c.OnWorker()))
		})
	worldClass.Method("is_loaded() -> bool", `Returns whether the world has a catalog. Nearly every other method needs one.`,
		func(w *world, c *gd.Call) { c.ReturnBool(w.engine != nil) })
	worldClass.Method("get_problems() -> Array[Dictionary]",
		`Returns the errors and warnings of the last load, restore or import. Each has [code]file[/code], [code]line[/code],
		[code]column[/code], [code]code[/code], [code]severity[/code] ("error" or "warning"), [code]message[/code] and
		[code]notes[/code]. A note has a [code]message[/code], such as the row and column of a bad cell, with a [code]file[/code] and a [code]line[/code].`,
		func(w *world, c *gd.Call) { c.Return(mapSlice(w.problems, diagnosticDict)) })

	gd.EachFrame(func() {
		for _, w := range loadedWorlds.all() {
			w.pollFiles()
			w.send(false)
			w.addScenes()
		}
	})
}

func (w *world) setCatalog(c *gd.Call) {
	w.catalog = c.Text(0)
	w.catalogPending = w.catalog != ""
	switch {
	case !w.InTree():
	case gd.InEditor():
		refreshEditor()
	case w.catalogPending:
		w.loadFile(w.catalog, c.OnWorker())
	}
}

func (w *world) loadFile(path string, onWorker bool) bool {
	return w.loadNow(origin{path: path}, onWorker)
}

// loadNow loads, and then runs the scripts that wait on that.
func (w *world) loadNow(from origin, onWorker bool) bool {
	w.catalogPending = false
	err := w.load(from, onWorker)
	if err != nil {
		err.log()
	}
	w.send(onWorker)
	return err == nil
}

// load runs no script, so it is safe inside RunExclusive.
func (w *world) load(from origin, onWorker bool) *loadError {
	watch := new(files.Watch)
	var source fs.FS = watch
	if from.text != nil {
		source = withSource{watch, fstest.MapFS{"text": {Data: []byte(*from.text)}}}
	}
	catalog, problems := lang.Load(source, watch.Resolve(from.path))
	w.problems = problems
	if catalog != nil {
		if err := w.useCatalog(catalog, onWorker); err != nil {
			refusal := lang.Diagnostic{Place: lang.Place{File: from.path}, Severity: lang.SeverityError, Code: "reload", Message: err.Error()}
			catalog, w.problems = nil, append(problems, refusal)
		}
	}
	// A catalog with an error is watched until it is fixed, unless the world is running another catalog.
	if catalog != nil || w.engine == nil || from == w.origin {
		w.origin, w.watch, w.lastChange = from, watch, 0
		loadedWorlds.add(w)
	}
	if catalog == nil {
		return newLoadError(w.problems, w.engine != nil)
	}
	if from.text == nil {
		w.catalog = from.path
	}
	return nil
}

// useCatalog starts the world on a catalog, or moves the living one to it.
func (w *world) useCatalog(catalog *lang.Catalog, onWorker bool) error {
	if w.engine == nil {
		w.setEngine(engine.New(catalog, w.seed))
		w.updateReceiptLimit()
		w.enqueue(message{task: spawnWaitingTask}, onWorker)
		return nil
	}
	w.setListeners(w.Listeners())
	report, err := w.engine.Reload(catalog)
	if err == nil {
		w.reloads++
		w.setEngine(w.engine)
		w.collect(w.engine.Next(), onWorker)
		w.enqueue(message{task: (*world).followArchetypes}, onWorker)
		w.enqueue(message{signal: reloaded, report: gd.Dict{"dropped", report.Dropped, "gained", report.Gained}}, onWorker)
		w.enqueue(message{task: spawnWaitingTask}, onWorker)
	}
	return err
}

// setEngine sets the engine world that this node runs, and caches the names of its catalog.
func (w *world) setEngine(running *engine.World) {
	w.engine = running
	w.connectSight()
	catalog := running.Catalog()
	w.links, w.slots, w.stats = catalog.Names(lang.KindLink), catalog.Names(lang.KindSlot), nil
	portions := catalog.Names(lang.KindPortion)
	for _, stat := range ir.Open(catalog).Stats {
		if !stat.ByType || len(portions) == 0 {
			w.stats = append(w.stats, engine.NewName(stat.Name))
			continue
		}
		for _, portion := range portions {
			w.stats = append(w.stats, engine.NewName(stat.Name+"."+portion))
		}
	}
}

func (w *world) pollFiles() {
	if !w.hotReload.Load() || w.watch == nil || !gd.DebugBuild() || gd.InEditor() || time.Now().Before(w.nextPoll) {
		return
	}
	var err *loadError
	w.RunExclusive(func() {
		w.nextPoll = time.Now().Add(pollPeriod)
		change := w.watch.Change()
		if change != 0 && change == w.lastChange {
			err = w.load(w.origin, false)
		} else {
			w.lastChange = change
		}
	})
	if err != nil {
		err.log()
	}
}

// withSource adds the text of load_source to the project's files, as one more file.
type withSource struct {
	files  fs.FS
	source fstest.MapFS
}

func (f withSource) Open(name string) (fs.File, error) {
	if name == sourcePath {
		return f.source.Open("text")
	}
	return f.files.Open(name)
}

func (f withSource) ReadDir(name string) ([]fs.DirEntry, error) { return fs.ReadDir(f.files, name) }

// A loadError joins a load's errors into one message, with the file and line of the first.
type loadError struct {
	first lang.Diagnostic
	text  string
}

func newLoadError(problems []lang.Diagnostic, living bool) *loadError {
	const maxCount = 10
	errors := slices.DeleteFunc(slices.Clone(problems), func(d lang.Diagnostic) bool { return d.Severity != lang.SeverityError })
	lines := mapSlice(errors[:min(maxCount, len(errors))], withNotes)
	if len(errors) > maxCount {
		lines = append(lines, fmt.Sprintf("get_problems() has %d more.", len(errors)-maxCount))
	}
	if living {
		lines = append(lines, "The world goes on under its old rules.")
	}
	return &loadError{errors[0], strings.Join(lines, "\n")}
}

func withNotes(d lang.Diagnostic) string {
	return d.String() + strings.Join(mapSlice(d.Notes, func(note lang.Note) string {
		if note.File == "" {
			return "\n  note: " + note.Message
		}
		return fmt.Sprintf("\n  %s:%d: note: %s", note.File, note.Start.Line, note.Message)
	}), "")
}

func (e *loadError) log() { gd.ErrorAt(e.first.File, e.first.Start.Line, e.text) }
