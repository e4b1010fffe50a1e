package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"ledger/cmd/ledger/internal/site"
	"ledger/engine/play/harness"
)

func init() { register("docs", "Write a static site of a folder's rules and plays.", &docsCmd{}) }

type docsCmd struct {
	Folder     string `arg:"" help:"The folder of .ledger and .play files."`
	Output     string `short:"o" required:"" placeholder:"SITE" help:"The folder to write the site in."`
	Manual     string `placeholder:"FOLDER" help:"A folder of Markdown pages to include as the manual."`
	Title      string `placeholder:"TEXT" help:"The site's name. The default is the folder's name."`
	Playground string `placeholder:"FILE" help:"Let readers edit and run the rules in the page. FILE is this release's ledger-playground.js."`
	JSON       bool   `help:"Report as JSON."`
}

func (c *docsCmd) Run(con *console) error {
	if c.Output == "" {
		return usagef("-o needs the folder to write the site in")
	}
	for _, folder := range []string{c.Folder, cmp.Or(c.Manual, c.Folder)} {
		if info, err := fs.Stat(con.files, folder); err != nil {
			return fmt.Errorf("there is no folder %s", folder)
		} else if !info.IsDir() {
			return usagef("%s is a file, and a site is made of a folder, such as %s", folder, filepath.Dir(folder))
		}
	}
	full, err := filepath.Abs(c.Folder)
	if err != nil {
		return err
	}
	engine, err := c.readEngine(con)
	if err != nil {
		return err
	}
	built, err := site.Build(context.Background(), con.files, site.Options{
		Folder: filepath.ToSlash(c.Folder), Manual: filepath.ToSlash(c.Manual), Title: cmp.Or(c.Title, filepath.Base(full)), Engine: engine,
	})
	if err == nil {
		err = built.Write(c.Output)
	}
	if err == nil {
		err = c.report(con, built)
	}
	if err == nil && !built.Passed() {
		return errReported
	}
	return err
}

// readEngine refuses the engine of another release, whose results could differ from those on the pages.
func (c *docsCmd) readEngine(con *console) ([]byte, error) {
	if c.Playground == "" {
		return nil, nil
	}
	engine, err := fs.ReadFile(con.files, c.Playground)
	if err != nil {
		return nil, fileError("read", c.Playground, err)
	}
	firstLine, _, _ := bytes.Cut(engine, []byte("\n"))
	if string(bytes.TrimSpace(firstLine)) != "// The playground of ledger "+version {
		return nil, fmt.Errorf("%s is not the ledger-playground.js of ledger %s; download it from the same release as the command", c.Playground, version)
	}
	return engine, nil
}

func (c *docsCmd) report(con *console, built *site.Site) error {
	index := filepath.Join(c.Output, "index.html")
	if c.JSON {
		return con.json(map[string]any{
			"passed": built.Passed(), "index": index, "pages": built.Pages, "verdict": built.Verdict(),
			"diagnostics": orEmpty(built.Diagnostics), "warnings": orEmpty(built.Warnings),
		})
	}
	con.out.Diagnostics(built.Diagnostics)
	for _, warning := range built.Warnings {
		con.out.Say(harness.Warning, "%s", warning)
	}
	tone := harness.Good
	if !built.Passed() {
		tone = harness.Bad
	}
	for _, result := range built.Results {
		if !result.Passed() {
			con.out.Say(harness.Bad, "✗ %s\n  %s", result.Title, strings.ReplaceAll(result.Failures[0].String(), "\n", "\n  "))
		}
	}
	con.out.Say(harness.Plain, "wrote %s: open %s", harness.Plural(built.Pages, "page"), index)
	con.out.Say(tone, "%s", built.Verdict())
	return nil
}
