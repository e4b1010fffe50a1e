package newuser

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"ledger/ci/godottest"
)

// With a fixed frame time, Godot runs frames as fast as it can. These are 15 seconds of the game.
var autoplay = []string{"--headless", "--fixed-fps", "60", "--quit-after", "900", "--", "--autoplay"}

// The first wave is six grunts, and each has a bounty of 10.
const secondWave = "WaveBegan: wave 2, score 60"

func TestTheDemo(t *testing.T) {
	t.Parallel()
	project := godottest.New(t)
	for _, name := range []string{"project.godot", "demo", "tests"} {
		project.Copy("godot_project/"+name, name)
	}
	project.Import().Clean()
	assert.Contains(t, project.Script("addons/ledger/play.gd", "demo/rules/arena.play").Clean().Stdout, "all passing")
	played := project.Run("--headless", "--fixed-fps", "60", "-s", "tests/run.gd", "--", "demo/test_demo.gd").Clean()
	assert.Contains(t, played.Stdout, " passed, 0 failed")

	game := export(t, project)
	for _, name := range []string{"arena", "hero", "monsters", "affixes", "combat"} {
		assert.Contains(t, game.files, "demo/rules/"+name+".ledger")
	}
	assert.Contains(t, game.play(t, autoplay...), secondWave)
}
