package site

import (
	"html"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ledger/lang/disk"
)

const (
	baseFile = "# Shared <b>rules</b>, 2*3*4. More `here`.\n#\n# Again.\n\nstat Силa default 3\npool Health max 50\ndamage Health\n"
	gameFile = "use ../base.ledger\narchetype Orc\n\tfull Health\n\thas Hide # after chance\neffect Hide\n\tbefore Damage of holder\n\t\tadd -holder.Силa\n"
	playText = "catalog \"orc #1.ledger\"\nsetup\n  make orc Orc\n# Why.\nplay \"hide\"\n  deal 10 to orc\n  expect orc.Health = 43 from arithmetic: 10 - 3\n"
)

func game() map[string]string {
	return map[string]string{"game/base.ledger": baseFile, "game/foes/orc #1.ledger": gameFile, "game/foes/fight.play": playText}
}

func build(t *testing.T, files map[string]string, manual string) *Site {
	t.Helper()
	folder := t.TempDir()
	tree := fstest.MapFS{}
	for name, text := range files {
		tree[name] = &fstest.MapFile{Data: []byte(text)}
	}
	require.NoError(t, os.CopyFS(folder, tree))
	t.Chdir(folder)
	site, err := Build(t.Context(), disk.FS{}, Options{Folder: "game", Manual: manual, Title: "Game"})
	require.NoError(t, err)
	checkLinks(t, site)
	return site
}

var (
	linkAttribute = regexp.MustCompile(`<\w+ [^>]*?\b(?:href|src)="([^"]*)"|"url":"([^"]*)"`)
	tag           = regexp.MustCompile(`<[^>]*>`)
)

// checkLinks follows every link of the pages and of the search's index, to its file and its anchor.
func checkLinks(t *testing.T, site *Site) {
	t.Helper()
	for name, data := range site.Files {
		folder := path.Dir(name)
		if name == "assets/entries.js" {
			folder = "."
		} else if path.Ext(name) != ".html" {
			continue
		}
		for _, found := range linkAttribute.FindAllStringSubmatch(string(data), -1) {
			to, err := url.Parse(html.UnescapeString(found[1] + found[2]))
			require.NoError(t, err)
			target := name
			if to.Path != "" {
				target = path.Join(folder, to.Path)
			}
			if to.Scheme == "" && (site.Files[target] == nil || to.Fragment != "" && !strings.Contains(string(site.Files[target]), `id="`+to.Fragment+`"`)) {
				t.Errorf("%s links to %s, which is not there", name, to)
			}
		}
	}
}

func words(page []byte) string { return html.UnescapeString(tag.ReplaceAllString(string(page), "")) }

func TestARecipesPage(t *testing.T) {
	site := build(t, game(), "")
	page := site.Files["recipes/foes/orc #1.html"]
	for _, want := range []string{
		"✓ 1 play, 3 steps, all passing", "# Why.", "from arithmetic: 10 - 3", "the left is 43", "10 → 7", "What a change to Health meets",
		"Hide Damage of holder orc #1.ledger:6", "ledger play game/foes/fight.play", "ledger explain game/foes/fight.play:7",
		"ledger pipeline 'game/foes/orc #1.ledger' Health",
	} {
		assert.Contains(t, words(page), want)
	}
	assert.Contains(t, string(page), `<a class="t-stat" href="../../recipes/base.html#L5">Силa</a>`)
	var chips []string
	for _, chip := range regexp.MustCompile(`<li><a href="../../constructs.html#([^"]*)"`).FindAllSubmatch(page, -1) {
		chips = append(chips, string(chip[1]))
	}
	assert.Equal(t, []string{"use", "archetype", "effect", "before", "add", "deal"}, chips)
	assert.Contains(t, string(site.Files["recipes/base.html"]), "<p>Shared &lt;b&gt;rules&lt;/b&gt;, 2*3*4. More <code>here</code>.</p>\n<p>Again.</p>")
}

func TestFilesAsPeopleSaveThemGiveTheSameSite(t *testing.T) {
	clean := game()
	clean["docs/a.md"] = "# A\n\nSome words.\n\n```ledger\nstat Power\n```\n"
	saved := map[string]string{}
	for name, text := range clean {
		saved[name] = "\uFEFF" + strings.ReplaceAll(text, "\n", " \r\n")
	}
	want, got := build(t, clean, "docs"), build(t, saved, "docs")
	for name := range want.Files {
		assert.Equal(t, string(want.Files[name]), string(got.Files[name]), name)
	}
}

