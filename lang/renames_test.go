package lang_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ledger/internal/ir"
	"ledger/lang"
)

func TestOlderNamesReachTheIR(t *testing.T) {
	c := checked(t, `link crew was gang, band
portions Frost was Ice
event Damage pierce was pen
removed archetype Ghost
routine Later was Soon(size was n)
  wait 1s
    gain Coin size
effect Band was Ring
  keep depth was roll = 1
  after Damage of holder
    let cut was slice, dropped = 1
    let dropped = 2
    do Later(1)
    wait 1s
      wait 1s
        if event has Frost
          gain Coin depth + event.pierce + event.Frost
ability Rest
  cooldown 1s shared Slow was Global
`)
	assert.Equal(t, []string{"gang", "band"}, c.Links[0].Was)
	assert.Equal(t, []string{"Ghost"}, c.RemovedArchetypes)
	assert.Equal(t, []string{"Global"}, c.SharedCooldowns[0].Was)
	assert.Equal(t, []string{"roll"}, c.Effects[0].Keeps[0].Was)
	stmts := c.Effects[0].Rules[0].Body.Stmts
	outer, inRoutine := stmts[3].(*ir.Wait), stmts[2].(*ir.Do).Routine.Body.Stmts[0].(*ir.Wait)
	for _, wait := range []*ir.Wait{outer, outer.Body.Stmts[0].(*ir.Wait)} {
		var was []string
		for _, capture := range wait.Captures {
			was = append(was, capture.Was...)
		}
		assert.Equal(t, []string{"slice", "event has Ice", "roll", "event.pen", "event.Ice"}, was)
		assert.Equal(t, []string{"effect Ring"}, wait.OwnerWas)
	}
	assert.Equal(t, []string{"routine Soon(number)"}, inRoutine.OwnerWas)
	assert.Equal(t, []string{"n"}, inRoutine.Captures[0].Was)
}

func TestRenameOffersWas(t *testing.T) {
	for _, c := range [][3]string{
		{"stat |A default 1\n", "B", "stat B was A default 1\n"},
		{"stat |B was A\n", "C", "stat C was B, A\n"},
		{"stat |B was A\n", "A", "stat A was B\n"},
		{"link |a b  # two\r\nstat S\r\n", "c", "link c b  # two\r\nlink c was a\r\nstat S\r\n"},
		{"effect E\n  keep |a = 1\n", "b", "effect E\n  keep b was a = 1\n"},
		{"ability A\n  cooldown 1s shared |G\n", "H", "ability A\n  cooldown 1s shared H was G\n"},
		{"ability A\n  let |a = 1\n  wait 1s\n    take holder\n", "b", "ability A\n  let b was a = 1\n  wait 1s\n    take holder\n"},
		{"ability A\n  let |a = 1\n", "b", "ability A\n  let b = 1\n"},
		{"const |A = 1\n", "B", "const B = 1\n"},
	} {
		at := slices.Index([]byte(c[0]), '|')
		text := c[0][:at] + c[0][at+1:]
		w := lang.NewWorkspace(files("a.ledger", text))
		w.SetFiles("a.ledger")
		path, line, column := cursor(w, "a.ledger", c[0])
		fixes, err := w.Rename(path, line, column, c[1])
		require.NoError(t, err, text)
		fixes = append(fixes, w.WasEdits(path, line, column, c[1])...)
		slices.SortFunc(fixes, func(a, b lang.Fix) int { return b.Start.Offset - a.Start.Offset })
		for _, fix := range fixes {
			text = text[:fix.Start.Offset] + fix.Text + text[fix.End.Offset:]
		}
		assert.Equal(t, c[2], text)
		w.Edit(path, text)
		assert.Empty(t, w.Problems(), text)
	}
}
