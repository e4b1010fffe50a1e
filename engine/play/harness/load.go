package harness

import (
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"ledger/lang"
)

// Loaded is the result of checking a set of files.
type Loaded struct {
	// Plays are the play files with no error. Catalogs are the catalogs with no error that no other file uses.
	Plays    []*lang.Plays
	Catalogs []*lang.Catalog
	// Diagnostics lists each diagnostic once, even if several catalogs share its file.
	Diagnostics []lang.Diagnostic
	// Files are the sorted names of all files that were read or looked for.
	Files []string
}

// A unit is a play file or a catalog, together with all the files that it uses.
type unit struct {
	root        string
	plays       *lang.Plays
	catalog     *lang.Catalog
	diagnostics []lang.Diagnostic
	recorder    *recordingFS
	included    bool // another unit uses this unit's root
}

// recordingFS records the files that a unit asks for. A unit with an error has no catalog that could list them.
type recordingFS struct {
	fs.FS
	requested map[string]bool
}

func (r *recordingFS) Stat(name string) (fs.FileInfo, error) {
	r.requested[name] = true
	return fs.Stat(r.FS, name)
}

// ReadDir and ReadFile record nothing, because the loader uses them only to give advice about nearby files.
func (r *recordingFS) ReadDir(name string) ([]fs.DirEntry, error) { return fs.ReadDir(r.FS, name) }
func (r *recordingFS) ReadFile(name string) ([]byte, error)       { return fs.ReadFile(r.FS, name) }

// IsPlay reports whether a path names a play file.
func IsPlay(name string) bool { return path.Ext(name) == ".play" }

// TopFile returns the last of a catalog's files of rules, which is the one that uses the others.
func TopFile(catalog *lang.Catalog) string {
	for _, name := range slices.Backward(catalog.Files()) {
		if !slices.Contains([]string{".csv", ".tsv", ".xlsx"}, strings.ToLower(path.Ext(name))) {
			return name
		}
	}
	return ""
}

// Load checks play files and catalogs. A file that another of these files uses is checked only as a part of that
// file's catalog, because it may use names that it does not declare.
func Load(fsys fs.FS, plays, catalogs []string, options ...lang.Option) Loaded {
	var units []*unit
	roots, included := map[string]*unit{}, map[string]bool{}
	load := func(root string, isPlay bool) {
		u := &unit{root: path.Clean(root), recorder: &recordingFS{fsys, map[string]bool{}}}
		if isPlay {
			u.plays, u.diagnostics = lang.LoadPlays(u.recorder, root, options...)
		} else {
			u.catalog, u.diagnostics = lang.Load(u.recorder, root, options...)
		}
		for name := range u.recorder.requested {
			name = path.Clean(name)
			if included[name] = true; roots[name] != nil {
				roots[name].included = true
			}
		}
		if units = append(units, u); !isPlay {
			roots[u.root] = u
		}
	}
	for _, name := range plays {
		load(name, true)
	}
	for _, name := range catalogs {
		if !included[path.Clean(name)] {
			load(name, false)
		}
	}
	return merge(slices.DeleteFunc(units, func(u *unit) bool { return u.included }))
}

func merge(units []*unit) Loaded {
	var loaded Loaded
	files, reported := map[string]bool{}, map[string]bool{}
	isResolved := resolvedWarnings(units)
	for _, u := range units {
		maps.Copy(files, u.recorder.requested)
		if u.plays != nil {
			loaded.Plays = append(loaded.Plays, u.plays)
		} else if u.catalog != nil {
			loaded.Catalogs = append(loaded.Catalogs, u.catalog)
		}
		for _, d := range u.diagnostics {
			if text := d.Render(); !reported[text] && !isResolved(u, d) {
				reported[text], loaded.Diagnostics = true, append(loaded.Diagnostics, d)
			}
		}
	}
	loaded.Files = slices.Sorted(maps.Keys(files))
	return loaded
}

// resolvedWarnings returns a function that reports whether a catalog's warning is resolved by another play file of the
// same catalog. For example, that play file may raise an event that no rule raises.
func resolvedWarnings(units []*unit) func(*unit, lang.Diagnostic) bool {
	type warning struct{ catalog, text string }
	catalogOf, playFiles, warned := map[*unit]string{}, map[string]int{}, map[warning]int{}
	for _, u := range units {
		if u.plays == nil {
			continue
		}
		catalog := strings.Join(u.plays.Catalog().Files(), "\n")
		catalogOf[u] = catalog
		playFiles[catalog]++
		for _, d := range u.diagnostics {
			warned[warning{catalog, d.Render()}]++
		}
	}
	return func(u *unit, d lang.Diagnostic) bool {
		catalog := catalogOf[u]
		return u.plays != nil && slices.Contains(u.plays.Catalog().Files(), d.File) && warned[warning{catalog, d.Render()}] < playFiles[catalog]
	}
}

// Count returns how many of the diagnostics are errors, and how many warnings.
func Count(diagnostics []lang.Diagnostic) (errors, warnings int) {
	for _, d := range diagnostics {
		if d.Severity == lang.SeverityError {
			errors++
		}
	}
	return errors, len(diagnostics) - errors
}
