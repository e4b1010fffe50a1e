package browser

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/go-rod/rod/lib/input"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ledger/cmd/ledger/internal/site"
	"ledger/engine/play/harness"
	"ledger/lang/disk"
)

var buildScript, _ = filepath.Abs(repoRoot + "/ci/build")

var buildEngine = sync.OnceValues(func() ([]byte, error) {
	folder, err := os.MkdirTemp("", "playground")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	file := filepath.Join(folder, "engine.js")
	if output, err := exec.Command("bash", buildScript, "playground", file).CombinedOutput(); err != nil {
		return nil, fmt.Errorf("%w\n%s", err, output)
	}
	return os.ReadFile(file)
})

func openWithPlayground(t *testing.T, options site.Options, page string) tab {
	t.Helper()
	var err error
	options.Engine, err = buildEngine()
	require.NoError(t, err)
	p := openSite(t, options)
	p.MustNavigate(strings.TrimSuffix(p.MustInfo().URL, "index.html") + page).MustWaitLoad()
	return p
}

func (p tab) press(selector string) { p.MustElement("dialog[open] " + selector).MustClick() }

// report waits for the run to end, and returns its text.
func (p tab) report() string {
	return p.MustElement("dialog[open] .output[aria-busy=false]").MustProperty("textContent").Str()
}

func (p tab) editor(name string) string {
	return fmt.Sprintf("dialog[open] textarea[aria-label=%q]", name)
}

func (p tab) run(name, text string) {
	p.MustElement(p.editor(name)).MustSelectAllText().MustInput(text)
	p.press(".run")
}

// commandSays returns what `ledger play` prints for a file in the current folder.
func commandSays(t *testing.T, names ...string) string {
	var text bytes.Buffer
	harness.Play(t.Context(), disk.FS{}, names, harness.Options{}, harness.Printer{W: &text})
	return text.String()
}

const (
	duelRules = "use shared/base.ledger\n\narchetype Orc\n  full Health\n  has Hide\n\neffect Hide\n  before Damage of holder\n    absorb up to 3\n"
	duelPlays = "catalog duel.ledger\n\nplay \"the hide takes 3\"\n  make orc Orc\n  deal 10 to orc\n  expect orc.Health = 43\n"
)

func openDuel(t *testing.T) tab {
	t.Chdir(t.TempDir())
	require.NoError(t, os.Mkdir("shared", 0o777))
	write(t, ".", "shared/base.ledger", "\uFEFFpool Health max 50\r\ndamage Health\r\n")
	write(t, ".", "duel.ledger", duelRules)
	write(t, ".", "duel.play", duelPlays)
	return openWithPlayground(t, site.Options{Folder: "."}, "recipes/duel.html")
}

func TestThePlaygroundSaysWhatTheCommandSays(t *testing.T) {
	p := openDuel(t)
	assert.Equal(t, "undefined", p.MustEval(`() => typeof ledgerEngine`).Str(), "the engine is not loaded until it is asked for")
	p.MustElement(".try").MustClick()
	assert.Equal(t, "✓ 1 play, 3 steps, all passing\n", p.report())
	assert.Equal(t, "  expect orc.Health = 43", p.MustElement(".plays [data-tone=good]").MustProperty("textContent").Str())
	assert.Equal(t, "use", p.text(".rules .code-editor:not([hidden]) .t-keyword"))

	margin := p.MustElement(".plays .code-copy > :nth-child(5)").MustShape().Box()
	p.Mouse.MustMoveTo(margin.X+20, margin.Y+8).MustClick("left")
	assert.Regexp(t, `(?s)^play "the hide takes 3".*deal 10 to orc.*Hide.*10 → 7`, p.report())
	assert.Equal(t, "$ ledger explain duel.play:5", p.text(".command"))

	for _, edit := range []struct{ name, old, new, want string }{
		{"failing", "up to 3", "up to 4 # " + markupTitle, "the left is 44"},
		{"error", "has Hide", "has Hyde # " + markupTitle, "duel.ledger:5"},
	} {
		rules := strings.Replace(duelRules, edit.old, edit.new, 1)
		write(t, ".", "duel.ledger", rules)
		p.run("duel.ledger", rules)
		assert.Contains(t, p.report(), edit.want)
		assert.Equal(t, commandSays(t, "duel.play"), p.report())
		assert.Equal(t, 1, p.count("[data-tone=bad]"))
		assert.Zero(t, p.count("#injected"))
		p.assertFitsScreens("playground-" + edit.name)
	}

	// The error's link leads to its line, where typing mends it. Enter keeps the indentation, and "/" is only text.
	p.press(".output a")
	require.NoError(t, p.Keyboard.Type('#', '/', input.End, input.Home, input.Backspace, input.Enter))
	p.MustInsertText("has Hide ")
	require.NoError(t, p.KeyActions().Press(input.ControlLeft).Type(input.Enter).Do())
	assert.Equal(t, "✓ 1 play, 3 steps, all passing\n", p.report())

	p.press(".close")
	p.MustElement(".try").MustClick()
	assert.Contains(t, p.MustElement(p.editor("duel.ledger")).MustText(), "\n  has Hide #/", "edits outlast the dialog")
	p.MustEval(`() => { confirm = () => true }`)
	p.press(".reset")
	assert.Equal(t, duelRules, p.MustElement(p.editor("duel.ledger")).MustText())
}

