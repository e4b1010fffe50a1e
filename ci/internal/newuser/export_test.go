package newuser

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ledger/ci/godottest"
)

// The editor's default preset, with no filter. Only the path of the template is added.
const preset = `[preset.0]
name="Game"
platform=%q
runnable=true
export_filter="all_resources"
include_filter=""
exclude_filter=""
[preset.0.options]
custom_template/release=%q
binary_format/architecture=%q
application/bundle_identifier="org.example.game"
`

const listPack = `extends SceneTree
func _initialize() -> void:
	ProjectSettings.load_resource_pack(OS.get_cmdline_user_args()[0])
	list("res://")
	quit()
func list(folder: String) -> void:
	for file in DirAccess.get_files_at(folder):
		print(folder.path_join(file).trim_prefix("res://"))
	for inner in DirAccess.get_directories_at(folder):
		list(folder.path_join(inner))
`

// An exportedGame game, and the files in its pack.
type exportedGame struct {
	program string
	files   []string
	env     []string
}

// export exports with the release template, and checks that the pack has no plays and none of the editor's code.
func export(t *testing.T, project *godottest.Project) exportedGame {
	t.Helper()
	folder := t.TempDir()
	platform, cpu := "Linux", strings.Replace(runtime.GOARCH, "amd64", "x86_64", 1)
	out, program, pack := "game."+cpu, "game."+cpu, "game.pck"
	switch runtime.GOOS {
	case "windows":
		platform, out, program = "Windows Desktop", "game.exe", "game.exe"
	case "darwin":
		platform, cpu, out, program, pack = "macOS", "universal", "game.app", "game.app/Contents/MacOS/*", "game.app/Contents/Resources/*.pck"
		project.Write("override.cfg", "[rendering]\ntextures/vram_compression/import_etc2_astc=true\n")
	}
	template := strings.Split(strings.TrimSpace(run(t, godottest.Root(), nil, "bash", "ci/godot-template")), "\n")
	project.Write("export_presets.cfg", fmt.Sprintf(preset, platform, template[len(template)-1], cpu))
	project.Run("--headless", "--export-release", "Game", filepath.Join(folder, out)).Clean()
	// The exported game must not depend on its project folder.
	require.NoError(t, os.RemoveAll(project.Dir))

	lister := godottest.Empty(t)
	lister.Write("list.gd", listPack)
	files := strings.Fields(lister.Script("list.gd", singleMatch(t, folder, pack)).Clean().Stdout)
	require.Contains(t, files, "addons/ledger/ledger.gdextension")
	for _, file := range files {
		assert.NotRegexp(t, `\.play$|^addons/ledger/(editor/|play\.)`, file)
	}
	return exportedGame{singleMatch(t, folder, program), files, project.Env}
}

func singleMatch(t *testing.T, folder, pattern string) string {
	t.Helper()
	found, err := filepath.Glob(filepath.Join(folder, pattern))
	require.NoError(t, err)
	require.Len(t, found, 1, pattern)
	return found[0]
}

// Some release templates say this whenever a container loses a child, in any project: godotengine/godot issue 94868.
var containerBug = regexp.MustCompile(`(?m)^ERROR: Attempt to disconnect .* Signal: '(size_flags|visibility)_changed', callable: ''.*\n.*\n`)

func (e exportedGame) play(t *testing.T, args ...string) string {
	t.Helper()
	printed := run(t, filepath.Dir(e.program), e.env, append([]string{e.program}, args...)...)
	printed = containerBug.ReplaceAllString(printed, "")
	assert.NotRegexp(t, "ERROR|WARNING", printed)
	return printed
}
