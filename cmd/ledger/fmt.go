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

func init() { register("fmt", "Lay out catalogs and plays in the one style.", &fmtCmd{}) }

type fmtCmd struct {
	Paths []string `arg:"" optional:"" default:"." help:"Files, or folders to search. The current folder when unsaid."`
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
	// One byte past the limit of a file is enough for it to be refused.
	const most = 16<<20 + 1
	file, err := os.Open(name)
	if err != nil {
		return false, nil, err
	}
	text, err := io.ReadAll(io.LimitReader(file, most))
	if err = errors.Join(err, file.Close()); err != nil {
		return false, nil, err
	}
	formatted, found := lang.Format(name, string(text))
	if changed = formatted != string(text); changed && !c.Check {
		err = replace(name, formatted)
	}
	return changed, found, err
}

// replace swaps a file's text in one step, so that a crash cannot leave half of it.
// A swap would undo a link, and get past a read-only mark, so both are seen to first.
func replace(name, text string) error {
	target, err := filepath.EvalSymlinks(name)
	if err != nil {
		return err
	}
	if info, err := os.Stat(target); err == nil && info.Mode().Perm()&0o200 == 0 {
		return fmt.Errorf("%s is read-only, and was left as it is", name)
	}
	return atomic.WriteFile(target, strings.NewReader(text))
}