func TestFailuresAndErrorsAreShown(t *testing.T) {
	files := game()
	files["game/foes/fight.play"] = strings.Replace(playText, "43 from", "44 from", 1)
	files["game/setup.play"] = "catalog base.ledger\nsetup\n  expect 1 = 2\nplay \"a\"\n  expect 1 = 1\nplay \"b\"\n  expect 1 = 1\n"
	files["game/idle.play"] = "catalog \"foes/orc #1.ledger\"\nplay \"idle\"\n  advance 1s\n"
	files["game/lone.play"] = "catalog ../outside.ledger\nplay \"a\"\n  expect 1 = 1\n"
	files["outside.ledger"] = "stat Power default Nothing\n"
	files["game/empty.ledger"] = ""
	site := build(t, files, "")
	assert.False(t, site.Passed())
	assert.Contains(t, words(site.Files["index.html"]), "✗ 4 plays, 8 steps, 4 failing, 2 errors")
	orc := words(site.Files["recipes/foes/orc #1.html"])
	assert.Contains(t, orc, "the left is 43, the right is 44")
	assert.Contains(t, orc, "proves nothing")
	assert.Equal(t, 3, strings.Count(words(site.Files["recipes/base.html"]), "1 = 2 is false"), "at its line, and in each play")
	assert.Contains(t, string(site.Files["recipes/base.html"]), `class="broken" id="setup.play-L3"`)
	assert.Regexp(t, `(?s)✗ no play ran, 1 error.*outside.ledger:1`, words(site.Files["recipes/lone.html"]))
}

func TestAPlayFileWithAnErrorFailsItsCatalogsPage(t *testing.T) {
	for _, typo := range [][2]string{{"orc.Health", "orc.Helth"}, {"deal 10", "dael 10"}, {"play \"hide\"", "play \"hide"}} {
		files := game()
		files["game/foes/fight.play"] = strings.Replace(playText, typo[0], typo[1], 1)
		assert.Contains(t, words(build(t, files, "").Files["recipes/foes/orc #1.html"]), "✗ no play ran", typo[1])
	}
}

func TestLinksToHeadingsAndLines(t *testing.T) {
	files := game()
	files["docs/a.md"] = "# A\n\n[1](../game/foes/fight.play#L6) [2](../game/foes/fight.play#L5-L7) [3](../game/base.ledger#L1) [4](guide.md#later) [5](#a)\n" +
		"[6](guide.md#latre)\n[7](#b)\n[8](../game/base.ledger#L99)\n"
	files["docs/guide.md"] = "# First steps\n\n## Later\n"
	site := build(t, files, "docs")
	for _, want := range []string{`#fight.play-L6">1<`, `#fight.play-L5">2<`, `base.html">3<`, `guide.html#later">4<`, `#a">5<`, `guide.html">6<`} {
		assert.Contains(t, string(site.Files["manual/a.html"]), strings.Replace(want, "#fight", "#foes_2Ffight", 1))
	}
	require.Len(t, site.Warnings, 3)
	for i, want := range []string{"a.md:4: guide.md#latre names a heading or line that is not there", "a.md:5: #b ", "a.md:6: ../game/base.ledger#L99 "} {
		assert.Contains(t, site.Warnings[i], want)
	}
	assert.Regexp(t, `(?s)Start hereFirst steps.*Recipes.*Manual\s+First steps\s+A`, words(site.Files["index.html"]))
}

func TestTheManual(t *testing.T) {
	files := game()
	files["docs/language.md"] = "# Words\n\n## Effects\n\n## Été_2\n\n## Effects\n"
	files["docs/more/a b.md"] = "[up](../language.md#effects-1) [odd](../language.md#été_2) [orc](../../game/foes/fight.play) ![a map](../map.png)\n" +
		"[lost](gone.md) [web](https://example.com/a.md) <script>x</script> <!-- unseen -->\n\n| a |\n|---|\n| b |\n"
	files["docs/map.png"] = "pixels"
	site := build(t, files, "docs")
	page := string(site.Files["manual/more/a b.html"])
	for _, want := range []string{
		`href="../../manual/language.html#effects-1"`, `href="../../recipes/foes/orc%20%231.html"`, `<img src="../../images/`,
		"\nlost <a href=\"https://example.com/a.md\">", "&lt;script&gt;x", "<td>b</td>",
	} {
		assert.Contains(t, page, want)
	}
	assert.NotContains(t, page, "unseen")
	assert.Equal(t, []string{"docs/more/a b.md:2: gone.md is not in the site, so its link is left as text"}, site.Warnings)
	assert.Contains(t, string(site.Files["recipes/foes/orc #1.html"]), `<a href="../../manual/language.html#effects">effect</a>`)
}

