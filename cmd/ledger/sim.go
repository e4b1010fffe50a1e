package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/mattn/go-isatty"
	"github.com/schollz/progressbar/v3"

	"ledger/cmd/ledger/internal/lab"
	"ledger/cmd/ledger/internal/labreport"
	"ledger/cmd/ledger/internal/swap"
	"ledger/engine/play/harness"
	"ledger/lang/disk"
)

func init() { register("sim", "Run the plays that have a measure over many seeds.", &simCmd{}) }

type simCmd struct {
	Paths    []string    `arg:"" help:"Play files, or folders to search."`
	Runs     int         `default:"1000" placeholder:"N" help:"How many seeds to run each play on. The default is 1000."`
	Seed     int64       `default:"1" placeholder:"N" help:"The first seed. The default is 1."`
	Match    string      `name:"run" placeholder:"TEXT" help:"Run only the plays with this text in their titles, in any case."`
	Set      []string    `sep:"none" placeholder:"NAME=VALUE" help:"Give a const, or an Archetype.Stat, another value."`
	Swap     []swap.Swap `sep:"none" placeholder:"OLD=NEW" help:"Put another name wherever the plays say this one, such as Ogre=Troll."`
	Clock    string      `placeholder:"EVENT" help:"Count time in this event, such as TurnEnded. EVENT:ACTOR counts only those on one actor."`
	Sweep    []string    `sep:"none" placeholder:"NAME=FROM..TO:STEP" help:"Run at each of these values too. NAME=A,B,C lists values or names. Two sweeps make a grid."`
	Weights  []string    `placeholder:"STAT" help:"Show how the measures move when each of these stats rises by 1. STAT:STEP adds another amount. An effect's name shows what holding it is worth."`
	Against  []string    `sep:"none" placeholder:"FILE" help:"Compare with the same plays under this other catalog."`
	FailPast *string     `placeholder:"PERCENT" help:"With --against, fail on a difference that is larger than this, and more than noise."`
	JSON     bool        `xor:"format" help:"Report as JSON."`
	CSV      bool        `xor:"format" help:"Report as CSV."`
	HTML     *string     `placeholder:"FILE" help:"Also write the report as a page with charts."`
}

func (c *simCmd) Run(con *console) error {
	report, err := c.runStudy(con)
	if content, ok := errors.AsType[lab.ContentError](err); ok {
		if content.Against {
			con.err.Say(harness.Bad, "ledger: the plays cannot run on the other catalog, --against %s:", strings.Join(c.Against, ", "))
		}
		return con.reportLoadErrors(content.Diagnostics, c.JSON)
	} else if _, ok := errors.AsType[lab.UsageError](err); ok {
		return usageError{err}
	} else if err != nil {
		return err
	}
	switch {
	case c.JSON:
		err = con.json(report)
	case c.CSV:
		err = labreport.CSV(con.out.W, report)
	default:
		labreport.Text(con.out, report)
	}
	if err == nil && c.HTML != nil {
		var page string
		if page, err = labreport.HTML(report); err == nil {
			err = writeOutput(*c.HTML, page)
		}
	}
	if err == nil && !report.Passed {
		if c.CSV {
			con.err.Say(harness.Bad, "%s", labreport.Verdict(report))
		}
		return errReported
	}
	return err
}

func (c *simCmd) runStudy(con *console) (*lab.Report, error) {
	options, err := c.options(con)
	if err != nil {
		return nil, err
	}
	files, err := disk.Find(con.files, c.Paths, ".play")
	if err != nil {
		return nil, err
	}
	if len(files) == 0 {
		return nil, fmt.Errorf("there is no .play file in %s", strings.Join(c.Paths, ", "))
	}
	for _, name := range files {
		if path.Ext(name) == ".ledger" {
			return nil, usagef("%s holds rules, and plays are in .play files", name)
		}
	}
	study, err := lab.Plan(con.files, files, options)
	if err != nil {
		return nil, err
	}
	if isatty.IsTerminal(os.Stderr.Fd()) && os.Getenv("TERM") != "dumb" {
		bar := progressbar.NewOptions(study.Total, progressbar.OptionSetWriter(con.err.W), progressbar.OptionShowCount(),
			progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish(), progressbar.OptionSetWidth(30))
		study.Progress = func(runs int) { _ = bar.Add(runs) } // a bar that cannot be drawn is no reason to stop
	}
	return study.Run(context.Background())
}

func (c *simCmd) options(con *console) (lab.Options, error) {
	options := lab.Options{Runs: c.Runs, FirstSeed: c.Seed, Match: c.Match, Set: c.Set, Swaps: c.Swap, Clock: c.Clock, Sweeps: c.Sweep, Weights: c.Weights}
	isFolder := func(name string) bool {
		info, err := fs.Stat(con.files, name)
		return err == nil && info.IsDir()
	}
	if c.HTML != nil && (*c.HTML == "" || strings.HasPrefix(*c.HTML, "-") || isSource(*c.HTML) || isFolder(*c.HTML)) {
		return options, usagef("--html %s: name the page to write, such as report.html", *c.HTML)
	}
	for _, name := range c.Against {
		if isFolder(name) || harness.IsPlay(name) {
			return options, usagef("--against %s: name the other version's .ledger file", name)
		}
		options.Against = append(options.Against, filepath.ToSlash(name))
	}
	if c.FailPast != nil {
		limit, err := strconv.ParseFloat(strings.TrimSuffix(*c.FailPast, "%"), 64)
		if err != nil {
			return options, usagef("--fail-past %s: it must be a percentage, such as 5", *c.FailPast)
		}
		options.FailPast = &limit
	}
	return options, nil
}