func TestThePageLivesThroughRunaways(t *testing.T) {
	p := openDuel(t)
	p.MustElement(".try").MustClick()
	p.report()

	// The engine's own limits end these, as they do in the command.
	for _, rules := range []string{
		"  on start\n    repeat 1000000000\n      let n = 1\n",
		"  on start\n    create Orc\n",
	} {
		write(t, ".", "duel.ledger", duelRules+rules)
		p.run("duel.ledger", duelRules+rules)
		assert.Contains(t, p.report(), "fault")
		assert.Equal(t, commandSays(t, "duel.play"), p.report())
	}

	// A browser's stack is smaller than the command's.
	p.run("duel.ledger", duelRules+"  on start\n    let n = 1"+strings.Repeat("+stacks", 20_000)+"\n")
	assert.Contains(t, p.report(), "The browser stopped the engine")

	// Each tick of this one is within the limits, and there are millions of ticks.
	p.MustElement(p.editor("duel.play")).MustSelectAllText().MustInput(duelPlays + "  advance 1d\n")
	p.run("duel.ledger", duelRules+"  every 1 tick\n    repeat 1000000\n      let n = 1\n")
	p.MustElement(p.editor("duel.ledger")).MustSelectAllText().MustInput(duelRules)
	require.Equal(t, 1, p.count(".output[aria-busy=true]"), "the page takes typing while the engine runs")
	p.press(".stop")
	assert.Equal(t, "Stopped.\n", p.report())
	p.press(".run")
	assert.Equal(t, "✓ 1 play, 4 steps, all passing\n", p.report())
}

// runAllSandboxes runs the sandboxes of some pages in one worker, and returns their reports.
const runAllSandboxes = `async (pages) => {
	const engine = new EngineWorker(), reports = [];
	for (const [page, html] of Object.entries(pages)) {
		for (const button of new DOMParser().parseFromString(html, "text/html").querySelectorAll("[data-sandbox]")) {
			const { title, files } = JSON.parse(button.dataset.sandbox);
			const report = { page, title, text: "", plays: files.map((file) => file.name).filter((name) => name.endsWith(".play")) };
			await engine.call("run", [JSON.stringify({ files, plays: report.plays })], (_, text) => (report.text += text));
			reports.push(report);
		}
	}
	return reports;
}`

func TestEveryRecipeAndExampleRunsInTheBrowser(t *testing.T) {
	t.Chdir(repoRoot)
	p := openWithPlayground(t, site.Options{Folder: "content/cookbook", Manual: "docs", Title: "Ledger"}, "manual/guide.html")
	guide, err := os.ReadFile("docs/guide.md")
	require.NoError(t, err)
	buttons := p.MustElements(".try")
	require.Len(t, buttons, strings.Count(string(guide), "```play\n"))
	buttons[7].MustScrollIntoView()
	p.assertFitsScreens("guide")
	buttons[7].MustClick()
	assert.Regexp(t, `^✓ 9 plays`, p.report(), "an example of the guide has all that came before it")
	assert.Positive(t, p.MustElement(".rules .code-editor").MustProperty("scrollTop").Int())
	p.assertFitsScreens("playground-guide")

	folder, pages := filepath.Dir(filepath.Dir(strings.TrimPrefix(p.MustInfo().URL, "file://"))), map[string]string{}
	names, err := disk.Find(os.DirFS(folder), []string{"manual", "recipes"}, ".html")
	require.NoError(t, err)
	for _, name := range names {
		text, err := os.ReadFile(filepath.Join(folder, name))
		require.NoError(t, err)
		pages[name] = string(text)
		assert.True(t, strings.HasPrefix(name, "manual/") || bytes.Contains(text, []byte("data-sandbox")), "%s cannot be run", name)
	}
	var reports []struct {
		Page, Title, Text string
		Plays             []string
	}
	require.NoError(t, json.Unmarshal([]byte(p.MustEval(runAllSandboxes, pages).JSON("", "")), &reports))
	require.Greater(t, len(reports), len(buttons))
	t.Chdir("content/cookbook")
	for _, report := range reports {
		assert.Regexp(t, `^✓ .* all passing\n$`, report.Text, "%s: %s", report.Page, report.Title)
		if strings.HasPrefix(report.Page, "recipes/") {
			assert.Equal(t, commandSays(t, report.Plays...), report.Text, report.Page)
		}
	}
}
