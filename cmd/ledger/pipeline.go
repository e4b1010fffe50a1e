package main

import (
	"strings"

	"ledger/engine/play/harness"
)

func init() {
	register("pipeline", "Show a pool's rules as they would run, first to last.", &pipelineCmd{})
}

type pipelineCmd struct {
	File string `arg:"" help:"A .ledger file."`
	Pool string `arg:"" help:"One of its pools, such as Health."`
	JSON bool   `help:"Report as JSON."`
}

func (c *pipelineCmd) Run(con *console) error {
	catalog, err := con.catalog(c.File, c.JSON)
	if err != nil {
		return err
	}
	text, err := catalog.Pipeline(c.Pool)
	if err != nil {
		return usageError{err}
	}
	if c.JSON {
		return con.json(map[string]any{"pool": c.Pool, "lines": strings.Split(strings.TrimSuffix(text, "\n"), "\n")})
	}
	con.out.Say(harness.Plain, "%s", text)
	return nil
}
