package main

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"ledger/cmd/ledger/internal/swap"
	"ledger/lang"
	"ledger/lang/disk"
)

// replayFlags change what a play runs on, so that any one run of a simulation can be run again.
type replayFlags struct {
	Seed    *int64      `placeholder:"N" help:"Start from this seed, in place of the play's own."`
	Set     []override  `placeholder:"NAME=VALUE" sep:"none" help:"Give a const, or a base such as Knight.Armour, another value."`
	Swap    []swap.Swap `placeholder:"OLD=NEW" sep:"none" help:"Put another name wherever the play says this one, such as Ogre=Troll."`
	Against []string    `placeholder:"FILE" sep:"none" help:"Start on this catalog, in place of the one that the play names."`
}

type override struct{ name, value string }

func (o *override) UnmarshalText(text []byte) error {
	name, value, _ := strings.Cut(string(text), "=")
	if o.name, o.value = strings.TrimSpace(name), strings.TrimSpace(value); o.name == "" || o.value == "" {
		return fmt.Errorf("write NAME=VALUE, such as Knight.Armour=12, and not %q", text)
	}
	return nil
}

func (f *replayFlags) options() []lang.Option {
	var options []lang.Option
	for _, o := range f.Set {
		options = append(options, lang.Set(o.name, o.value))
	}
	var files []string
	for _, name := range f.Against {
		files = append(files, filepath.ToSlash(name))
	}
	return append(options, lang.Against(files...))
}

// files returns the file system to load the plays from, with the swaps made.
func (f *replayFlags) files(fsys fs.FS, paths []string) (fs.FS, error) {
	if len(f.Swap) == 0 {
		return fsys, nil
	}
	plays, err := disk.Find(fsys, paths, ".play")
	if err != nil {
		return nil, err
	}
	if err := swap.Check(fsys, plays, f.Swap); err != nil {
		return nil, usageError{err}
	}
	return swap.FS(fsys, f.Swap), nil
}
