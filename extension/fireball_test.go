package main

import (
	"os"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ledger/ci/godottest"
)

// fireballGame makes the project of docs/fireball.md, and returns it with the output that the page shows.
func fireballGame(t *testing.T) (project *godottest.Project, shown []string) {
	page, err := os.ReadFile("../docs/fireball.md")
	require.NoError(t, err)
	project = godottest.New(t)
	project.Copy("extension/testdata/fireball", "")
	for _, block := range regexp.MustCompile("(?ms)^```\\w+\n((?:# (\\S+)\n)?.*?)^```$").FindAllStringSubmatch(string(page), -1) {
		if block[2] == "" {
			shown = append(shown, block[1])
		} else {
			project.Write(block[2], block[1])
		}
	}
	project.Import().Clean()
	return project, shown
}

func TestTheFireballPageRuns(t *testing.T) {
	t.Parallel()
	project, shown := fireballGame(t)
	require.Len(t, shown, 2)
	assert.Contains(t, project.Script("addons/ledger/play.gd", "rules.play").Clean().Stdout, "all passing")
	assert.Equal(t, shown[1]+"after the hit: 160 / 200, 75 / 100\neffects: [\"Burning\"]\n"+shown[0]+"after the miss: 145.0, 0 flames\n",
		project.Run("--headless", "--no-header", "--fixed-fps", "60", "--quit-after", "1200", "-s", "player.gd").Clean().Stdout)
}
