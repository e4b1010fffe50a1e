package check

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ledger/lang/internal/syntax"
)

const indexed = `stat Might
link crew
formula Half(x) = x / 2 * holder.Might
template effect Buff(what)
  keep size = 1
  what + size
effect Strong from Buff(Might)
effect Stronger from Buff(Might)
  on start
    let n = Half(1) + Half(1s) / 1s
    set holder.crew.Might = n + Missing
    apply Strong to holder with size = 2
`

func loadIndexed() *Catalog {
	open := func(path string) (*syntax.File, error) { return syntax.Parse(path, indexed), nil }
	return Load([]Root{{Path: "a.ledger"}}, open, Options{Index: true})
}

// mentions lists the references to the symbols of one name, as line:text, role and enclosing declaration.
func mentions(t *testing.T, index Index, name string) []string {
	var all []string
	var sym *Symbol
	for _, ref := range index.Refs {
		if ref.Symbol.Name != name {
			continue
		}
		require.True(t, sym == nil || sym == ref.Symbol, "%s has two symbols", name)
		sym = ref.Symbol
		in := ""
		if ref.In != nil {
			in = " in " + ref.In.Name
		}
		all = append(all, fmt.Sprintf("%02d:%s %s%s", ref.LineNumber(), ref.Raw(), [...]string{"defines", "reads", "modifies", "uses"}[ref.Role], in))
	}
	slices.Sort(all)
	return all
}

func TestIndexSurvivesErrorsAndFollowsArguments(t *testing.T) {
	catalog := loadIndexed()
	require.Nil(t, catalog.IR)
	for name, want := range map[string][]string{
		"Might": {
			"01:Might defines in Might", "03:Might reads in Half", "07:Might modifies in Strong",
			"08:Might modifies in Stronger", "11:Might modifies in Stronger",
		},
		"crew": {"02:crew defines in crew", "11:crew reads in Stronger"},
		"x":    {"03:x defines in Half", "03:x reads in Half"},
		"what": {"04:what defines in Buff", "06:what uses in Buff"},
		"size": {"05:size defines in Buff", "06:size reads in Buff", "12:size modifies in Stronger"},
		"n":    {"10:n defines in Stronger", "11:n reads in Stronger"},
	} {
		assert.Equal(t, want, mentions(t, catalog.Index, name))
	}
}

func TestPlaysShareACatalogAndLeaveItAlone(t *testing.T) {
	catalog := loadIndexed()
	specializations, refs := len(catalog.catalogInfo.specializations), len(catalog.Index.Refs)
	file := syntax.Parse("a.play", "catalog a.ledger\nplay \"x\"\n  let a = Half(none)\n  set a.Might = 1\n")
	first := LoadPlays(file, func([]Root) *Catalog { return catalog }, Options{Index: true})
	second := LoadPlays(file, func([]Root) *Catalog { return catalog }, Options{Index: true})
	assert.Len(t, first.Diagnostics, 3)
	assert.Equal(t, first.Diagnostics, second.Diagnostics)
	assert.Equal(t, []int{specializations, refs}, []int{len(catalog.catalogInfo.specializations), len(catalog.Index.Refs)})
	assert.Equal(t, []string{"03:a defines", "04:a reads"}, mentions(t, first.Index, "a"))
}
