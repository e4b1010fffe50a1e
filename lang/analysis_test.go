package lang_test

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ledger/lang"
)

var project = map[string]string{
	"core.ledger": `portions Slash Frost
stages Early Late
tags Base
# How hard it hits.
stat Might
stat Ward by type
pool Life max 10 * Might
link crew
damage Life
event Damage pierce
const Toll = 2
`,
	"more/units.ledger": `template effect Buff(what)
  keep size = Toll
  what + size
effect Strong from Buff(Might)
  before Damage of holder unless Base at Late
    let cut = holder.Ward.Frost
    add -cut * Toll
archetype Base
  tags Base
  base Might 3
  full Life
`,
	"game.ledger": "use core.ledger\nuse more/units.ledger\n",
	"game.play":   "catalog game.ledger\nsetup\n  make b Base\nplay \"p\"\n  apply Strong to b\n  expect b.Might = 5\n",
}

func workspace() (*lang.Workspace, fstest.MapFS) {
	fsys := fstest.MapFS{}
	for path, text := range project {
		fsys[path] = &fstest.MapFile{Data: []byte(text)}
	}
	w := lang.NewWorkspace(fsys)
	w.SetFiles(slices.Collect(maps.Keys(project))...)
	return w, fsys
}

// cursor finds a piece of a file in which | marks a place.
func cursor(w *lang.Workspace, path, piece string) (string, int, int) {
	text := w.Text(path)
	before := text[:strings.Index(text, strings.Replace(piece, "|", "", 1))+strings.Index(piece, "|")]
	return path, strings.Count(before, "\n") + 1, utf8.RuneCountInString(before[strings.LastIndex(before, "\n")+1:]) + 1
}

const units = "more/units.ledger"

func TestAFileIsCheckedInItsUsersCatalogs(t *testing.T) {
	w, fsys := workspace()
	assert.Empty(t, w.Problems())
	assert.NotNil(t, w.Plays("game.play"))

	w.Edit("core.ledger", strings.Replace(project["core.ledger"], "Toll", "Tolls", 1))
	found := w.Diagnostics(units)
	require.NotEmpty(t, found)
	assert.Equal(t, "Tolls", found[0].Fix.Text)
	assert.Nil(t, w.Plays("game.play"))
	w.Close("core.ledger")
	assert.Empty(t, w.Problems())

	w.Edit("game.ledger", project["game.ledger"]+"use late.ledger\n")
	assert.Len(t, w.Problems(), 1)
	fsys["late.ledger"] = &fstest.MapFile{Data: []byte("use game.ledger\n")}
	w.SetFiles("game.ledger")
	assert.Empty(t, w.Problems(), "a file that has come to exist, and closes a cycle")
}

func TestCompletionKnowsThePlace(t *testing.T) {
	const rule = "effect E from Buff(Might)\n  after Damage of holder\n    let mine = 1\n    "
	for typed, want := range map[string]string{
		rule + "heal holder.|":                         "Might Ward Life crew",
		rule + "heal max(1, holder.crew.Wa|":           "Might Ward Life crew",
		rule + "heal holder.Ward.| to holder":          "Slash Frost",
		rule + "heal holder.Might.|":                   "",
		rule + "heal Base.|":                           "Might Ward",
		rule + "heal event.|":                          "source target amount absorbed landed excess pierce Slash Frost",
		rule + "heal event.source.|":                   "Might Ward Life crew",
		rule + "heal stacks(holder, |":                 "Strong E",
		rule + "heal |":                                "mine size none now holder source stacks event Toll Base ...",
		rule + "apply |":                               "Strong E",
		rule + "apply Strong |":                        "to",
		rule + "apply Strong to holder with |":         "size",
		rule + "deal 1 |":                              "Slash Frost to",
		rule + "deal 1 to holder with |":               "pierce",
		rule + "heal 1|":                               "",
		rule + "heal 1 # to |":                         "",
		"effect E\n  before Damage of holder at |":     "Early Late",
		"effect E\n  before Damage of |":               "ally anyone enemy holder source",
		"effect E\n  Ward.|":                           "Slash Frost",
		"effect E\n  |":                                "Might Ward after aura ...",
		"archetype A\n  full |\n  broken (\nstat":      "Life",
		"ability A\n  requires holder gone else \"a |": "",
		"use |": "../core.ledger ../game.ledger",
	} {
		w, _ := workspace()
		w.Edit(units, project[units]+strings.Replace(typed, "|", "", 1))
		before, _, _ := strings.Cut(project[units]+typed, "|")
		var got []string
		for _, item := range w.Complete(units, strings.Count(before, "\n")+1, len(before)-strings.LastIndex(before, "\n")) {
			got = append(got, item.Label)
		}
		if first, more := strings.CutSuffix(want, " ..."); more {
			assert.Subset(t, got, strings.Fields(first), typed)
		} else {
			assert.ElementsMatch(t, strings.Fields(want), got, typed)
		}
	}
	w, _ := workspace()
	assert.Contains(t, w.Complete(cursor(w, "game.play", "to |b")), lang.Completion{Label: "b", Kind: "local"})
}

