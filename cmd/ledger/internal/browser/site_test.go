package browser

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ledger/cmd/ledger/internal/site"
	"ledger/lang/disk"
)

func openSite(t *testing.T, options site.Options) tab {
	t.Helper()
	built, err := site.Build(t.Context(), disk.FS{}, options)
	require.NoError(t, err)
	folder := t.TempDir()
	require.NoError(t, built.Write(folder))
	return open(t, filepath.Join(folder, "index.html"))
}

func (p tab) search(words string) {
	p.MustElement("#search-box").MustSelectAllText().MustInput(words)
}

func (p tab) enter() { p.follow(func() { require.NoError(p.t, p.Keyboard.Type(input.Enter)) }) }

func (p tab) click(selector, text string) {
	p.follow(func() { p.MustElementR(selector, text).MustClick() })
}

func TestAWalkThroughOurSite(t *testing.T) {
	t.Chdir(repoRoot)
	p := openSite(t, site.Options{Folder: "content/cookbook", Manual: "docs", Title: "Ledger"})
	assert.Regexp(t, `^✓ \d+ plays, \d+ steps, all passing$`, p.text(".verdict"))
	p.assertFitsScreens("index")

	assert.Equal(t, "manual/guide.html", *p.MustElement("main a").MustAttribute("href"))
	require.NoError(t, p.Keyboard.Type(input.Tab))
	assert.Positive(t, p.MustElement(".skip:focus").MustShape().Box().Y)
	require.NoError(t, p.Keyboard.Type(input.Enter, input.Tab))
	assert.Equal(t, 1, p.count(".start:focus"))

	for words, want := range map[string]string{"thorns recipe": "recipes/mechanics/thorns.html", "guide": "manual/guide.html"} {
		p.search(words)
		assert.Equal(t, want, *p.MustElement("#search-results a").MustAttribute("href"))
	}
	require.NoError(t, p.Keyboard.Type(input.Tab))
	assert.True(t, p.isVisible("#search-results"))
	p.MustElement("#theme").MustFocus()
	assert.False(t, p.isVisible("#search-results"))

	p.search("no such wordz")
	assert.Equal(t, "Nothing matches.", p.text("#search-results"))
	p.search("time to KILL")
	p.assertFitsScreens("search")
	p.enter()
	require.Equal(t, "Time to kill", p.text("h1"))
	assert.False(t, p.isVisible(".receipt"))
	p.MustElement("summary.line").MustClick()
	assert.Contains(t, p.text(".receipt"), "Steel 150 → 125")
	assert.NotEqual(t, p.style(".t-keyword", "color"), p.style(".t-number", "color"))
	require.NoError(t, p.Keyboard.Type(input.Tab))
	p.MustElement(".chips a").MustFocus()
	assert.Equal(t, []string{"solid", "-2px"}, []string{p.style(".chips a", "outlineStyle"), p.style(".chips a", "outlineOffset")})
	p.assertFitsScreens("recipe")
	p.MustElement("a.t-const").MustClick()
	assert.Contains(t, p.text(":target"), "const CritFactor")

	p.click(".chips a", "^stacks$")
	assert.Equal(t, "Applying again", p.text(":target"))
	p.search("the balance lab")
	p.enter()
	require.Equal(t, "The balance lab", p.text("h1"))
	assert.Positive(t, p.MustElement(".prose img").MustProperty("naturalWidth").Int())
	p.MustSetViewport(360, 800, 1, false)
	assert.Less(t, p.MustElement(".contents").MustShape().Box().Y, p.MustElement("h1").MustShape().Box().Y)
	p.assertFitsScreens("manual")
	assert.False(t, p.isVisible(".contents"))

	p.assertFollowsTheme("body", "backgroundColor")
	chosen := p.style("body", "backgroundColor")
	p.click(".bar a", "Constructs")
	assert.Equal(t, chosen, p.style("body", "backgroundColor"), "the theme holds from page to page")
	p.clearStoredTheme()
	p.assertFitsScreens("constructs")
}

func TestCopiedRulesAreTheFilesOwn(t *testing.T) {
	const rules = "stat Power\n\neffect Rage\n  before Damage by holder\n    scale 2 # <b>twice</b>\n\neffect Calm\n\tPower - 1\n"
	folder := t.TempDir()
	write(t, folder, "a.ledger", "# About.\n\n"+rules)
	write(t, folder, "a.md", "# A\n\n```ledger\n"+rules+"```\n")
	p := openSite(t, site.Options{Folder: folder, Manual: folder})
	require.NoError(t, proto.BrowserGrantPermissions{Permissions: []proto.BrowserPermissionType{
		proto.BrowserPermissionTypeClipboardReadWrite, proto.BrowserPermissionTypeClipboardSanitizedWrite,
	}}.Call(chromium))
	pressCopy := func() string {
		p.MustElement(".copy").MustClick()
		p.MustElement(".copy[data-label=Copied]")
		return p.MustEval(`() => navigator.clipboard.readText()`).Str()
	}
	p.click("#recipes a", "About")
	selected := p.MustElement(".lines").MustEval(`() => { getSelection().selectAllChildren(this); return getSelection().toString() }`)
	assert.Equal(t, strings.TrimSpace(rules), strings.TrimSpace(selected.Str()))
	assert.Equal(t, "# About.\n\n"+rules, pressCopy())
	p.click(".bar a", "Manual")
	p.click("#manual + .cards a", "A")
	assert.Equal(t, strings.TrimSpace(rules), pressCopy())
}

func TestTheSiteKeepsTextAsTextAndShowsAFailure(t *testing.T) {
	folder := t.TempDir()
	write(t, folder, "<b id=injected>.ledger", "# "+markupTitle+"\n\nstat Power default 2 # "+markupTitle+"\narchetype Hero\n")
	write(t, folder, "a.play", "catalog \"<b id=injected>.ledger\"\nplay \""+markupTitle+"\"\n  make hero Hero\n  expect hero.Power = 3 from note: "+markupTitle+"\n")
	write(t, folder, "a.md", "# "+markupTitle+"\n\n<div id=injected>\n")
	p := openSite(t, site.Options{Folder: folder, Manual: folder, Title: markupTitle})
	assert.Equal(t, markupTitle, p.MustInfo().Title)
	p.search("</script> injected")
	assert.Contains(t, p.text("#search-results"), markupTitle)
	assert.Zero(t, p.count("#injected"))
	p.click("#search-results a", "play in")
	assert.Equal(t, "✗ "+markupTitle, p.text(":target h3"))
	assert.Equal(t, markupTitle, p.text(".lede"))
	assert.Equal(t, "✗ 1 play, 2 steps, 1 failing", p.text(".verdict"))
	assert.True(t, p.isVisible(".broken .receipt"))
	assert.Zero(t, p.count("#injected"))
	p.assertFitsScreens("recipe-failing")

	p.click(".chips a", "^stat$")
	assert.Contains(t, p.text(":target"), "stat Speed", "with no language.md, a chip leads to the site's own reference")
	p.click(".bar a", "Manual")
	p.click("#manual + .cards a", "=1\\+1")
	assert.Equal(t, markupTitle, p.text("h1"))
	assert.Zero(t, p.count("#injected"))
}
