package main

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ledger/ci/godottest"
)

// The addon is held to typed declarations here, as it is not in a user's project.
const drivenProject = `config_version=5
[application]
config/name="Arena"
[debug]
gdscript/warnings/untyped_declaration=2
gdscript/warnings/directory_rules={"res://addons/driver": 0}
[editor]
run/main_run_args="--headless"
[editor_plugins]
enabled=PackedStringArray("res://addons/driver/plugin.cfg")
[rendering]
renderer/rendering_method="gl_compatibility"
`

// drivenEditor makes a project that was never opened, with testdata/editor as a plugin that works the editor.
func drivenEditor(t *testing.T) *godottest.Project {
	t.Helper()
	project := godottest.New(t)
	require.NoError(t, os.RemoveAll(project.Path(".godot")))
	project.Write("project.godot", drivenProject)
	project.Copy("extension/testdata/editor", "addons/driver")
	project.Timeout = 4 * time.Minute
	if runtime.GOOS == "linux" {
		project.Under = []string{filepath.Join(godottest.Root(), "ci", "xvfb")}
		out, err := exec.Command(project.Under[0], "true").CombinedOutput()
		require.NoError(t, err, "%s", out)
	}
	return project
}

func freePort(t *testing.T) string {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer listener.Close()
	return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
}

// driveEditor runs suites of testdata/editor in one editor, and fails unless they all pass.
func driveEditor(t *testing.T, project *godottest.Project, args []string, suites ...string) godottest.Result {
	t.Helper()
	args = append(args, "--editor", "--single-window", "--audio-driver", "Dummy", "--language", "en", "--resolution", "1440x900",
		"--debug-server", "tcp://127.0.0.1:"+freePort(t), "--lsp-port", freePort(t), "--dap-port", freePort(t), "--")
	result := project.Run(append(args, suites...)...)
	require.Contains(t, result.Stdout, fmt.Sprintf("driver: %d suites ran, 0 failures\n", len(suites)), result.Stderr)
	return result
}

func TestTheLedgerTabAndDebugger(t *testing.T) {
	t.Parallel()
	project := drivenEditor(t)
	project.Copy("extension/testdata/editor_game", "")

	crashed := driveEditor(t, project, []string{"--rendering-driver", "dummy"}, "files", "code", "saving", "plays", "debugger", "data", "crash")
	require.NotZero(t, crashed.Code)
	crashed.Code = 0
	crashed.Clean("dummy_color", "build callback failed", "`Typo`")

	project.Under = nil
	project.Write("clash.ledger", "stat Theirs\n")
	driveEditor(t, project, []string{"--headless"}, "after_crash").Clean()
	for name, want := range map[string]string{"draft.ledger": "stat Kept\r\nstat Old\r\n", "clash.ledger": "stat Theirs\n"} {
		text, err := os.ReadFile(project.Path(name))
		require.NoError(t, err)
		assert.Equal(t, want, string(text))
	}
	rules, err := os.ReadFile(project.Path("rules.ledger"))
	require.NoError(t, err)
	assert.NotContains(t, string(rules), "stat Declined")
	drafts, err := os.ReadFile(project.Path(".godot/editor/ledger_drafts"))
	require.NoError(t, err)
	assert.Contains(t, string(drafts), "stat Mine")
	assert.NotContains(t, string(drafts), "stat Declined")
}

func TestOnlyAGameUnderADebuggerHasAnAgent(t *testing.T) {
	t.Parallel()
	project := godottest.New(t)
	project.Write("game.gd", `extends SceneTree
func _initialize() -> void:
	var world := LedgerWorld.new()
	root.add_child(world)
	world.load_source("stat Power\n")
	for frame in 3:
		await process_frame
	print("agent: ", EngineDebugger.has_capture(&"ledger"), " ", get_meta_list().size())
	quit()
`)
	assert.Contains(t, project.Script("game.gd").Clean().Stdout, "agent: false 0")
	assert.Contains(t, project.Run("--headless", "--debug", "--verbose", "-s", "game.gd").Clean().Stdout, "agent: true 1")
}
