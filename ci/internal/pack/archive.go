package main

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

const addon = "addons/ledger"

// An archive is the contents of a zip, by name.
type archive map[string]entry

type entry struct {
	data []byte
	mode fs.FileMode
}

func zipAddon(out string, libraries []string) error {
	files := archive{}
	project := os.DirFS("godot_project")
	err := fs.WalkDir(project, addon, func(name string, found fs.DirEntry, err error) error {
		switch {
		case name == addon+"/bin":
			return fs.SkipDir // ci/build's output works only on this machine.
		case err != nil || found.IsDir() || path.Ext(name) == ".uid": // Godot creates .uid files in each project.
			return err
		}
		return files.add(name, filepath.Join("godot_project", name), 0o644)
	})
	if err != nil {
		return err
	}
	if err := files.addPrograms(addon, "bin", libraries); err != nil {
		return err
	}
	files.dropAbsentLibraries()
	return files.write(out)
}

func zipCommand(out, program string) error {
	files := archive{}
	if err := files.addPrograms("", "", []string{program}); err != nil {
		return err
	}
	return files.write(out)
}

func (a archive) add(name, file string, mode fs.FileMode) error {
	data, err := os.ReadFile(file)
	a[name] = entry{data, mode}
	return err
}

// addPrograms puts the programs in a folder under top, and the licences that go with them in top.
func (a archive) addPrograms(top, folder string, programs []string) error {
	for _, program := range programs {
		if err := a.add(path.Join(top, folder, filepath.Base(program)), program, 0o755); err != nil {
			return err
		}
	}
	text, err := notices(programs)
	if err != nil {
		return err
	}
	a[path.Join(top, "THIRD-PARTY.txt")] = entry{text, 0o644}
	return a.add(path.Join(top, "LICENSE"), "LICENSE", 0o644)
}

var libraryLine = regexp.MustCompile(`^\S+ = "(bin/[^"]+)"`)

// dropAbsentLibraries removes the line of each library that is not in the zip. An export to that platform then gets
// Godot's own warning, which names the platform.
func (a archive) dropAbsentLibraries() {
	const name = addon + "/ledger.gdextension"
	var kept []byte
	for line := range strings.Lines(string(a[name].data)) {
		if library := libraryLine.FindStringSubmatch(line); library == nil || a[addon+"/"+library[1]].data != nil {
			kept = append(kept, line...)
		}
	}
	a[name] = entry{kept, 0o644}
}

// write gives the same bytes for the same contents: the order and the dates are fixed.
func (a archive) write(out string) error {
	var zipped bytes.Buffer
	writer := zip.NewWriter(&zipped)
	for _, name := range slices.Sorted(maps.Keys(a)) {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)}
		header.SetMode(a[name].mode)
		file, err := writer.CreateHeader(header)
		if err == nil {
			_, err = file.Write(a[name].data)
		}
		if err != nil {
			return fmt.Errorf("zipping %s: %w", name, err)
		}
	}
	if err := writer.Close(); err != nil {
		return err
	}
	return os.WriteFile(out, zipped.Bytes(), 0o644)
}
