package lang_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ledger/internal/ir"
	"ledger/internal/num"
	"ledger/lang"
)

// files makes a file system of names and texts, by turns.
func files(pairs ...string) fstest.MapFS {
	fsys := fstest.MapFS{}
	for i := 0; i < len(pairs); i += 2 {
		fsys[pairs[i]] = &fstest.MapFile{Data: []byte(pairs[i+1])}
	}
	return fsys
}

const prelude = `rate 20
portions Steel Frost
stat Might default 1
stat Ward by type
pool Life max 100
pool Coin
damage Life
link crew
queue Orders
`

func load(t *testing.T, text string, opts ...lang.Option) *lang.Catalog {
	t.Helper()
	catalog, diagnostics := lang.Load(files("a.ledger", text), "a.ledger", opts...)
	require.NotNil(t, catalog, "%v", diagnostics)
	require.NoError(t, validateIR(ir.Open(catalog)))
	return catalog
}

func checked(t *testing.T, text string, opts ...lang.Option) *ir.Catalog {
	t.Helper()
	return ir.Open(load(t, prelude+text, opts...))
}

var (
	opNames   = strings.Fields("neg abs floor ceil round sqrt + - * / mod min max pow random roll = != < <= > >=")
	roleNames = strings.Fields("none holder source target event.source event.target it")
)

// show writes an expression with its shape plain to see. A duration is in ticks.
func show(e ir.Expr) string {
	switch e := e.(type) {
	case *ir.Literal:
		return e.Value.String() + map[ir.Type]string{ir.Duration: "t"}[e.T]
	case *ir.Unary:
		return fmt.Sprintf("(%s %s)", opNames[e.Op], show(e.X))
	case *ir.Binary:
		return fmt.Sprintf("(%s %s %s)", show(e.X), opNames[e.Op], show(e.Y))
	case *ir.Compare:
		return fmt.Sprintf("(%s %s %s)", show(e.X), opNames[e.Op], show(e.Y))
	case *ir.ReadRole:
		return roleNames[e.Role]
	case *ir.ReadConst:
		return e.Const.Name
	case *ir.Local:
		return fmt.Sprint("$", e.Index)
	case *ir.ReadKeep:
		return fmt.Sprint("keep", e.Index)
	case *ir.ReadStat:
		return fmt.Sprintf("%s.stat%d[%d]", show(e.Of), e.Stat, e.Portion)
	}
	return strings.TrimPrefix(reflect.TypeOf(e).String(), "*ir.")
}

func TestExpressions(t *testing.T) {
	for text, want := range map[string]string{
		"20%":                   "0.2",
		"(1 + 2)%":              "((1 + 2) / 100)",
		"100 / 300":             "(100 / 300)",
		"0.25s":                 "5t",
		"125ms":                 "2.5t",
		"3 ticks":               "3t",
		"(1 + 2) ticks":         "((1 + 2) * 1t)",
		"clamp(5, 1, 2)":        "((5 max 1) min 2)",
		"min(1s, 2s, 1 tick)":   "((20t min 40t) min 1t)",
		"-holder.Ward.Frost":    "(neg holder.stat1[1])",
		"holder.crew gone":      "(ReadLink = none)",
		"one enemy":             "Pick",
		"count(holder.Orders)":  "CountQueue",
		"count(all having Hex)": "Count",
	} {
		c := checked(t, "effect Hex\nability A\n  let x = "+text+"\n")
		assert.Equal(t, want, show(c.Abilities[0].Body.Stmts[0].(*ir.Let).Value), text)
	}
}

