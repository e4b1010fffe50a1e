package site

import (
	"fmt"
	"html"
	"html/template"
	"net/url"
	"path"
	"strconv"
	"strings"

	"ledger/lang"
)

// A listing is a file, highlighted.
type listing struct {
	Name string
	// Text is the whole file, for the copy button.
	Text  string
	Lines []*line
}

// A line is one line of a listing.
type line struct {
	Number int
	Anchor string
	// Indent is separate from Code, so that a wrapped line continues at the same indentation.
	Indent string
	Code   template.HTML
	Check  *check

	text  string
	words []string // its keywords and built-in names
}

func (l *line) isComment() bool { return strings.HasPrefix(strings.TrimSpace(l.text), "#") }
func (l *line) isBlank() bool   { return strings.TrimSpace(l.text) == "" }

// IndentWidth is in characters, of which a tab takes two.
func (l *line) IndentWidth() int { return len(l.Indent) + strings.Count(l.Indent, "\t") }

func textOf(lines []*line) string {
	var text strings.Builder
	for _, l := range lines {
		text.WriteString(l.text + "\n")
	}
	return text.String()
}

// anchorOf returns the id of a line on the page that shows its file.
func anchorOf(owner *recipe, file string, number int) string {
	if file == owner.source {
		return "L" + strconv.Itoa(number)
	}
	return strings.ReplaceAll(url.PathEscape(file), "%", "_") + "-L" + strconv.Itoa(number)
}

// href returns a relative link from a page to a line of a file, or "" if the site does not show that file.
func (b *builder) href(from *recipe, file string, number int) string {
	switch owner := b.pageOfFile[file]; {
	case owner == nil:
		return ""
	case number == 0:
		return rootOf(from.file) + string(owner.Link)
	case owner == from:
		return "#" + anchorOf(owner, file, number)
	default:
		return rootOf(from.file) + string(linkTo(owner.file, anchorOf(owner, file, number)))
	}
}

// read highlights a file of a page, with each name linked to its declaration.
func (b *builder) read(file string, page *recipe) []*line {
	lines := highlight(b.workspace.Text(file), b.workspace.Tokens(file), func(t lang.Token, text string) string {
		if t.Kind == "string" {
			return b.href(page, path.Join(path.Dir(file), strings.Trim(text, `"`)), 0)
		}
		if t.Definition == nil || t.Declares {
			return ""
		}
		return b.href(page, t.Definition.File, t.Definition.Start.Line)
	})
	for _, l := range lines {
		l.Anchor = anchorOf(page, file, l.Number)
	}
	return lines
}

func highlight(text string, tokens []lang.Token, href func(lang.Token, string) string) (lines []*line) {
	for raw := range strings.Lines(strings.TrimPrefix(text, "\uFEFF")) {
		l := &line{Number: len(lines) + 1, text: strings.TrimRight(raw, " \t\r\n")}
		l.Indent = l.text[:len(l.text)-len(strings.TrimLeft(l.text, " \t"))]
		var code strings.Builder
		chars, at := []rune(l.text), len(l.Indent)
		for ; len(tokens) > 0 && tokens[0].Start.Line <= l.Number; tokens = tokens[1:] {
			t := tokens[0]
			start, end := t.Start.Column-1, min(t.End.Column-1, len(chars))
			if start < at || start >= end {
				continue
			}
			word := string(chars[start:end])
			code.WriteString(html.EscapeString(string(chars[at:start])))
			if to := href(t, word); to != "" {
				fmt.Fprintf(&code, `<a class="t-%s" href="%s">%s</a>`, t.Kind, html.EscapeString(to), html.EscapeString(word))
			} else {
				fmt.Fprintf(&code, `<span class="t-%s">%s</span>`, t.Kind, html.EscapeString(word))
			}
			if at = end; t.Kind == "keyword" || t.Kind == "builtin" {
				l.words = append(l.words, word)
			}
		}
		l.Code = template.HTML(code.String() + html.EscapeString(string(chars[at:])))
		lines = append(lines, l)
	}
	return lines
}

// openingComment splits the comment at the top of a file from the other lines.
func openingComment(lines []*line) (comment string, rest []*line) {
	var text strings.Builder
	for lines = trimBlankLines(lines); len(lines) > 0 && lines[0].isComment(); lines = lines[1:] {
		text.WriteString(strings.TrimPrefix(strings.TrimLeft(strings.TrimSpace(lines[0].text), "#"), " ") + "\n")
	}
	return text.String(), trimBlankLines(lines)
}

// trimBlankLines drops the blank lines at both ends.
func trimBlankLines(lines []*line) []*line {
	for len(lines) > 0 && lines[0].isBlank() {
		lines = lines[1:]
	}
	for len(lines) > 0 && lines[len(lines)-1].isBlank() {
		lines = lines[:len(lines)-1]
	}
	return lines
}
