package site

import (
	"bytes"
	"cmp"
	"fmt"
	"io/fs"
	"net/url"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/zeebo/xxh3"
)

var imageExtensions = []string{".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".svg"}

// A target is the page that stands for a file or folder that a link may name.
type target struct {
	page string
	// anchor turns a link's fragment into an id on the page. It is false if the file has no such place.
	anchor func(fragment string) (id string, ok bool)
}

func absolute(parts ...string) string {
	name := filepath.Join(parts...)
	if full, err := filepath.Abs(name); err == nil {
		return full
	}
	return name
}

// linkTargets returns the targets by their absolute paths.
func (b *builder) linkTargets() map[string]target {
	// The index stands for the folders, and for the README in or beside the folder of rules, which lists its files.
	index := target{"index.html", func(string) (string, bool) { return "", true }}
	targets := map[string]target{absolute(b.Manual): index}
	for _, name := range []string{".", "README.md", "../README.md"} {
		targets[absolute(b.Folder, name)] = index
	}
	for name, owner := range b.pageOfFile {
		targets[absolute(b.Folder, path.Dir(name))] = index
		targets[absolute(b.Folder, name)] = target{owner.file, func(fragment string) (string, bool) { return b.lineAnchor(owner, name, fragment) }}
	}
	for _, r := range b.Recipes {
		for _, t := range slices.Backward(r.Tables) {
			if t.Path != "" {
				targets[absolute(b.Folder, t.Path)] = target{r.file, func(string) (string, bool) { return t.Anchor, true }}
			}
		}
	}
	for _, c := range b.Chapters {
		targets[absolute(b.Manual, c.source)] = target{c.file, func(fragment string) (string, bool) {
			return fragment, slices.ContainsFunc(c.headings, func(h heading) bool { return h.Anchor == fragment })
		}}
	}
	return targets
}

// lineFragment matches GitHub's links to a line, or to a range of lines.
var lineFragment = regexp.MustCompile(`^L(\d{1,9})(?:-L\d+)?$`)

// lineAnchor returns the id of a line of a file, or "" for a line that the page leaves out, such as a blank one.
func (b *builder) lineAnchor(page *recipe, file, fragment string) (id string, ok bool) {
	parts := lineFragment.FindStringSubmatch(fragment)
	if parts == nil {
		return fragment, slices.ContainsFunc(page.headings(), func(h heading) bool { return h.Anchor == fragment })
	}
	number, _ := strconv.Atoi(parts[1]) // the pattern matches only digits
	if id = anchorOf(page, file, number); page.shows(id) {
		return id, true
	}
	return "", number >= 1 && number <= strings.Count(b.workspace.Text(file), "\n")+1
}

// shows reports whether the page has a line with this id.
func (r *recipe) shows(id string) bool {
	var lines []*line
	if r.Rules != nil {
		lines = append(lines, r.Rules.Lines...)
	}
	for _, file := range r.PlayFiles {
		lines = append(lines, file.Opening...)
		for _, p := range file.Plays {
			lines = append(append(lines, &line{Anchor: p.Anchor}), p.Lines...)
		}
	}
	return slices.ContainsFunc(lines, func(l *line) bool { return l.Anchor == id })
}

// rewriteLinks points a chapter's links and images into the site. A link whose target is not in the site becomes plain
// text.
func (b *builder) rewriteLinks(c *chapter, targets map[string]target) {
	var broken []ast.Node
	_ = ast.Walk(c.document, func(n ast.Node, entering bool) (ast.WalkStatus, error) {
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
		warn := func(problem string) {
			number := bytes.Count(c.text[:max(n.Pos(), 0)], []byte("\n")) + 1
			b.Warnings = append(b.Warnings, fmt.Sprintf("%s:%d: %s %s", path.Join(b.Manual, c.source), number, *destination, problem))
		}
		if to, ok := b.resolve(c, string(*destination), targets, warn); ok {
			*destination = []byte(to)
		} else {
			broken = append(broken, n)
			warn("is not in the site, so its link is left as text")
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

func (b *builder) resolve(c *chapter, destination string, targets map[string]target, warn func(string)) (string, bool) {
	to, err := url.Parse(destination)
	if err != nil {
		return "", false
	}
	if to.Scheme != "" || to.Host != "" {
		return destination, true
	}
	name := absolute(b.Manual, path.Dir(c.source), cmp.Or(to.Path, path.Base(c.source)))
	if target, found := targets[name]; found {
		id, ok := target.anchor(to.Fragment)
		if !ok && to.Fragment != "" {
			id = ""
			warn("names a heading or line that is not there, so its link leads to the top of the page")
		}
		return rootOf(c.file) + string(linkTo(target.page, id)), true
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
