package main

import (
	"bytes"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func runFmt(args ...string) (code int, output string) {
	var out bytes.Buffer
	con := newConsole()
	con.out.W, con.err.W = &out, &out
	return run(append([]string{"fmt"}, args...), con), out.String()
}

func TestFmtFindsTheCookbookTidy(t *testing.T) {
	code, output := runFmt("--check", "../../content")
	assert.Equal(t, exitOK, code, output)
}

func TestFmtRewritesOnlyWhatItMay(t *testing.T) {
	const untidy, tidy, broken = "effect A\r\n\tB+1 #why\r\n", "effect A\r\n  B + 1  #why\r\n", "stat  A max\n"
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{"a.ledger": untidy, "broken.ledger": broken, "locked.ledger": untidy} {
		require.NoError(t, os.WriteFile(name, []byte(text), 0o640))
	}
	require.NoError(t, os.Chmod("locked.ledger", 0o440))
	holds := func(want map[string]string) {
		names, err := filepath.Glob("*")
		require.NoError(t, err)
		require.Len(t, names, len(want))
		for name, text := range want {
			got, err := os.ReadFile(name)
			require.NoError(t, err)
			assert.Equal(t, text, string(got), name)
		}
	}

	code, output := runFmt("--check", "a.ledger")
	assert.Equal(t, []any{exitFailure, "a.ledger\n"}, []any{code, output})
	holds(map[string]string{"a.ledger": untidy, "broken.ledger": broken, "locked.ledger": untidy})

	code, output = runFmt()
	assert.Equal(t, exitFailure, code)
	assert.Contains(t, output, "broken.ledger:1:12: error L110")
	assert.Contains(t, output, "locked.ledger is read-only")
	holds(map[string]string{"a.ledger": tidy, "broken.ledger": broken, "locked.ledger": untidy})

	code, output = runFmt("--check", "--json", "a.ledger")
	assert.Equal(t, exitOK, code)
	assert.JSONEq(t, `{"passed": true, "changed": [], "diagnostics": []}`, output)

	if runtime.GOOS != "windows" { // which has no modes, and asks a privilege for links
		require.NoError(t, os.WriteFile("a.ledger", []byte(untidy), 0))
		require.NoError(t, os.Symlink("a.ledger", "link.ledger"))
		runFmt("link.ledger")
		holds(map[string]string{"a.ledger": tidy, "link.ledger": tidy, "broken.ledger": broken, "locked.ledger": untidy})
		info, err := os.Stat("a.ledger")
		require.NoError(t, err)
		assert.Zero(t, info.Mode().Perm()&0o007)
	}
}
