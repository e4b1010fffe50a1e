package main

import (
	"context"

	"ledger/engine/play"
	"ledger/internal/harness"
)

func init() { register("play", "Run plays.", &playCmd{}) }

type playCmd struct {
	Paths  []string `arg:"" optional:"" default:"." help:"Play files, or folders to search. The current folder when unsaid."`
	Match  string   `name:"run" placeholder:"TEXT" help:"Run only the plays with this text in their titles, in any case."`
	Seed   *int64   `placeholder:"N" help:"Start each play from this seed, in place of its own."`
	Hash   bool     `help:"Print the hash of each play's world as it ends."`
	Cover  bool     `help:"List the rules, modifiers and abilities that no play reached."`
	Strict bool     `help:"Fail on a warning too, and on what --cover lists."`
}

func (c *playCmd) Run(con *console) error {
	options := harness.Options{Play: play.Options{Seed: c.Seed, Hash: c.Hash}, Match: c.Match, Cover: c.Cover, Strict: c.Strict}
	if code := harness.Play(context.Background(), con.files, c.Paths, options, con.out).Code(); code != 0 {
		return exitCode(code)
	}
	return nil
}
