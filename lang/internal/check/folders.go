package check

import (
	slash "path"
	"path/filepath"
	"slices"
	"strings"
)

// folders lists each folder once.
type folders struct {
	list  func(folder string) []string // may be nil
	names map[string]map[string][]string
}

// in returns the names in the folder that holds a path, by their lower case.
func (f *folders) in(path string) map[string][]string {
	folder, _ := slash.Split(path)
	if !strings.HasSuffix(folder, "://") && folder != "/" {
		folder = strings.TrimSuffix(folder, "/")
	}
	if folder == "" {
		folder = "."
	}
	if f.names[folder] == nil && f.list != nil {
		names := map[string][]string{}
		for _, name := range f.list(folder) {
			names[strings.ToLower(name)] = append(names[strings.ToLower(name)], name)
		}
		if f.names == nil {
			f.names = map[string]map[string][]string{}
		}
		f.names[folder] = names
	}
	return f.names[folder]
}

// respell returns a written path with the letter case that its folders and its file really have.
func (f *folders) respell(root Root) string {
	const longest = 4096
	if len(root.written) > longest {
		return root.written
	}
	spelled := ""
	for rest := root.written; rest != ""; {
		end := strings.IndexAny(rest+"/", `/\`)
		name, separator := rest[:end], rest[end:min(end+1, len(rest))]
		if name != "" && name != "." && name != ".." && !strings.HasSuffix(name, ":") {
			found := f.in(Join(root.At.Source.Path, spelled+name))[strings.ToLower(name)]
			if len(found) > 0 && !slices.Contains(found, name) {
				name = found[0]
			}
		}
		spelled, rest = spelled+name+separator, rest[end+len(separator):]
	}
	return spelled
}

// findAbove looks for a path in a file's folder and in those above it. It returns the way there from that file, or "".
func (f *folders) findAbove(from, path string) string {
	const mostLevels = 8
	for range mostLevels {
		found := Join(from, path)
		if f.in(found)[strings.ToLower(slash.Base(found))] != nil {
			if folder := slash.Dir(from); slash.IsAbs(folder) || !strings.HasPrefix(found, "../") {
				if relative, err := filepath.Rel(folder, found); err == nil {
					return filepath.ToSlash(relative)
				}
			}
			return path
		}
		path = "../" + path
	}
	return ""
}
