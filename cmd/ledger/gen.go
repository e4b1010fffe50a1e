package main

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"ledger/cmd/ledger/internal/gdscript"
	"ledger/engine/play/harness"
)

func init() { register("gen", "Write code from a catalog.", &genCmd{}) }

type genCmd struct {
	GDScript gdscriptCmd `cmd:"" name:"gdscript" help:"Write a catalog's names as GDScript constants, which Godot checks as it parses a script."`
}

type gdscriptCmd struct {
	File   string `arg:"" help:"A .ledger file."`
	Output string `short:"o" placeholder:"FILE" help:"Write to this file, and not to standard output."`
	Class  string `placeholder:"NAME" help:"The class's name. The default for rules.ledger is RulesNames."`
}

func (c *gdscriptCmd) Run(con *console) error {
	class := c.Class
	if class == "" {
		class = gdscript.ClassFor(filepath.Base(c.File))
	} else if !gdscript.IsClassName(class) {
		return usagef("%q is not a valid class name: use a capital letter, and then letters, digits and _", class)
	}
	catalog, err := con.catalog(c.File, false)
	if err != nil {
		return err
	}
	script := gdscript.Names(catalog, class)
	if c.Output == "" {
		con.out.Say(harness.Plain, "%s", script)
		return nil
	}
	switch old, err := fs.ReadFile(con.files, c.Output); {
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return fileError("write", c.Output, err)
	case len(old) > 0 && !strings.Contains(string(old), gdscript.Header):
		return fmt.Errorf("%s was not written by `ledger gen gdscript`, so it is left alone", c.Output)
	}
	return writeOutput(c.Output, script)
}
