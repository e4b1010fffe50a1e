package lang_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ledger/internal/ir"
	"ledger/lang"
	"ledger/lang/internal/diag"
)

// anyPath serves files under paths that fs.ValidPath refuses, as the hosts do, and counts their openings.
type anyPath struct {
	texts  map[string]string
	opened map[string]int
}

func (a anyPath) one(name string) fstest.MapFS {
	if text, ok := a.texts[name]; ok {
		return files("it", text)
	}
	return nil
}

func (a anyPath) Stat(name string) (fs.FileInfo, error) { return a.one(name).Stat("it") }

func (a anyPath) Open(name string) (fs.File, error) {
	a.opened[name]++
	return a.one(name).Open("it")
}

func TestUsesAreReadOnceInDeclaredOrder(t *testing.T) {
	fsys := anyPath{map[string]string{
		"res://game/main.ledger":  "stat Main\nuse sub/a.ledger\nuse \"./sub/../b c.ledger\"\n",
		"res://game/sub/a.ledger": "use ../main.ledger\nuse \"..\\b c.ledger\"\nuse /abs/d.ledger\nstat A\n",
		"res://game/b c.ledger":   "use res://game/sub/a.ledger\nuse ../../up.ledger\nstat B\n",
		"res://../up.ledger":      "stat Up\n",
		"/abs/d.ledger":           "use d.ledger\nstat D\n",
	}, map[string]int{}}
	catalog, diagnostics := lang.Load(fsys, "res://game/./main.ledger")
	require.Empty(t, diagnostics)
	assert.Equal(t, []string{"Up", "B", "D", "A", "Main"}, catalog.Names(lang.KindStat))
	assert.Equal(t, "res://game/b c.ledger", catalog.Files()[1])
	for name := range fsys.texts {
		assert.Equal(t, 1, fsys.opened[name], name)
	}
}

func TestOneFileUnderTwoPaths(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "a.ledger"), []byte("use loop/a.ledger\nstat A\n"), 0o600))
	require.NoError(t, os.Symlink(".", filepath.Join(dir, "loop")))
	catalog, diagnostics := lang.Load(os.DirFS(dir), "a.ledger")
	require.Empty(t, diagnostics)
	assert.Equal(t, []string{"a.ledger"}, catalog.Files())
}

// Godot's file system cannot say that two paths lead to one file.
func TestOneFileUnderTwoPathsOnAnyFileSystem(t *testing.T) {
	const core = "use base.ledger\nstat Core\n"
	fsys := anyPath{map[string]string{
		"res://main.ledger":      "use core.ledger\nuse /game/Core.ledger\nuse mod/core.ledger\nuse uid://x1\n",
		"res://core.ledger":      core,
		"/game/Core.ledger":      core,
		"res://mod/core.ledger":  core,
		"res://base.ledger":      "stat Base\n",
		"/game/base.ledger":      "stat Base\n",
		"uid://x1":               "stat Base\n",
		"res://mod/base.ledger":  "stat Modded\n",
		"res://other.ledger":     "use base.ledger\nuse copy.ledger\nuse later.ledger\nuse someday.ledger\n",
		"res://later.ledger":     "# To do.\n",
		"res://someday.ledger":   "# To do.\n",
		"res://clash.ledger":     "use base.ledger\nuse edited.ledger\n",
		"res://edited.ledger":    "stat Base\nstat More\n",
		"res://copy.ledger":      "stat Base\n",
		"res://loop.ledger":      "use link/loop.ledger\nstat Loop\n",
		"res://link/loop.ledger": "use link/loop.ledger\nstat Loop\n",
	}, map[string]int{}}
	catalog, diagnostics := lang.Load(fsys, "res://main.ledger")
	require.Empty(t, diagnostics)
	assert.Equal(t, []string{"Base", "Core", "Modded"}, catalog.Names(lang.KindStat))
	_, diagnostics = lang.Load(fsys, "res://loop.ledger")
	assert.Empty(t, diagnostics)
	catalog, diagnostics = lang.Load(fsys, "res://other.ledger")
	require.Empty(t, diagnostics, "a link under another name")
	assert.Equal(t, []string{"res://base.ledger", "res://later.ledger", "res://someday.ledger", "res://other.ledger"}, catalog.Files())
	_, diagnostics = lang.Load(fsys, "res://clash.ledger")
	assert.Contains(t, fmt.Sprint(diagnostics), "declared twice")
}

// anyCase finds a file whatever the case of its path, as Windows and macOS do.
type anyCase struct{ fstest.MapFS }

func (a anyCase) Open(name string) (fs.File, error)     { return a.MapFS.Open(strings.ToLower(name)) }
func (a anyCase) Stat(name string) (fs.FileInfo, error) { return a.MapFS.Stat(strings.ToLower(name)) }

