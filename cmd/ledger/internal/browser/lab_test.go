package browser

import (
	"strconv"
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
	assert.Equal(t, markupTitle, p.text("h2"))
	assert.Equal(t, "<b id=injected>.play", p.text("h1"))
	assert.Zero(t, p.count("#injected"))
	assert.Contains(t, p.text(".failure"), "24 of 24 runs failed")
	p.assertFitsScreens("lab-failing")
}
