package check

import (
	"maps"
	"regexp"

	"ledger/internal/ir"
	"ledger/lang/internal/syntax"
)

// wordsBuilder gathers the lines for players of one declaration.
type wordsBuilder struct {
	words ir.Words
	any   bool
	shows keyed[string, ir.Show]
	meta  keyed[string, ir.Meta]
	once  seenLines[string]

	text     *syntax.String // of its own `text` line
	textFrom origin
}

func (b *wordsBuilder) inherit(parent *ir.Words) {
	if parent == nil {
		return
	}
	b.words, b.any = *parent, true
	for _, show := range parent.Shows {
		b.shows.put(show.Name, show)
	}
	for _, meta := range parent.Meta {
		b.meta.put(meta.Key, meta)
	}
}

// wordsLine checks a line if it is one for players, and reports whether it is. A `show` may do what can allows.
func (c *checker) wordsLine(b *wordsBuilder, line syntax.Stmt, can permission) bool {
	first := func(what string) {
		if b.any = true; b.once == nil {
			b.once = seenLines[string]{}
		}
		b.once.first(c, what, quote(what))
	}
	switch s := line.(type) {
	case *syntax.Show:
		first("show " + s.Name.Text)
		frame := c.frame
		c.frame = nil
		c.allow("a `show`", anyReads|can)
		b.shows.put(s.Name.Text, ir.Show{Name: s.Name.Text, Value: c.numberOrDuration(s.Value)})
		c.frame = frame
	case *syntax.Words:
		text := c.text(s.Value)
		if s.Key != nil {
			first("meta " + s.Key.Text)
			b.meta.put(s.Key.Text, ir.Meta{Key: s.Key.Text, Value: text.Value})
			break
		}
		switch first(s.Word); s.Word {
		case "title":
			b.words.Title, b.words.TitlePos = text.Value, pos(text.Span)
		case "icon":
			b.words.Icon, b.words.IconPos = text.Value, pos(text.Span)
			c.checkIcon(text)
		default:
			b.words.Text, b.words.TextPos, b.text, b.textFrom = text.Value, pos(text.Span), text, c.origin
		}
	default:
		return false
	}
	return true
}

// text returns the quoted words that an expression is, itself or as a template's argument. They are empty after an error.
func (c *checker) text(e syntax.Expr) *syntax.String {
	if name, ok := e.(*syntax.Name); ok {
		c.referParams(name)
	}
	traced := c.trace(e)
	if traced != nil {
		if t, cell, _, ok := c.cellAt(traced.Where()); ok {
			if t.garbled[cell.Span] {
				c.errorf(cell.Span, CodeTable, "%s", t.problems[cell.Span])
			}
			return &syntax.String{Span: cell.Span, Value: cell.Written}
		}
	}
	switch written := traced.(type) {
	case *syntax.String:
		return written
	case nil, *syntax.Bad:
	default:
		at := written.Where()
		c.errorf(at, CodeType, "words in double quotes are needed here, and %s has none", quoteSpan(at)).suggest(at, `"`+at.Raw()+`"`)
	}
	return &syntax.String{Span: e.Where()}
}

var placeholder = regexp.MustCompile(`\{([^{}\s]+)\}`)

// finishWords returns the words, or nil if there are none. partial says that some lines may be unknown.
func (c *checker) finishWords(b *wordsBuilder, partial bool) *ir.Words {
	if !b.any {
		return nil
	}
	words := b.words
	words.Shows, words.Meta = b.shows.list, b.meta.list
	if b.text == nil || partial || !c.countTerms(len(b.text.Value)/8, b.text.Span) {
		return &words
	}
	c.origin = b.textFrom
	raw := b.text.Raw()
	for _, match := range placeholder.FindAllStringSubmatchIndex(raw, -1) {
		if name := raw[match[2]:match[3]]; syntax.IsName(name) && b.shows.get(name) == nil {
			at := b.text.Source.Span(int(b.text.Start)+match[2], int(b.text.Start)+match[3])
			c.errorf(at, CodeUnknown, "there is no line `show %s = ...` to give this its number", name).
				suggestNearest(at, name, maps.Keys(b.shows.index))
		}
	}
	return &words
}

// wordsUnder checks the block of a stat, a pool or a portion.
func (c *checker) wordsUnder(decl syntax.Stmt, sym *Symbol) {
	var b wordsBuilder
	partial := false
	syntax.Blocks(decl, func(body []syntax.Stmt) {
		for _, line := range body {
			c.begin(line)
			partial = !c.wordsLine(&b, line, bareNames) || partial
		}
	})
	c.declOf(sym).Words = c.finishWords(&b, partial)
}

func (c *checker) portionWords(list *syntax.List) {
	c.scope = scope{summary: &specialization{}}
	c.begin(list)
	if len(list.Names) != 1 {
		c.errorf(list.Span, CodeMisplaced, "words for players need a line that declares one portion")
		return
	}
	if c.owner = c.lookup(list.Names[0].Text, Portion); c.owner == nil {
		return
	}
	if c.declOf(c.owner).Words != nil {
		c.errorf(list.Span, CodeDuplicate, "the portion %s has its words already", quote(c.owner.Name))
	}
	c.wordsUnder(list, c.owner)
}
