package site

import (
	"bytes"
	"context"
	"embed"
	"encoding/json"
	"fmt"
	"html/template"
	"io/fs"
	"net/url"
	"strings"

	"ledger/cmd/ledger/internal/theme"
	"ledger/engine/play"
	"ledger/engine/play/harness"
	"ledger/lang"
)

var (
	//go:embed templates
	templateFiles embed.FS
	//go:embed assets
	assetFiles embed.FS
)

// Options say what to make a site of.
type Options struct {
	Folder, Title string
	// Manual is a folder of Markdown pages, or empty.
	Manual string
	// Engine is the script that `ci/build playground` makes. Without it, the site has no playground.
	Engine []byte
}

// A Site is the files of a site, and what was found in making them.
type Site struct {
	// Files holds each by its slash path.
	Files map[string][]byte
	Pages int
	Outcome
	// Warnings name the manual's links that lead to nothing in the site.
	Warnings []string
}

// An Outcome is the result of checking some files and running their plays.
type Outcome struct {
	Diagnostics []lang.Diagnostic
	Results     []play.Result
}

// Passed reports whether there is no error and no failing play.
func (o Outcome) Passed() bool { return len(o.problems()) == 0 }

func (o Outcome) problems() (problems []string) {
	failing := 0
	for _, result := range o.Results {
		if !result.Passed() {
			failing++
		}
	}
	if failing > 0 {
		problems = append(problems, fmt.Sprintf("%d failing", failing))
	}
	if errors, _ := harness.Count(o.Diagnostics); errors > 0 {
		problems = append(problems, harness.Plural(errors, "error"))
	}
	return problems
}

// Verdict is the line that ends `ledger play`.
func (o Outcome) Verdict() string {
	steps := 0
	for _, result := range o.Results {
		steps += result.Steps
	}
	ran := harness.Plural(len(o.Results), "play") + ", " + harness.Plural(steps, "step")
	switch {
	case len(o.Results) == 0 && o.Passed():
		return "no plays"
	case len(o.Results) == 0:
		ran = "no play ran"
	case o.Passed():
		return "✓ " + ran + ", all passing"
	}
	return "✗ " + ran + ", " + strings.Join(o.problems(), ", ")
}

// Tone is the class that colours the verdict.
func (o Outcome) Tone() string {
	switch {
	case !o.Passed():
		return "bad"
	case len(o.Results) == 0:
		return "soft"
	}
	return "good"
}

// A builder holds all that the pages are made from. The templates read its exported fields.
type builder struct {
	*Site
	Options
	Recipes    []*recipe
	Chapters   []*chapter
	Constructs []*construct
	// Start is the chapter to read first, or nil.
	Start *chapter

	disk       fs.FS
	workspace  *lang.Workspace
	pageOfFile map[string]*recipe // the page that shows each file of the folder
	entries    []searchEntry
	// playReading has, for each file, the first play file that reads it. It is filled when first needed.
	playReading map[string]string
}

// A searchEntry is something that search can find.
type searchEntry struct {
	Title string `json:"title"`
	Kind  string `json:"kind"`
	Text  string `json:"text"`
	// File is the name of a page's source, such as "guide". It is empty for a part of a page.
	File string `json:"file,omitempty"`
	URL  link   `json:"url"`
}

// A link is a place in the site, from its top folder, escaped for a URL.
type link string

func linkTo(file, anchor string) link {
	return link((&url.URL{Path: file, Fragment: anchor}).String())
}

// rootOf returns the relative path from a file of the site to the site's top folder.
func rootOf(file string) string { return strings.Repeat("../", strings.Count(file, "/")) }

// A view is what a template is given: the site, and one page of it.
type view struct {
	Site              *builder
	Root, Title, Part string
	Page              any
	// Contents lists the sections of the page.
	Contents []heading
}

// Build checks a folder, runs its plays and renders its site. Errors in the files and failing plays are shown in the
// site, and are not returned as an error.
func Build(ctx context.Context, disk fs.FS, options Options) (*Site, error) {
	b := &builder{Site: &Site{Files: map[string][]byte{}}, Options: options, disk: disk, Constructs: readConstructs()}
	if err := b.readRecipes(ctx); err != nil {
		return nil, err
	}
	if err := b.readManual(); err != nil {
		return nil, err
	}
	b.linkConstructs()
	return b.Site, b.render()
}

func (b *builder) render() error {
	templates, err := template.New("").Funcs(template.FuncMap{"plural": harness.Plural}).ParseFS(templateFiles, "templates/*.html")
	if err != nil {
		return err
	}
	pages := map[string]view{
		"index.html":      {Part: "index"},
		"constructs.html": {Part: "constructs", Title: "Constructs", Contents: b.topicHeadings()},
	}
	for _, r := range b.Recipes {
		pages[r.file] = view{Part: "recipe", Title: r.Title, Page: r, Contents: r.headings()}
	}
	for _, c := range b.Chapters {
		pages[c.file] = view{Part: "chapter", Title: c.Title, Page: c, Contents: c.Sections}
	}
	for file, page := range pages {
		page.Site, page.Root = b, rootOf(file)
		var text bytes.Buffer
		if err := templates.ExecuteTemplate(&text, page.Part+".html", page); err != nil {
			return fmt.Errorf("rendering %s: %w", file, err)
		}
		b.Files[file] = text.Bytes()
	}
	b.Pages = len(pages)
	index, err := json.Marshal(b.entries)
	// The index is a script, since a page that is opened as a file may not fetch another.
	b.Files["assets/entries.js"] = fmt.Appendf(nil, "const entries = %s;\n", index)
	b.Files["assets/theme.js"] = []byte(theme.Script)
	b.Files["assets/site.js"] = joinAssets("", "search.js", "copy.js", "sort.js")
	b.Files["assets/site.css"] = joinAssets(theme.CSS, "site.css", "playground.css")
	if b.Engine != nil {
		b.Files["assets/playground.js"] = joinAssets("", "engine-worker.js", "code-editor.js", "playground.js")
		b.Files["assets/engine.js"] = b.Engine
	}
	return err
}

func joinAssets(start string, names ...string) []byte {
	joined := []byte(start)
	for _, name := range names {
		text, err := assetFiles.ReadFile("assets/" + name)
		if err != nil {
			panic(err)
		}
		joined = append(append(joined, '\n'), text...)
	}
	return joined
}
