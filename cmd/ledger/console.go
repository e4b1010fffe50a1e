package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/fatih/color"
	"github.com/mattn/go-isatty"

	"ledger/engine/play/harness"
	"ledger/lang"
	"ledger/lang/disk"
)

// A console is what a subcommand reads from and writes to. Results go to out, and other messages go to err.
type console struct {
	files    fs.FS
	out, err harness.Printer
}

func newConsole() *console {
	con := &console{files: disk.FS{}, out: harness.Printer{W: os.Stdout}, err: harness.Printer{W: os.Stderr}}
	if supportsColour(os.Stdout) {
		con.out = harness.Printer{W: color.Output, Paint: paint}
	}
	if supportsColour(os.Stderr) {
		con.err = harness.Printer{W: color.Error, Paint: paint}
	}
	return con
}

func supportsColour(stream *os.File) bool {
	return os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && isatty.IsTerminal(stream.Fd())
}

var colours = map[harness.Tone]color.Attribute{harness.Good: color.FgGreen, harness.Warning: color.FgYellow, harness.Bad: color.FgRed}

func paint(tone harness.Tone, line string) string {
	style := color.New(colours[tone], color.Bold)
	style.EnableColor()
	return style.Sprint(line)
}

// json writes a value as the whole of a subcommand's output.
func (con *console) json(value any) error {
	var text, safe bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		return err
	}
	// The encoder leaves some terminal control characters unescaped.
	for _, r := range text.String() {
		if harness.IsTerminalControl(r) {
			fmt.Fprintf(&safe, `\u%04x`, r)
		} else {
			safe.WriteRune(r)
		}
	}
	_, err := safe.WriteTo(con.out.W)
	return err
}

// catalog loads a catalog, and ignores its warnings.
func (con *console) catalog(path string, asJSON bool) (*lang.Catalog, error) {
	catalog, diagnostics := lang.Load(con.files, filepath.ToSlash(path))
	if catalog == nil {
		return nil, con.reportLoadErrors(diagnostics, asJSON)
	}
	return catalog, nil
}

// reportLoadErrors reports the diagnostics of a file that did not load.
func (con *console) reportLoadErrors(diagnostics []lang.Diagnostic, asJSON bool) error {
	if !asJSON {
		con.err.Diagnostics(diagnostics)
	} else if err := con.json(map[string]any{"diagnostics": diagnostics}); err != nil {
		return err
	}
	return errReported
}

// orEmpty makes a list marshal as [] and never as null.
func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}
