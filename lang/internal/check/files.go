package check

import (
	"errors"
	"io/fs"
	slash "path"
	"regexp"
	"strings"

	"github.com/zeebo/xxh3"

	"ledger/lang/internal/diag"
	"ledger/lang/internal/syntax"
)

// Opener reads and parses a catalog's file. If two paths lead to one file it may return the same tree for both.
// Its error ends the sentence "cannot read the file:".
type Opener func(path string) (*syntax.File, error)

// Root is a file that a catalog starts from. At is the text that names it, if there is any.
type Root struct {
	Path string
	At   Span
}

// anchor matches what makes a path absolute, and must outlast cleaning: a scheme, a drive or a network share.
var anchor = regexp.MustCompile(`^([A-Za-z][A-Za-z0-9+.-]*://?|//)`)

// Clean returns the shortest spelling of a slash path, which may start with a prefix such as res://.
func Clean(name string) string {
	prefix := anchor.FindString(name)
	return prefix + slash.Clean(name[len(prefix):])
}

// Join returns the path of a file as it is written in another.
func Join(from, written string) string {
	written = strings.ReplaceAll(written, `\`, "/")
	if slash.IsAbs(written) || anchor.MatchString(written) {
		return Clean(written)
	}
	folder, _ := slash.Split(from)
	return Clean(folder + written)
}

func rootsOf(use *syntax.Use) []Root {
	var roots []Root
	for _, p := range use.Paths {
		roots = append(roots, Root{Join(p.Source.Path, p.Value), p.Span})
	}
	return roots
}

// fileCollector puts the files of a catalog in declared order. A file is claimed before those that it uses are
// followed, so a cycle of uses just ends.
type fileCollector struct {
	list       *diag.List
	open       Opener
	reached    map[string]bool
	taken      map[*syntax.File]bool
	files      []*syntax.File
	incomplete bool // some file is missing, or could not be parsed at all
}

func (g *fileCollector) collect(root Root) {
	if g.reached[root.Path] {
		return
	}
	g.reached[root.Path] = true
	if strings.HasSuffix(root.Path, ".play") {
		g.unreadable(root, errors.New("it holds plays, and a catalog is made of .ledger files"))
		return
	}
	file, err := g.open(root.Path)
	if err != nil {
		g.unreadable(root, err)
		return
	}
	if g.taken[file] {
		return
	}
	g.taken[file] = true
	addParseErrors(g.list, file)
	g.incomplete = g.incomplete || file.Unread || hasNoReadableLines(file)
	for _, decl := range file.Decls {
		if use, ok := decl.(*syntax.Use); ok {
			g.incomplete = g.incomplete || use.Broken
			if !use.Broken {
				for _, used := range rootsOf(use) {
					g.collect(used)
				}
			}
		}
	}
	g.files = append(g.files, file)
}

// hasNoReadableLines reports whether a file is empty or ends its lines in CR alone. That one error explains every name
// that the file was meant to declare, so their uses are not reported.
func hasNoReadableLines(file *syntax.File) bool {
	text := file.Source.Text
	return diag.HasErrors(file.Diagnostics) && (len(file.Decls) == 0 || strings.Count(text, "\r") > strings.Count(text, "\r\n"))
}

func (g *fileCollector) unreadable(root Root, err error) {
	g.incomplete = true
	d := Unreadable(root, err)
	if errors.Is(err, fs.ErrNotExist) && slash.Ext(root.Path) == "" {
		if _, err := g.open(root.Path + ".ledger"); err == nil {
			d.Message += "; did you mean " + diag.Quote(slash.Base(root.Path)+".ledger") + "?"
		}
	}
	g.list.Add(d)
}

// Unreadable is the error for a file that could not be read, at the text that names it.
func Unreadable(root Root, err error) diag.Diagnostic {
	cause := err.Error()
	if errors.Is(err, fs.ErrNotExist) {
		cause = "there is no such file"
	} else if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		cause = pathErr.Err.Error()
	}
	d := diag.Diagnostic{Place: root.At.Place(), Severity: diag.Error, Code: CodeFile}
	d.Message = "cannot read `" + root.Path + "`: " + cause
	if root.At.Source == nil {
		d.File, d.Message = root.Path, "cannot read it: "+cause
	}
	return d
}

// addParseErrors adds the parser's diagnostics for a file.
func addParseErrors(list *diag.List, file *syntax.File) {
	for _, d := range file.Diagnostics {
		list.Add(d)
	}
}

// digest hashes the text of a catalog. It leaves out what an editor may change on its own: a BOM, the kind of
// line break, and trailing blanks.
func digest(files []*syntax.File, overrides []Override) uint64 {
	hash := xxh3.New()
	write := func(text string) {
		_, _ = hash.WriteString(text)
		_, _ = hash.WriteString("\n")
	}
	for _, file := range files {
		for line := range strings.Lines(strings.TrimSpace(strings.TrimPrefix(file.Source.Text, diag.BOM))) {
			write(strings.TrimRight(line, " \t\r\n"))
		}
		write("\x00")
	}
	for _, o := range overrides {
		write(o.Name + "=" + o.Value)
	}
	return hash.Sum64()
}
