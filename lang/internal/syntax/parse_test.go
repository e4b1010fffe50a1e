package syntax

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ledger/lang/internal/diag"
)

func samples(t testing.TB) map[string]string {
	paths, err := filepath.Glob("testdata/*.*")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	texts := map[string]string{}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		texts[path] = strings.ReplaceAll(string(text), "\r\n", "\n")
	}
	return texts
}

var annotation = regexp.MustCompile(` ### (L\d+) (.*)`)

// Each line of testdata that ends in `### CODE words` has that error, and no other line has any.
func TestAnnotatedFiles(t *testing.T) {
	saved := map[string]func(string) string{
		"clean":           func(s string) string { return s },
		"BOM and CRLF":    func(s string) string { return diag.BOM + strings.ReplaceAll(s, "\n", "\r\n") },
		"trailing blanks": func(s string) string { return strings.TrimSpace("#" + strings.ReplaceAll(s, "\n", " \t\n"))[1:] },
	}
	for path, text := range samples(t) {
		for how, save := range saved {
			t.Run(path+" "+how, func(t *testing.T) {
				got := map[int]string{}
				for _, d := range Parse(path, save(annotation.ReplaceAllString(text, ""))).Diagnostics {
					assert.Empty(t, got[d.Start.Line], "a second error: %s", d)
					got[d.Start.Line] = d.String()
				}
				for i, line := range strings.Split(text, "\n") {
					if want := annotation.FindStringSubmatch(line); want == nil {
						assert.Empty(t, got[i+1])
					} else if !strings.Contains(got[i+1], want[1]) || !strings.Contains(got[i+1], want[2]) {
						t.Errorf("%s\n  got %s", line, got[i+1])
					}
				}
			})
		}
	}
}

func TestFilesRefusedInOneMessage(t *testing.T) {
	nested := "routine R\n"
	for i := range 200 {
		nested += strings.Repeat(" ", i+1) + "repeat 1\n"
	}
	for _, c := range []struct {
		text string
		code diag.Code
		says string
	}{
		{"", CodeEmpty, "empty"},
		{"stat A\r\n<<<<<<< HEAD\r\nstat B\r\n=======\r\nstat B max 1\r\n>>>>>>> theirs\r\n", CodeConflict, "merge conflict"},
		{diag.BOM + " \r\n", CodeEmpty, "empty"},
		{"\x7fELF\x00\x01", CodeEncoding, "binary"},
		{"\xff\xfes\x00t\x00", CodeEncoding, "UTF-16"},
		{"stat A\n# caf\xe9\n", CodeEncoding, "2:6: error L102: the file is not valid UTF-8"},
		{"# old\rstat A\rstat B\r", CodeCharacter, "carriage return"},
		{strings.Repeat("#", MaxFileSize+1), CodeLimit, "16 MiB"},
		{nested, CodeLimit, "100 deep"},
		{"const A = " + strings.Repeat("(", 101) + "1" + strings.Repeat(")", 101), CodeLimit, "100 deep"},
		{"const A = " + strings.Repeat("f(", 1e5) + strings.Repeat(")", 1e5), CodeLimit, "100 deep"},
		{"const A = " + strings.Repeat("-", 1e5) + "1", CodeLimit, "100 deep"},
		{"const A = " + strings.Repeat("not ", 1e5) + "1", CodeLimit, "100 deep"},
		{"const A = " + strings.Repeat("if ", 1e5) + "1", CodeLimit, "100 deep"},
		{"const A = " + strings.Repeat("(", 1e5), CodeLimit, "100 deep"},
		{"const A = " + strings.Repeat("(\n", 500) + "1" + strings.Repeat("\n)", 500), CodeLimit, "100 deep"},
		{"tags" + strings.Repeat(" A", maxTokens), CodeLimit, "1,000,000 words"},
		{"const A = 1" + strings.Repeat("+1", MaxTerms), CodeLimit, "100,000 terms"},
		{"const A = a" + strings.Repeat(".b", MaxTerms), CodeLimit, "100,000 terms"},
		{"const A = " + strings.Repeat("if a then 1 else ", MaxTerms) + "1", CodeLimit, "100,000 terms"},
	} {
		found := Parse("a.ledger", c.text).Diagnostics
		require.Len(t, found, 1, c.says)
		assert.Equal(t, c.code, found[0].Code)
		assert.Contains(t, found[0].String(), c.says)
	}
}

func TestLongChainsAreNotDeep(t *testing.T) {
	for _, text := range []string{
		"const A = " + strings.Repeat("(", 100) + "1" + strings.Repeat(")", 100),
		"const A = 1" + strings.Repeat("+1", MaxTerms-1),
		"const A = " + strings.Repeat("if a then 1 else ", 1000) + "1",
		"routine R\n if a\n  cancel\n" + strings.Repeat(" else if a\n  cancel\n", 10_000),
	} {
		assert.Empty(t, Parse("a.ledger", text).Diagnostics)
	}
}

