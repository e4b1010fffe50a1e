package main

import (
	"archive/zip"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ledger/ci/godottest"
)

const exportPreset = `[preset.0]
name="Game"
platform="Linux"
runnable=true
export_filter="all_resources"
include_filter=""
exclude_filter="drafts/*, shared/*"

[preset.0.options]
binary_format/architecture="x86_64"
`

// The project is as an unzip leaves it: never imported, and with no plugin ticked.
func TestAFirstExportCarriesCatalogsAndNothingOfTheEditor(t *testing.T) {
	t.Parallel()
	project := godottest.New(t)
	require.NoError(t, os.RemoveAll(project.Path(".godot")))
	project.Write("export_presets.cfg", exportPreset)
	carried := map[string]string{
		"rules/main.ledger":    "use ../shared/stats.ledger\nuse ../hidden/more.ledger\nuse extra.txt\narchetype Hero\n  base Power 7\n",
		"rules/extra.txt":      "stat Luck\n",
		"rules/broken.ledger":  "stat Speed default Oops\n",
		"shared/stats.ledger":  "\ufeffstat Power\r\n",
		"hidden/more.ledger":   "stat Wit\n",
		"rules/outside.ledger": "use ../../outside.ledger\n",
	}
	for name, text := range carried {
		project.Write(name, text)
	}
	project.Write("../outside.ledger", "stat Far\n")
	project.Write("hidden/.gdignore", "")
	project.Write("drafts/idea.ledger", "stat Idea\n")
	project.Write("rules/main.play", "catalog main.ledger\nplay \"a hero\"\n  make a Hero\n  expect a.Power = 7\n")

	pack := project.Path("../game.zip")
	complaints := project.Run("--headless", "--export-pack", "Game", pack).Clean("Ledger: ", "completed with warnings").Complaints()
	require.Len(t, complaints, 3)
	assert.Contains(t, complaints[0], "outside.ledger, which is outside the project")
	assert.Contains(t, complaints[1], "res://rules/broken.ledger:1: ")
	assert.NoFileExists(t, project.Path("rules/main.ledger.uid"))

	archive, err := zip.OpenReader(pack)
	require.NoError(t, err)
	defer archive.Close()
	var packed []string
	for _, file := range archive.File {
		if !strings.HasPrefix(file.Name, ".godot/") && !strings.Contains(file.Name, "libledger") && !strings.Contains(file.Name, "/controls/") {
			packed = append(packed, file.Name)
		}
	}
	want := []string{"project.binary", "addons/ledger/ledger.gdextension"}
	for name, text := range carried {
		want = append(want, name)
		data, err := fs.ReadFile(archive, name)
		require.NoError(t, err)
		assert.Equal(t, text, string(data), name)
	}
	assert.ElementsMatch(t, want, packed)
}

// The preset picks one scene, so Godot itself would leave out all that the rules name, and the scripts that a control preloads.
func TestAnExportCarriesSheetsAndIcons(t *testing.T) {
	t.Parallel()
	project := godottest.New(t)
	require.NoError(t, os.RemoveAll(project.Path(".godot")))
	project.Copy("extension/testdata/exported", "")
	project.Copy("extension/testdata/fireball/fireball.svg", "art/rat.svg")
	project.Copy("extension/testdata/fireball/fireball.svg", "art/atlas.svg")
	project.Copy("extension/testdata/fireball/fireball.svg", "art/unused.svg")
	project.Write("export_presets.cfg", strings.Replace(exportPreset, `"all_resources"`,
		`"resources"
export_files=PackedStringArray("res://main.tscn", "res://addons/ledger/ledger.gdextension")`, 1))

	game := godottest.New(t)
	complaints := project.Run("--headless", "--export-pack", "Game", game.Path("game.pck")).Clean("Ledger: ", "completed with warnings").Complaints()
	require.NotEmpty(t, complaints)
	assert.Contains(t, complaints[0], "the icon res://art/lost.png")
	translations, err := filepath.Glob(project.Path("*.translation"))
	require.NoError(t, err)
	assert.Empty(t, translations)

	assert.Contains(t, game.Run("--headless", "--main-pack", "game.pck", "--quit-after", "5", "main.tscn").Clean().Stdout,
		"Rat 64, Bat 32\n30 / 30, 7.0\n[\"beasts.csv:4 L330\"]\nunused: false\n")
}
