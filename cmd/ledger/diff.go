package main

import (
	"fmt"
	"io/fs"

	"ledger/engine"
	"ledger/engine/play/harness"
)

func init() {
	register("diff", "Name the first actor and field in which two saves differ.", &diffCmd{})
}

type diffCmd struct {
	A    string `arg:"" help:"A save."`
	B    string `arg:"" help:"The save to compare it with."`
	JSON bool   `help:"Report as JSON."`
}

type diffJSON struct {
	Same       bool               `json:"same"`
	Difference *engine.Difference `json:"difference,omitempty"`
}

func (c *diffCmd) Run(con *console) error {
	a, err := fs.ReadFile(con.files, c.A)
	if err != nil {
		return fileError("read", c.A, err)
	}
	b, err := fs.ReadFile(con.files, c.B)
	if err != nil {
		return fileError("read", c.B, err)
	}
	difference, err := engine.Diff(a, b)
	switch {
	case err != nil:
		return fmt.Errorf("cannot compare %s with %s: %w", c.A, c.B, err)
	case c.JSON:
		err = con.json(diffJSON{difference == nil, difference})
	case difference == nil:
		con.out.Say(harness.Good, "✓ the two worlds are the same")
	default:
		con.out.Say(harness.Bad, "✗ %s", difference)
	}
	if err == nil && difference != nil {
		return errReported
	}
	return err
}
