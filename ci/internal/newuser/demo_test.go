package newuser

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ledger/ci/godottest"
)

// With a fixed frame time, Godot runs frames as fast as it can. These are 25 seconds of the game.
var autoplay = []string{"--headless", "--fixed-fps", "60", "--quit-after", "1500", "--", "--autoplay"}

// The door to the forge opens only when every monster in the crypt is dead.
const secondRoom = "Entered Forge"

func TestTheDemo(t *testing.T) {
	t.Parallel()
	project := godottest.New(t)
	for _, name := range []string{"project.godot", "demo", "tests"} {
		project.Copy("godot_project/"+name, name)
	}
	project.Import().Clean()
	assert.Contains(t, project.Script("addons/ledger/play.gd", "demo/rules").Clean().Stdout, "all passing")

	// With --debug, Godot reports each warning of a script, and so fails the test.
	alone := project.Run("--headless", "--debug", "--fixed-fps", "60", "-s", "tests/run.gd", "--", "demo/test_demo.gd")
	assert.Contains(t, alone.Clean("restore").Stdout, " passed, 0 failed")
	playInTwoProcesses(t, project)

	game := export(t, project)
	assert.Subset(t, game.files, []string{"demo/rules/dungeon.ledger", "demo/rules/combat.ledger", "demo/rules/monsters.csv"})
	assert.Contains(t, game.play(t, autoplay...), secondRoom)
}

func playInTwoProcesses(t *testing.T, project *godottest.Project) {
	t.Helper()
	var hosted strings.Builder
	host := project.Command("--headless", "-s", "tests/run.gd", "--", "demo/test_host.gd")
	host.Stdout, host.Stderr = &hosted, &hosted
	require.NoError(t, host.Start())
	guest := project.Script("tests/run.gd", "demo/test_guest.gd")
	require.NoError(t, host.Wait(), "the host:\n%s\nthe guest:\n%s%s", &hosted, guest.Stdout, guest.Stderr)
	assert.Contains(t, hosted.String(), "1 passed, 0 failed")
	assert.NotRegexp(t, "ERROR|WARNING", hosted.String())
	assert.Contains(t, guest.Clean().Stdout, "1 passed, 0 failed")
}
