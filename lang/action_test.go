package lang_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ledger/internal/ir"
	"ledger/lang"
)

func captureNames(block ir.Deferred) (names []string) {
	for _, capture := range block.Captures {
		names = append(names, capture.Name)
	}
	return names
}

func TestAShotHasItsOwnTarget(t *testing.T) {
	c := checked(t, `archetype Dart
const Pause = 1s
ability Throw
  target point
  let size = 3
  launch Dart as dart toward target
    let half = size / 2
    deal half to target
    wait Pause frozen
      take target
`)
	launch := c.Abilities[0].Body.Stmts[1].(*ir.Launch)
	assert.Equal(t, ir.Point, launch.Toward.Of.Type())
	assert.Equal(t, []string{"size", "dart"}, captureNames(launch.Deferred))
	assert.Equal(t, launch.Local, launch.Captures[1].Value.(*ir.Local).Index)
	assert.Equal(t, 2, launch.Body.Stmts[0].(*ir.Let).Local)
	assert.Equal(t, &ir.ReadRole{Typed: ir.Typed{T: ir.Actor}, Role: ir.Target}, launch.Body.Stmts[1].(*ir.Deal).To)
	wait := launch.Body.Stmts[2].(*ir.Wait)
	assert.True(t, wait.Frozen)
	assert.Equal(t, []string{"size", "dart", "half", "target"}, captureNames(wait.Deferred))
}

func TestLateBuiltinsMoveNoID(t *testing.T) {
	c := checked(t, "event Dawn\ntags Old\n")
	assert.Equal(t, "Dawn", c.Events[ir.FirstDeclared].Name)
	assert.Equal(t, "Old", c.Tags[ir.TagProc+1].Name)
	assert.Equal(t, "CastStarted Interrupted Redirected", c.Events[c.CastStarted].Name+" "+c.Events[c.Interrupted].Name+" "+c.Tags[c.Redirected[0]].Name)

	c = checked(t, "event Interrupted\ntags Passed\ntags Redirected under Passed\n")
	assert.EqualValues(t, ir.None, c.Interrupted)
	assert.Equal(t, ir.Tags{2, 3}, c.Redirected)
}

func TestSelectorPartsAndRates(t *testing.T) {
	c := checked(t, `metric square
tags Foe
ability A
  target one having Foe seen in line 2 toward 1 0
  cooldown 1s shared Global
ability B
  cooldown 2s shared Global rate 3
`)
	selector := c.Abilities[0].Target
	assert.Equal(t, ir.Square, c.Metric)
	assert.True(t, selector.Seen)
	assert.Len(t, selector.Filter.Having, 1)
	assert.Equal(t, "false 2 1", fmt.Sprint(selector.Area.Cone, " ", show(selector.Area.Size), " ", show(selector.Area.Toward.X)))
	assert.Equal(t, "3", show(c.Abilities[0].Cooldowns[0].Rate))
}

func TestAChildInheritsWordsAndHiding(t *testing.T) {
	c := checked(t, `archetype Loot
  hidden
  title "Loot"
  text "Worth {worth}"
  show worth = 1
  meta sound "drop"
archetype Gem from Loot
  title "Gem"
  show worth = 5
`)
	loot, gem := c.Archetypes[0].Words, c.Archetypes[1].Words
	assert.True(t, c.Archetypes[1].Hidden)
	assert.Equal(t, []string{"Gem", "Worth {worth}", "5", "drop"}, []string{gem.Title, gem.Text, show(gem.Shows[0].Value), gem.Meta[0].Value})
	assert.Equal(t, []string{"Loot", "1"}, []string{loot.Title, show(loot.Shows[0].Value)})
}

func TestQueries(t *testing.T) {
	catalog := load(t, prelude+"pile Bag\nformula Twice(x) = 2 * x\n")
	for text, want := range map[string]ir.Type{
		" Twice(1s) ": ir.Duration, "holder.Might + target.x": ir.Number, "one enemy by nearest": ir.Actor, "target gone\n": ir.Condition,
	} {
		expression, diagnostics := catalog.Expression(text)
		require.Empty(t, diagnostics, text)
		require.NoError(t, validateIR(ir.OpenQuery(expression)))
		assert.Equal(t, want, ir.OpenQuery(expression).Value.Type(), text)
	}
	for text, want := range map[string]string{
		"": "empty", "# note": "expected a value", "1 +": "expected", "1\n2": "first line", "roll(1, 6)": "draws", "holder.Mihgt": "`Might`",
		"source": "no meaning", "all": "only a `one`", "1 ; 2": "cannot stand", "\x00": "binary",
	} {
		expression, diagnostics := catalog.Expression(text)
		assert.Nil(t, expression)
		assert.Contains(t, fmt.Sprint(diagnostics), want, text)
	}
	for _, text := range []string{"all enemy within 5 of target", "holder.Bag"} {
		selector, diagnostics := catalog.Selector(text)
		require.Empty(t, diagnostics, text)
		require.NoError(t, validateIR(ir.OpenQuery(selector).Selector))
	}
	for _, text := range []string{"all by random", "holder", "1"} {
		selector, diagnostics := catalog.Selector(text)
		assert.Nil(t, selector)
		assert.True(t, lang.HasErrors(diagnostics), text)
	}
}
