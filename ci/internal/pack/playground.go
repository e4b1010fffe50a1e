package main

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const playgroundPackage = "./cmd/ledger/internal/playground/wasm"

// writePlayground builds the engine for the browser, and writes it as one script, with Go's loader and the licences.
// A page that is opened as a file may load a script, but may not fetch a .wasm file.
func writePlayground(out, version string) error {
	work, err := os.MkdirTemp("", "playground")
	if err != nil {
		return err
	}
	defer os.RemoveAll(work)
	if err := errors.Join(os.Setenv("GOOS", "js"), os.Setenv("GOARCH", "wasm")); err != nil {
		return err
	}
	program := filepath.Join(work, "engine.wasm")
	if output, err := exec.Command("go", "build", "-trimpath", "-ldflags", "-s -w", "-o", program, playgroundPackage).CombinedOutput(); err != nil {
		return fmt.Errorf("%w\n%s", err, output)
	}
	root, rootErr := goOutput("env", "GOROOT")
	loader, loaderErr := os.ReadFile(filepath.Join(root, "lib/wasm/wasm_exec.js"))
	wasm, wasmErr := os.ReadFile(program)
	licences, licencesErr := playgroundLicences(root)
	var zipped bytes.Buffer
	zipper := gzip.NewWriter(&zipped)
	_, zipErr := zipper.Write(wasm)
	if err := errors.Join(rootErr, loaderErr, wasmErr, licencesErr, zipErr, zipper.Close()); err != nil {
		return err
	}
	parts, err := json.Marshal(map[string]any{"loader": string(loader), "gzippedWasm": zipped.Bytes(), "licences": string(licences)})
	if err != nil {
		return err
	}
	// `ledger docs` checks the first line.
	return os.WriteFile(out, fmt.Appendf(nil, "// The playground of ledger %s\nconst ledgerEngine = %s;\n", version, parts), 0o644)
}

// playgroundLicences asks Go for the modules, since debug/buildinfo cannot read WebAssembly.
func playgroundLicences(goRoot string) ([]byte, error) {
	modules, err := goOutput("list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}\t{{.Dir}}{{end}}{{end}}", playgroundPackage)
	if err != nil {
		return nil, err
	}
	folders := map[string]string{goTitle: goRoot}
	for line := range strings.Lines(modules) {
		title, folder, _ := strings.Cut(strings.TrimSpace(line), "\t")
		folders[title] = folder
	}
	own, ownErr := os.ReadFile("LICENSE")
	others, err := licencesOf(folders)
	return append(own, others...), errors.Join(ownErr, err)
}