func TestAFileOfNonsenseIsCutShort(t *testing.T) {
	f := Parse("a.ledger", strings.Repeat("a(\n", 2*maxErrors))
	require.Len(t, f.Diagnostics, maxErrors+1)
	assert.True(t, f.Unread)
}

func bracket(x Expr) string {
	switch x := x.(type) {
	case *Binary:
		return fmt.Sprintf("[%s %s %s]", bracket(x.X), x.Op, bracket(x.Y))
	case *Unary:
		return fmt.Sprintf("[%s %s]", x.Op, bracket(x.X))
	case *Test:
		return "[" + x.Raw() + "]"
	case *Choice:
		return fmt.Sprintf("[%s ? %s : %s]", bracket(x.Cond), bracket(x.Then), bracket(x.Else))
	}
	return x.Where().Raw()
}

func TestPrecedence(t *testing.T) {
	for text, want := range map[string]string{
		"1 - 2 - 3 * -4 mod 5":                         "[[1 - 2] - [[3 * [- 4]] mod 5]]",
		"not a.b has C and d gone or e <= 2 ticks":     "[[[not [a.b has C]] and [d gone]] or [e <= 2 ticks]]",
		"1 + if a then 2 else if b then 3 else 4 * 5%": "[1 + [a ? 2 : [b ? 3 : [4 * 5%]]]]",
	} {
		f := Parse("a.ledger", "const A = "+text)
		require.Empty(t, f.Diagnostics)
		assert.Equal(t, want, bracket(f.Decls[0].(*Const).Value))
	}
}

func TestPartsOfLines(t *testing.T) {
	f := Parse("a.play", "catalog a b\nplay \"p\"\n move a to 3 -1\n deal 1 + 2 Fire + 3 Cold to a Crit\n apply n Burn to a for 2 Turn\n"+
		" expect a.B = 1.5 from wiki: # (\"x,\n")
	require.Empty(t, f.Diagnostics)
	assert.Len(t, f.Decls[0].(*Use).Paths, 2)
	steps := f.Decls[1].(*Play).Body
	assert.Len(t, steps[0].(*Move).To.Coords, 2)
	deal := steps[1].(*Deal)
	assert.Equal(t, []string{"1 + 2", "Cold", "Crit"}, []string{deal.Parts[0].Amount.Where().Raw(), deal.Parts[1].Portion.Text, deal.Tags[0].Text})
	apply := steps[2].(*Apply)
	assert.Equal(t, []string{"n", "Burn", "Turn"}, []string{apply.Count.Where().Raw(), apply.Effect.Text, apply.For.Event.Text})
	expect := steps[3].(*Expect)
	assert.Equal(t, []string{"a.B = 1.5", "wiki", `# ("x,`}, []string{expect.Claim.Raw(), expect.From, expect.Text})
	assert.EqualValues(t, 1_500_000, expect.Cond.(*Binary).Y.(*Number).Value)
}

func TestABrokenDeclarationIsKept(t *testing.T) {
	f := Parse("a.ledger", "# Said\n# twice.\neffect Burn:\n  keep size = 1 +\n  lasts 1s\n")
	def := f.Decls[0].(*Def)
	assert.True(t, def.Broken)
	assert.Equal(t, "Said\ntwice.", Comment(def.Span))
	require.Len(t, def.Body, 2)
	assert.Equal(t, "size", def.Body[0].(*Keep).Name.Text)
	assert.True(t, def.Body[0].Head().Broken)
	assert.False(t, def.Body[1].Head().Broken)
}

func FuzzParse(f *testing.F) {
	for path, text := range samples(f) {
		for block := range strings.SplitSeq(text, "\n\n") {
			f.Add(block, IsPlay(path))
		}
	}
	f.Fuzz(func(t *testing.T, text string, play bool) {
		path := map[bool]string{false: "a.ledger", true: "a.play"}[play]
		file, tokens := Scan(path, text)
		for _, d := range file.Diagnostics {
			require.Contains(t, d.Render(), d.Code)
		}
		Walk(file.Decls, func(s Stmt) {
			require.NotEmpty(t, s.Where().Raw())
			require.False(t, s.Head().Broken && len(file.Diagnostics) == 0, "a broken line with no error")
		})
		end := int32(0)
		for _, token := range tokens {
			require.True(t, end <= token.Start && token.Start < token.End, "tokens overlap at %d", token.Start)
			end = token.End
		}
		require.NotNil(t, Probe(path, text).File)
	})
}

func BenchmarkParse(b *testing.B) {
	text := strings.Repeat(samples(b)[filepath.Join("testdata", "whole.ledger")], 80)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		Parse("a.ledger", text)
	}
}
