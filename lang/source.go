package lang

import (
	"io/fs"
	"testing/fstest"

	"ledger/internal/ir"
)

func init() { //nolint:gochecknoinits // The engine needs this, and it is no part of the public API.
	ir.LoadSource = loadSource
}

// sourceOf returns what a loader has read.
func (l *loader) sourceOf(path string) *ir.Sources {
	source := &ir.Sources{Path: path, Files: l.texts}
	for _, o := range l.options.Overrides {
		source.Overrides = append(source.Overrides, [2]string{o.Name, o.Value})
	}
	return source
}

func loadSource(source *ir.Sources) *ir.Catalog {
	var opts []Option
	for _, o := range source.Overrides {
		opts = append(opts, Set(o[0], o[1]))
	}
	if catalog, _ := Load(sourceFS(source.Files), source.Path, opts...); catalog != nil {
		return ir.Open(catalog)
	}
	return nil
}

// A sourceFS takes any path, as the file system that the source came from may have.
type sourceFS map[string][]byte

func (files sourceFS) Open(path string) (fs.File, error) {
	data, found := files[path]
	if !found {
		return nil, fs.ErrNotExist
	}
	return fstest.MapFS{"file": {Data: data}}.Open("file")
}
