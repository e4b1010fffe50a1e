package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheFireballPageRuns(t *testing.T) {
	t.Parallel()
	project, shown := projectOfPage(t, "fireball")
	require.Len(t, shown, 2)
	assert.Contains(t, project.Script("addons/ledger/play.gd", "rules.play").Clean().Stdout, "all passing")
	assert.Equal(t, shown[1]+"after the hit: 160 / 200, 75 / 100\neffects: [\"Burning\"]\n"+shown[0]+"after the miss: 145.0, 0 flames\n",
		project.Run("--headless", "--no-header", "--fixed-fps", "60", "--quit-after", "1200", "-s", "player.gd").Clean().Stdout)
}
