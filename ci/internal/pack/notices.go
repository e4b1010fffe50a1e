package main

import (
	"bytes"
	"debug/buildinfo"
	"debug/macho"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var licenceName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents)([-._].*)?$`)

// notices gathers the licences of Go and of every module that is linked into the programs. One with none is an error.
func notices(programs []string) ([]byte, error) {
	root, err := goOutput("env", "GOROOT")
	if err != nil {
		return nil, err
	}
	folders := map[string]string{"Go, with its standard library": root}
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
	text := []byte("Ledger's binaries hold the software below. Ship this file, and LICENSE, wherever they go.\n")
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

func licencesIn(folder string) ([]byte, error) {
	files, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	var texts [][]byte
	for _, file := range files {
		if !file.IsDir() && licenceName.MatchString(file.Name()) {
			text, err := os.ReadFile(filepath.Join(folder, file.Name()))
			if err != nil {
				return nil, err
			}
			texts = append(texts, text)
		}
	}
	if texts == nil {
		return nil, fmt.Errorf("there is no licence in %s", folder)
	}
	return bytes.Join(texts, []byte("\n")), nil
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