func TestLetterCaseOfAPath(t *testing.T) {
	fsys := files("a.ledger", "use \"Rules/CORE.ledger\"\nuse rules/core.ledger\n", "rules/core.ledger", "stat A\n")
	for code, fsys := range map[string]fs.FS{"L309": anyCase{fsys}, "L201": fsys} {
		_, diagnostics := lang.Load(fsys, "a.ledger")
		require.Len(t, diagnostics, 1)
		assert.EqualValues(t, code, diagnostics[0].Code)
		assert.Equal(t, `"rules/core.ledger"`, diagnostics[0].Fix.Text)
	}
}

func TestAGodotPathOutsideGodot(t *testing.T) {
	_, diagnostics := lang.Load(files("game/rules/a.ledger", "use res://rules/b.ledger\n", "game/rules/b.ledger", "stat B\n"), "game/rules/a.ledger")
	require.Len(t, diagnostics, 1)
	assert.Contains(t, diagnostics[0].Message, "only Godot")
	assert.Equal(t, "b.ledger", diagnostics[0].Fix.Text)
}

func TestACommentAllowsOneCodeOnOneLine(t *testing.T) {
	for comment, want := range map[string]string{
		"": "L301 L302", "# allow L302": "L301", "# a fifth; allow L301, L302: meant": "", "# allow L303": "L301 L302", "\n# allow L302": "L301 L302",
	} {
		text := "stat Zero\neffect E\n  Zero x 20%  " + comment + "\r\n"
		_, diagnostics := lang.Load(files("a.ledger", text), "a.ledger")
		var codes []string
		for _, d := range diagnostics {
			codes = append(codes, string(d.Code))
			fix := diag.AllowFix(d)
			_, left := lang.Load(files("a.ledger", text[:fix.Start.Offset]+fix.Text+text[fix.End.Offset:]), "a.ledger")
			assert.Len(t, left, len(diagnostics)-1, comment)
		}
		assert.Equal(t, want, strings.Join(codes, " "), comment)
	}
	_, diagnostics := lang.Load(files("a.ledger", "const A = B  # allow L202\n"), "a.ledger")
	assert.True(t, lang.HasErrors(diagnostics), "an error cannot be allowed")
}

func TestLongUnitsAndGroupedDigits(t *testing.T) {
	var values []string
	for _, constant := range checked(t, "const A = 2min\nconst B = 0.5h\nconst C = 7d\nconst D = 1_000_000.000_1\n").Consts {
		values = append(values, show(constant.Value))
	}
	assert.Equal(t, []string{"2400t", "36000t", "12096000t", "1000000.0001"}, values)
}

func TestFilesThatCannotBeRead(t *testing.T) {
	fsys := anyPath{map[string]string{"a.ledger": "stat A\nuse big.ledger\n", "big.ledger": strings.Repeat(" ", 16<<20+1)}, map[string]int{}}
	_, diagnostics := lang.Load(fsys, "a.ledger")
	assert.Equal(t, "[a.ledger:2:5: error L201: cannot read `big.ledger`: it is larger than the limit of 16 MiB]", fmt.Sprint(diagnostics))
	assert.Zero(t, fsys.opened["big.ledger"])
	_, diagnostics = lang.Load(fsys, "none.ledger")
	assert.Equal(t, "[none.ledger: error L201: cannot read it: there is no such file]", fmt.Sprint(diagnostics))
	_, diagnostics = lang.LoadPlays(files("plays/a.play", ""), "plays")
	assert.Equal(t, "[plays: error L201: cannot read it: it is a folder]", fmt.Sprint(diagnostics))
}

func TestACatalogThatLostItsLinesIsOneError(t *testing.T) {
	for _, text := range []string{"", "# rules\rarchetype Hero\r", "stat Power\rarchetype Hero\r"} {
		_, diagnostics := lang.LoadPlays(files("a.ledger", text, "a.play", "catalog a.ledger\nplay \"p\"\n  make h Hero\n  expect h gone\n"), "a.play")
		assert.Len(t, diagnostics, 1, "%q", text)
	}
}

func TestNames(t *testing.T) {
	catalog := load(t, prelude+recipe(1)+"stages Early\npile Bag\n")
	for kind, want := range map[lang.Kind]string{
		lang.KindPortion: "Steel Frost", lang.KindStage: "Early", lang.KindTag: "Periodic Proc Spell1 Burning1",
		lang.KindLink: "crew", lang.KindPile: "Bag", lang.KindQueue: "Orders", lang.KindStat: "Might Ward Power1 Crit1",
		lang.KindPool: "Life Coin", lang.KindEvent: "Damage Heal Gain Lose Applied Removed Used Created Fell1",
		lang.KindConst: "Toll1", lang.KindArchetype: "Mage1", lang.KindEffect: "Burn1 Hits1", lang.KindAbility: "Shard1 Nova1",
	} {
		assert.Equal(t, want, strings.Join(catalog.Names(kind), " "))
	}
}

