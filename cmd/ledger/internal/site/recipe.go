package site

import (
	"context"
	"fmt"
	"html/template"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/kballard/go-shellquote"

	"ledger/engine/play/harness"
	"ledger/lang"
	"ledger/lang/disk"
)

// A recipe is the page of a catalog's file and its plays, or of a play file whose catalog lies elsewhere.
type recipe struct {
	Outcome
	Title, Group, Summary string
	Link                  link
	Prose                 template.HTML
	Constructs            []*construct
	Rules                 *listing
	Tables                []*table
	PlayFiles             []*playFile
	Pipelines             []pipeline
	Commands              []string
	TryButton             template.HTML
	Previous, Next        *recipe

	file    string // in the site
	source  string // in the folder
	catalog *lang.Catalog
}

func (r *recipe) headings() (all []heading) {
	if r.Rules != nil {
		all = append(all, heading{"Rules", "rules"})
	}
	for _, t := range r.Tables {
		all = append(all, heading{"Table " + t.Name, t.Anchor})
	}
	if r.PlayFiles != nil {
		all = append(all, heading{"Plays", "plays"})
	}
	for _, p := range r.Pipelines {
		all = append(all, heading{"What a change to " + p.Pool + " meets", "meets-" + p.Pool})
	}
	return append(all, heading{"Run it yourself", "run"})
}

// folderFS reads files relative to a folder, so that pages never show a path on the author's machine.
type folderFS struct {
	disk   fs.FS
	folder string
}

func (w folderFS) full(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return path.Join(w.folder, name)
}

func (w folderFS) Open(name string) (fs.File, error)     { return w.disk.Open(w.full(name)) }
func (w folderFS) Stat(name string) (fs.FileInfo, error) { return fs.Stat(w.disk, w.full(name)) }

func (w folderFS) ReadFile(name string) ([]byte, error) { return fs.ReadFile(w.disk, w.full(name)) }
func (w folderFS) ReadDir(name string) ([]fs.DirEntry, error) {
	return fs.ReadDir(w.disk, w.full(name))
}