func TestModifiers(t *testing.T) {
	c := checked(t, `template effect By(amount)
  Might + amount
effect E from By(10%)
  Might - 30% strongest  # why
  Might - 2 strongest of Slows
  Might + -5%
  Might x 2
  Might = 0
  Ward + source.Ward
`)
	var got []string
	for _, m := range c.Effects[0].Modifiers {
		got = append(got, fmt.Sprint(m.Op, " ", show(m.Amount), " ", m.Group))
	}
	assert.Equal(t, []string{"1 0.1 ", "1 -0.3 E", "0 -2 Slows", "1 -0.05 ", "2 2 ", "3 0 ", "0 source.stat1[-2] "}, got)
	assert.Equal(t, "Might - 30% strongest", c.Effects[0].Modifiers[1].Text)
	assert.Equal(t, ir.Pos{File: "a.ledger", Line: 13, Column: 3}, c.Effects[0].Modifiers[1].Pos)
}

func TestInheritance(t *testing.T) {
	c := checked(t, `tags Wolf under Beast
tags Beast under Alive
tags Alive Loud
effect Fur
effect Fang
ability Howl
archetype Cub from Parent
  tags Loud
  base Might 2 * Ward.Steel
  with Life = 5
  full Life
  pools Coin
  has Fang Fur
  grants Howl auto
archetype Parent
  tags Wolf
  base Might 7
  base Ward.Frost 1
  with Coin = 3
  full Life
  has Fur
  grants Howl
`)
	cub, parent := c.Archetypes[0], c.Archetypes[1]
	assert.Equal(t, ir.ArchetypeID(1), cub.Parent)
	assert.Equal(t, ir.Tags{2, 3, 4, 5}, cub.Tags)
	require.Len(t, cub.Bases, 2)
	assert.Equal(t, "(2 * holder.stat1[0])", show(cub.Bases[0].Value))
	assert.Equal(t, "7", show(parent.Bases[0].Value))
	assert.Equal(t, []string{"3", "5"}, []string{show(cub.Pools[0].Amount), show(cub.Pools[1].Amount)})
	assert.Equal(t, []ir.EffectID{0, 1}, cub.Effects)
	assert.Equal(t, []ir.Grant{{Ability: 0, Auto: true}}, cub.Grants)
	assert.False(t, parent.Grants[0].Auto)
}

func TestArgumentsStandAsAWhole(t *testing.T) {
	c := checked(t, `const size = 9
template ability Twice(n, who)
  let size = 4
  gain Coin n * 2 + size
  gain Coin 1 on who.crew
ability A from Twice(1 + size, holder.crew)
  gain Coin size
`)
	body := c.Abilities[0].Body.Stmts
	assert.Equal(t, "(((1 + size) * 2) + $0)", show(body[1].(*ir.Change).Amount))
	assert.Equal(t, "ReadLink", show(body[2].(*ir.Change).On.(*ir.ReadLink).Of))
	assert.Equal(t, "$0", show(body[3].(*ir.Change).Amount))
}

func captures(w *ir.Wait) (all []string) {
	for _, c := range w.Captures {
		all = append(all, c.Name+"="+show(c.Value))
	}
	return all
}

func TestWaitsCaptureWhatTheyRead(t *testing.T) {
	c := checked(t, `effect Echo
  keep left = 1
  after Damage of holder
    let unused = 1
    wait 1s   # soon
      let own = event.landed
      wait 2s
        deal own+left to event.source
`)
	rule := c.Effects[0].Rules[0]
	outer := rule.Body.Stmts[1].(*ir.Wait)
	inner := outer.Body.Stmts[1].(*ir.Wait)
	assert.Equal(t, []string{"unused=$0", "source=source", "event.landed=ReadField", "left=keep0", "event.source=event.source"}, captures(outer))
	assert.Equal(t, 5, outer.Body.Stmts[0].(*ir.Let).Local)
	assert.Equal(t, 6, outer.Body.Locals)
	assert.Equal(t, []string{"unused=$0", "own=$5", "source=$1", "left=$3", "event.source=$4"}, captures(inner))
	assert.Equal(t, "($1 + $3)", show(inner.Body.Stmts[0].(*ir.Deal).Parts[0].Amount))
	assert.Equal(t, "effect Echo", inner.Owner)
	assert.Equal(t, "wait 2s deal own + left to event . source", inner.Source)
	assert.True(t, rule.SkipsProcs)
}

