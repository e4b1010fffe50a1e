package main

import (
	"flag"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ledger/ci/godottest"
	"ledger/engine/play"
	"ledger/engine/play/harness"
	"ledger/lang/disk"
)

const playScript = "addons/ledger/play.gd"

// inHarness is what `ledger play --hash` prints, and its exit code.
func inHarness(t *testing.T, paths ...string) (string, int) {
	var text strings.Builder
	report := harness.Play(t.Context(), disk.FS{}, paths, harness.Options{Play: play.Options{Hash: true}}, harness.Printer{W: &text})
	return text.String(), report.Code()
}

// TestParity takes the folders after -args, as ci/parity gives them, in place of content/.
func TestParity(t *testing.T) {
	t.Parallel()
	folders := flag.Args()
	if len(folders) == 0 {
		folders = []string{filepath.Join(godottest.Root(), "content")}
	}
	want, code := inHarness(t, folders...)
	require.Zero(t, code, want)
	hashes := regexp.MustCompile(`(?m)^hash [0-9a-f]{16} `).FindAllString(want, -1)
	require.NotEmpty(t, hashes)

	got := godottest.New(t).Script(playScript, append([]string{"--hash"}, folders...)...).Clean()
	require.Equal(t, want, got.Stdout)
	t.Logf("%d plays end on the harness's hash in Godot", len(hashes))
}

func playProject(t *testing.T) *godottest.Project {
	project := godottest.New(t)
	project.Write("rules/a.ledger", "stat Power default 3\narchetype Hero\n")
	project.Write("my plays/good.play", "catalog ../rules/a.ledger\nplay \"100% é\"\n  make h Hero\n  expect h.Power = 3\n")
	project.Write("bad/wrong.play", "catalog ../rules/a.ledger\nplay \"wrong\"\n  make h Hero\n  expect h.Power = 4\n")
	project.Write("bad/broken.play", "catalog ../rules/a.ledger\nplay \"broken\"\n  make h Heor\n")
	return project
}

func TestFailingPlaysReadAsInTheHarness(t *testing.T) {
	t.Parallel()
	project := playProject(t)
	paths := []string{project.Path("bad"), project.Path("my plays/good.play"), project.Path("missing.play")}
	want, code := inHarness(t, paths...)
	got := project.Script(playScript, append([]string{"--hash"}, paths...)...)
	assert.Equal(t, want, got.Stdout)
	assert.Equal(t, []int{1, 1}, []int{code, got.Code})
	assert.Empty(t, got.Complaints())
}

func TestEveryWayToNameAPlay(t *testing.T) {
	t.Parallel()
	project := playProject(t)
	project.Write(".godot/extension_list.cfg", "") // as in a project that was never imported
	roundabout := "../" + filepath.Base(project.Dir) + "/my plays"
	got := project.Script(playScript, "--run", "100", "res://my plays", "my plays/good.play", roundabout, "bad/wrong.play").Clean()
	assert.Equal(t, "✓ 3 plays, 6 steps, all passing\n", got.Stdout)

	fromOutside := project.Command("--headless", "-s", playScript, "--", "good.play")
	fromOutside.Dir = project.Path("my plays")
	out, err := fromOutside.CombinedOutput()
	assert.NoError(t, err, string(out))

	wrong := project.Script(playScript, "--hsah", "bad")
	assert.Equal(t, 2, wrong.Code)
	assert.Contains(t, wrong.Stderr, "--hsah")
}
