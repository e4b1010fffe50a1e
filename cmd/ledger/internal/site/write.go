package site

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
)

// manifestName is the file in which a site lists what it wrote.
const manifestName = ".ledger-site.json"

// A manifest lists the digests that each file of a site may have. A file with another digest belongs to the user.
type manifest map[string][]string

func digest(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

// Write puts the site in a folder, and removes the files that only an earlier site had. If that would overwrite a file
// that the user wrote or edited, Write changes nothing.
func (s *Site) Write(folder string) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	root, err := os.OpenRoot(folder)
	if err != nil {
		return err
	}
	defer root.Close()
	old, err := readManifest(root)
	if err != nil {
		return fmt.Errorf("%s is not a site's list of files: %w", path.Join(folder, manifestName), err)
	}
	next, both, names := manifest{}, maps.Clone(old), slices.Sorted(maps.Keys(s.Files))
	for _, name := range names {
		next[name] = []string{digest(s.Files[name])}
		both[name] = slices.Concat(old[name], next[name])
		if _, err := root.Lstat(name); !errors.Is(err, fs.ErrNotExist) && !both.owns(root, name) {
			return fmt.Errorf("%s is in the way, and is not as `ledger docs` wrote it; nothing was changed. Move it, or choose another folder with -o",
				path.Join(folder, name))
		}
	}
	// The manifest lists both sites while we write, so that the next run still recognizes the files if this run is
	// interrupted.
	if err := both.write(root); err != nil {
		return err
	}
	for name := range old {
		if next[name] == nil && old.owns(root, name) {
			// Also remove the parent folders that are now empty.
			for name != "." && root.Remove(name) == nil {
				name = path.Dir(name)
			}
		}
	}
	for _, name := range names {
		if err := errors.Join(root.MkdirAll(path.Dir(name), 0o777), root.WriteFile(name, s.Files[name], 0o666)); err != nil {
			return fmt.Errorf("writing the site in %s: %w", folder, err)
		}
	}
	return next.write(root)
}

func readManifest(root *os.Root) (manifest, error) {
	data, err := root.ReadFile(manifestName)
	if errors.Is(err, fs.ErrNotExist) {
		return manifest{}, nil
	}
	var m manifest
	if err == nil {
		err = json.Unmarshal(data, &m)
	}
	if err == nil && m == nil {
		err = errors.New("it is null")
	}
	return m, err
}

func (m manifest) owns(root *os.Root, name string) bool {
	if info, err := root.Lstat(name); err != nil || !info.Mode().IsRegular() {
		return false
	}
	data, err := root.ReadFile(name)
	return err == nil && slices.Contains(m[name], digest(data))
}

func (m manifest) write(root *os.Root) error {
	data, err := json.MarshalIndent(m, "", " ")
	if err != nil {
		return err
	}
	return root.WriteFile(manifestName, data, 0o666)
}
