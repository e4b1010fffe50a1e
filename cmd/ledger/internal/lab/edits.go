package lab

import (
	"io/fs"
	"path"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"ledger/lang"
)

// An Edit is a line of the rules that a patch has added or removed.
type Edit struct {
	Added bool   `json:"added"`
	Text  string `json:"text"`
	// Under is the first line of the declaration that holds the line. It is empty for a line that is not indented.
	Under string `json:"under,omitempty"`
}

// edits compares the text of two catalogs. It ignores comments on lines of their own, blank lines and spacing.
func edits(fsys fs.FS, from, to *lang.Catalog) (all []Edit) {
	patch := string(diff.Diff("", ruleLines(fsys, from), "", ruleLines(fsys, to)))
	for line := range strings.Lines(patch) {
		under, text, isRule := strings.Cut(strings.TrimSpace(line[1:]), "\x00")
		if isRule && line[0] != ' ' {
			all = append(all, Edit{line[0] == '+', text, under})
		}
	}
	return all
}

// ruleLines returns the lines of a catalog's text files. Each starts with its declaration's first line and a NUL, so that
// equal lines of different declarations do not match.
func ruleLines(fsys fs.FS, catalog *lang.Catalog) (lines []byte) {
	for _, file := range catalog.Files() {
		if strings.EqualFold(path.Ext(file), ".xlsx") {
			continue
		}
		text, _ := fs.ReadFile(fsys, file) // the catalog has just been loaded from it
		declaration := ""
		for raw := range strings.Lines(strings.TrimPrefix(string(text), "\uFEFF")) {
			line, under := strings.Join(strings.Fields(raw), " "), declaration
			if line == "" || line[0] == '#' {
				continue
			}
			if raw[0] != ' ' && raw[0] != '\t' {
				declaration, under = line, ""
			}
			lines = append(lines, under+"\x00"+line+"\n"...)
		}
	}
	return lines
}
