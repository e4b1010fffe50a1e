package lang_test

import (
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ledger/lang"
)

func TestAMissingIconIsAWarning(t *testing.T) {
	for icon, missing := range map[string]bool{
		"res://art/fire.png": false, "art/fire.png": false, "res://top.png": false, "res://art/packed.png": false, "res://art/packed.tres": false,
		"res://art/Fire.png": true, "res://art/ice.png": true, "res://none/fire.png": true, "fire.png": true,
		"flame": false, "": false, "user://mods/ice.png": false, "uid://abc": false,
	} {
		for _, project := range []string{"", "game/"} {
			fsys := files(project+"rules/a.ledger", "archetype A\n  icon \""+icon+"\"\n", project+"art/fire.png", "", project+"top.png", "",
				project+"art/packed.png.import", "", project+"art/packed.tres.remap", "")
			_, diagnostics := lang.Load(fsys, project+"rules/a.ledger")
			assert.Empty(t, diagnostics, "outside a Godot project")

			fsys[project+"project.godot"] = &fstest.MapFile{}
			catalog, diagnostics := lang.Load(fsys, project+"rules/a.ledger")
			require.NotNil(t, catalog)
			if assert.Equal(t, missing, len(diagnostics) > 0, icon) && missing {
				assert.Contains(t, diagnostics[0].String(), "a.ledger:2:8: warning L330")
			}
		}
	}
}

func TestAWorkspaceFollowsIconsAndKnowsItsSheets(t *testing.T) {
	fsys := files("project.godot", "", "art/beasts.csv", "Name,Icon\nRat,res://art/rat.png\n",
		"a.ledger", "table Beasts from art/beasts.csv\ntemplate archetype Beast(Icon)\n  icon Icon\narchetype each Beasts from Beast\n",
		"broken.ledger", "table Other from art/other.xlsx\nstat\n", "art/other.xlsx", "not a zip")
	w := lang.NewWorkspace(fsys)
	w.SetFiles("a.ledger", "broken.ledger")
	assert.Equal(t, []string{"art/beasts.csv", "art/other.xlsx"}, w.Sheets())
	require.Len(t, w.Diagnostics("a.ledger"), 1)
	assert.Contains(t, w.Diagnostics("a.ledger")[0].Message, "beasts.csv:2: ")

	fsys["art/rat.png"] = &fstest.MapFile{}
	w.SetFiles("a.ledger")
	assert.Empty(t, w.Diagnostics("a.ledger"))
	delete(fsys, "art/rat.png")
	w.SetFiles("a.ledger")
	assert.Len(t, w.Diagnostics("a.ledger"), 1)
}
