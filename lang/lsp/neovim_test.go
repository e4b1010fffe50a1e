package lsp_test

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// Neovim's own client, set up as the manual says, drives every feature of the real command.
func TestNeovim(t *testing.T) {
	root, err := filepath.Abs("../..")
	require.NoError(t, err)
	tools, project := t.TempDir(), filepath.Join(t.TempDir(), "my игра")
	require.NoError(t, os.Mkdir(project, 0o755))
	said, err := exec.Command("go", "build", "-trimpath", "-o", tools+"/", "ledger/cmd/ledger").CombinedOutput()
	require.NoError(t, err, "%s", said)

	manual, err := os.ReadFile(filepath.Join(root, "docs", "editors.md"))
	require.NoError(t, err)
	_, setup, _ := strings.Cut(string(manual), "```lua")
	setup, _, _ = strings.Cut(setup, "```")
	require.NoError(t, os.WriteFile(filepath.Join(tools, "setup.lua"), []byte(setup), 0o644))

	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	defer cancel()
	nvim := exec.CommandContext(ctx, "bash", filepath.Join(root, "ci", "nvim"), "--clean", "--headless",
		"-l", filepath.Join(root, "lang", "lsp", "testdata", "client.lua"), filepath.Join(tools, "setup.lua"))
	nvim.Dir = project
	nvim.Env = append(os.Environ(), "PATH="+tools+string(os.PathListSeparator)+os.Getenv("PATH"), "XDG_STATE_HOME="+tools)
	said, err = nvim.CombinedOutput()
	require.NoError(t, err, "%s", said)
	require.Contains(t, string(said), "all done")
}
