package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"

	"ledger/engine/play"
	"ledger/engine/play/harness"
	"ledger/lang"
)

func init() { register("play", "Run plays.", &playCmd{}) }

type playCmd struct {
	Paths  []string    `arg:"" optional:"" default:"." help:"Play files, or folders to search. The default is the current folder."`
	Match  string      `name:"run" placeholder:"TEXT" help:"Run only the plays with this text in their titles, in any case."`
	Replay replayFlags `embed:""`
	Hash   bool        `help:"Print the hash of each play's world as it ends."`
	Cover  bool        `help:"Report each rule, modifier or ability that no play reaches."`
	Strict bool        `help:"Fail on a warning too, and on what --cover lists."`
	Watch  bool        `help:"Run again whenever a file is saved, until Ctrl+C."`
	JUnit  string      `name:"junit" placeholder:"FILE" help:"Also write the results to this file, as JUnit XML."`
	JSON   bool        `help:"Report as JSON."`
}

func (c *playCmd) Run(con *console) error {
	// Without this check, "--junit *.play" would overwrite the first play file.
	if isSource(c.JUnit) {
		return usagef("--junit names the file to write, such as plays.xml, but %s is a source file", c.JUnit)
	}
	if c.Watch {
		ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
		defer stop()
		return watch(ctx, con, c.Paths, func(ctx context.Context, loaded func([]string)) error {
			_, err := c.runOnce(ctx, con, loaded)
			return err
		})
	}
	code, err := c.runOnce(context.Background(), con, nil)
	if err == nil && code != exitOK {
		return exitCode(code)
	}
	return err
}

func (c *playCmd) runOnce(ctx context.Context, con *console, loaded func(files []string)) (code int, err error) {
	out := con.out
	if c.JSON {
		out = harness.Printer{W: io.Discard}
	}
	files, err := c.Replay.files(con.files, c.Paths)
	if err != nil {
		return 0, err
	}
	report := harness.Play(ctx, files, c.Paths, harness.Options{
		Play:  play.Options{Seed: c.Replay.Seed, Hash: c.Hash, Expects: c.JSON},
		Match: c.Match, Cover: c.Cover, Strict: c.Strict, Load: c.Replay.options(), OnLoad: loaded,
	}, out)
	if c.JSON {
		err = con.json(c.asJSON(report))
	}
	if err == nil && c.JUnit != "" {
		err = writeJUnit(c.JUnit, report)
	}
	return report.Code(), err
}

type playJSON struct {
	Passed      bool              `json:"passed"`
	Problem     string            `json:"problem,omitempty"`
	Diagnostics []lang.Diagnostic `json:"diagnostics"`
	Plays       []resultJSON      `json:"plays"`
	Cover       []play.Part       `json:"cover,omitzero"`
}

type resultJSON struct {
	Passed bool `json:"passed"`
	// Hash is text, since many readers of JSON round a number of 64 bits.
	Hash string `json:"hash,omitempty"`
	play.Result
}

func (c *playCmd) asJSON(report *harness.Report) playJSON {
	all := playJSON{report.Code() == exitOK, report.Problem, orEmpty(report.Diagnostics), []resultJSON{}, report.Parts}
	for _, result := range report.Results {
		one := resultJSON{Passed: result.Passed(), Result: result}
		if c.Hash {
			one.Hash = fmt.Sprintf("%016x", result.Hash)
		}
		all.Plays = append(all.Plays, one)
	}
	return all
}
