package lang_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ledger/internal/ir"
	"ledger/internal/num"
	"ledger/lang"
)

const chart = `table Chart
  Hit,   Frost, Steel, Best
  Frost, 0.5,   2,     Steel
  Steel, ,     -25%,   none
`

func TestATableInTheIR(t *testing.T) {
	c := checked(t, chart+`slot Element of portion
const Known = Chart[Steel].Steel
ability A
  let cell = Chart[holder.Element, holder.Element]
  let best = Chart[holder.Element].Best
`)
	assert.Equal(t, []string{"Frost", "Steel"}, c.Tables[0].Keys)
	assert.Equal(t, "-0.25", show(c.Consts[0].Value))
	const steel, frost = 1, 2
	stmts := c.Abilities[0].Body.Stmts
	cross, best := stmts[0].(*ir.Let).Value.(*ir.CrossCell), stmts[1].(*ir.Let).Value.(*ir.ReadCell)
	assert.Equal(t, map[num.Num]num.Num{frost: 1, steel: 2}, cross.Row.(*ir.FindRow).Rows)
	assert.Equal(t, map[num.Num][]num.Num{frost: {num.One / 2, 0}, steel: {2 * num.One, -num.One / 4}}, cross.Columns)
	assert.Equal(t, ir.PortionName, best.Type())
	assert.Equal(t, []num.Num{steel, 0}, best.Cells)
}

const species = `slot Element of portion
table Species from species.csv
template archetype Monster(species, Might, Element = none)
  title species
  base Might Might
  base Element Element
archetype each Species from Monster
`

func TestRowsOfAFileAreArchetypes(t *testing.T) {
	fsys := files("a.ledger", prelude+species, "species.csv", "Species,Notes,might,Element\nMr. Newt,\"a, b\",0.1234567,Frost\nToad,,2,\n")
	catalog, diagnostics := lang.Load(fsys, "a.ledger")
	require.Empty(t, diagnostics)
	c := ir.Open(catalog)
	require.NoError(t, validateIR(c))
	assert.Equal(t, []string{"a.ledger", "species.csv"}, catalog.Files())
	assert.Equal(t, []string{"MrNewt", "Toad"}, catalog.Names(lang.KindArchetype))
	assert.Equal(t, "Mr. Newt 0.123457", c.Archetypes[0].Words.Title+" "+show(c.Archetypes[0].Bases[0].Value))
	assert.Equal(t, [][]ir.SlotBase{{{Value: 2}}, {{Value: 0}}}, [][]ir.SlotBase{c.Archetypes[0].Slots, c.Archetypes[1].Slots})

	fsys["species.csv"].Data = []byte("Species,Notes,might,Element\nMr. Newt,,1,Frost\nToad,,2,\n")
	edited, _ := lang.Load(fsys, "a.ledger")
	assert.NotEqual(t, c.Digest, ir.Open(edited).Digest)
}

func TestAnErrorInAFileNamesItsRowAndColumn(t *testing.T) {
	fsys := files("a.ledger", prelude+species, "species.csv", "Species,Might,Element\nNewt,1,Frost\nToad,2,Frots\n")
	_, diagnostics := lang.Load(fsys, "a.ledger")
	require.Len(t, diagnostics, 1)
	assert.Contains(t, diagnostics[0].String(), "species.csv:3:")
	assert.Contains(t, said(diagnostics[0]), "did you mean `Frost`")
	assert.Contains(t, said(diagnostics[0]), "row 3, column C (Element)")

	assert.Nil(t, diagnostics[0].Fix, "an edit by offset would damage a spreadsheet")

	w := lang.NewWorkspace(fsys)
	w.SetFiles("a.ledger")
	assert.Contains(t, fmt.Sprint(w.Problems()), "a.ledger:11:1: error L202: species.csv:3:")
	fsys["species.csv"].Data = []byte("Species,Might\nNewt,1\n")
	w.SetFiles("a.ledger")
	assert.Empty(t, w.Problems())
	w.Edit("a.ledger", prelude+species+"const A = Newt.Might\n")
	path, line, column := cursor(w, "a.ledger", "= |Newt")
	_, err := w.Rename(path, line, column, "Eft")
	assert.ErrorContains(t, err, "comes from `species.csv`")
}

