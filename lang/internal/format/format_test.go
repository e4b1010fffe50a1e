package format

import (
	"flag"
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"ledger/lang/internal/diag"
	"ledger/lang/internal/syntax"
)

var samples = []string{"../syntax/testdata/whole.ledger", "../syntax/testdata/whole.play"}

// A fixed seed keeps runs alike; -rapid.seed on the command line still wins.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

func read(t testing.TB, path string) string {
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

func TestStyle(t *testing.T) {
	for text, want := range map[string]string{
		"\n\neffect  A \n\tB . C+( 1+- 2 ) %#why\n\n\n\n\tevery 1s\n\t\tdo F ( a ,b )": "effect A\n  B.C + (1 + -2)%  #why\n\n  every 1s\n    do F(a, b)\n",
		diag.BOM + "stat  A\r\n\r\n\r\nstat B":                                         diag.BOM + "stat A\r\n\r\nstat B\r\n",
		"effect A\n# first\n    B+1\n    # last\n # next\neffect C\n":                  "effect A\n  # first\n  B + 1\n  # last\n# next\neffect C\n",
		"tags A,\n\nB\n": "tags A,\n    B\n",
	} {
		got, found := Text("a.ledger", text)
		assert.Empty(t, found)
		assert.Equal(t, want, got)
	}
}

func TestColumnsThatWereLinedUpByHandStay(t *testing.T) {
	for _, text := range []string{
		"archetype Rat    from M(30,  5)   # a\narchetype Cat    from M(40,  6)\narchetype Dragon from M(300, 56)  # b\n",
		"archetype Rat from M( 30,  -5)\narchetype Elk from M(300, 156)\n",
		"effect A\n  Power  + 5\n  Armour + 20%\n  lasts 3s\n",
		"const 名前  = 1\nconst Other = 2\n",
		"table T\n  名前, B\n  Long, 1\n",
	} {
		assert.Equal(t, text, holds(t, "a.ledger", text))
		assert.Equal(t, text, holds(t, "a.ledger", strings.ReplaceAll(text, "\n  ", " \n\t")))
	}
	for _, text := range []string{
		"stat  A\nstat  B\n", "const A     = 1\nconst Long = 2\n", "const A    = 1\n\nconst Long = 2\n",
		"const A    = 1\nconst Long = 2 +  3\n",
	} {
		assert.NotContains(t, holds(t, "a.ledger", text), "  ")
	}
}

func TestPaddedLinesSettleAtOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		lines := rapid.SliceOf(rapid.StringMatching(`const {1,2}A{1,3} {0,3}= {1,3}1{1,3}( {1,3}#)?\n{1,2}`)).Draw(t, "lines")
		holds(t, "a.ledger", strings.Join(lines, ""))
	})
}

func TestAFileWithErrorsIsLeftAlone(t *testing.T) {
	got, found := Text("a.ledger", "stat   A  max")
	assert.Equal(t, "stat   A  max", got)
	assert.Len(t, found, 1)
}

// meaning prints a tree without its places. The checker sees nothing else of a file.
func meaning(b *strings.Builder, v reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		if b.WriteString("*"); !v.IsNil() {
			meaning(b, v.Elem())
		}
	case reflect.Slice:
		for i := range v.Len() {
			meaning(b, v.Index(i))
		}
	case reflect.Struct:
		if v.Type() != reflect.TypeFor[syntax.Span]() && v.Type() != reflect.TypeFor[syntax.Line]() {
			b.WriteString(v.Type().Name() + "{")
			for i := range v.NumField() {
				meaning(b, v.Field(i))
			}
			b.WriteString("}")
		}
	default:
		fmt.Fprintf(b, "%#v", v)
	}
	b.WriteString(",")
}

func meaningOf(path, text string) string {
	var b strings.Builder
	file, tokens := syntax.Scan(path, text)
	meaning(&b, reflect.ValueOf(file.Decls))
	for _, t := range tokens {
		if t.Class == syntax.ClassComment {
			b.WriteString(t.Text)
		}
	}
	return b.String()
}

func holds(t require.TestingT, path, text string) string {
	once, found := Text(path, text)
	if len(found) > 0 {
		require.Equal(t, text, once)
		return once
	}
	twice, found := Text(path, once)
	require.Empty(t, found)
	require.Equal(t, once, twice)
	require.Equal(t, meaningOf(path, text), meaningOf(path, once))
	return once
}

// scuff lays a clean file out anew at random, as another author might have typed it.
func scuff(t *rapid.T, path, text string) string {
	blanks := rapid.SampledFrom([]string{" ", "  ", "\t", " \t "})
	indent := blanks.Filter(func(s string) bool { return s != " \t " }).Draw(t, "indent")
	_, tokens := syntax.Scan(path, text)
	var b strings.Builder
	end := int32(0)
	for _, token := range tokens {
		gap := text[end:token.Start]
		if n := strings.LastIndexByte(gap, '\n'); n >= 0 {
			b.WriteString(blanks.Draw(t, "trailing") + gap[:n+1] + strings.Repeat(indent, len(gap[n+1:])/len(step)))
		} else if gap != "" || token.Text == "," || token.Text == ")" {
			// Spaces alone might line up by chance, and would then stay.
			b.WriteString(strings.Replace(blanks.Draw(t, "gap"), "  ", "  \t", 1))
		}
		b.WriteString(text[token.Start:token.End])
		end = token.End
	}
	return b.String()
}

func TestEveryLayoutComesBackToTheOneStyle(t *testing.T) {
	for _, path := range samples {
		clean := read(t, path)
		rapid.Check(t, func(t *rapid.T) {
			newline := rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "newline")
			text := strings.ReplaceAll(scuff(t, path, clean), "\n", newline)
			require.Equal(t, strings.ReplaceAll(clean, "\n", newline), holds(t, path, text))
		})
	}
}

func TestAnyExpressionKeepsItsMeaning(t *testing.T) {
	var expr *rapid.Generator[string]
	expr = rapid.Custom(func(t *rapid.T) string {
		form := rapid.SampledFrom([]string{"1", "a", "a.b", "2s", "5 %", "x", "-@", "(@)", "@-@", "@ -@", "f (@)", "(\n@ # c\n)", "@ mod @"}).Draw(t, "form")
		for strings.Contains(form, "@") {
			form = strings.Replace(form, "@", expr.Draw(t, "operand"), 1)
		}
		return form
	})
	rapid.Check(t, func(t *rapid.T) {
		line := rapid.SampledFrom([]string{"scale %s -%s", "move a to %s %s", "clear %s %s", "deal %s Fire+%s Cold to a"}).Draw(t, "line")
		holds(t, "a.ledger", "routine R\n "+fmt.Sprintf(line, expr.Draw(t, "a"), expr.Draw(t, "b")))
	})
}

func FuzzFormat(f *testing.F) {
	for _, path := range samples {
		for block := range strings.SplitSeq(read(f, path), "\n\n") {
			f.Add(block, syntax.IsPlay(path))
		}
	}
	f.Fuzz(func(t *testing.T, text string, play bool) {
		holds(t, map[bool]string{false: "a.ledger", true: "a.play"}[play], text)
	})
}
