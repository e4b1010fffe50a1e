package content

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ledger/engine/play"
	"ledger/lang"
)

var here = os.DirFS(".")

func files(t *testing.T, extensions ...string) (paths []string) {
	t.Helper()
	require.NoError(t, fs.WalkDir(here, "cookbook", func(name string, _ fs.DirEntry, err error) error {
		for _, extension := range extensions {
			if path.Ext(name) == extension {
				paths = append(paths, name)
			}
		}
		return err
	}))
	require.NotEmpty(t, paths)
	return paths
}

func read(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(name)
	require.NoError(t, err)
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

// mustPass holds a play file to no warning and no failure.
func mustPass(t *testing.T, fsys fs.FS, name string, options play.Options) {
	t.Helper()
	plays, diagnostics := lang.LoadPlays(fsys, name)
	require.Empty(t, diagnostics)
	results, err := play.Run(t.Context(), plays, options)
	require.NoError(t, err)
	require.NotEmpty(t, results)
	for _, result := range results {
		for _, failure := range result.Failures {
			t.Errorf("%s\n%s", result.Title, failure)
		}
	}
}

func TestPlaysPassAndReachEverything(t *testing.T) {
	var cover play.Coverage
	for _, name := range files(t, ".ledger") {
		// Alone, since a play can settle a warning that whoever copies the recipe would get.
		catalog, diagnostics := lang.Load(here, name)
		require.Empty(t, diagnostics)
		cover.Add(catalog)
	}
	for _, name := range files(t, ".play") {
		t.Run(name, func(t *testing.T) { mustPass(t, here, name, play.Options{Cover: &cover}) })
	}
	require.NotEmpty(t, cover.Parts())
	for _, part := range cover.Parts() {
		assert.True(t, part.Reached, "%s:%d: no play reaches this %s", part.File, part.Line, part.Kind)
	}
}

func TestRecipesAreFormatted(t *testing.T) {
	for _, name := range files(t, ".ledger", ".play") {
		text := read(t, name)
		formatted, _ := lang.Format(name, text)
		assert.Equal(t, formatted, text, name)
	}
}

func TestRecipesSayWhatTheySolve(t *testing.T) {
	for _, name := range files(t, ".ledger") {
		assert.True(t, strings.HasPrefix(read(t, name), "# "), "%s must open with a comment", name)
	}
}

func TestNumbersSayWhereTheyComeFrom(t *testing.T) {
	compares := regexp.MustCompile(`^\s*expect .*[=<>] -?\d`)
	for _, name := range files(t, ".play") {
		for line := range strings.Lines(read(t, name)) {
			if compares.MatchString(line) {
				assert.Regexp(t, ` from \w+: `, line, name)
			}
		}
	}
}

func TestIndexListsEachRecipeOnce(t *testing.T) {
	var listed []string
	for _, link := range regexp.MustCompile(`\]\((cookbook/[^)]+)\)`).FindAllStringSubmatch(read(t, "README.md"), -1) {
		listed = append(listed, link[1])
	}
	assert.ElementsMatch(t, files(t, ".ledger"), listed)
}
