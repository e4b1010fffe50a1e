package analysis

import (
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"ledger/lang/internal/check"
	"ledger/lang/internal/syntax"
)

// Workspace holds files and what has been worked out about them. Work is done
// when it is asked for, and kept until a file that it read changes.
type Workspace struct {
	read      func(path string) (string, error)
	list      func(folder string) []string
	listed    []string
	documents map[string]*document
	catalogs  map[string]*catalog // by their roots
	units     map[string]*unit    // by their top file
	users     map[string][]string // the files that name each file; nil when out of date
}

// document is one version of a file.
type document struct {
	text   string
	err    error
	buffer bool // the text is an editor's, not the disk's

	file   *syntax.File
	named  []string // the files that it names
	tokens []syntax.Token
}

// New returns a workspace that reads saved files with read, and lists folders with list.
func New(read func(path string) (string, error), list func(folder string) []string) *Workspace {
	return &Workspace{read: read, list: list, documents: map[string]*document{}, catalogs: map[string]*catalog{}, units: map[string]*unit{}}
}

// SetFiles names the project's files, and reads again all that is not a buffer.
func (w *Workspace) SetFiles(paths []string) {
	w.listed, w.users = nil, nil
	for _, path := range paths {
		w.listed = append(w.listed, check.Clean(path))
	}
	for path, d := range w.documents {
		if !d.buffer {
			w.Close(path)
		}
	}
	w.forgetChangedFolders()
}

// forgetChangedFolders drops the catalogs that looked in a folder which now has other files, as for an icon.
func (w *Workspace) forgetChangedFolders() {
	now := map[string][]string{}
	isStale := func(c *catalog) bool {
		for folder, names := range c.listed {
			if _, known := now[folder]; !known {
				now[folder] = w.list(folder)
			}
			if !slices.Equal(names, now[folder]) {
				return true
			}
		}
		return false
	}
	maps.DeleteFunc(w.catalogs, func(_ string, c *catalog) bool { return isStale(c) })
	maps.DeleteFunc(w.units, func(_ string, u *unit) bool { return slices.ContainsFunc(u.catalogs, isStale) })
}

// Edit gives a file's unsaved text.
func (w *Workspace) Edit(path, text string) { w.put(path, &document{text: text, buffer: true}) }

// Close goes back to a file's saved text.
func (w *Workspace) Close(path string) {
	text, err := w.read(check.Clean(path))
	w.put(path, &document{text: text, err: err})
}

func (w *Workspace) put(path string, d *document) {
	path = check.Clean(path)
	old := w.documents[path]
	if old != nil && old.text == d.text && (old.err == nil) == (d.err == nil) {
		if old.buffer != d.buffer {
			old.buffer, w.users = d.buffer, nil
		}
		return
	}
	w.documents[path], w.users = d, nil
	maps.DeleteFunc(w.catalogs, func(_ string, c *catalog) bool { return c.opened[path] })
	maps.DeleteFunc(w.units, func(top string, u *unit) bool { return top == path || u.reads(path) })
}

// unparsed returns a file that need not hold rules, such as a table's.
func (w *Workspace) unparsed(path string) *document {
	path = check.Clean(path)
	d := w.documents[path]
	if d == nil {
		d = &document{}
		d.text, d.err = w.read(path)
		w.documents[path] = d
	}
	return d
}

func (w *Workspace) document(path string) *document {
	path = check.Clean(path)
	d := w.unparsed(path)
	if d.file == nil {
		d.file = syntax.Parse(path, d.text)
		d.named = namedBy(d.file)
	}
	return d
}

func namedBy(f *syntax.File) (paths []string) {
	visit := func(s syntax.Stmt) {
		for _, written := range pathsOf(s) {
			paths = append(paths, check.Join(f.Source.Path, written.Value))
		}
	}
	if syntax.IsPlay(f.Source.Path) {
		syntax.Walk(f.Decls, visit)
		return paths
	}
	for _, s := range f.Decls {
		visit(s)
	}
	return paths
}

func pathsOf(s syntax.Stmt) []*syntax.String {
	switch s := s.(type) {
	case *syntax.Use:
		return s.Paths
	case *syntax.Reload:
		if s.Path.Value != "" {
			return []*syntax.String{s.Path}
		}
	default:
	}
	return nil
}

func (d *document) scanned() []syntax.Token {
	if d.tokens == nil {
		_, d.tokens = syntax.Scan(d.file.Source.Path, d.text)
	}
	return d.tokens
}

// offset turns a line and column into bytes. A place past the end is the end.
func (d *document) offset(line, column int) int {
	source := d.file.Source
	if line > source.Lines() {
		return len(source.Text)
	}
	span := source.Line(max(line, 1))
	text := span.Raw()
	for ; column > 1 && text != ""; column-- {
		_, size := utf8.DecodeRuneInString(text)
		text = text[size:]
	}
	return int(span.End) - len(text)
}

// Text returns a file's text as the workspace sees it.
func (w *Workspace) Text(path string) string { return w.unparsed(path).text }

// Files lists the project's files, the buffers, and all that they name.
func (w *Workspace) Files() []string {
	w.link()
	return slices.DeleteFunc(slices.Sorted(maps.Keys(w.users)), func(path string) bool { return w.documents[path].err != nil })
}

// Sheets lists the files that the tables of [Workspace.Files] are read from. It checks no catalog.
func (w *Workspace) Sheets() (sheets []string) {
	for _, path := range w.Files() {
		for _, s := range w.document(path).file.Decls {
			if table, ok := s.(*syntax.Table); ok && table.Path != nil {
				if sheet := check.Join(path, table.Path.Value); w.unparsed(sheet).err == nil {
					sheets = append(sheets, sheet)
				}
			}
		}
	}
	slices.Sort(sheets)
	return slices.Compact(sheets)
}

// link works out which files name which.
func (w *Workspace) link() {
	if w.users != nil {
		return
	}
	w.users = map[string][]string{}
	var queue []string
	add := func(path string) {
		if _, seen := w.users[path]; !seen {
			w.users[path], queue = nil, append(queue, path)
		}
	}
	for _, path := range w.listed {
		add(path)
	}
	for path, d := range w.documents {
		if d.buffer {
			add(path)
		}
	}
	for len(queue) > 0 {
		user := queue[0]
		queue = queue[1:]
		for _, named := range w.document(user).named {
			add(named)
			w.users[named] = append(w.users[named], user)
		}
	}
}

// rootFiles lists the files at the top of all that names a file: plays, and catalog
// files that nothing names. A file that nothing names is its own top.
func (w *Workspace) rootFiles(path string) (tops []string) {
	if syntax.IsPlay(path) {
		return []string{path}
	}
	w.link()
	seen, queue := map[string]bool{path: true}, []string{path}
	for i := 0; i < len(queue); i++ {
		users := w.users[queue[i]]
		if len(users) == 0 || syntax.IsPlay(queue[i]) {
			tops = append(tops, queue[i])
			continue
		}
		for _, user := range users {
			if !seen[user] {
				seen[user], queue = true, append(queue, user)
			}
		}
	}
	if len(tops) == 0 { // a cycle of uses, which any of its files brings in whole
		return []string{slices.Min(queue)}
	}
	slices.SortFunc(tops, strings.Compare)
	return tops
}
