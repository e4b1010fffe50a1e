package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// isSource reports whether a path names a file that a designer writes.
func isSource(path string) bool {
	return filepath.Ext(path) == ".ledger" || filepath.Ext(path) == ".play"
}

// writeOutput writes a file that a subcommand was asked for, and makes its folder.
func writeOutput(path, text string) error {
	err := os.MkdirAll(filepath.Dir(path), 0o777)
	if err == nil {
		err = os.WriteFile(path, []byte(text), 0o666)
	}
	return fileError("write", path, err)
}

// fileError rewrites a file system error without the name of the system call. It returns nil for nil.
func fileError(verb, path string, err error) error {
	if errors.Is(err, fs.ErrNotExist) && verb == "read" {
		err = errors.New("there is no such file")
	} else if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot %s %s: %w", verb, path, err)
}
