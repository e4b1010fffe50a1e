package main

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ledger/ci/godottest"
)

const levelScene = `[gd_scene format=3]
[node name="Level" type="Node2D"]
[node name="World" type="LedgerWorld" parent="."]
catalog = "res://rules.ledger"
[node name="Blank" type="LedgerWorld" parent="."]
[node name="Broken" type="LedgerWorld" parent="."]
catalog = "res://broken.ledger"
[node name="Good" type="LedgerActor" parent="World"]
archetype = &"Wolf"
[node name="Unpicked" type="LedgerActor" parent="World"]
[node name="Misspelt" type="LedgerActor" parent="World"]
archetype = &"Wlof"
[node name="Astray" type="LedgerActor" parent="World"]
archetype = &"Wolf"
world_path = NodePath("../Good")
`

const loneScene = `[gd_scene format=3]
[node name="Body" type="Node2D"]
[node name="Lone" type="LedgerActor" parent="."]
archetype = &"Wolf"
`

func TestAFreshCheckoutImportsCleanly(t *testing.T) {
	t.Parallel()
	project := godottest.New(t)
	require.NoError(t, os.RemoveAll(project.Path(".godot")))
	project.Import().Clean()
}

func TestTheEditorWarnsListsAndHelps(t *testing.T) {
	t.Parallel()
	project := godottest.New(t)
	project.Write("project.godot", "config_version=5\n[editor_plugins]\nenabled=PackedStringArray(\"res://addons/look/plugin.cfg\")\n")
	project.Write("addons/look/plugin.cfg", "[plugin]\nname=\"Look\"\ndescription=\"\"\nauthor=\"\"\nversion=\"1\"\nscript=\"inspector.gd\"\n")
	project.Copy("extension/testdata/inspector.gd", "addons/look/inspector.gd")
	project.Write("rules.ledger", "archetype Wolf\narchetype Knight\n")
	project.Write("broken.ledger", "archetype Cub from Nobody\n")
	project.Write("level.tscn", levelScene)
	project.Write("lone.tscn", loneScene)

	project.UseEmptyCache()
	seen := project.Run("--headless", "--editor").Clean().Stdout
	for _, line := range []string{
		`warning of World: $`,
		`warning of Blank: .*no catalog`,
		`warning of Broken: .*res://broken.ledger:1.*Nobody`,
		`warning of Good: $`,
		`warning of Unpicked: .*Pick an archetype`,
		`warning of Misspelt: .*did you mean "Wolf"`,
		`warning of Astray: .*World Path`,
		`in the level: Wolf,Knight$`,
		`running in the editor: false$`,
		`mended: true$`,
		`warning of Lone: .*no LedgerWorld`,
		`alone: Knight,Mended,Wolf$`,
	} {
		assert.Regexp(t, "(?m)^"+line, seen)
	}
	assert.Contains(t, seen, "Uses an ability, or the actor's first with that tag.")
}
