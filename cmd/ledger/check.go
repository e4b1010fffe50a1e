package main

import (
	"fmt"
	"slices"
	"strings"

	"ledger/engine/play/harness"
	"ledger/lang"
	"ledger/lang/disk"
)

func init() { register("check", "Report the errors and warnings in catalogs and plays.", &checkCmd{}) }

type checkCmd struct {
	Paths  []string `arg:"" optional:"" default:"." help:"Files, or folders to search. The default is the current folder."`
	Save   []string `sep:"none" placeholder:"FILE" help:"Also open this save, or each one in this folder, and fail if it would lose anything."`
	Strict bool     `help:"Fail on a warning too."`
	JSON   bool     `help:"Report as JSON."`
}

type checkJSON struct {
	Passed      bool              `json:"passed"`
	Files       []string          `json:"files"`
	Diagnostics []lang.Diagnostic `json:"diagnostics"`
	Saves       []saveCheck       `json:"saves,omitempty"`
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
	var saves []saveCheck
	if len(c.Save) > 0 && errors == 0 {
		if saves, err = checkSaves(con.files, c.Save, loaded); err != nil {
			return err
		}
	}
	failing := len(slices.DeleteFunc(slices.Clone(saves), func(s saveCheck) bool { return s.Passed }))
	passed := errors == 0 && failing == 0 && (warnings == 0 || !c.Strict)
	if c.JSON {
		err = con.json(checkJSON{passed, loaded.Files, orEmpty(loaded.Diagnostics), saves})
	} else {
		con.out.Diagnostics(loaded.Diagnostics)
		for _, save := range saves {
			save.print(con.out)
		}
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
		if failing > 0 {
			found += fmt.Sprintf(", %d of %s failing", failing, harness.Plural(len(saves), "save"))
		}
		con.out.Say(tone, "%s %s, %s", mark, harness.Plural(len(loaded.Files), "file"), found)
	}
	if err == nil && !passed {
		return errReported
	}
	return err
}
