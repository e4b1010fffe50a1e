package newuser

import (
	"bufio"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ledger/ci/godottest"
)

// The scene that the page has its reader put together in the editor.
const mainScene = `[gd_scene format=3]
[ext_resource type="Script" path="res://main.gd" id="1"]
[node name="Main" type="Node2D"]
script = ExtResource("1")
[node name="World" type="LedgerWorld" parent="."]
catalog = "res://rules/game.ledger"
[node name="Knight" type="LedgerActor" parent="."]
archetype = &"Knight"
[node name="Dummy" type="LedgerActor" parent="."]
archetype = &"Dummy"
`

var (
	fileBlock = regexp.MustCompile("(?ms)^```(?:ledger|play|gdscript)\n(# (\\S+)\n.*?)^```$")
	textBlock = regexp.MustCompile("(?ms)^```text\n(.*?)^```$")
	godotLine = regexp.MustCompile("(?m)^godot (.*)$")
)

// followQuickStart does what docs/godot.md says, in a project that has just been given the addon.
func followQuickStart(t *testing.T, project *godottest.Project) {
	page := read(t, filepath.Join(godottest.Root(), "docs/godot.md"))
	shown := textBlock.FindAllStringSubmatch(page, -1)
	require.Len(t, shown, 2)
	firstStrikes, playsPass := shown[0][1], shown[1][1]

	project.Import().Clean()
	for _, block := range fileBlock.FindAllStringSubmatch(page, -1) {
		project.Write(block[2], block[1])
	}
	project.Write("main.tscn", mainScene)
	project.Write("project.godot", read(t, project.Path("project.godot"))+"\n[application]\nrun/main_scene=\"res://main.tscn\"\n")

	plays := strings.Fields(godotLine.FindStringSubmatch(page)[1])
	failed := project.Run(plays...)
	assert.Equal(t, 1, failed.Code, "the play holds only once the number is changed")
	assert.Contains(t, failed.Stdout, "4994")

	assert.Equal(t, firstStrikes, editWhileRunning(t, project))
	assert.Contains(t, project.Run(plays...).Clean().Stdout, playsPass)

	game := export(t, project)
	assert.Subset(t, game.files, []string{"rules/game.ledger", "rules/combat.ledger"})
	assert.Contains(t, game.play(t, "--headless", "--fixed-fps", "60", "--quit-after", "45"), "takes 20, and has 4960 left")
}

// editWhileRunning changes the strike from 12 to 40 after two of them, and returns what the game printed for those two.
func editWhileRunning(t *testing.T, project *godottest.Project) (printed string) {
	game := project.Command("--headless", "--no-header")
	out, err := game.StdoutPipe()
	require.NoError(t, err)
	game.Stderr = game.Stdout
	require.NoError(t, game.Start())
	defer func() {
		_ = game.Process.Kill()
		_ = game.Wait()
	}()

	health, strikes := 5000, 0
	for lines := bufio.NewScanner(out); lines.Scan(); {
		var landed, left int
		require.NotRegexp(t, "ERROR|WARNING", lines.Text())
		if _, err := fmt.Sscanf(lines.Text(), "The dummy takes %d, and has %d left", &landed, &left); err != nil {
			continue
		}
		require.Equal(t, health-landed, left, "the world lost its state")
		if landed == 20 {
			return printed
		}
		require.Equal(t, 6, landed)
		health = left
		if strikes++; strikes <= 2 {
			printed += lines.Text() + "\n"
		}
		if strikes == 2 {
			project.Write("rules/game.ledger", strings.Replace(read(t, project.Path("rules/game.ledger")), "deal 12", "deal 40", 1))
		}
	}
	require.Fail(t, "the edit never reached the game", "it ended after %d strikes", strikes)
	return printed
}