func TestHover(t *testing.T) {
	w, _ := workspace()
	h := w.Hover(cursor(w, "game.play", "b.Mi|ght"))
	assert.Equal(t, []string{"stat Might", "How hard it hits."}, []string{h.Code, h.Comment})
	assert.Equal(t, `Modified by
  effect Strong (units.ledger:4): effect Strong from Buff(Might)
  archetype Base (units.ledger:10): base Might 3
Read by
  pool Life (core.ledger:7): pool Life max 10 * Might
  a play (game.play:6): expect b.Might = 5`, h.Details)
	assert.Contains(t, w.Hover(cursor(w, units, "full |Life")).Details, "meets 1 rule")
	assert.Nil(t, w.Hover(units, 1000, 1000))
}

func TestNavigationTellsKindsApart(t *testing.T) {
	w, _ := workspace()
	assert.Equal(t, "[core.ledger:3:6]", fmt.Sprint(w.Definition(cursor(w, units, "tags |Base"))))
	assert.Equal(t, "[game.play:3:10 more/units.ledger:8:11]", fmt.Sprint(w.References(cursor(w, units, "archetype Base|"))))
	assert.Equal(t, "[core.ledger:1:1]", fmt.Sprint(w.Definition("game.ledger", 1, 7)))
	w.Edit(units, project[units]+"effect E\n  Might + (\n")
	assert.Equal(t, "[core.ledger:5:6]", fmt.Sprint(w.Definition(cursor(w, units, "|Might + ("))))
}

func rename(w *lang.Workspace, path, piece, name string) (string, error) {
	_, line, column := cursor(w, path, piece)
	fixes, err := w.Rename(path, line, column, name)
	var places []lang.Place
	for _, fix := range fixes {
		places = append(places, fix.Place)
	}
	return fmt.Sprint(places), err
}

func TestRename(t *testing.T) {
	w, _ := workspace()
	places, err := rename(w, units, "Buff(|Might)", "Сила")
	require.NoError(t, err)
	assert.Equal(t, "[core.ledger:5:6 core.ledger:7:20 game.play:6:12 more/units.ledger:4:25 more/units.ledger:10:8]", places)
	for _, c := range [][3]string{
		{"base |Might", "Life", "bring an error"},
		{"base |Might", "2x", "not a name"},
		{"let |cut", "Toll", "would change what `Toll` means"},
		{"before |Damage", "Hurt", "built in"},
		{"|template", "T", "no name here"},
	} {
		_, err := rename(w, units, c[0], c[1])
		assert.ErrorContains(t, err, c[2])
	}
}

// Every name of every sample can be renamed: had the index missed a mention, the rehearsal would find an error.
func TestRenameMissesNoMention(t *testing.T) {
	w, _ := workspace()
	for _, path := range w.Files() {
		for _, token := range w.Tokens(path) {
			if token.Definition != nil {
				_, err := w.Rename(path, token.Start.Line, token.Start.Column, "Renamed")
				assert.NoError(t, err, token.Place)
			}
		}
	}
}

func TestOutlineFoldsAndTokens(t *testing.T) {
	w, _ := workspace()
	var got []string
	for _, s := range w.Symbols(units) {
		got = append(got, fmt.Sprint(s.Kind, " ", s.Name, " ", len(s.Children)))
	}
	for _, f := range w.Folds(units) {
		got = append(got, fmt.Sprint(f.Start.Line, "-", f.End.Line))
	}
	for _, token := range w.Tokens(units) {
		if token.Start.Line == 6 {
			got = append(got, token.Kind)
		}
	}
	assert.Equal(t, "template Buff 1,effect Strong 1,archetype Base 0,1-3,4-7,5-7,8-11,"+
		"keyword,local,operator,builtin,operator,stat,operator,portion", strings.Join(got, ","))
}

// A file cut off anywhere, as one being typed is, can be asked anything.
func TestHalfTypedFiles(t *testing.T) {
	for _, name := range []string{"whole.ledger", "whole.play"} {
		text, err := os.ReadFile("internal/syntax/testdata/" + name)
		require.NoError(t, err)
		w := lang.NewWorkspace(fstest.MapFS{})
		for end := 0; end < len(text); end += 5 {
			typed := string(text[:end])
			w.Edit(name, typed)
			line := strings.Count(typed, "\n") + 1
			w.Complete(name, line, 1000)
			w.Hover(name, line, 1000)
			w.Folds(name)
			w.Symbols(name)
			for _, token := range w.Tokens(name) {
				require.Equal(t, token.Start.Line, token.End.Line)
			}
		}
	}
}
