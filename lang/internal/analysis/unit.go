package analysis

import (
	slash "path"
	"slices"
	"strconv"
	"strings"

	"ledger/internal/ir"
	"ledger/lang/internal/check"
	"ledger/lang/internal/diag"
	"ledger/lang/internal/syntax"
)

// catalog is a checked catalog, which several units may share.
type catalog struct {
	*check.Catalog
	opened map[string]bool     // every file that it asked for, found or not
	listed map[string][]string // every folder that it looked in, with what was there
	names  *names
}

// unit is a top file, checked with all that it names.
type unit struct {
	catalogs    []*catalog
	diagnostics map[string][]diag.Diagnostic // by file
	plays       *check.Plays                 // nil for a catalog file
	names       *names                       // of the play file
}

func (u *unit) reads(path string) bool {
	return slices.ContainsFunc(u.catalogs, func(c *catalog) bool { return c.opened[path] })
}

func (w *Workspace) catalog(roots []check.Root) *catalog {
	var paths []string
	shared := true
	for _, root := range roots {
		paths = append(paths, root.Path)
		// The error for a missing root stands in the file that named it.
		shared = shared && w.document(root.Path).err == nil
	}
	key := strings.Join(paths, "\x00")
	if c := w.catalogs[key]; c != nil {
		return c
	}
	c := &catalog{opened: map[string]bool{}, listed: map[string][]string{}}
	list := func(folder string) []string {
		c.listed[folder] = w.list(folder)
		return c.listed[folder]
	}
	c.Catalog = check.Load(roots, func(path string) (*syntax.File, error) {
		c.opened[path] = true
		d := w.document(path)
		if d.err != nil {
			return nil, d.err
		}
		return d.file, nil
	}, check.Options{Index: true, List: list, Peek: w.Text, ReadTable: func(path string) (string, error) {
		c.opened[path] = true
		d := w.unparsed(path)
		return d.text, d.err
	}})
	c.names = &names{index: c.Index}
	if shared {
		w.catalogs[key] = c
	}
	return c
}

func (w *Workspace) unit(top string) *unit {
	if u := w.units[top]; u != nil {
		return u
	}
	u := &unit{diagnostics: map[string][]diag.Diagnostic{}}
	load := func(roots []check.Root) *check.Catalog {
		c := w.catalog(roots)
		u.catalogs = append(u.catalogs, c)
		return c.Catalog
	}
	var found []diag.Diagnostic
	if d := w.document(top); syntax.IsPlay(top) && d.err == nil {
		u.plays = check.LoadPlays(d.file, load, check.Options{Index: true, List: w.list, Peek: w.Text})
		u.names, found = &names{index: u.plays.Index}, u.plays.Diagnostics
	} else {
		found = load([]check.Root{{Path: top}}).Diagnostics
	}
	for _, d := range found {
		// No editor of rules shows a spreadsheet, so what is wrong in one is shown at the line that names it.
		for _, c := range u.catalogs {
			if line, ok := c.TableLines[d.File]; ok {
				d.Message, d.Place = slash.Base(d.File)+":"+strconv.Itoa(d.Start.Line)+": "+d.Message, line.Place()
			}
		}
		u.diagnostics[d.File] = append(u.diagnostics[d.File], d)
	}
	w.units[top] = u
	return u
}

// unitsOf returns every unit that a file is checked in. There is at least one.
func (w *Workspace) unitsOf(path string) (units []*unit) {
	for _, top := range w.rootFiles(path) {
		if u := w.unit(top); top == path || u.reads(path) {
			units = append(units, u)
		}
	}
	if len(units) == 0 {
		return []*unit{w.unit(path)}
	}
	return units
}

// catalogsOf returns the catalogs that a file is part of, or that its plays run on.
func (w *Workspace) catalogsOf(path string) (catalogs []*catalog) {
	for _, u := range w.unitsOf(path) {
		for _, c := range u.catalogs {
			if (c.opened[path] || syntax.IsPlay(path)) && !slices.Contains(catalogs, c) {
				catalogs = append(catalogs, c)
			}
		}
	}
	return catalogs
}

// Diagnostics returns a file's errors in any of its catalogs, and the warnings
// that hold in all of them: what one catalog leaves unused, another may use.
func (w *Workspace) Diagnostics(path string) (all []diag.Diagnostic) {
	type warning struct {
		offset int
		code   diag.Code
	}
	path = check.Clean(path)
	units, agreed := w.unitsOf(path), map[warning]int{}
	for i, u := range units {
		for _, d := range u.diagnostics[path] {
			key := warning{d.Start.Offset, d.Code}
			if d.Severity == diag.Warning && agreed[key] == i {
				agreed[key]++
			}
			if d.Severity == diag.Error || agreed[key] == len(units) {
				all = append(all, d)
			}
		}
	}
	return diag.Sort(all)
}

// Problems returns the diagnostics of every file.
func (w *Workspace) Problems() (all []diag.Diagnostic) {
	for _, path := range w.Files() {
		all = append(all, w.Diagnostics(path)...)
	}
	return all
}

// Catalog returns the first of a file's catalogs that has no errors, or nil.
func (w *Workspace) Catalog(path string) *ir.Catalog {
	for _, c := range w.catalogsOf(check.Clean(path)) {
		if c.IR != nil {
			return c.IR
		}
	}
	return nil
}

// Plays returns a checked play file, or nil if it or its catalogs have errors.
func (w *Workspace) Plays(path string) *ir.Plays {
	if !syntax.IsPlay(path) {
		return nil
	}
	if u := w.unit(check.Clean(path)); u.plays != nil {
		return u.plays.IR
	}
	return nil
}
