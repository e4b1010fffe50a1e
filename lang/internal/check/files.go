package check

import (
	"errors"
	"io/fs"
	slash "path"
	"regexp"
	"slices"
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
	Path    string
	At      Span
	written string // the path as it is written there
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

func rootOf(p *syntax.String) Root { return Root{Join(p.Source.Path, p.Value), p.Span, p.Value} }

func rootsOf(use *syntax.Use) []Root {
	var roots []Root
	for _, p := range use.Paths {
		roots = append(roots, rootOf(p))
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
	folders    folders
	byText     map[string][]*syntax.File
	following  map[*syntax.File]bool // its uses are being followed
	twins      int
	files      []*syntax.File
	incomplete bool // some file is missing, or could not be parsed at all
}

func newFileCollector(list *diag.List, open Opener, listFolder func(string) []string) *fileCollector {
	return &fileCollector{
		list: list, open: open, folders: folders{list: listFolder}, reached: map[string]bool{}, taken: map[*syntax.File]bool{},
		byText: map[string][]*syntax.File{}, following: map[*syntax.File]bool{},
	}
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
	if spelled := g.folders.respell(root); spelled != root.written {
		warnOfLetterCase(g.list, root, spelled)
	}
	if g.taken[file] {
		return
	}
	g.taken[file] = true
	if first := g.twinOf(file); first != nil {
		g.followTwin(file, first)
		return
	}
	g.following[file] = true
	defer delete(g.following, file)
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

func warnOfLetterCase(list *diag.List, root Root, spelled string) {
	list.Warnf(root.At, CodeLetterCase, "the file is %s: with other capitals it is found here, but not on Linux or in an exported game", diag.Quote(spelled)).
		Replace(root.At, strings.Replace(root.At.Raw(), root.written, spelled, 1))
}

// twinOf returns a file already taken that has the same text, or nil. Many file systems, Godot's among them, cannot say
// whether two paths lead to one file, and an export turns a link into a copy, so every host goes by the text.
// Files that declare nothing often share a text by chance, so those must share a name too.
func (g *fileCollector) twinOf(file *syntax.File) *syntax.File {
	path, text := file.Source.Path, file.Source.Text
	declares := slices.ContainsFunc(file.Decls, func(decl syntax.Stmt) bool {
		_, isUse := decl.(*syntax.Use)
		return !isUse
	})
	for _, first := range g.byText[text] {
		if declares || strings.EqualFold(slash.Base(path), slash.Base(first.Source.Path)) {
			return first
		}
	}
	if !file.Unread {
		g.byText[text] = append(g.byText[text], file)
	}
	return nil
}

// maxTwins stops links between folders from multiplying the paths to follow.
const maxTwins = 10_000

// followTwin takes what a twin uses, since a true copy in another folder may use other files than the first did.
func (g *fileCollector) followTwin(twin, first *syntax.File) {
	if g.twins++; g.following[first] || g.twins > maxTwins {
		return
	}
	g.following[first] = true
	defer delete(g.following, first)
	for _, decl := range twin.Decls {
		if use, ok := decl.(*syntax.Use); ok && !use.Broken {
			for _, used := range rootsOf(use) {
				g.collect(used)
			}
		}
	}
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
	if spelled := g.folders.respell(root); spelled != root.written {
		d.Message += "; did you mean " + diag.Quote(spelled) + "?"
		d.Fix = &diag.Fix{Place: d.Place, Text: strings.Replace(root.At.Raw(), root.written, spelled, 1)}
	} else if rest, ok := strings.CutPrefix(root.written, "res://"); ok && !strings.HasPrefix(root.At.Source.Path, "res://") {
		d.Message = "only Godot knows `res://`: write the path from this file's folder, which works everywhere"
		if relative := g.folders.findAbove(root.At.Source.Path, rest); relative != "" {
			d.Message += ", as in " + diag.Quote(relative)
			d.Fix = &diag.Fix{Place: d.Place, Text: strings.Replace(root.At.Raw(), root.written, relative, 1)}
		}
	} else if errors.Is(err, fs.ErrNotExist) && slash.Ext(root.Path) == "" {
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
func digest(files []*syntax.File, tables []*table, overrides []Override) uint64 {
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
	for _, t := range tables {
		if t.source != nil {
			write(t.source.Text)
		}
	}
	for _, o := range overrides {
		write(o.Name + "=" + o.Value)
	}
	return hash.Sum64()
}
