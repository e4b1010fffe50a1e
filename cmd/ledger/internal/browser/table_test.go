package browser

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"ledger/cmd/ledger/internal/site"
)

func TestATableSortsByValue(t *testing.T) {
	folder := t.TempDir()
	write(t, folder, "a.ledger", "# About.\n\ntable Spells from spells.csv\n\ntable Ranks\n  Rank, Cost\n  10, 5\n  9\n")
	write(t, folder, "spells.csv", "\uFEFFSpell;Power;Cast;Note\r\nSpark;1,5;2s;\"<b id=injected>\"\r\nÉclair;-20;400ms;\r\nBolt;;1min;b\r\nZap;90%;30 ticks;c\r\n")
	p := openSite(t, site.Options{Folder: folder})
	p.search("éclair")
	p.enter()
	assert.Equal(t, "Table Spells", p.text(":target"))
	sortBy := func(heading string) string {
		button := p.MustElementR("th button", heading).MustClick()
		return button.MustEval(`() => [...this.closest("table").tBodies[0].rows].map((row) => row.cells[0].textContent).join(" ")`).Str()
	}
	assert.Equal(t, "Éclair Zap Spark Bolt", sortBy("Power"))
	assert.Equal(t, "Spark Zap Éclair Bolt", sortBy("Power"), "an empty cell stays last")
	assert.Equal(t, "Spark Éclair Bolt Zap", sortBy("Power"), "the file's own order")
	assert.Equal(t, "Bolt Éclair Spark Zap", sortBy("Spell"))
	assert.Equal(t, "Éclair Zap Spark Bolt", sortBy("Cast"))
	assert.Equal(t, "Cast", p.text("[aria-sort=ascending]"))
	assert.Equal(t, "9 10", sortBy("Rank"))
	assert.Equal(t, "1,5", p.text("td[data-number='1.5']"))
	assert.Zero(t, p.count("#injected"))
	p.assertFitsScreens("table")
}

func TestAWideTableOfTheManualFitsAPhone(t *testing.T) {
	folder := t.TempDir()
	write(t, folder, "a.ledger", "stat Power\n")
	write(t, folder, "a.md", "# A\n\n| Name | Default | The \"`meaning`\" |\n|---|---|---|\n| seed | | where the draws start |\n| rate |\n")
	p := openSite(t, site.Options{Folder: folder, Manual: folder})
	p.click("#manual + .cards a", "A")
	assert.True(t, p.isVisible("thead"))
	p.MustSetViewport(360, 800, 1, false)
	assert.True(t, p.MustElement("table").MustEval(`() => this.scrollWidth <= this.clientWidth`).Bool())
	assert.False(t, p.isVisible("td:nth-child(2)"), "an empty cell takes no line")
	label := p.MustElement("td:nth-child(3)").MustEval(`() => getComputedStyle(this, "::before").content`).Str()
	assert.Equal(t, `"The \"meaning\": "`, label)
}
