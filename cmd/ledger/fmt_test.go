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

func runFmt(args ...string) (code int, said string) {
	var out bytes.Buffer
	con := newConsole()
	con.out.W, con.err.W = &out, &out
	return run(append([]string{"fmt"}, args...), con), out.String()
}

func TestFmtFindsTheCookbookTidy(t *testing.T) {
	code, said := runFmt("--check", "../../content")
	assert.Equal(t, exitWell, code, said)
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

	code, said := runFmt("--check", "a.ledger")
	assert.Equal(t, []any{exitFault, "a.ledger\n"}, []any{code, said})
	holds(map[string]string{"a.ledger": untidy, "broken.ledger": broken, "locked.ledger": untidy})

	code, said = runFmt()
	assert.Equal(t, exitFault, code)
	assert.Contains(t, said, "broken.ledger:1:12: error L110")
	assert.Contains(t, said, "locked.ledger is read-only")
	holds(map[string]string{"a.ledger": tidy, "broken.ledger": broken, "locked.ledger": untidy})

	code, said = runFmt("--check", "--json", "a.ledger")
	assert.Equal(t, exitWell, code)
	assert.JSONEq(t, `{"passed": true, "changed": [], "diagnostics": []}`, said)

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
