package site

import (
	"cmp"
	"encoding/json"
	"html"
	"html/template"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"

	"ledger/cmd/ledger/internal/playground"
	"ledger/engine/play/harness"
	"ledger/lang"
)

// A sandbox is the files that an "Edit and run" button opens in the playground.
type sandbox struct {
	Title string            `json:"title"`
	Files []playground.File `json:"files"`
	// Show has the files to open first, each with the line to scroll to.
	Show map[string]int `json:"show"`
}

// button is hidden until the page's script has made it work.
func (s sandbox) button() template.HTML {
	text, _ := json.Marshal(s) // it holds only text and whole numbers
	return template.HTML(`<button class="try" hidden data-sandbox="` + html.EscapeString(string(text)) + `">Edit and run</button>`)
}

func (s *sandbox) add(name string, data []byte) {
	// A workbook, or a table in another encoding, is passed on as it is, and cannot be edited.
	if !utf8.Valid(data) || slices.Contains(data, 0) {
		s.Files = append(s.Files, playground.File{Name: name, Bytes: data})
	} else {
		s.Files = append(s.Files, playground.File{Name: name, Text: strings.TrimPrefix(string(data), "\uFEFF")})
	}
}

// recipeButton opens a recipe's plays with every file that they need. It is empty if one of those lies outside the
// site's folder, since the site must not publish that file.
func (b *builder) recipeButton(r *recipe) template.HTML {
	folder, s := folderFS{b.disk, b.Folder}, sandbox{Title: r.Title, Show: map[string]int{r.source: 1}}
	plays := b.playsThatRead(r)
	for _, name := range harness.Load(folder, plays, slices.DeleteFunc([]string{r.source}, harness.IsPlay)).Files {
		if !fs.ValidPath(name) {
			return ""
		}
		if data, err := folder.ReadFile(name); err == nil {
			s.add(name, data)
		}
	}
	if len(plays) == 0 {
		s.add(stem(r.source)+".play", []byte(`catalog "`+path.Base(r.source)+"\"\n\nplay \"write your own steps here\"\n  expect 1 + 1 = 2\n"))
	}
	return s.button()
}

// playsThatRead returns a recipe's own play files or, if it has none, the first other one that reads its rules.
func (b *builder) playsThatRead(r *recipe) (plays []string) {
	for _, file := range r.PlayFiles {
		plays = append(plays, file.Name)
	}
	if len(plays) > 0 {
		return plays
	}
	if b.playReading == nil {
		b.playReading = map[string]string{}
		for _, name := range slices.Sorted(maps.Keys(b.pageOfFile)) {
			if harness.IsPlay(name) {
				for _, read := range harness.Load(folderFS{b.disk, b.Folder}, []string{name}, nil).Files {
					b.playReading[read] = cmp.Or(b.playReading[read], name)
				}
			}
		}
	}
	if name := b.playReading[r.source]; name != "" {
		return []string{name}
	}
	return nil
}

// sandboxAttribute holds a fence's button, for the renderer.
const sandboxAttribute = "sandbox"

var catalogLine = regexp.MustCompile(`(?m)^catalog +(\S+\.ledger)\s*$`)

// addExampleSandboxes gives a sandbox to each fence of plays that loads with the fences of rules above it. Once a page has
// shown a `catalog` line, it is taken to be a guide, in which each fence is added to the end of the same two files.
func addExampleSandboxes(c *chapter) {
	var rules, plays, guideCatalog string
	title, rulesStart := c.Title, 1
	for n := c.document.FirstChild(); n != nil; n = n.NextSibling() {
		if n.Kind() == ast.KindHeading {
			title = plainText(n, c.text)
		}
		fence, isFence := n.(*ast.FencedCodeBlock)
		if !isFence {
			continue
		}
		code, language := string(n.Lines().Value(c.text)), string(fence.Language(c.text))
		if language == "ledger" {
			rulesStart = addBlock(&rules, code)
		}
		if language != "play" {
			continue
		}
		if named := catalogLine.FindStringSubmatch(code); named != nil {
			guideCatalog, plays = named[1], ""
		} else if guideCatalog == "" {
			plays = "catalog example.ledger\n"
		}
		rulesName := cmp.Or(guideCatalog, "example.ledger")
		playsName := stem(rulesName) + ".play"
		s := sandbox{Title: title, Show: map[string]int{rulesName: rulesStart, playsName: addBlock(&plays, code)}}
		s.add(rulesName, []byte(rules))
		s.add(playsName, []byte(plays))
		if loaded, _ := lang.LoadPlays(playground.FS(s.Files), playsName); loaded != nil {
			n.SetAttributeString(sandboxAttribute, s.button())
		}
		if guideCatalog == "" {
			rules = ""
		}
	}
}

// addBlock adds lines to the end of a file, after an empty line, and returns the number of the first.
func addBlock(file *string, lines string) (start int) {
	if *file != "" {
		*file += "\n"
	}
	start = strings.Count(*file, "\n") + 1
	*file += lines
	return start
}
