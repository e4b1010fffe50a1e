package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/natefinch/atomic"

	"ledger/engine/play/harness"
	"ledger/lang"
	"ledger/lang/disk"
)

func init() { register("fmt", "Format catalogs and plays in the standard style.", &fmtCmd{}) }

type fmtCmd struct {
	Paths []string `arg:"" optional:"" default:"." help:"Files, or folders to search. The default is the current folder."`
	Check bool     `help:"Change nothing: list the files that would change, and fail if there are any."`
	JSON  bool     `help:"Report as JSON."`
}

type fmtJSON struct {
	Passed      bool              `json:"passed"`
	Changed     []string          `json:"changed"`
	Diagnostics []lang.Diagnostic `json:"diagnostics"`
}

func (c *fmtCmd) Run(con *console) error {
	files, err := disk.Find(con.files, c.Paths, ".ledger", ".play")
	if err != nil {
		return err
	}
	if len(files) == 0 {
		return fmt.Errorf("there is no .ledger or .play file in %s", strings.Join(c.Paths, ", "))
	}
	report, failed := fmtJSON{Changed: []string{}, Diagnostics: []lang.Diagnostic{}}, false
	for _, name := range files {
		changed, found, err := c.format(name)
		if err != nil {
			con.err.Say(harness.Bad, "ledger: %v", err)
		} else if changed {
			report.Changed = append(report.Changed, name)
		}
		report.Diagnostics, failed = append(report.Diagnostics, found...), failed || err != nil || len(found) > 0
	}
	report.Passed = !failed && (!c.Check || len(report.Changed) == 0)
	if c.JSON {
		err = con.json(report)
	} else {
		con.err.Diagnostics(report.Diagnostics)
		for _, name := range report.Changed {
			con.out.Say(harness.Plain, "%s", name)
		}
	}
	if err == nil && !report.Passed {
		return errReported
	}
	return err
}

func (c *fmtCmd) format(name string) (changed bool, found []lang.Diagnostic, err error) {
	// Reading one byte more than the size limit is enough for Format to refuse the file.
	const readLimit = 16<<20 + 1
	file, err := os.Open(name)
	if err != nil {
		return false, nil, err
	}
	text, err := io.ReadAll(io.LimitReader(file, readLimit))
	if err = errors.Join(err, file.Close()); err != nil {
		return false, nil, err
	}
	formatted, found := lang.Format(name, string(text))
	if changed = formatted != string(text); changed && !c.Check {
		err = replaceFile(name, formatted)
	}
	return changed, found, err
}

// replaceFile replaces a file atomically, so that a crash cannot leave half of the text. An atomic rename would
// overwrite a symbolic link and ignore a read-only flag, so both are checked first.
func replaceFile(name, text string) error {
	target, err := filepath.EvalSymlinks(name)
	if err != nil {
		return err
	}
	if info, err := os.Stat(target); err == nil && info.Mode().Perm()&0o200 == 0 {
		return fmt.Errorf("%s is read-only, and was left as it is", name)
	}
	return atomic.WriteFile(target, strings.NewReader(text))
}
