package main

import (
	"embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"ledger/engine/play/harness"
)

func init() { register("init", "Write a small catalog and its plays, to start from.", &initCmd{}) }

//go:embed starter
var starter embed.FS

var starterFiles = []string{"rules.ledger", "rules.play"}

type initCmd struct {
	Folder string `arg:"" optional:"" default:"." help:"The folder to write in. The default is the current folder."`
}

func (c *initCmd) Run(con *console) error {
	for _, name := range starterFiles {
		path := filepath.Join(c.Folder, name)
		if _, err := os.Lstat(path); err == nil {
			return fmt.Errorf("%s is already there, so nothing was written; name another folder", path)
		}
	}
	if err := os.MkdirAll(c.Folder, 0o777); err != nil {
		return fileError("make", c.Folder, err)
	}
	for _, name := range starterFiles {
		path := filepath.Join(c.Folder, name)
		if err := writeStarter(name, path); err != nil {
			return fileError("write", path, err)
		}
		con.out.Say(harness.Plain, "wrote %s", path)
	}
	con.out.Say(harness.Plain, "Run the plays with `ledger play`, then change a number in the rules and run them again.")
	return nil
}

func writeStarter(name, path string) error {
	text, err := starter.ReadFile("starter/" + name)
	if err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(text)
	return errors.Join(err, file.Close())
}
