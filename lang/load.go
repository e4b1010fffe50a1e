package lang

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"

	"ledger/internal/ir"
	"ledger/lang/internal/check"
	"ledger/lang/internal/syntax"
)

// Option changes how a catalog or a play file is loaded.
type Option func(*loader)

// Set gives a const, or an archetype's base, another value. The name is "Const", "Archetype.Stat" or
// "Archetype.Stat.Portion", and the value is written as in a catalog: "12", "20%" or "1.5s".
// A name that the catalog lacks is an error.
func Set(name, value string) Option {
	return func(l *loader) {
		l.options.Overrides = append(l.options.Overrides, check.Override{Name: name, Value: value})
	}
}

// Against starts plays on the catalog made of these files, in place of the one that they name.
// [Load] takes no notice of it.
func Against(paths ...string) Option { return func(l *loader) { l.against = roots(paths...) } }

// Load reads and checks a .ledger file with all that it uses. The catalog is nil if any diagnostic is an error.
//
// A used file's path is joined to that of the file that names it, cleaned, and handed to fsys as it is: it may
// start with "..", with "/" or with a prefix such as "res://", if fsys takes such paths.
// If fsys is an [fs.ReadDirFS], a path whose letter case differs from the file's gets a warning.
// If it is an [fs.ReadFileFS] too, an unknown name is looked for in the files beside those of the catalog.
func Load(fsys fs.FS, path string, opts ...Option) (*Catalog, []Diagnostic) {
	l := newLoader(fsys, opts)
	checked := check.Load(roots(path), l.open, l.options)
	if checked.IR == nil {
		return nil, checked.Diagnostics
	}
	checked.IR.SetSources(l.sourceOf(path))
	return &Catalog{ir.Seal(checked.IR)}, checked.Diagnostics
}

// LoadPlays reads and checks a .play file with its catalogs, as [Load] does. The diagnostics include those of the
// catalogs, except the warnings that the plays make untrue, such as one about an event that only a play raises.
func LoadPlays(fsys fs.FS, path string, opts ...Option) (*Plays, []Diagnostic) {
	l, root := newLoader(fsys, opts), roots(path)[0]
	text, err := l.text(root.Path)
	if err != nil {
		return nil, []Diagnostic{check.Unreadable(root, err)}
	}
	checked := check.LoadPlays(syntax.ParsePlay(root.Path, text), l.catalog, check.Options{List: l.list, Peek: l.peek})
	if checked.IR == nil {
		return nil, checked.Diagnostics
	}
	return &Plays{ir.SealPlays(checked.IR)}, checked.Diagnostics
}

func roots(paths ...string) []check.Root {
	var all []check.Root
	for _, path := range paths {
		all = append(all, check.Root{Path: check.Clean(path)})
	}
	return all
}

// loader reads and parses each file once.
type loader struct {
	fsys    fs.FS
	options check.Options
	against []check.Root
	byPath  map[string]*syntax.File
	texts   map[string][]byte // all that has been read, by path
	small   map[string]bool   // the listed files that are worth a peek
	byStamp map[stamp][]opened
}

// stamp narrows down which of the files already read a path may lead to.
type stamp struct{ size, changed int64 }

type opened struct {
	info fs.FileInfo
	file *syntax.File
}

func newLoader(fsys fs.FS, opts []Option) *loader {
	l := &loader{fsys: fsys, byPath: map[string]*syntax.File{}, texts: map[string][]byte{}, byStamp: map[stamp][]opened{}, small: map[string]bool{}}
	l.options.List, l.options.Peek, l.options.ReadTable = l.list, l.peek, l.text
	for _, opt := range opts {
		opt(l)
	}
	return l
}

// catalog checks a catalog of a play file. The first is the one that the plays start on.
func (l *loader) catalog(roots []check.Root) *check.Catalog {
	if len(l.against) > 0 {
		roots = l.against
	}
	checked := check.Load(roots, l.open, l.options)
	l.against, l.options.SkipUnknown = nil, true
	return checked
}

func (l *loader) open(path string) (*syntax.File, error) {
	if file := l.byPath[path]; file != nil {
		return file, nil
	}
	info, err := l.stat(path)
	if err != nil {
		return nil, err
	}
	// On a disk, two paths may lead to one file: out of a folder and back in, or through a link.
	key := stamp{info.Size(), info.ModTime().UnixNano()}
	for _, known := range l.byStamp[key] {
		if os.SameFile(known.info, info) {
			l.texts[path] = l.texts[known.file.Source.Path]
			return known.file, nil
		}
	}
	text, err := l.read(path, info)
	if err != nil {
		return nil, err
	}
	file := syntax.ParseCatalog(path, text)
	if l.byPath[path] = file; os.SameFile(info, info) {
		l.byStamp[key] = append(l.byStamp[key], opened{info, file})
	}
	return file, nil
}

// list returns the names in a folder. A file system that cannot list one only goes without some advice.
func (l *loader) list(folder string) (names []string) {
	if fsys, ok := l.fsys.(fs.ReadDirFS); ok {
		entries, _ := fsys.ReadDir(folder)
		for _, entry := range entries {
			names = append(names, entry.Name())
			if strings.HasSuffix(entry.Name(), ".ledger") {
				info, err := entry.Info()
				l.small[check.Join(folder+"/", entry.Name())] = err == nil && info.Mode().IsRegular() && info.Size() <= 1<<20
			}
		}
	}
	return names
}

// peek returns the text of a file that list found, unless the file is large or odd.
func (l *loader) peek(name string) string {
	if fsys, ok := l.fsys.(fs.ReadFileFS); ok && l.small[name] {
		text, _ := fsys.ReadFile(name)
		return string(text)
	}
	return ""
}

// text returns the whole of a file.
func (l *loader) text(path string) (string, error) {
	info, err := l.stat(path)
	if err != nil {
		return "", err
	}
	return l.read(path, info)
}

func (l *loader) stat(path string) (fs.FileInfo, error) {
	info, err := fs.Stat(l.fsys, path)
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, errors.New("it is a folder")
	case info.Size() > syntax.MaxFileSize:
		return nil, errors.New("it is larger than the limit of 16 MiB")
	}
	return info, nil
}

// read stops one byte past the limit, which is enough for the parser to refuse a file that hid its size.
func (l *loader) read(path string, info fs.FileInfo) (string, error) {
	file, err := l.fsys.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	var text strings.Builder
	text.Grow(int(max(info.Size(), 0)))
	_, err = io.Copy(&text, io.LimitReader(file, syntax.MaxFileSize+1))
	l.texts[path] = []byte(text.String())
	return text.String(), err
}
