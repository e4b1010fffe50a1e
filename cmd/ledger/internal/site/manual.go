package site

import (
	"bytes"
	"fmt"
	"html/template"
	"io/fs"
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/zeebo/xxh3"

	"ledger/lang/disk"
)

// A chapter is a Markdown page of the manual.
type chapter struct {
	Title, Summary string
	Link           link
	Body           template.HTML
	Sections       []heading

	file, source string // in the site, and in the manual's folder
	headings     []heading
}

type heading struct{ Text, Anchor string }

var imageExtensions = []string{".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".svg"}

func absolute(parts ...string) string {
	name := filepath.Join(parts...)
	if full, err := filepath.Abs(name); err == nil {
		return full
	}
	return name
}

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
	// pages has the page that stands for each file or folder that a link may name.
	pages := map[string]string{absolute(b.Manual): "index.html"}
	// The index stands for the folder, and for the README in it or beside it that lists its files.
	for _, name := range []string{".", "README.md", "../README.md"} {
		pages[absolute(b.Folder, name)] = "index.html"
	}
	for name, owner := range b.pageOfFile {
		pages[absolute(b.Folder, name)], pages[absolute(b.Folder, path.Dir(name))] = owner.file, "index.html"
	}
	for _, name := range names {
		c := &chapter{source: name, file: "manual/" + stem(name) + ".html"}
		c.Link, pages[absolute(b.Manual, name)] = linkTo(c.file, ""), c.file
		b.Chapters = append(b.Chapters, c)
	}
	for _, c := range b.Chapters {
		source, err := fs.ReadFile(folder, c.source)
		if err != nil {
			return err
		}
		source = bytes.TrimPrefix(source, []byte("\uFEFF"))
		document := parse(source)
		b.outline(c, document, source)
		b.rewriteLinks(c, document, source, pages)
		var body bytes.Buffer
		if err := manualMarkdown.Renderer().Render(&body, source, document); err != nil {
			return fmt.Errorf("%s: %w", c.source, err)
		}
		c.Body = template.HTML(body.String())
	}
	return nil
}

// outline finds a chapter's title and headings, and gives search an entry for each section.
func (b *builder) outline(c *chapter, document ast.Node, source []byte) {
	c.Title = titleOf(stem(path.Base(c.source)))
	ids, section := slugs{}, searchEntry{Title: c.Title, Kind: "manual", URL: c.Link}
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
		h.SetAttributeString("id", []byte(found.Anchor))
		if h.Level == 1 && len(c.headings) == 0 && len(words) == 0 {
			c.Title, section.Title = text, text
			continue
		}
		if c.headings = append(c.headings, found); h.Level <= 2 {
			c.Sections = append(c.Sections, found)
		}
		finish()
		section = searchEntry{Title: text, Kind: "manual: " + c.Title, URL: linkTo(c.file, found.Anchor)}
	}
	finish()
}

// rewriteLinks points a chapter's links and images into the site. A link whose target is not in the site becomes plain
// text.
func (b *builder) rewriteLinks(c *chapter, document ast.Node, source []byte, pages map[string]string) {
	var broken []ast.Node
	_ = ast.Walk(document, func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		var destination *[]byte
		switch n := n.(type) {
		case *ast.Link:
			destination = &n.Destination
		case *ast.Image:
			destination = &n.Destination
		}
		if destination == nil || !entering {
			return ast.WalkContinue, nil
		}
		if to, ok := b.resolve(c, string(*destination), pages); ok {
			*destination = []byte(to)
		} else {
			broken = append(broken, n)
			number := bytes.Count(source[:max(n.Pos(), 0)], []byte("\n")) + 1
			b.Warnings = append(b.Warnings, fmt.Sprintf("%s:%d: %s is not in the site, so its link is left as text",
				path.Join(b.Manual, c.source), number, *destination))
		}
		return ast.WalkContinue, nil
	})
	for _, n := range broken {
		for n.HasChildren() {
			n.Parent().InsertBefore(n.Parent(), n, n.FirstChild())
		}
		n.Parent().RemoveChild(n.Parent(), n)
	}
}

func (b *builder) resolve(c *chapter, destination string, pages map[string]string) (string, bool) {
	to, err := url.Parse(destination)
	if err != nil {
		return "", false
	}
	if to.Scheme != "" || to.Host != "" || to.Path == "" {
		return destination, true
	}
	name := absolute(b.Manual, path.Dir(c.source), to.Path)
	if page := pages[name]; page != "" {
		return rootOf(c.file) + string(linkTo(page, to.Fragment)), true
	}
	if !slices.Contains(imageExtensions, strings.ToLower(path.Ext(name))) {
		return "", false
	}
	image, err := fs.ReadFile(b.disk, filepath.ToSlash(name))
	if err != nil {
		return "", false
	}
	// Images of one name may come from several folders.
	file := fmt.Sprintf("images/%016x-%s", xxh3.Hash(image), filepath.Base(name))
	b.Files[file] = image
	return rootOf(c.file) + string(linkTo(file, "")), true
}