func TestDigestFollowsTheTextAndNotHowItWasSaved(t *testing.T) {
	digest := func(text string, opts ...lang.Option) uint64 { return ir.Open(load(t, text, opts...)).Digest }
	const text = "const A = 1\nstat B\n"
	assert.Equal(t, digest(text), digest("\uFEFFconst A = 1  \r\nstat B\r\n\r\n"))
	assert.NotEqual(t, digest(text), digest("const A = 2\nstat B\n"))
	assert.NotEqual(t, digest(text), digest(text, lang.Set("A", "2")))
}

const tunable = "const Toll = 1\nconst Pause = 1s\narchetype Wolf\n  base Might 2\narchetype Cub from Wolf\n"

func TestSet(t *testing.T) {
	c := checked(t, tunable, lang.Set("Toll", "3"), lang.Set("Toll", "20%"), lang.Set("Pause", "1.5s"),
		lang.Set("Wolf.Might", "-4"), lang.Set("Cub.Ward.Frost", "0.5"))
	assert.Equal(t, []string{"0.2", "30t"}, []string{show(c.Consts[0].Value), show(c.Consts[1].Value)})
	cub := c.Archetypes[1].Bases
	assert.Equal(t, []string{"-4", "0.5"}, []string{show(cub[0].Value), show(cub[1].Value)})

	for _, test := range [][3]string{
		{"Tol", "1", "did you mean `Toll`?"},
		{"Wolf.Mihgt", "1", "did you mean `Might`?"},
		{"Wlof.Might", "1", "did you mean `Wolf`?"},
		{"Wolf.Life", "1", "is a pool"},
		{"Pause", "2", "did you mean `2s`?"},
		{"Toll", "Toll", "itself"},
		{"Toll", "1 +", "expected"},
		{"Toll", "1\nstat X", "not a const"},
		{"a b", "1", "not a const"},
	} {
		catalog, diagnostics := lang.Load(files("a.ledger", prelude+tunable), "a.ledger", lang.Set(test[0], test[1]))
		assert.Nil(t, catalog)
		if assert.Len(t, diagnostics, 1, test) {
			assert.Contains(t, diagnostics[0].Message, test[2])
		}
	}
}

func TestAgainstAndReload(t *testing.T) {
	fsys := anyPath{map[string]string{
		"p/a.play":      "catalog gone.ledger\nplay \"x\"\n  reload next.ledger\n  expect 1 = 1\nplay \"y\"\n  reload next.ledger\n  expect 1 = 1\n",
		"patch.ledger":  "const Toll = 1\n",
		"p/next.ledger": "use ../patch.ledger\n",
	}, map[string]int{}}
	plays, diagnostics := lang.LoadPlays(fsys, "p/a.play", lang.Against("patch.ledger"), lang.Set("Toll", "2"))
	require.Empty(t, diagnostics)
	assert.Equal(t, []string{"patch.ledger"}, plays.Catalog().Files())
	all := ir.OpenPlays(plays).Plays
	next := all[0].Body.Stmts[0].(*ir.Reload).Catalog
	assert.Same(t, next, all[1].Body.Stmts[0].(*ir.Reload).Catalog)
	assert.Equal(t, "2", show(next.Consts[0].Value))
	assert.Equal(t, 1, fsys.opened["patch.ledger"])

	fsys.texts["p/next.ledger"] = "stat Other\n"
	_, diagnostics = lang.LoadPlays(fsys, "p/a.play", lang.Against("patch.ledger"), lang.Set("Toll", "2"))
	assert.Empty(t, diagnostics, "a reloaded catalog may lack what is set")
}

func TestAPlaySettlesWarnings(t *testing.T) {
	fsys := files("a.ledger", prelude+`event Dawn
tags Sharp
archetype Wolf
effect E
  lasts 1 Dawn
  Ward + 10%
  after Damage of holder having Sharp
    gain Coin 1
`, "idle.play", "catalog a.ledger\nplay \"x\"\n  expect 1 = 1\n",
		"busy.play", "catalog a.ledger\nplay \"x\"\n  make w Wolf with Ward = 1\n  raise Dawn on w\n  deal 1 to w Sharp\n")
	_, alone := lang.Load(fsys, "a.ledger")
	_, idle := lang.LoadPlays(fsys, "idle.play")
	_, busy := lang.LoadPlays(fsys, "busy.play")
	assert.Len(t, alone, 3)
	assert.Equal(t, fmt.Sprint(alone), fmt.Sprint(idle))
	assert.Empty(t, busy)
}

func ExampleLoad() {
	fsys := fstest.MapFS{"rules.ledger": {Data: []byte("stat Armour\neffect Plated\n  Armor + 5\n")}}
	catalog, diagnostics := lang.Load(fsys, "rules.ledger")
	fmt.Println(catalog == nil)
	fmt.Print(diagnostics[0].Render())
	// Output:
	// true
	// rules.ledger:3:3: error L202: there is no stat `Armor`; did you mean `Armour`?
	//   3 |   Armor + 5
	//     |   ^^^^^
}
