package main

import (
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"ledger/engine"
	"ledger/engine/play/harness"
	"ledger/lang"
	"ledger/lang/disk"
)

// A saveCheck is the result of opening one save under the current rules.
type saveCheck struct {
	File   string `json:"file"`
	Passed bool   `json:"passed"`
	// Problem says why the save does not open, if it does not.
	Problem string   `json:"problem,omitempty"`
	Losses  []string `json:"losses"`
}

// checkSaves opens each save in a new world. It changes no file.
func checkSaves(fsys fs.FS, paths []string, loaded harness.Loaded) (checks []saveCheck, err error) {
	catalog, err := onlyCatalog(loaded)
	if err != nil {
		return nil, err
	}
	files, err := findSaves(fsys, paths)
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		check := saveCheck{File: file}
		if save, err := fs.ReadFile(fsys, file); err != nil {
			check.Problem = fileError("read", file, err).Error()
		} else if report, err := engine.New(catalog, 1).Restore(save); err != nil {
			check.Problem = err.Error()
		} else {
			check.Losses = report.Losses
		}
		check.Passed, check.Losses = check.Problem == "" && len(check.Losses) == 0, orEmpty(check.Losses)
		checks = append(checks, check)
	}
	return checks, nil
}

// onlyCatalog returns the catalog that holds all the checked rules. A play that runs on a part of it does not count as
// another catalog.
func onlyCatalog(loaded harness.Loaded) (*lang.Catalog, error) {
	catalogs := slices.Clone(loaded.Catalogs)
	for _, plays := range loaded.Plays {
		catalogs = append(catalogs, plays.Catalog())
	}
	slices.SortStableFunc(catalogs, func(a, b *lang.Catalog) int { return len(b.Files()) - len(a.Files()) })
	covered, tops := map[string]bool{}, map[string]bool{}
	for _, catalog := range catalogs {
		for _, file := range catalog.Files() {
			if file = path.Clean(file); !covered[file] {
				covered[file], tops[path.Clean(harness.TopFile(catalog))] = true, true
			}
		}
	}
	if len(tops) != 1 {
		const maxListed = 4
		names := slices.Sorted(maps.Keys(tops))
		return nil, usagef("--save needs one catalog, but found %d, such as %s; name the file that the game loads",
			len(names), strings.Join(names[:min(len(names), maxListed)], ", "))
	}
	return catalogs[0], nil
}

// findSaves replaces each folder with all the files in it. Saves have no fixed extension.
func findSaves(fsys fs.FS, paths []string) (files []string, err error) {
	for _, name := range paths {
		name = filepath.ToSlash(name)
		if info, err := fs.Stat(fsys, name); err != nil || !info.IsDir() {
			files = append(files, name)
			continue
		}
		before := len(files)
		if err := disk.Walk(fsys, name, func(name string, entry fs.DirEntry) {
			if !entry.IsDir() {
				files = append(files, name)
			}
		}); err != nil {
			return nil, err
		}
		if len(files) == before {
			return nil, fmt.Errorf("there is no save in %s", name)
		}
	}
	return files, nil
}

func (c saveCheck) print(out harness.Printer) {
	switch {
	case c.Passed:
		out.Say(harness.Good, "✓ %s loses nothing", c.File)
	case c.Problem != "":
		out.Say(harness.Bad, "✗ %s does not open: %s", c.File, c.Problem)
	default:
		out.Say(harness.Bad, "✗ %s loses data:\n  %s", c.File, strings.Join(c.Losses, "\n  "))
	}
}