func stem(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

// titleOf makes "Cheat death" of "mechanics/cheat-death.ledger".
func titleOf(name string) string {
	words := strings.NewReplacer("-", " ", "_", " ").Replace(name)
	first, size := utf8.DecodeRuneInString(words)
	return string(unicode.ToTitle(first)) + words[size:]
}

func (b *builder) readRecipes(ctx context.Context) error {
	folder := folderFS{b.disk, b.Folder}
	names, err := disk.Find(folder, []string{"."}, ".ledger", ".play")
	if err != nil {
		return err
	}
	if len(names) == 0 {
		return fmt.Errorf("there is no .ledger or .play file in %s", b.Folder)
	}
	b.workspace, b.pageOfFile = lang.NewWorkspace(folder), map[string]*recipe{}
	b.workspace.SetFiles(names...)
	var plays, catalogs []string
	for _, name := range names {
		if harness.IsPlay(name) {
			plays = append(plays, name)
		} else {
			catalogs = append(catalogs, name)
			b.addRecipe(name).Rules = &listing{Name: name}
		}
	}
	for _, name := range plays {
		file := &playFile{Name: name, plays: b.workspace.Plays(name)}
		owner := b.pageFor(file)
		b.pageOfFile[name], owner.PlayFiles = owner, append(owner.PlayFiles, file)
	}
	b.Diagnostics = harness.Load(folder, plays, catalogs).Diagnostics
	slices.SortStableFunc(b.Recipes, func(x, y *recipe) int {
		return strings.Compare(x.Group+"\x00"+x.Title, y.Group+"\x00"+y.Title)
	})
	for i, r := range b.Recipes {
		if i > 0 {
			r.Previous, b.Recipes[i-1].Next = b.Recipes[i-1], r
		}
		if err := b.fillRecipe(ctx, r); err != nil {
			return err
		}
		b.Results = append(b.Results, r.Results...)
	}
	return nil
}

func (b *builder) addRecipe(source string) *recipe {
	r := &recipe{Title: titleOf(stem(path.Base(source))), Group: "Recipes", source: source, file: "recipes/" + stem(source) + ".html"}
	if folder := path.Dir(source); folder != "." {
		r.Group += " / " + folder
	}
	r.Link = linkTo(r.file, "")
	b.Recipes, b.pageOfFile[source] = append(b.Recipes, r), r
	return r
}

// pageFor returns the page that shows a play file: the page of the catalog with the same name, else the page of the
// last file of its catalog, else a new page.
func (b *builder) pageFor(file *playFile) *recipe {
	if owner := b.pageOfFile[stem(file.Name)+".ledger"]; owner != nil {
		return owner
	}
	// The workspace knows the catalog even if the play file has an error.
	if catalog := b.workspace.Catalog(file.Name); catalog != nil {
		if owner := b.pageOfFile[harness.TopFile(catalog)]; owner != nil {
			return owner
		}
	}
	return b.addRecipe(file.Name)
}

func (b *builder) fillRecipe(ctx context.Context, r *recipe) error {
	source := b.read(r.source, r)
	comment, rest := openingComment(source)
	r.Prose, r.Summary = renderComment(comment)
	r.Diagnostics = b.diagnosticsOf(r)
	if r.Rules != nil {
		r.Rules.Lines, r.Rules.Text = rest, textOf(source)
		b.addConstructs(r, source)
		for _, symbol := range b.workspace.Symbols(r.source) {
			at := linkTo(r.file, anchorOf(r, r.source, symbol.Start.Line))
			b.entries = append(b.entries, searchEntry{Title: symbol.Name, Kind: symbol.Kind + " in " + r.Title, URL: at})
		}
	}
	for _, file := range r.PlayFiles {
		if err := b.play(ctx, r, file); err != nil {
			return err
		}
		if r.catalog == nil && file.plays != nil {
			r.catalog = file.plays.Catalog()
		}
	}
	if r.catalog == nil {
		r.catalog = b.workspace.Catalog(r.source)
	}
	r.Tables = b.tables(r)
	r.Pipelines = b.pipelines(r)
	r.Commands = b.commands(r)
	if b.Engine != nil {
		r.TryButton = b.recipeButton(r)
	}
	words := []string{comment}
	for _, c := range r.Constructs {
		words = append(words, c.Name)
	}
	b.entries = append(b.entries, searchEntry{Title: r.Title, Kind: "recipe", File: stem(path.Base(r.source)), Text: strings.Join(words, " · "), URL: r.Link})
	return nil
}

// diagnosticsOf returns the diagnostics of a recipe's files. If its plays did not load, the errors of the files that
// they use are included.
func (b *builder) diagnosticsOf(r *recipe) (found []lang.Diagnostic) {
	for _, d := range b.Diagnostics {
		if b.pageOfFile[d.File] == r {
			found = append(found, d)
		}
	}
	for _, file := range r.PlayFiles {
		if file.plays == nil && !lang.HasErrors(found) {
			_, found = lang.LoadPlays(folderFS{b.disk, b.Folder}, file.Name)
		}
	}
	return found
}

// Prefix is the folder that commands put before a file's name. It is empty if it would reveal a path on the author's
// machine.
func (b *builder) Prefix() string {
	if folder := path.Clean(b.Folder); filepath.IsLocal(folder) && folder != "." {
		return folder + "/"
	}
	return ""
}

func (b *builder) commands(r *recipe) (commands []string) {
	add := func(command, file string, more ...string) {
		if file = b.Prefix() + file; strings.ContainsAny(file[:1], "-#") {
			file = "./" + file
		}
		commands = append(commands, shellquote.Join(append([]string{"ledger", command, file}, more...)...))
	}
	if len(r.PlayFiles) == 0 {
		add("check", r.source)
	}
	for _, file := range r.PlayFiles {
		add("play", file.Name)
		if file.firstExpect > 0 {
			add("explain", fmt.Sprintf("%s:%d", file.Name, file.firstExpect))
		}
		if file.measures {
			add("sim", file.Name)
		}
	}
	if len(r.Pipelines) > 0 {
		if top := harness.TopFile(r.catalog); b.pageOfFile[top] != nil {
			add("pipeline", top, r.Pipelines[0].Pool)
		}
	}
	return commands
}

// Groups returns the recipes of each folder.
func (b *builder) Groups() [][]*recipe {
	return groupConsecutive(b.Recipes, func(r *recipe) string { return r.Group })
}
