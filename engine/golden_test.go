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
	for arch, cpu := range map[string]string{"arm64": "aarch64", "386": "i386"} {
		t.Run(arch, func(t *testing.T) {
			t.Parallel()
			program := filepath.Join(t.TempDir(), "fight")
			build := exec.Command("go", "build", "-trimpath", "-buildvcs=false", "-o", program, "./internal/testgen/fight")
			build.Env = append(os.Environ(), "GOOS=linux", "GOARCH="+arch, "CGO_ENABLED=0")
			output, err := build.CombinedOutput()
			require.NoError(t, err, "%s", output)

			var stderr strings.Builder
			run := exec.Command("../ci/qemu", cpu, program)
			// Most amd64 machines run a 32-bit program directly, and far faster. If this one can, the program starts
			// and exits with an error, because it has no input.
			if errors.As(exec.Command(program).Run(), new(*exec.ExitError)) {
				run = exec.Command(program)
			}
			run.Stdin, run.Stderr = strings.NewReader(arenaText(t)), &stderr
			// qemu-i386 cannot deliver the signals by which Go interrupts a goroutine.
			run.Env = append(os.Environ(), "GODEBUG=asyncpreemptoff=1")
			hashes, err := run.Output()
			require.NoError(t, err, "%s", &stderr)
			require.Equal(t, fileText(t, goldenHashes), string(hashes))
		})
	}
}
