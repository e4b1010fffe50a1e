package site

import (
	"bytes"
	"html"
	"html/template"
	"strconv"
	"strings"
	"unicode"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	tables "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"ledger/lang"
)

// Comments are not written as Markdown, so only paragraphs, lists and backticks are parsed. 2*3*4 and <b> stay as they
// are.
var commentMarkdown = goldmark.New(goldmark.WithParser(parser.NewParser(
	parser.WithBlockParsers(
		util.Prioritized(parser.NewListParser(), 300), util.Prioritized(parser.NewListItemParser(), 400),
		util.Prioritized(parser.NewCodeBlockParser(), 500), util.Prioritized(parser.NewParagraphParser(), 1000)),
	parser.WithInlineParsers(util.Prioritized(parser.NewCodeSpanParser(), 100)),
)))

var manualMarkdown = goldmark.New(
	goldmark.WithExtensions(extension.GFM),
	goldmark.WithParserOptions(parser.WithASTTransformers(util.Prioritized(cellLabeller{}, 1000))),
	goldmark.WithRendererOptions(renderer.WithNodeRenderers(util.Prioritized(customRenderer{}, 100))),
)

// cellLabeller gives each cell of a wide table its column's heading, so that a phone can show a row as a list.
type cellLabeller struct{}

func (cellLabeller) Transform(document *ast.Document, reader text.Reader, _ parser.Context) {
	const mostColumnsOnAPhone = 2
	_ = ast.Walk(document, func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		if n.Kind() != tables.KindTableRow || !entering || n.ChildCount() <= mostColumnsOnAPhone {
			return ast.WalkContinue, nil
		}
		n.Parent().SetAttributeString("class", []byte("wide"))
		heading := n.Parent().FirstChild().FirstChild()
		for cell := n.FirstChild(); cell != nil; cell, heading = cell.NextSibling(), heading.NextSibling() {
			cell.SetAttributeString("data-label", []byte(plainText(heading, reader.Source())))
		}
		return ast.WalkSkipChildren, nil
	})
}

// renderComment renders a comment, and returns its first sentence too.
func renderComment(comment string) (rendered template.HTML, summary string) {
	var out bytes.Buffer
	_ = commentMarkdown.Convert([]byte(comment), &out) // writing to a buffer cannot fail
	paragraph, _, _ := strings.Cut(comment, "\n\n")
	summary = strings.Join(strings.Fields(strings.ReplaceAll(paragraph, "`", "")), " ")
	if end := strings.Index(summary, ". "); end >= 0 {
		summary = summary[:end+1]
	}
	return template.HTML(out.String()), summary
}

// highlightFragment highlights some lines that need not be a whole file.
func highlightFragment(code string, isPlay bool) template.HTML {
	var lines []string
	for _, l := range fragmentLines(code, isPlay) {
		lines = append(lines, l.Indent+string(l.Code))
	}
	return template.HTML(strings.Join(lines, "\n"))
}

func fragmentLines(code string, isPlay bool) []*line {
	name := "fragment.ledger"
	if isPlay {
		name = "fragment.play"
	}
	return highlight(code, lang.Highlight(name, code), func(lang.Token, string) string { return "" })
}

// customRenderer highlights Ledger's fences, and shows raw HTML as text where goldmark would drop it.
type customRenderer struct{}

func (customRenderer) RegisterFuncs(r renderer.NodeRendererFuncRegisterer) {
	register := func(kind ast.NodeKind, render func(source []byte, n ast.Node) string) {
		r.Register(kind, func(w util.BufWriter, source []byte, n ast.Node, entering bool) (status ast.WalkStatus, err error) {
			if entering {
				_, err = w.WriteString(render(source, n))
			}
			return ast.WalkContinue, err
		})
	}
	register(ast.KindFencedCodeBlock, func(source []byte, n ast.Node) string {
		code := string(n.Lines().Value(source))
		if language := string(n.(*ast.FencedCodeBlock).Language(source)); language == "ledger" || language == "play" {
			block := "<pre><code>" + string(highlightFragment(code, language == "play")) + "</code></pre>\n"
			if sandbox, ok := n.AttributeString(sandboxAttribute); ok {
				block += "<p>" + string(sandbox.(template.HTML)) + "</p>\n"
			}
			return block
		}
		return "<pre><code>" + html.EscapeString(code) + "</code></pre>\n"
	})
	register(ast.KindRawHTML, func(source []byte, n ast.Node) string {
		return asText("", n.(*ast.RawHTML).Segments.Value(source), "")
	})
	register(ast.KindHTMLBlock, func(source []byte, n ast.Node) string {
		raw := n.Lines().Value(source)
		if block := n.(*ast.HTMLBlock); block.HasClosure() {
			raw = append(raw, block.ClosureLine.Value(source)...)
		}
		return asText("<p>", raw, "</p>\n")
	})
}

func asText(before string, raw []byte, after string) string {
	if bytes.HasPrefix(raw, []byte("<!--")) {
		return ""
	}
	return before + html.EscapeString(string(raw)) + after
}

// plainText returns the words of a node.
func plainText(n ast.Node, source []byte) string {
	var words strings.Builder
	_ = ast.Walk(n, func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		t, isText := n.(*ast.Text)
		if isText && entering {
			words.Write(t.Value(source))
		}
		if !entering && (isText && t.SoftLineBreak() || n.Type() == ast.TypeBlock) {
			words.WriteByte(' ')
		}
		return ast.WalkContinue, nil
	})
	return strings.TrimSpace(words.String())
}

func parse(source []byte) ast.Node { return manualMarkdown.Parser().Parse(text.NewReader(source)) }

// slug makes a heading's id as GitHub does, so that a link which works there works here. Goldmark's own ids lose
// underscores and all letters but ASCII.
func slug(heading string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == ' ':
			return '-'
		case r == '-' || r == '_' || unicode.IsLetter(r) || unicode.IsNumber(r):
			return unicode.ToLower(r)
		}
		return -1
	}, heading)
}

// slugs adds a number to each repeated heading of a page.
type slugs map[string]int

func (seen slugs) next(heading string) string {
	id := slug(heading)
	if seen[id]++; seen[id] > 1 {
		return id + "-" + strconv.Itoa(seen[id]-1)
	}
	return id
}
