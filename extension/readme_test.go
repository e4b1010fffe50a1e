package main

import (
	"os"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ledger/ci/godottest"
)

func TestTheReadmesExamplesRun(t *testing.T) {
	t.Parallel()
	readme, err := os.ReadFile("../README.md")
	require.NoError(t, err)
	project, blocks := godottest.New(t), map[string]string{}
	for language, file := range map[string]string{"ledger": "fight.ledger", "play": "fight.play", "gdscript": "game.gd"} {
		block := regexp.MustCompile("(?s)```" + language + "\n(.*?)```").FindSubmatch(readme)
		require.NotNil(t, block, language)
		blocks[language] = string(block[1])
		project.Write(file, blocks[language])
	}
	project.Write("game.tscn", `[gd_scene format=3]
[ext_resource type="Script" path="res://game.gd" id="1"]
[node name="Game" type="Node"]
script = ExtResource("1")
`)
	printed := ""
	for _, comment := range regexp.MustCompile(`# (.*)`).FindAllStringSubmatch(blocks["gdscript"], -1) {
		printed += comment[1] + "\n"
	}
	require.NotEmpty(t, printed)
	assert.Contains(t, project.Run("--headless", "--quit-after", "2", "game.tscn").Clean().Stdout, printed)
	assert.Contains(t, project.Script("addons/ledger/play.gd", "res://fight.play").Clean().Stdout, "1 play, 5 steps, all passing")
}
