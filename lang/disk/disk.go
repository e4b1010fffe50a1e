package disk

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// FS is the machine's file system. Unlike [os.DirFS] it takes any path that the system does, absolute or with
// "..", since a catalog may use a file anywhere.
type FS struct{}

// Open opens a file.
func (FS) Open(name string) (fs.File, error) { return os.Open(name) }

// Stat describes a file.
func (FS) Stat(name string) (fs.FileInfo, error) { return os.Stat(name) }

// ReadFile reads a whole file.
func (FS) ReadFile(name string) ([]byte, error) { return os.ReadFile(name) }

// ReadDir lists a folder, by name.
func (FS) ReadDir(name string) ([]fs.DirEntry, error) { return os.ReadDir(name) }

// Find replaces each folder among the paths with the files in it, at any depth and by name, that have one of the
// extensions. It skips hidden names and links to folders. Any other path stays, whatever its extension and
// though it be missing, for its reader to report. No path appears twice, and all have forward slashes.
func Find(fsys fs.FS, paths []string, extensions ...string) ([]string, error) {
	var files []string
	seen := map[string]bool{}
	add := func(name string) {
		if key := path.Clean(name); !seen[key] {
			seen[key], files = true, append(files, name)
		}
	}
	for _, name := range paths {
		name = filepath.ToSlash(name)
		if info, err := fs.Stat(fsys, name); err != nil || !info.IsDir() {
			add(name)
		} else if err := Walk(fsys, name, func(name string, entry fs.DirEntry) {
			if entry.Type()&^fs.ModeSymlink == 0 && slices.Contains(extensions, path.Ext(name)) {
				add(name)
			}
		}); err != nil {
			return nil, err
		}
	}
	return files, nil
}

// Walk visits all that is in a folder and not hidden. Unlike [fs.WalkDir] it keeps a prefix such as res:// whole.
func Walk(fsys fs.FS, folder string, visit func(name string, entry fs.DirEntry)) error {
	entries, err := fs.ReadDir(fsys, folder)
	if err != nil {
		return err
	}
	prefix := strings.TrimPrefix(strings.TrimSuffix(folder, "/")+"/", "./")
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		if visit(prefix+entry.Name(), entry); entry.IsDir() {
			if err := Walk(fsys, prefix+entry.Name(), visit); err != nil {
				return err
			}
		}
	}
	return nil
}
