package browser

import (
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ledger/cmd/ledger/internal/lab"
	"ledger/cmd/ledger/internal/labreport"
	"ledger/lang/disk"
)

func openLab(t *testing.T, folder, file string, options lab.Options) (tab, *lab.Report) {
	t.Helper()
	t.Chdir(folder)
	study, err := lab.Plan(disk.FS{}, []string{file}, options)
	require.NoError(t, err)
	report, err := study.Run(t.Context())
	require.NoError(t, err)
	page, err := labreport.HTML(report)
	require.NoError(t, err)
	return open(t, write(t, t.TempDir(), "report.html", page)), report
}

func TestTheLabDrawsItsCharts(t *testing.T) {
	p, report := openLab(t, repoRoot+"/content/cookbook/lab", "time-to-kill.play",
		lab.Options{Runs: 100, FirstSeed: 1, Sweeps: []string{"Ogre.Armour=0..60:20"}, Weights: []string{"Fighter.Power"}})
	mean, err := strconv.ParseFloat(p.text(".headline b")[:4], 64)
	require.NoError(t, err)
	assert.InDelta(t, report.Plays[0].Measures[0].Mean, mean, 0.1)
	for _, shape := range []string{".histogram path.bars", ".swept path.band", ".swept path.curve", ".health path.hue0"} {
		box := p.MustElement(shape).MustShape().Box()
		assert.True(t, box.Width > 200 && box.Width < 600, "%s is %v wide", shape, box.Width)
	}
	assert.Equal(t, 4, p.count("#play-0 .swept circle"))
	assert.Contains(t, p.text("#play-1"), "Burning\teffect")
	assert.Contains(t, p.text("#play-1"), "Fighter.Power + 1")
	p.assertFitsScreens("lab")
	p.assertFollowsTheme("path.bars", "fill")
	p.clearStoredTheme()
}

func TestTheLabDrawsAHeatMap(t *testing.T) {
	p, _ := openLab(t, repoRoot+"/content/cookbook/lab", "duel.play",
		lab.Options{Runs: 40, FirstSeed: 1, Sweeps: []string{"Rogue.Dodge=0..0.6:0.3", "Knight.Power=20..50:10"}})
	assert.Equal(t, 2*3*4, p.count(".heat tbody td"))
	wins, loses := ".heat tbody tr:first-child td:last-child", ".heat tbody tr:last-child td"
	assert.Equal(t, []string{"1", "0"}, []string{p.text(wins), p.text(loses)})
	assert.NotEqual(t, p.style(wins, "backgroundColor"), p.style(loses, "backgroundColor"))
	p.assertFitsScreens("lab-grid")
}

func TestTheLabKeepsATitleAsText(t *testing.T) {
	folder := t.TempDir()
	write(t, folder, "a.ledger", "stat Power\n")
	write(t, folder, "<b id=injected>.play", "catalog a.ledger\nplay \""+markupTitle+"\"\n  measure two = 2\n  expect 1 = 2\nplay \"b\"\n  measure one = 1\n")
	p, _ := openLab(t, folder, "<b id=injected>.play", lab.Options{Runs: 12, FirstSeed: 1, Against: []string{"a.ledger"}})
	assert.Equal(t, markupTitle, p.text("#play-0 h2"))
	assert.Equal(t, "<b id=injected>.play", p.text("h1"))
	assert.Zero(t, p.count("#injected"))
	assert.Contains(t, p.text(".failure"), "24 of 24 runs failed")
	p.assertFitsScreens("lab-failing")
}

const duels = `catalog duel.ledger
setup
  make knight Knight
  make rogue Rogue
play "an even duel"
  advance until knight gone or rogue gone up to 20s
  measure knight_wins = if rogue gone then 1 else 0
  if rogue gone
    measure time_to_win = now
play "the rogue is wounded"
  set rogue.Health = 180
  advance until knight gone or rogue gone up to 20s
  measure knight_wins = if rogue gone then 1 else 0
`

// duelFolder has the cookbook's duel, an older version of it, and two plays.
func duelFolder(t *testing.T) string {
	t.Helper()
	rules, err := os.ReadFile(repoRoot + "/content/cookbook/lab/duel.ledger")
	require.NoError(t, err)
	folder := t.TempDir()
	write(t, folder, "duel.ledger", string(rules))
	write(t, folder, "old.ledger", strings.Replace(string(rules), "MaxHealth 320", "MaxHealth 260", 1))
	write(t, folder, "duel.play", duels)
	return folder
}

func TestTheLabOpensWithWhatAPatchChanged(t *testing.T) {
	p, _ := openLab(t, duelFolder(t), "duel.play", lab.Options{
		Runs: 200, FirstSeed: 1, Against: []string{"old.ledger"}, FailPast: new(5.0), Weights: []string{"Knight.Power"},
		Sweeps: []string{"rogue=from Duellist"},
	})
	assert.Regexp(t, `time_to_win 1\d[.\d]*s → 1\d[.\d]*s \(\+[.\d]+%\) past the limit an even duel`, p.text("header + .patch"))
	assert.Equal(t, "+ archetype Knight from Duellist: base MaxHealth 320", p.text(".patch ins"))
	assert.Equal(t, 2, p.count("#play-1 .sweep [data-bar]"))
	p.assertFitsScreens("lab-patch")

	p.MustSetViewport(360, 800, 1, false)
	for _, scroll := range []int{0, 1000} {
		assert.True(t, p.MustElement(".scroll:has(.verdicts)").MustEval(`scroll => {
			this.scrollLeft = scroll
			const frame = this.getBoundingClientRect(), cells = this.querySelector("tbody tr").cells
			return this.scrollWidth > this.clientWidth && cells[0].getBoundingClientRect().left >= frame.left - 1 &&
				cells[cells.length - 1].getBoundingClientRect().right <= frame.right + 1
		}`, scroll).Bool(), "a wide table keeps its name and its verdict in view")
	}
}

func TestTheLabDrawsPlaysTogetherAndFoldsFailures(t *testing.T) {
	// The weaker the knight, the more duels run out of time.
	p, _ := openLab(t, duelFolder(t), "duel.play", lab.Options{
		Runs: 40, FirstSeed: 1, Set: []string{"Rogue.Power=9"}, Sweeps: []string{"Knight.Power=8..44:3"},
	})
	assert.Equal(t, 1, p.count("#shared svg"))
	assert.Equal(t, "an even duel\nthe rogue is wounded", p.text("#shared .legend"))
	assert.NotEqual(t, p.style("#shared path.curve.hue0", "stroke"), p.style("#shared path.curve.hue1", "stroke"))
	assert.NotEqual(t, p.style("#play-0 circle.failed", "fill"), p.style("#play-0 circle.curve", "fill"))
	assert.Equal(t, 3, strings.Count(p.text("#play-0 .failure > pre"), "seeds:"))
	assert.False(t, p.isVisible("#play-0 .failure details pre"))
	p.assertFitsScreens("lab-curves")
}
