package lang_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ledger/lang"
)

var annotation = regexp.MustCompile(` (L\d{3})(?: "([^"]*)")?`)

// testdata holds the annotated files by name.
func testdata(t testing.TB) fstest.MapFS {
	paths, err := filepath.Glob("testdata/*.*")
	require.NoError(t, err)
	fsys := fstest.MapFS{}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		fsys[filepath.Base(path)] = &fstest.MapFile{Data: text}
	}
	return fsys
}

// parts splits a file at its lines of dashes. Each part keeps its line numbers.
func parts(text string) []string {
	all, lines := strings.Split(text, "---\n"), 0
	for i, part := range all {
		all[i] = strings.Repeat("\n", lines) + part
		lines += strings.Count(part, "\n") + 1
	}
	return all
}

func diagnose(fsys fstest.MapFS, name string) (loaded bool, diagnostics []lang.Diagnostic) {
	if strings.HasSuffix(name, ".play") {
		plays, diagnostics := lang.LoadPlays(fsys, name)
		return plays != nil, diagnostics
	}
	catalog, diagnostics := lang.Load(fsys, name)
	return catalog != nil, diagnostics
}

func TestAnnotatedFiles(t *testing.T) {
	for name, file := range testdata(t) {
		for i, part := range parts(string(file.Data)) {
			t.Run(fmt.Sprint(name, "/", i), func(t *testing.T) {
				fsys := testdata(t)
				fsys[name] = &fstest.MapFile{Data: []byte(part)}
				loaded, left := diagnose(fsys, name)
				assert.Equal(t, !lang.HasErrors(left), loaded)
				for n, line := range strings.Split(part, "\n") {
					_, comment, _ := strings.Cut(line, "  #")
					for _, want := range annotation.FindAllStringSubmatch(comment, -1) {
						at := slices.IndexFunc(left, func(d lang.Diagnostic) bool {
							return d.File == name && d.Start.Line == n+1 && string(d.Code) == want[1] && strings.Contains(said(d), want[2])
						})
						if at < 0 {
							t.Errorf("%s:%d: missing%s", name, n+1, want[0])
							continue
						}
						left = slices.Delete(left, at, at+1)
					}
				}
				for _, d := range left {
					t.Errorf("unexpected: %s", d.Render())
				}
			})
		}
	}
}

// said is a diagnostic's words, without the source line that holds the annotation.
func said(d lang.Diagnostic) string {
	text := d.Message
	for _, note := range d.Notes {
		text += "\n" + note.Message
	}
	return text
}

// codesIn returns the sorted codes that a pattern's group matches in some files.
func codesIn(t *testing.T, pattern string, globs ...string) []string {
	var codes []string
	for _, glob := range globs {
		paths, err := filepath.Glob(glob)
		require.NoError(t, err)
		for _, path := range paths {
			text, err := os.ReadFile(path)
			require.NoError(t, err)
			for _, match := range regexp.MustCompile(pattern).FindAllSubmatch(text, -1) {
				codes = append(codes, string(match[1]))
			}
		}
	}
	require.NotEmpty(t, codes)
	slices.Sort(codes)
	return slices.Compact(codes)
}

const declaredCode = `diag\.Code = "(L\d+)"`

func TestEveryCodeIsAnnotated(t *testing.T) {
	needAnotherFileSystem := []string{"L309", "L330", "L340"}
	assert.Subset(t, append(codesIn(t, ` (L\d{3})\b`, "testdata/*.*"), needAnotherFileSystem...), codesIn(t, declaredCode, "internal/check/*.go"))
}

func TestEveryCodeIsInTheManual(t *testing.T) {
	assert.Equal(t, codesIn(t, declaredCode, "internal/*/*.go"), codesIn(t, `(?m)^\| (L\d+) \|`, "../docs/errors.md"))
}

// A fix that is offered must remove what it is offered for.
func TestFixesRemoveTheirErrors(t *testing.T) {
	fixes := 0
	for name, file := range testdata(t) {
		for _, part := range parts(string(file.Data)) {
			fsys := testdata(t)
			fsys[name] = &fstest.MapFile{Data: []byte(part)}
			_, before := diagnose(fsys, name)
			for _, d := range before {
				if d.Fix == nil {
					continue
				}
				fixes++
				fsys[name].Data = []byte(part[:d.Fix.Start.Offset] + d.Fix.Text + part[d.Fix.End.Offset:])
				_, after := diagnose(fsys, name)
				assert.False(t, slices.ContainsFunc(after, func(a lang.Diagnostic) bool { return a.Start == d.Start && a.Code == d.Code }), d.Render())
			}
		}
	}
	assert.Greater(t, fixes, 20)
}
