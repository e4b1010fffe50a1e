package newuser

import (
	"archive/zip"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ledger/ci/godottest"
)

func TestFromTheZip(t *testing.T) {
	t.Parallel()
	addon := os.Getenv("LEDGER_ADDON")
	if addon == "" {
		dist := t.TempDir()
		run(t, godottest.Root(), []string{"DIST=" + dist}, "bash", "ci/release", "addon", "host")
		addon = filepath.Join(dist, "ledger-addon.zip")
	}
	zipped, err := zip.OpenReader(addon)
	require.NoError(t, err)
	defer zipped.Close()
	for _, file := range zipped.File {
		assert.Regexp(t, "^addons/ledger/", file.Name)
	}

	project := godottest.Empty(t)
	require.NoError(t, os.CopyFS(project.Dir, zipped))
	assert.Contains(t, read(t, project.Path("addons/ledger/THIRD-PARTY.txt")), "github.com/zeebo/xxh3")
	assert.FileExists(t, project.Path("addons/ledger/LICENSE"))
	followQuickStart(t, project)
}

// A clone has what is committed, and nothing that is only lying in the checkout.
func TestFromAClone(t *testing.T) {
	t.Parallel()
	demo, project := godottest.Empty(t), godottest.Empty(t)
	clone := t.TempDir()
	run(t, clone, nil, "git", "clone", "--quiet", godottest.Root(), ".")

	played := run(t, clone, demo.Env, append([]string{"bash", "ci/demo"}, autoplay...)...)
	assert.Contains(t, played, secondRoom)
	assert.NotRegexp(t, "ERROR|WARNING", played)
	assert.Empty(t, run(t, clone, nil, "git", "status", "--porcelain"), "running the demo changed the clone")

	project.Copy(filepath.Join(clone, "godot_project/addons/ledger"), "addons/ledger")
	followQuickStart(t, project)
}

// run returns all that a command printed, and fails the test if it fails.
func run(t *testing.T, folder string, env []string, line ...string) string {
	t.Helper()
	limit, cancel := context.WithTimeout(t.Context(), 10*time.Minute)
	defer cancel()
	command := exec.CommandContext(limit, line[0], line[1:]...)
	command.Dir, command.Env, command.WaitDelay = folder, append(os.Environ(), env...), time.Second
	out, err := command.CombinedOutput()
	require.NoError(t, err, "%v:\n%s", line, out)
	return string(out)
}

func read(t *testing.T, file string) string {
	t.Helper()
	data, err := os.ReadFile(file)
	require.NoError(t, err)
	return string(data)
}
