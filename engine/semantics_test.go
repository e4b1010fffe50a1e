package engine_test

import (
	"io/fs"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ledger/engine/play"
	"ledger/lang"
)

// The plays in testdata/semantics hold the right values for the edges of the language. Each play runs twice, because
// the engine takes other paths when receipts are on.
func TestSemantics(t *testing.T) {
	folder := os.DirFS("testdata/semantics")
	files, err := fs.Glob(folder, "*.play")
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for _, file := range files {
		plays, problems := lang.LoadPlays(folder, file)
		require.NotNil(t, plays, "%v", problems)
		plain, err := play.Run(t.Context(), plays, play.Options{Hash: true})
		require.NoError(t, err)
		watched, err := play.Run(t.Context(), plays, play.Options{Hash: true, Expects: true, Receipts: true})
		require.NoError(t, err)
		for i, result := range plain {
			assert.Empty(t, result.Failures, "%s: %s", file, result.Title)
			assert.Equal(t, result.Hash, watched[i].Hash, "%s: %s", file, result.Title)
		}
	}
}
