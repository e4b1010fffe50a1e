package main

import (
	"context"
	"path/filepath"
	"regexp"
	"strconv"

	"ledger/engine/play"
	"ledger/lang"
)

func init() { register("explain", "Show where the numbers of a play's step came from.", &explainCmd{}) }

type explainCmd struct {
	Step   string      `arg:"" help:"The step, as FILE.play:LINE."`
	Replay replayFlags `embed:""`
	JSON   bool        `help:"Report as JSON."`
}

// stepLocation also accepts a trailing column or colon, because users copy locations from reports.
var stepLocation = regexp.MustCompile(`^(.+\.play):(\d{1,9})(?::\d*)?$`)

func (c *explainCmd) Run(con *console) error {
	place := stepLocation.FindStringSubmatch(c.Step)
	if place == nil {
		return usagef("name a step as FILE.play:LINE, such as fight.play:12, and not as %q", c.Step)
	}
	line, _ := strconv.Atoi(place[2]) // the pattern matches only digits
	files, err := c.Replay.files(con.files, place[1:2])
	if err != nil {
		return err
	}
	plays, diagnostics := lang.LoadPlays(files, filepath.ToSlash(place[1]), c.Replay.options()...)
	if plays == nil {
		return con.reportLoadErrors(diagnostics, c.JSON)
	}
	steps, err := play.NewRunner(plays, play.Options{Seed: c.Replay.Seed}).Explain(context.Background(), line)
	if err != nil {
		return err
	}
	if c.JSON {
		return con.json(map[string]any{"steps": steps})
	}
	con.out.Steps(steps)
	return nil
}
