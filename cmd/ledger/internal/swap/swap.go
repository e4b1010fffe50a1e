package swap

import (
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"ledger/internal/spell"
	"ledger/lang"
)

// A Swap puts New wherever a play says Old. If Old is the name that a `make` gives an actor, New replaces that
// actor's archetype.
type Swap struct{ Old, New string }

var nameForm = regexp.MustCompile(`^[\pL_][\pL\pN\pM_]*$`)

// IsName reports whether a text has the form of a name.
func IsName(text string) bool { return nameForm.MatchString(text) }

// UnmarshalText reads OLD=NEW.
func (s *Swap) UnmarshalText(text []byte) error {
	before, after, _ := strings.Cut(string(text), "=")
	if s.Old, s.New = strings.TrimSpace(before), strings.TrimSpace(after); !IsName(s.Old) || !IsName(s.New) {
		return fmt.Errorf("write OLD=NEW, such as Ogre=Troll, and not %q", text)
	}
	return nil
}

func (s Swap) String() string { return s.Old + "=" + s.New }

// A word is a token of a play. Its line and column count from 0, and the column counts characters.
type word struct {
	text         string
	line, column int
	isName       bool
}

func split(text string) (lines [][]rune, words []word) {
	for line := range strings.Lines(strings.TrimPrefix(text, "\uFEFF")) {
		lines = append(lines, []rune(line))
	}
	for _, t := range lang.Highlight(".play", text) {
		if line := t.Start.Line - 1; line < len(lines) && t.End.Column <= len(lines[line])+1 {
			w := word{text: string(lines[line][t.Start.Column-1 : t.End.Column-1]), line: line, column: t.Start.Column - 1}
			w.isName = IsName(w.text) && !slices.Contains([]string{"keyword", "builtin", "string"}, t.Kind)
			words = append(words, w)
		}
	}
	return lines, words
}

// Check returns an error for a swap that would change none of the play files. It leaves a file that cannot be read for
// the loader to report.
func Check(fsys fs.FS, files []string, swaps []Swap) error {
	if len(swaps) == 0 {
		return nil
	}
	names := map[string]bool{}
	for _, file := range files {
		text := lang.NewWorkspace(fsys).Text(file)
		if text == "" {
			return nil
		}
		_, words := split(text)
		for _, w := range words {
			names[w.text] = names[w.text] || w.isName
		}
	}
	for _, s := range swaps {
		if names[s.Old] {
			continue
		}
		hint := ""
		if near := spell.Nearest(s.Old, slices.Values(slices.Sorted(maps.Keys(names)))); near != "" {
			hint = "; did you mean `" + near + "`?"
		}
		return fmt.Errorf("no play has the name `%s` to swap%s", s.Old, hint)
	}
	return nil
}

// apply makes all the swaps at once, so two names can change places. The last swap of a name wins.
func apply(text string, swaps []Swap) string {
	lines, words := split(text)
	newNames, isActor := map[string]string{}, map[string]bool{}
	for _, s := range swaps {
		newNames[s.Old] = s.New
	}
	followsMake := func(i int) bool { return i > 0 && words[i-1].text == "make" && !words[i-1].isName }
	for i, w := range words {
		isActor[w.text] = isActor[w.text] || followsMake(i)
	}
	for i, w := range slices.Backward(words) {
		name := newNames[w.text]
		if followsMake(i-1) && newNames[words[i-1].text] != "" {
			name = newNames[words[i-1].text]
		} else if isActor[w.text] || !w.isName {
			continue
		}
		if name != "" {
			lines[w.line] = slices.Replace(lines[w.line], w.column, w.column+len([]rune(w.text)), []rune(name)...)
		}
	}
	return string(slices.Concat(lines...))
}

// FS returns a file system like fsys, in which the swaps have been made in every play file.
func FS(fsys fs.FS, swaps []Swap) fs.FS {
	if len(swaps) == 0 {
		return fsys
	}
	return swappedFS{fsys, swaps}
}

type swappedFS struct {
	files fs.FS
	swaps []Swap
}

func (s swappedFS) Stat(name string) (fs.FileInfo, error) { return fs.Stat(s.files, name) }

func (s swappedFS) Open(name string) (fs.File, error) {
	file, err := s.files.Open(name)
	if err != nil || path.Ext(name) != ".play" {
		return file, err
	}
	text, err := io.ReadAll(file)
	if err != nil {
		_ = file.Close() // the file was only read
		return nil, err
	}
	return swappedFile{file, strings.NewReader(apply(string(text), s.swaps))}, nil
}

type swappedFile struct {
	fs.File
	text io.Reader
}

func (f swappedFile) Read(buffer []byte) (int, error) { return f.text.Read(buffer) }
