package site

import (
	"bytes"
	"cmp"
	"fmt"
	"html/template"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"

	"ledger/lang/disk"
)

// A chapter is a Markdown page of the manual.
type chapter struct {
	Title, Summary string
	Link           link
	Body           template.HTML
	Sections       []heading
	// Children are the pages in the folder of this page's name, as language/time.md is for language.md.
	Children []*chapter
	Parent   *chapter

	file, source string    // in the site, and in the manual's folder
	headings     []heading // the title too
	text         []byte
	document     ast.Node
}

type heading struct{ Text, Anchor string }

// firstPages are the names of a page that a reader should start with, the best first.
var firstPages = []string{"guide.md", "index.md", "README.md"}

func (b *builder) readManual() error {
	if b.Manual == "" {
		return nil
	}
	folder := folderFS{b.disk, b.Manual}
	names, err := disk.Find(folder, []string{"."}, ".md")
	if err != nil {
		return err
	}
	if len(names) == 0 {
		return fmt.Errorf("there is no .md file in %s", b.Manual)
	}
	for _, name := range names {
		c := &chapter{source: name, file: "manual/" + stem(name) + ".html"}
		if c.text, err = fs.ReadFile(folder, name); err != nil {
			return err
		}
		c.text = bytes.TrimPrefix(c.text, []byte("\uFEFF"))
		c.Link, c.document = linkTo(c.file, ""), parse(c.text)
		b.outline(c, c.document, c.text)
		b.Chapters = append(b.Chapters, c)
	}
	for _, name := range firstPages {
		if i := slices.Index(names, name); i >= 0 {
			b.Start = b.Chapters[i]
			b.Chapters = slices.Insert(slices.Delete(b.Chapters, i, i+1), 0, b.Start)
			break
		}
	}
	b.nestChapters()
	targets := b.linkTargets()
	for _, c := range b.Chapters {
		b.rewriteLinks(c, targets)
		if b.Engine != nil {
			addExampleSandboxes(c)
		}
		var body bytes.Buffer
		if err := manualMarkdown.Renderer().Render(&body, c.text, c.document); err != nil {
			return fmt.Errorf("%s: %w", c.source, err)
		}
		c.Body = template.HTML(body.String())
	}
	return nil
}

// Top returns the chapter that the index lists: this one, or its parent.
func (c *chapter) Top() *chapter { return cmp.Or(c.Parent, c) }

// nestChapters lists each page's children in the order in which it first names them.
func (b *builder) nestChapters() {
	for _, parent := range b.Chapters {
		if path.Dir(parent.source) != "." {
			continue
		}
		for _, c := range b.Chapters {
			if path.Dir(c.source) == stem(parent.source) {
				c.Parent, parent.Children = parent, append(parent.Children, c)
			}
		}
		position := func(c *chapter) int {
			before, _, _ := bytes.Cut(parent.text, []byte(c.source))
			return len(before)
		}
		slices.SortStableFunc(parent.Children, func(x, y *chapter) int { return position(x) - position(y) })
	}
}

// outline finds a chapter's title and headings, and gives search an entry for each section.
func (b *builder) outline(c *chapter, document ast.Node, source []byte) {
	c.Title = titleOf(stem(path.Base(c.source)))
	ids, section := slugs{}, searchEntry{Title: c.Title, Kind: "manual", File: stem(path.Base(c.source)), URL: c.Link}
	var words []string
	finish := func() {
		section.Text, words = strings.Join(words, " "), nil
		b.entries = append(b.entries, section)
	}
	for n := document.FirstChild(); n != nil; n = n.NextSibling() {
		text := plainText(n, source)
		h, isHeading := n.(*ast.Heading)
		if !isHeading {
			if words = append(words, text); c.Summary == "" && n.Kind() == ast.KindParagraph {
				_, c.Summary = renderComment(text)
			}
			continue
		}
		found := heading{text, ids.next(text)}
		c.headings = append(c.headings, found)
		h.SetAttributeString("id", []byte(found.Anchor))
		if h.Level == 1 && len(c.headings) == 1 && len(words) == 0 {
			c.Title, section.Title = text, text
			continue
		}
		if h.Level <= 2 {
			c.Sections = append(c.Sections, found)
		}
		finish()
		section = searchEntry{Title: text, Kind: "manual: " + c.Title, URL: linkTo(c.file, found.Anchor)}
	}
	finish()
}
