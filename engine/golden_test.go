package engine_test

import (
	"bytes"
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"ledger/engine/internal/testgen"
	"ledger/lang"
)

var newHashes = flag.Bool("new-hashes", false, "rewrite the golden hashes, after a change that is meant to alter results")

const goldenHashes = "testdata/arena.hashes"

func fileText(t testing.TB, path string) string {
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

func mustLoad(t require.TestingT, text string) *lang.Catalog {
	catalog, err := testgen.Load(text)
	require.NoError(t, err)
	return catalog
}

func arenaText(t testing.TB) string { return fileText(t, "testdata/arena.ledger") }

func TestGoldenFights(t *testing.T) {
	var hashes bytes.Buffer
	testgen.WriteHashes(&hashes, mustLoad(t, arenaText(t)))
	if *newHashes {
		require.NoError(t, os.WriteFile(goldenHashes, hashes.Bytes(), 0o644))
	}
	require.Equal(t, fileText(t, goldenHashes), hashes.String())
}

func TestGoldenFightsOnOtherMachines(t *testing.T) {
	root, err := exec.Command("go", "env", "GOROOT").Output()
	require.NoError(t, err)
	for _, machine := range []struct {
		system, arch string
		runner       []string
	}{
		{"linux", "arm64", []string{"../ci/qemu", "aarch64"}},
		{"linux", "386", []string{"../ci/qemu", "i386"}},
		{"js", "wasm", []string{"../ci/node", strings.TrimSpace(string(root)) + "/lib/wasm/wasm_exec_node.js"}},
	} {
		t.Run(machine.arch, func(t *testing.T) {
			t.Parallel()
			program := filepath.Join(t.TempDir(), "fight")
			build := exec.Command("go", "build", "-trimpath", "-buildvcs=false", "-o", program, "./internal/testgen/fight")
			build.Env = append(os.Environ(), "GOOS="+machine.system, "GOARCH="+machine.arch, "CGO_ENABLED=0")
			output, err := build.CombinedOutput()
			require.NoError(t, err, "%s", output)

			var stderr strings.Builder
			run := exec.Command(machine.runner[0], machine.runner[1], program)
			// Most amd64 machines run a 32-bit program directly, and far faster. If this one can, the program starts
			// and exits with an error, because it has no input.
			if errors.As(exec.Command(program).Run(), new(*exec.ExitError)) {
				run = exec.Command(program)
			}
			run.Stdin, run.Stderr = strings.NewReader(arenaText(t)), &stderr
			// qemu-i386 cannot deliver the signals by which Go interrupts a goroutine.
			run.Env = append(os.Environ(), "GODEBUG=asyncpreemptoff=1")
			if machine.system == "js" {
				// Go's loader has room for only 8 KB of environment.
				run.Env = nil
				for _, name := range []string{"PATH", "HOME", "LEDGER_CACHE", "XDG_CACHE_HOME"} {
					run.Env = append(run.Env, name+"="+os.Getenv(name))
				}
			}
			hashes, err := run.Output()
			require.NoError(t, err, "%s", &stderr)
			require.Equal(t, fileText(t, goldenHashes), string(hashes))
		})
	}
}