func TestSandboxesHoldWhatTheyNeedAndNothingFromOutside(t *testing.T) {
	files := game()
	files["game/alone.ledger"] = "stat Power\n"
	files["game/leaky.ledger"], files["secret.ledger"] = "use ../secret.ledger\ntable Hidden from ../secret.csv\n", "stat Power # classified\n"
	files["secret.csv"] = "Name,Cost\nclassified,1\n"
	files["docs/a.md"] = "```ledger\nstat A\n```\n```play\nplay \"a\"\n  expect 1 = 1\n```\n```ledger\nstat A\n```\n```play\nplay \"b\"\n  expect 1 = 1\n```\n" +
		"```play\n  expect a.fragment = 1\n```\n"
	build(t, files, "docs")
	site, err := Build(t.Context(), disk.FS{}, Options{Folder: "game", Manual: "docs", Engine: []byte("//")})
	require.NoError(t, err)
	checkLinks(t, site)
	namesIn := func(page string) (names []string) {
		for _, name := range regexp.MustCompile(`"name":"([^"]*)"`).FindAllStringSubmatch(html.UnescapeString(string(site.Files[page])), -1) {
			names = append(names, name[1])
		}
		return names
	}
	assert.Equal(t, []string{"base.ledger", "foes/fight.play", "foes/orc #1.ledger"}, namesIn("recipes/base.html"), "the plays that use it")
	assert.Equal(t, []string{"alone.ledger", "alone.play"}, namesIn("recipes/alone.html"))
	assert.Equal(t, []string{"example.ledger", "example.play", "example.ledger", "example.play"}, namesIn("manual/a.html"))
	assert.Empty(t, namesIn("recipes/leaky.html"))
	for name, data := range site.Files {
		assert.NotContains(t, string(data), "classified", name)
	}
}

func TestAFolderOfPagesBelongsToThePageOfItsName(t *testing.T) {
	files := game()
	files["docs/language.md"] = "# Words\n\n[1](language/time.md) [2](language/effects.md#keeps)\n"
	files["docs/language/effects.md"] = "# Effects\n\n## Keeps\n"
	files["docs/language/also.md"] = "# Unlisted\n"
	files["docs/language/time.md"] = "# Time\n"
	files["docs/other.md"] = "# Other\n"
	site := build(t, files, "docs")
	assert.Regexp(t, `Words\s*Time\s*Effects\s*Unlisted\s*Manual\s+Words\s*Other`, words(site.Files["manual/language/time.html"]))
	assert.NotContains(t, words(site.Files["manual/other.html"]), "Unlisted")
	assert.NotContains(t, words(site.Files["index.html"]), "Unlisted")
	assert.Contains(t, string(site.Files["recipes/foes/orc #1.html"]), `<a href="../../manual/language/effects.html#effects">effect</a>`)
}

func TestOurCookbookAndManual(t *testing.T) {
	top, err := filepath.Abs("../../../..")
	require.NoError(t, err)
	site, err := Build(t.Context(), disk.FS{}, Options{Folder: top + "/content/cookbook", Manual: top + "/docs"})
	require.NoError(t, err)
	assert.True(t, site.Passed())
	assert.NotContains(t, strings.Join(site.Warnings, "\n"), "is not there")
	checkLinks(t, site)
	for name, data := range site.Files {
		assert.False(t, strings.Contains(string(data), top+"/"), "%s tells where it was built", name)
	}
	constructs, page := readConstructs(), string(site.Files["constructs.html"])
	assert.Equal(t, len(constructs), strings.Count(page, ">in the manual</a>"), "each construct has its heading in the language reference")
	for _, c := range constructs {
		r := &recipe{}
		(&builder{Constructs: constructs}).addConstructs(r, []*line{exampleLine(words([]byte(c.Example)))})
		assert.True(t, slices.Contains(r.Constructs, c), "%s is not found in its own example", c.Name)
	}
}

func TestWritingTouchesOnlyItsOwnFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	site := func(text string, names ...string) *Site {
		s := &Site{Files: map[string][]byte{}}
		for _, name := range names {
			s.Files[name] = []byte(text)
		}
		return s
	}
	put := func(name, text string) { require.NoError(t, os.WriteFile(name, []byte(text), 0o666)) }
	read := func(name string) string {
		data, _ := os.ReadFile(name)
		return string(data)
	}
	require.NoError(t, site("one", "index.html", "old/a.html", "kept/b.html", "edited.html").Write("out"))
	put("out/kept/notes.txt", "mine")
	put("out/edited.html", "mine")
	require.NoError(t, site("two", "index.html").Write("out"))
	assert.NoDirExists(t, "out/old")
	assert.NoFileExists(t, "out/kept/b.html")

	put("outside.html", "mine")
	require.NoError(t, os.Symlink("../outside.html", "out/link.html"))
	require.NoError(t, os.Symlink("..", "out/up"))
	for _, name := range []string{"kept/notes.txt", "edited.html", "kept", "edited.html/a.html", "link.html", "up/outside.html"} {
		assert.ErrorContains(t, site("three", "index.html", name).Write("out"), "is in the way", name)
	}
	assert.Equal(t, "two", read("out/index.html"))

	put("out/"+manifestName, `{"../outside.html": ["`+digest([]byte("mine"))+`"]}`)
	require.NoError(t, site("two", "index.html").Write("out"))
	put("out/"+manifestName, "mine")
	assert.ErrorContains(t, site("two", "index.html").Write("out"), "is not a site's list of files")
	for _, name := range []string{"out/kept/notes.txt", "out/edited.html", "outside.html", "out/" + manifestName} {
		assert.Equal(t, "mine", read(name), name)
	}
}
