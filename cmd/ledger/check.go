package main

import (
	"fmt"
	"strings"

	"ledger/engine/play/harness"
	"ledger/lang"
	"ledger/lang/disk"
)

func init() { register("check", "Report the errors and warnings in catalogs and plays.", &checkCmd{}) }

type checkCmd struct {
	Paths  []string `arg:"" optional:"" default:"." help:"Files, or folders to search. The default is the current folder."`
	Strict bool     `help:"Fail on a warning too."`
	JSON   bool     `help:"Report as JSON."`
}

type checkJSON struct {
	Passed      bool              `json:"passed"`
	Files       []string          `json:"files"`
	Diagnostics []lang.Diagnostic `json:"diagnostics"`
}

func (c *checkCmd) Run(con *console) error {
	files, err := disk.Find(con.files, c.Paths, ".ledger", ".play")
	if err != nil {
		return err
	}
	if len(files) == 0 {
		return fmt.Errorf("there is no .ledger or .play file in %s", strings.Join(c.Paths, ", "))
	}
	var plays, catalogs []string
	for _, name := range files {
		if harness.IsPlay(name) {
			plays = append(plays, name)
		} else {
			catalogs = append(catalogs, name)
		}
	}
	loaded := harness.Load(con.files, plays, catalogs)
	errors, warnings := harness.Count(loaded.Diagnostics)
	passed := errors == 0 && (warnings == 0 || !c.Strict)
	if c.JSON {
		err = con.json(checkJSON{passed, loaded.Files, orEmpty(loaded.Diagnostics)})
	} else {
		con.out.Diagnostics(loaded.Diagnostics)
		tone, mark, found := harness.Good, "✓", "no errors"
		if !passed {
			tone, mark = harness.Bad, "✗"
		}
		if errors > 0 {
			found = harness.Plural(errors, "error")
		}
		if warnings > 0 {
			found += ", " + harness.Plural(warnings, "warning")
		}
		con.out.Say(tone, "%s %s, %s", mark, harness.Plural(len(loaded.Files), "file"), found)
	}
	if err == nil && !passed {
		return errReported
	}
	return err
}
