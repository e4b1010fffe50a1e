package syntax

import (
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"ledger/lang/internal/diag"
)

// IsPlay reports whether a path is that of a play file.
func IsPlay(file string) bool { return strings.EqualFold(path.Ext(file), ".play") }

// Parse reads a play file if the path ends in .play, and otherwise a file of a
// catalog. It always returns a File, with whatever could be read.
func Parse(path, text string) *File { return newParser(path, text, IsPlay(path)).file() }

// ParseCatalog reads a file of a catalog, whatever its name.
func ParseCatalog(path, text string) *File { return newParser(path, text, false).file() }

// ParsePlay reads a play file, whatever its name.
func ParsePlay(path, text string) *File { return newParser(path, text, true).file() }

// ParseValue reads a text that is one expression or one selector. The file has no Decls.
func ParseValue(path, text string) (*File, Expr) {
	p := newParser(path, text, false)
	var x Expr
	if strings.TrimSpace(text) == "" {
		p.errors.FileErrorf(path, CodeEmpty, "the text is empty")
	} else if p.readable() {
		p.at = int(p.source.Line(1).Start)
		p.advanceLine()
		p.reportProblem()
		if x = p.value(); !p.atEnd() {
			p.expected("")
		}
		if p.advanceLine(); p.width >= 0 && p.errors.Errors() == 0 {
			p.fail(p.spanOf(p.tok()), CodeExpected, "this goes on past its first line: put the whole in parentheses")
		}
	}
	return &File{Source: p.source, Diagnostics: p.errors.Sorted()}, x
}

// Scan is Parse, and also returns every token and comment in order.
func Scan(path, text string) (*File, []Token) {
	p := newParser(path, text, IsPlay(path))
	p.recording = true
	f := p.file()
	if f.Unread {
		return f, nil
	}
	return f, withComments(text, p.recorded)
}

// Next is what may be written at the end of a text.
type Next struct {
	File     *File    // the text so far; its last line is the one being written
	Want     Want     // kinds of name
	Words    []string // keywords
	Receiver Expr     // with WantMember, what stands before the dot
}

// Probe says what may follow a text that stops where a word could start.
func Probe(path, text string) Next {
	p := newParser(path, text, IsPlay(path))
	p.probing = true
	p.next.File = p.file()
	slices.Sort(p.next.Words)
	p.next.Words = slices.Compact(p.next.Words)
	return p.next
}

func newParser(path, text string, play bool) *parser {
	return &parser{lexer: lexer{text: text}, path: path, play: play}
}

func (p *parser) file() *File {
	f := &File{Unread: !p.readable()}
	if !f.Unread {
		p.at = int(p.source.Line(1).Start)
		p.advanceLine()
		top := inCatalog
		if p.play {
			top = inPlayFile
		}
		f.Decls = p.block(top, -1)
		f.Unread = p.errors.Errors() > maxErrors
	}
	f.Source, f.Diagnostics = p.source, p.errors.Sorted()
	return f
}

// readable refuses, in one message, a file that is not text that we can read.
func (p *parser) readable() bool {
	text := p.text
	refuse := func(code diag.Code, message string) bool {
		p.source = diag.NewSource(p.path, "")
		p.errors.FileErrorf(p.path, code, "%s", message)
		return false
	}
	switch {
	case len(text) > MaxFileSize:
		return refuse(CodeLimit, "the file is larger than the limit of 16 MiB: split it, and `use` the parts")
	case strings.HasPrefix(text, "\xFF\xFE") || strings.HasPrefix(text, "\xFE\xFF"):
		return refuse(CodeEncoding, "the file is saved as UTF-16: save it as UTF-8")
	case strings.IndexByte(text, 0) >= 0:
		return refuse(CodeEncoding, "the file is binary, not UTF-8 text")
	}
	p.source = diag.NewSource(p.path, text)
	if !utf8.ValidString(text) {
		at := 0
		for r, size := utf8.DecodeRuneInString(text); r != utf8.RuneError || size > 1; r, size = utf8.DecodeRuneInString(text[at:]) {
			at += size
		}
		p.errors.Errorf(p.source.Span(at, at+1), CodeEncoding,
			"the file is not valid UTF-8 text (byte 0x%02X): it is binary, or must be saved as UTF-8", text[at])
		return false
	}
	if at := conflictMarker(text); at >= 0 {
		p.errors.Errorf(p.source.Line(p.source.LineOf(at)), CodeConflict,
			"this is an unfinished merge conflict: keep the lines that you want, and delete the `<<<<<<<`, `=======` and `>>>>>>>` lines")
		return false
	}
	if !p.probing && strings.TrimSpace(strings.TrimPrefix(text, diag.BOM)) == "" {
		p.errors.FileErrorf(p.path, CodeEmpty, "the file is empty")
	}
	return true
}

// conflictMarker returns where a line starts with a marker that version control left, or -1.
func conflictMarker(text string) int {
	body := strings.TrimPrefix(text, diag.BOM)
	for _, marker := range []string{"<<<<<<<", "=======", ">>>>>>>"} {
		if strings.HasPrefix(body, marker) {
			return len(text) - len(body)
		}
		if at := strings.Index(text, "\n"+marker); at >= 0 {
			return at + 1
		}
	}
	return -1
}

// Comment returns the comment lines directly above the line on which a span
// starts, without their `#`.
func Comment(at Span) string {
	var lines []string
	for n := at.LineNumber() - 1; n > 0; n-- {
		text, ok := strings.CutPrefix(strings.TrimSpace(at.Source.Line(n).Raw()), "#")
		if !ok {
			break
		}
		lines = append(lines, strings.TrimPrefix(strings.TrimLeft(text, "#"), " "))
	}
	slices.Reverse(lines)
	return strings.Join(lines, "\n")
}
