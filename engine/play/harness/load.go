package harness

import (
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"ledger/lang"
)

// Loaded is some files, checked.
type Loaded struct {
	// Plays are the play files that have no error, and Catalogs the like catalogs that no play or catalog takes in.
	Plays    []*lang.Plays
	Catalogs []*lang.Catalog
	// Diagnostics has each once, however many catalogs share its file.
	Diagnostics []lang.Diagnostic
	// Files are all that were read or looked for, by name.
	Files []string
}

// A unit is a play file or a catalog, with all that it takes in.
type unit struct {
	root        string
	plays       *lang.Plays
	catalog     *lang.Catalog
	diagnostics []lang.Diagnostic
	reader      *reader
	inside      bool // another unit takes its root in
}

// reader notes the files that a unit takes in, since one with an error has no catalog to ask.
type reader struct {
	fs.FS
	asked map[string]bool
}

func (r *reader) Stat(name string) (fs.FileInfo, error) {
	r.asked[name] = true
	return fs.Stat(r.FS, name)
}

// IsPlay reports whether a path names a play file.
func IsPlay(name string) bool { return path.Ext(name) == ".play" }

// Load checks play files and catalogs. A catalog's file that another of them takes in is checked only as a part of
// that one, since it may lean on names that it does not declare.
func Load(fsys fs.FS, plays, catalogs []string, options ...lang.Option) Loaded {
	var units []*unit
	roots, taken := map[string]*unit{}, map[string]bool{}
	load := func(root string, isPlay bool) {
		u := &unit{root: path.Clean(root), reader: &reader{fsys, map[string]bool{}}}
		if isPlay {
			u.plays, u.diagnostics = lang.LoadPlays(u.reader, root, options...)
		} else {
			u.catalog, u.diagnostics = lang.Load(u.reader, root, options...)
		}
		for name := range u.reader.asked {
			name = path.Clean(name)
			if taken[name] = true; roots[name] != nil {
				roots[name].inside = true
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
		if !taken[path.Clean(name)] {
			load(name, false)
		}
	}
	return merge(slices.DeleteFunc(units, func(u *unit) bool { return u.inside }))
}

func merge(units []*unit) Loaded {
	var loaded Loaded
	files, told := map[string]bool{}, map[string]bool{}
	settled := settledWarnings(units)
	for _, u := range units {
		maps.Copy(files, u.reader.asked)
		if u.plays != nil {
			loaded.Plays = append(loaded.Plays, u.plays)
		} else if u.catalog != nil {
			loaded.Catalogs = append(loaded.Catalogs, u.catalog)
		}
		for _, d := range u.diagnostics {
			if text := d.Render(); !told[text] && !settled(u, d) {
				told[text], loaded.Diagnostics = true, append(loaded.Diagnostics, d)
			}
		}
	}
	loaded.Files = slices.Sorted(maps.Keys(files))
	return loaded
}

// settledWarnings returns a test for a catalog's warning that one play file has and another of the same catalog
// settles, as by raising the event that nothing else does.
func settledWarnings(units []*unit) func(*unit, lang.Diagnostic) bool {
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