func TestRoutinesAndFormulasAreCheckedForEachListOfTypes(t *testing.T) {
	c := checked(t, `formula Half(x) = x / 2
routine Sting(who, n)
  wait Half(1s)
    deal Half(n) to who
effect E
  after Damage by holder
    do Sting(holder, Half(2))
    do Sting(source, 3)
  after Damage by holder even procs
    do Sting(holder, 1)
  after Damage by holder
    gain Coin 1
`)
	rules := c.Effects[0].Rules
	first, second := rules[0].Body.Stmts[0].(*ir.Do), rules[0].Body.Stmts[1].(*ir.Do)
	assert.Same(t, first.Routine, second.Routine)
	wait := first.Routine.Body.Stmts[0].(*ir.Wait)
	assert.Equal(t, "routine Sting(actor, number)", wait.Owner)
	assert.Equal(t, []ir.Type{ir.Duration}, wait.Length.(*ir.Call).Formula.Params)
	assert.Equal(t, []ir.Type{ir.Number}, first.Args[1].(*ir.Call).Formula.Params)
	assert.Equal(t, []bool{true, false, false}, []bool{rules[0].SkipsProcs, rules[1].SkipsProcs, rules[2].SkipsProcs})
}

func TestAFilterNameMeansWhatItsEventCanHave(t *testing.T) {
	c := checked(t, `tags Coin
effect Coin
  after Gain of holder having Coin
    remove Coin from holder
  after Applied of holder having Coin
    deal 1 to holder Frost Coin
`)
	rules := c.Effects[0].Rules
	assert.Equal(t, ir.Name{Text: "Coin", Tag: 2, Portion: -1, Effect: -1, Ability: -1, Pool: 1}, rules[0].Filter.Having[0])
	assert.Equal(t, ir.Name{Text: "Coin", Tag: 2, Portion: -1, Effect: 0, Ability: -1, Pool: -1}, rules[1].Filter.Having[0])
	deal := rules[1].Body.Stmts[0].(*ir.Deal)
	assert.Equal(t, ir.PortionID(1), deal.Parts[0].Portion)
	assert.Equal(t, ir.Tags{2}, deal.Tags)
}

func TestPlays(t *testing.T) {
	plays, diagnostics := lang.LoadPlays(files("a.ledger", prelude+"archetype Wolf\n", "b.ledger", "stat Wit\nstat Might\n", "a.play", `catalog a.ledger
setup
  make w Wolf
play "one"
  if w gone
    find v Wolf
  else
    seed 7
  reload b.ledger
  expect w.Might = 1 from Manual: page 3 # kept
play "two"
  let n = 1
  expect refused CannotAfford need 2 * 3 have 0.5
`), "a.play")
	require.Empty(t, diagnostics)
	assert.Equal(t, []string{"one", "two"}, plays.Titles())
	all := ir.OpenPlays(plays)
	require.NoError(t, validateIR(all))
	one, two := all.Plays[0], all.Plays[1]
	assert.Equal(t, []int{7, 2, 3, 2}, []int{one.Steps, one.Body.Locals, two.Steps, two.Body.Locals})
	assert.Equal(t, []string{"b.ledger"}, one.Body.Stmts[2].(*ir.Reload).Catalog.Files)
	expect := one.Body.Stmts[3].(*ir.Expect)
	assert.Equal(t, "($0.stat1[-1] = 1)", show(expect.Cond))
	assert.Equal(t, []string{"expect w.Might = 1", "Manual: page 3 # kept"}, []string{expect.Text, expect.Note})
	refusal := two.Body.Stmts[2].(*ir.ExpectOutcome)
	assert.Equal(t, "CannotAfford", refusal.Outcome)
	assert.Equal(t, []num.Num{6 * num.One, num.One / 2}, []num.Num{*refusal.Need, *refusal.Have})
	assert.Equal(t, 20, plays.Catalog().Rate())
}
