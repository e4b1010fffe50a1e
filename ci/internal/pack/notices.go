package main

import (
	"bytes"
	"debug/buildinfo"
	"debug/macho"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const goTitle = "Go, with its standard library"

var (
	licenceName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents|ofl|ftl)([-_]\w+)?(\.txt|\.md)?$`)
	// Test data, and the parts of Go that are its own tools or are left out unless asked for.
	notLinked = regexp.MustCompile(`(^|/)testdata$|^(src/cmd|src/crypto/internal/boring|test|misc|lib)$`)
)

// notices gathers the licences of Go and of every module linked into the programs. A module with no licence is an
// error.
func notices(programs []string) ([]byte, error) {
	root, err := goOutput("env", "GOROOT")
	if err != nil {
		return nil, err
	}
	folders := map[string]string{goTitle: root}
	for _, program := range programs {
		info, err := readBuildInfo(program)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", program, err)
		}
		if filepath.Ext(program) == ".dll" {
			folders["The mingw-w64 runtime, on Windows"] = os.Getenv("MINGW_SOURCE")
		}
		for _, module := range info.Deps {
			title := module.Path + " " + module.Version
			if folders[title] != "" {
				continue
			}
			if folders[title], err = goOutput("list", "-m", "-f", "{{.Dir}}", module.Path); err != nil {
				return nil, err
			}
		}
	}
	text, err := licencesOf(folders)
	return append([]byte("Ledger's binaries hold the software below. Ship this file, and LICENSE, wherever they go.\n"), text...), err
}

// licencesOf joins the licences of some folders, which are given by their titles.
func licencesOf(folders map[string]string) (text []byte, err error) {
	for _, title := range slices.Sorted(maps.Keys(folders)) {
		licences, err := licencesIn(folders[title])
		if err != nil {
			return nil, fmt.Errorf("%s: %w", title, err)
		}
		text = fmt.Appendf(text, "\n%s\n%s\n\n%s", strings.Repeat("=", 80), title, licences)
	}
	return text, nil
}

func readBuildInfo(program string) (*buildinfo.BuildInfo, error) {
	data, err := os.ReadFile(program)
	if err != nil {
		return nil, err
	}
	if universal, err := macho.NewFatFile(bytes.NewReader(data)); err == nil {
		data = data[universal.Arches[0].Offset:]
	}
	return buildinfo.Read(bytes.NewReader(data))
}

// licencesIn also searches subfolders, where a module keeps the licences of the fonts and code that it bundles.
func licencesIn(folder string) ([]byte, error) {
	var texts [][]byte
	files := os.DirFS(folder)
	err := fs.WalkDir(files, ".", func(name string, file fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case file.IsDir() && notLinked.MatchString(name):
			return fs.SkipDir
		case !file.IsDir() && licenceName.MatchString(file.Name()):
			text, err := fs.ReadFile(files, name)
			if !slices.ContainsFunc(texts, func(seen []byte) bool { return bytes.Equal(seen, text) }) {
				texts = append(texts, text)
			}
			return err
		}
		return nil
	})
	if err == nil && texts == nil {
		err = fmt.Errorf("there is no licence in %s", folder)
	}
	return bytes.Join(texts, []byte("\n")), err
}

func goOutput(args ...string) (string, error) {
	command := exec.Command("go", args...)
	command.Stderr = os.Stderr
	out, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w", command, err)
	}
	return strings.TrimSpace(string(out)), nil
}