func TestWhatAFileLacksIsTracedToItsCause(t *testing.T) {
	for csv, want := range map[string]string{
		"Made by,Version,Date\nName,Might\nCub,2\n": "these are its headings",
		"Might,Name\n2,Cub\n":                       "its keys are under the first",
		"Name,Might\n,2\n":                          "this row needs a key",
	} {
		_, diagnostics := lang.Load(files("a.ledger", "table T from t.csv\nconst A = T[Cub].Might\n", "t.csv", csv), "a.ledger")
		require.Len(t, diagnostics, 1, csv)
		assert.Contains(t, said(diagnostics[0]), want)
	}
}

func TestACellThatCouldBeReadInTwoWaysMattersOnlyIfItIsRead(t *testing.T) {
	fsys := files("a.ledger", "table T from t.csv\nconst A = T[Cub].Might\n", "t.csv", "Name,Might,Price\nCub,2,\"1,500\"\n")
	_, diagnostics := lang.Load(fsys, "a.ledger")
	assert.Empty(t, diagnostics)
	fsys["a.ledger"].Data = []byte("table T from t.csv\nconst A = T[Cub].Price\n")
	_, diagnostics = lang.Load(fsys, "a.ledger")
	require.Len(t, diagnostics, 1)
	assert.Contains(t, said(diagnostics[0]), "1,500")
	assert.Contains(t, said(diagnostics[0]), "row 2, column C (Price)")
}

func TestTextThatIsNotWhatTheSheetShowsIsAnError(t *testing.T) {
	const rules = "table T from t.csv\ntemplate effect Gift(Title)\n  title Title\neffect each T from Gift\n"
	catalog, _ := lang.Load(files("a.ledger", rules, "t.csv", "Name,Title\nCub,1/2\n"), "a.ledger")
	assert.Equal(t, "1/2", ir.Open(catalog).Effects[0].Words.Title)
	_, diagnostics := lang.Load(files("a.ledger", rules, "t.csv", "Name,Title\nCub,Caf\xe9\n"), "a.ledger")
	require.Len(t, diagnostics, 1)
	assert.Contains(t, said(diagnostics[0]), "not in UTF-8")
}

func TestARowMayLeaveOutAnOptionalPart(t *testing.T) {
	catalog, diagnostics := lang.Load(files("a.ledger", `tags Winged
effect Pack
ability Howl
table T from t.csv
table Rarities
  Rarity
  Common
  Rare
template archetype Beast(Passive = none, Move = none, Kind = none)
  has Passive
  grants Move
  tags Kind
archetype each T from Beast
stat Bosses default sum(all rows of T, it.Boss)
stat Rares default count(all rows of T where Rarities[it.Rarity] = Rarities[Rare])
`, "t.csv", "Name,Passive,Move,Kind,Boss,Rarity\nRat,,none,,FALSE,Common\nWolf,Pack,Howl,Winged,TRUE,Rare\n"), "a.ledger")
	require.NotNil(t, catalog, "%v", diagnostics)
	c := ir.Open(catalog)
	require.NoError(t, validateIR(c))
	for row, a := range c.Archetypes {
		assert.Equal(t, []int{row, row, row}, []int{len(a.Effects), len(a.Grants), len(a.Tags)}, a.Name)
	}
	assert.Equal(t, []num.Num{0, num.One}, c.Stats[0].Default.(*ir.Aggregate).Value.(*ir.ReadCell).Cells)
}

func TestNotesAndTotalsAmongTheRows(t *testing.T) {
	for rows, want := range map[string]string{
		"Cub,2\nTotal,2\n":              "Cub Total: warning L340: row 3, `Total`, is read as data",
		"Cub,2\n,\nBosses,\nBear,9\n":   "Cub Bosses Bear: warning L340: row 4, `Bosses`, is read as data",
		"Cub,2\n,\n# Bosses\n# Total,2": "Cub",
		"Sum,2\nCub,\nE\u0301lan,1\n":   "Sum Cub \u00c9lan",
	} {
		catalog, diagnostics := lang.Load(files("a.ledger", "table T from t.csv\nconst A = T[Cub].Might\n", "t.csv", "Name,Might\n"+rows), "a.ledger")
		keys, warning, warns := strings.Cut(want, ": ")
		assert.Equal(t, strings.Fields(keys), ir.Open(catalog).Tables[0].Keys)
		assert.Equal(t, warns, len(diagnostics) > 0, rows)
		assert.Contains(t, fmt.Sprint(diagnostics), warning)
	}
}

