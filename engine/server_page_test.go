package engine_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestThePageOnGoServersRunsAsItsOwnModule(t *testing.T) {
	t.Parallel()
	blocks := map[string]string{}
	for _, block := range regexp.MustCompile("(?s)```(\\w+)\n(.*?)```").FindAllStringSubmatch(fileText(t, "../docs/go-server.md"), -1) {
		require.NotContains(t, blocks, block[1], "the test runs one block of each kind")
		blocks[block[1]] = block[2]
	}
	server := filepath.Join(t.TempDir(), "server")
	require.NoError(t, os.Mkdir(server, 0o755))
	require.NoError(t, os.Symlink(ok(filepath.Abs("..")), filepath.Join(server, "../ledger")))
	for name, text := range map[string]string{
		"go.mod": blocks["gomod"], "duel.ledger": blocks["ledger"], "main.go": blocks["go"], "go.sum": fileText(t, "../go.sum"),
	} {
		require.NoError(t, os.WriteFile(filepath.Join(server, name), []byte(text), 0o644))
	}

	// With -mod=mod, go adds the requirements that `go mod tidy` would, and fetches nothing for their own tests.
	run := exec.CommandContext(t.Context(), "go", "run", "-mod=mod", "-trimpath", "-buildvcs=false", ".")
	var output, log strings.Builder
	run.Dir, run.Env, run.Stdout, run.Stderr = server, append(os.Environ(), "CGO_ENABLED=0", "GOWORK=off"), &output, &log
	require.NoError(t, run.Run(), "%s", &log)
	require.Equal(t, blocks["text"], output.String())
	require.NotContains(t, log.String(), "duel.ledger", "the rules have a warning or a fault")
}
