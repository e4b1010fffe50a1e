package main

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ledger/ci/godottest"
)

// levelWith is a level with a hero and some wolves, each of which is an instance of wolf.tscn.
func levelWith(wolves ...string) string {
	var level strings.Builder
	level.WriteString(`[gd_scene format=3]
[ext_resource type="PackedScene" path="res://wolf.tscn" id="1"]
[node name="Level" type="Node2D"]
`)
	for _, name := range wolves {
		fmt.Fprintf(&level, "[node name=%q parent=\".\" instance=ExtResource(\"1\")]\n", name)
	}
	return level.String() + `[node name="Hero" type="Node2D" parent="."]
[node name="LedgerActor" type="LedgerActor" parent="Hero"]
archetype = &"Fighter"
key = "hero"
`
}

// The game runs twice, and a patch adds a wolf to its level in between.
func TestThePageOnSavingRuns(t *testing.T) {
	t.Parallel()
	page, err := os.ReadFile("../docs/saving-a-game.md")
	require.NoError(t, err)
	project := godottest.New(t)
	scripts := regexp.MustCompile("(?s)```gdscript\n# (\\S+)\n(.*?)```").FindAllStringSubmatch(string(page), -1)
	require.Len(t, scripts, strings.Count(string(page), "```gdscript"))
	for _, script := range scripts {
		project.Write(script[1], script[2])
	}
	project.Write("project.godot", "config_version=5\n[autoload]\nGame=\"*res://game.gd\"\nPlayer=\"res://player.gd\"\n")
	project.Copy("godot_project/tests/rules.ledger", "rules/game.ledger")
	project.Copy("extension/testdata/saving_player.gd", "player.gd")
	project.Write("wolf.tscn", `[gd_scene format=3]
[ext_resource type="Script" path="res://monster.gd" id="1"]
[node name="Wolf" type="Node2D"]
script = ExtResource("1")
[node name="LedgerActor" type="LedgerActor" parent="."]
archetype = &"Wolf"
`)
	project.Write("field.tscn", levelWith("Stray"))
	play := func(part string) string {
		return project.Run("--headless", "--no-header", "--quit-after", "100", "field.tscn", "--", part).Clean().Stdout
	}

	project.Write("cave.tscn", levelWith("Grey", "Black"))
	assert.Equal(t, `in the cave: Grey 30 (0, 0), Black 30 (0, 0), Hero 60 (0, 0)
would kill: [false, true]
saved: Grey 20 (0, 0), Hero 60 (5, 6)
loaded: Grey 20 (0, 0), Hero 60 (5, 6)
`, play("first"))

	project.Write("cave.tscn", levelWith("New", "Black", "Grey"))
	assert.Equal(t, "loaded: New 30 (0, 0), Grey 20 (0, 0), Hero 60 (5, 6)\nvisitor: 60\n", play("second"))
}