func TestAnErrorQuotesACellAsItIsWritten(t *testing.T) {
	_, diagnostics := lang.Load(files("a.ledger", "table T from t.csv\nconst A = T[Cub].Might\n", "t.csv", "Name,Might\nCub,about 0.25\n"), "a.ledger")
	require.Len(t, diagnostics, 1)
	assert.Contains(t, said(diagnostics[0]), "`about 0.25` is not a number")
}

func TestTheIROfGroupsAndValuesIsSound(t *testing.T) {
	fsys := testdata(t)
	for _, part := range parts(string(fsys["groups.ledger"].Data)) {
		lines := slices.DeleteFunc(strings.Split(part, "\n"), func(line string) bool { return strings.Contains(line, "  # L2") })
		fsys["a.ledger"] = &fstest.MapFile{Data: []byte(strings.Join(lines, "\n"))}
		catalog, diagnostics := lang.Load(fsys, "a.ledger")
		require.NotNil(t, catalog, "%v", diagnostics)
		assert.NoError(t, validateIR(ir.Open(catalog)))
	}
}

func TestKeysAndHeadingsAreCompleted(t *testing.T) {
	for typed, want := range map[string]string{
		"const A = Chart[":        "Frost Steel",
		"const A = Chart[Frost, ": "Hit Frost Steel Best",
		"const A = Chart[Frost].": "Hit Frost Steel Best",
		"routine R\n  for row in all rows of Chart\n    let a = row.": "Hit Frost Steel Best",
		"routine R\n  let a = one row of Chart where it.":             "Hit Frost Steel Best",
	} {
		text := prelude + chart + typed
		w := lang.NewWorkspace(files("a.ledger", text))
		var got []string
		for _, item := range w.Complete("a.ledger", strings.Count(text, "\n")+1, 999) {
			if item.Kind == "name" || slices.Contains(got, item.Label) {
				got = append(got, item.Label)
			}
		}
		assert.Equal(t, want, strings.Join(got, " "), typed)
	}
}

func TestAnInlineTableIsAligned(t *testing.T) {
	got, diagnostics := lang.Format("a.ledger", "table T\n\tKey ,Größe,  \"a,b\"\n\n\tLong key,,1 # note\n\tB,2,\nconst A = T [ B , Key ]\n")
	require.Empty(t, diagnostics)
	assert.Equal(t, "table T\n  Key,      Größe, \"a,b\"\n\n  Long key, ,      1  # note\n  B,        2,\nconst A = T[B, Key]\n", got)
}

func bigTable(rows, columns int) (rules, csv string) {
	var b, bases strings.Builder
	var params []string
	for column := range columns {
		params = append(params, fmt.Sprint("S", column))
		rules += fmt.Sprint("stat S", column, "\n")
		fmt.Fprintf(&bases, "  base S%d S%[1]d\n", column)
	}
	b.WriteString("Key," + strings.Join(params, ",") + "\n")
	for row := range rows {
		fmt.Fprintf(&b, "K%d%s\n", row, strings.Repeat(fmt.Sprint(",", row), columns))
	}
	return rules + "table T from t.csv\narchetype each T from M\ntemplate archetype M(" + strings.Join(params, ", ") + ")\n" + bases.String(), b.String()
}

func TestATablePastTheLimit(t *testing.T) {
	rules, csv := bigTable(10_001, 100)
	_, diagnostics := lang.Load(files("a.ledger", rules, "t.csv", csv), "a.ledger")
	require.Len(t, diagnostics, 1)
	assert.Contains(t, diagnostics[0].Message, "1,000,000")
}

// BenchmarkTable checks 5,000 archetypes of 30 bases each.
func BenchmarkTable(b *testing.B) {
	rules, csv := bigTable(5000, 30)
	fsys := files("a.ledger", rules, "t.csv", csv)
	for b.Loop() {
		_, diagnostics := lang.Load(fsys, "a.ledger")
		require.Empty(b, diagnostics)
	}
}
