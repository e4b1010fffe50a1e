package files

import (
	"bytes"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"

	"ledger/extension/internal/gd"
)

// FS is Godot's file system. It takes every path that Godot does: res://, user://, absolute and relative.
type FS struct {
	// Base is the folder that a relative path starts from, and the project's when empty.
	Base string
}

// Resolve returns the path that Godot knows a name by.
func (f FS) Resolve(name string) string {
	switch {
	case strings.HasPrefix(name, "uid://"):
		return gd.CallStatic("ResourceUID", "ensure_path", name).(string)
	case strings.HasPrefix(name, "/") || strings.Contains(name, ":/") || strings.Contains(name, `:\`):
		return name
	case f.Base == "":
		return "res://" + name
	}
	return strings.TrimSuffix(f.Base, "/") + "/" + name
}

// Stat gives a file's size without reading it, and no time.
func (f FS) Stat(name string) (fs.FileInfo, error) {
	full := f.Resolve(name)
	switch {
	case gd.CallStatic("FileAccess", "file_exists", full) == true:
		return info{name: path.Base(name), size: gd.CallStatic("FileAccess", "get_size", full).(int64)}, nil
	case gd.CallStatic("DirAccess", "dir_exists_absolute", full) == true:
		return info{name: path.Base(name), mode: fs.ModeDir}, nil
	}
	return nil, &fs.PathError{Op: "stat", Path: name, Err: fs.ErrNotExist}
}

// ReadFile reads a whole file.
func (f FS) ReadFile(name string) ([]byte, error) {
	if _, err := f.Stat(name); err != nil {
		return nil, err
	}
	data := gd.CallStatic("FileAccess", "get_file_as_bytes", f.Resolve(name)).([]byte)
	if gd.CallStatic("FileAccess", "get_open_error") != int64(0) {
		return nil, &fs.PathError{Op: "read", Path: name, Err: errors.New("the file could not be opened")}
	}
	return data, nil
}

// ReadDir lists a folder by name.
func (f FS) ReadDir(name string) ([]fs.DirEntry, error) {
	if _, err := f.Stat(name); err != nil {
		return nil, err
	}
	var entries []fs.DirEntry
	for method, mode := range map[string]fs.FileMode{"get_files_at": 0, "get_directories_at": fs.ModeDir} {
		for _, child := range gd.CallStatic("DirAccess", method, f.Resolve(name)).([]string) {
			entries = append(entries, fs.FileInfoToDirEntry(info{name: child, mode: mode}))
		}
	}
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return entries, nil
}

// Open reads nothing until the file is read, so that a caller can refuse it by its size.
func (f FS) Open(name string) (fs.File, error) { return open(f, name) }

type source interface {
	fs.StatFS
	fs.ReadFileFS
}

func open(from source, name string) (fs.File, error) {
	stat, err := from.Stat(name)
	if err != nil {
		return nil, err
	}
	return &file{from: from, name: name, stat: stat}, nil
}

type file struct {
	from source
	name string
	stat fs.FileInfo
	rest *bytes.Reader
}

func (f *file) Stat() (fs.FileInfo, error) { return f.stat, nil }
func (f *file) Close() error               { return nil }

func (f *file) Read(into []byte) (int, error) {
	if f.rest == nil {
		data, err := f.from.ReadFile(f.name)
		if err != nil {
			return 0, err
		}
		f.rest = bytes.NewReader(data)
	}
	return f.rest.Read(into)
}

type info struct {
	name string
	size int64
	mode fs.FileMode
}

func (i info) Name() string       { return i.name }
func (i info) Size() int64        { return i.size }
func (i info) Mode() fs.FileMode  { return i.mode | 0o444 }
func (i info) ModTime() time.Time { return time.Time{} }
func (i info) IsDir() bool        { return i.mode.IsDir() }
func (i info) Sys() any           { return nil }
