package engine_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ledger/engine"
)

func choicesRig(t *testing.T) (r rig, mage, page, far engine.Actor) {
	r = rigOnFile(t, "testdata/semantics", "choices.ledger")
	at := func(x int64) engine.Actor { return ok(r.MakeAt(named("Mage"), placeAt(x, 0))) }
	return r, at(0), at(1), at(9)
}

func TestAHostGivesWhatAnAbilityAsks(t *testing.T) {
	r, mage, page, far := choicesRig(t)
	gift, target := named("Gift"), engine.AtActor(page)
	amount, witness := engine.Value{Name: named("amount"), Number: engine.Int(3)}, engine.Value{Name: named("witness"), Actor: far}
	assert.Equal(t, []engine.Ask{
		{Name: "amount", From: engine.One, To: engine.Int(3)},
		{Name: "witness", IsActor: true, Choices: []engine.Actor{mage, far}},
	}, ok(r.Asks(mage, named("Spell"), target)))
	assert.Equal(t, engine.Answer{Outcome: engine.BadInput, Words: "amount"}, ok(r.Act(mage, gift, target)))
	assert.Equal(t, engine.Answer{Outcome: engine.BadInput, Words: "witness"}, ok(r.ActWith(mage, gift, target, amount)))

	hash := r.Hash()
	assert.Equal(t, engine.Done, ok(r.CanActWith(mage, gift, target, amount, witness)).Outcome)
	assert.NotEmpty(t, ok(r.PreviewWith(mage, gift, target, amount, witness)))
	assert.Equal(t, hash, r.Hash())
	assert.Equal(t, engine.Done, ok(r.ActWith(mage, gift, target, witness, amount)).Outcome)
	assert.Equal(t, "13", r.read(page, "Mana"))
}

func TestAnInputThatIsNotAskedIsAnError(t *testing.T) {
	r, mage, page, _ := choicesRig(t)
	for message, value := range map[string]engine.Value{
		`ability Gift has no input named "amuont": did you mean "amount"?`: {Name: named("amuont")},
		"amount takes a number, not an actor":                              {Name: named("amount"), Actor: page},
		"witness takes an actor, not a number":                             {Name: named("witness"), Number: 1},
		"99":                                                               {Name: named("witness"), Actor: 99},
	} {
		_, err := r.ActWith(mage, named("Gift"), engine.AtActor(page), value)
		assert.ErrorContains(t, err, message)
	}
}

func TestACostOfAllIsShownAsWhatItWouldPay(t *testing.T) {
	r, mage, _, _ := choicesRig(t)
	assert.Equal(t, []engine.Amount{{"Mana", engine.Int(6)}, {"Mana", engine.Int(4)}}, ok(r.Abilities(mage))[2].Costs)
}

func TestAurasAtOnceFollowAHostsMoveAndNotItsReads(t *testing.T) {
	r, mage, page, far := choicesRig(t)
	r.apply("Banner", mage)
	require.NoError(t, r.MoveAll([]engine.Actor{page, far}, []engine.Point{placeAt(9, 0), placeAt(2, 0)}))
	assert.False(t, r.has(page, "Rallied"))
	assert.True(t, r.has(far, "Rallied"))

	// An aura that is refused by chance draws at each try, so a read must not try again.
	r = newRig(t, `auras at once
stat Size
archetype Body
effect Glow
  aura Lit to all
  before Applied of holder having Lit when chance(99.99%)
    cancel
effect Lit
  Size + 1
`)
	body := r.make("Body")
	r.apply("Glow", body)
	hash := r.Hash()
	assert.Equal(t, "0", r.read(body, "Size"))
	ok(r.Describe("effect", named("Lit"), body))
	ok(r.Evaluate("holder.Size", body, 0))
	assert.Equal(t, hash, r.Hash())
	r.requireWhole()
}

func TestAHostReadsAndWritesNames(t *testing.T) {
	r := rigOnFile(t, "testdata/semantics", "names.ledger")
	grub := r.make("Grub", engine.Value{Name: named("Charm"), Holds: named("Lucky")})
	assert.Equal(t, "Lucky", ok(r.Slot(grub, named("Charm"))))
	assert.Equal(t, "Spin", ok(r.Slot(grub, named("Plan"))))
	require.NoError(t, r.SetSlot(grub, named("Plan"), nil))
	assert.Empty(t, ok(r.Slot(grub, named("Plan"))))
	assert.EqualError(t, r.SetSlot(grub, named("Plan"), named("Lucky")), `the catalog has no ability named "Lucky"`)
	_, err := r.Make(named("Grub"), engine.Value{Name: named("Plan"), Number: 1})
	assert.ErrorIs(t, err, engine.ErrBadArgument)

	require.NoError(t, r.Turn(grub, named("Moth")))
	assert.Equal(t, engine.Result{Kind: engine.NameResult, Name: "Moth"}, ok(r.Evaluate("Brood[archetype(holder)]", grub, 0)))
	assert.Equal(t, engine.Int(90), ok(r.Evaluate("Scale[holder.Edge].Degrees", grub, 0)).Number)
	assert.Equal(t, []string{"Hungry", "Winged"}, ok(r.SelectNames("all effects of holder", grub, 0)))
	assert.Equal(t, []string{"Moth", "Grub"}, ok(r.SelectNames("all rows of Brood where it.Odds > 0 by lowest it.Odds", 0, 0)))
	_, err = r.Select("all rows of Brood", 0, 0)
	assert.ErrorIs(t, err, engine.ErrBadArgument)
}

func TestANameThatHasGoneIsReportedAsLost(t *testing.T) {
	text := fileText(t, "testdata/v2/names.ledger")
	r := newRig(t, strings.NewReplacer("Thrift", "Greed", "Long, ", "Huge, ", "asks sum", "asks loan", "Debt sum", "Debt loan").Replace(text))
	assert.Equal(t, []string{
		"Thrift in slot Vow is dropped, because the rules no longer have Thrift (1)",
		"a wait in ability Promise finds term empty, because the rules no longer have Long (1)",
		"a wait in ability Promise finds vow empty, because the rules no longer have Thrift (1)",
		"cast of Lend is dropped, because the ability now asks for something that the cast was not given (1)",
	}, ok(r.Restore(sample2(t, "names.save"))).Losses)
}

func TestReorderingRowsChangesNeitherASaveNorItsDraws(t *testing.T) {
	const rules = `slot Prize of archetype
stat Worth
template archetype Thing(Worth)
  base Worth Worth
archetype each Loot from Thing
archetype Hero
  grants Open
ability Open
  for row in up to 2 rows of Loot by weight it.Worth
    set holder.Prize = row.Item
    wait 1s
      create (row.Item)
table Loot
  Item, Worth
`
	first, second := newRig(t, rules+"  Pin, 1\n  Cup, 2\n  Gem, 3\n"), newRig(t, rules+"  Gem, 3\n  Pin, 1\n  Cup, 2\n")
	hero := first.make("Hero")
	first.act(hero, "Open")
	require.Zero(t, ok(second.Restore(first.Save())))
	for range 10 {
		for _, r := range []rig{first, second} {
			r.advance(int64(r.Rate()))
			r.act(hero, "Open")
		}
	}
	assert.Len(t, second.Actors(), 21)
	assert.Nil(t, ok(engine.Diff(first.Save(), second.Save())))
}

func TestAnEstimateFollowsPicksInputsAndGroups(t *testing.T) {
	r := newRig(t, `link chief
stat Might default 1
stat Band default sum(all whose chief is holder, it.Might)
pool Life max 1000
damage Life
archetype Body
  full Life
  grants Charge
ability Charge
  target one
  asks effort from 1 to 2
  pick
    3
      deal effort * holder.Band to target
    1
      deal 100 to target
`)
	chief, foe := r.make("Body"), r.make("Body")
	for range 100 {
		r.make("Body", engine.Value{Name: named("chief"), Actor: chief}, engine.Value{Name: named("Might"), Number: engine.One / 10})
	}
	assert.Equal(t, engine.Spread{engine.Int(20), engine.Int(40), engine.Int(100)}, ok(r.Estimate(chief, named("Charge"), engine.AtActor(foe))).Damage)
}

func TestAReceiptShowsSlotsCellsAndSomeMembers(t *testing.T) {
	r := rigOnFile(t, "testdata/semantics", "names.ledger")
	assert.Contains(t, ok(r.Explain(r.make("Grub"), named("Heat"))).String(), "Grub#1.Edge = Frost\n   └─ Scale[Frost].Degrees = -5")

	r = rigOnFile(t, "testdata/semantics", "groups.ledger")
	land := r.make("Land")
	for range 30 {
		r.make("Town", engine.Value{Name: named("crown"), Actor: land}, engine.Value{Name: named("Grain"), Number: engine.One})
	}
	receipt := ok(r.Explain(land, named("Harvest"))).String()
	for _, line := range []string{"Harvest = 30", "base 30, by default", "Town#25.Grain = 1", "and 6 more members"} {
		assert.Contains(t, receipt, line)
	}
}

func TestAWasColumnRenamesARowAndWhatItDeclares(t *testing.T) {
	const rules = `stat Worth
template archetype Thing(Worth)
  base Worth Worth
archetype each Loot from Thing
archetype Hero
  grants Open
ability Open
  create (Loot[PIN].Item)
  for rank in all rows of Ranks
    wait 1s
      set holder.Worth = rank.Pay
table Loot
  Item, Worth, was
`
	before := newRig(t, strings.ReplaceAll(rules, "PIN", "HatPin")+"  Hat Pin, 1\ntable Ranks\n  Rank, Pay\n  1, 7\n")
	after := newRig(t, strings.ReplaceAll(rules, "PIN", "Brooch")+"  Brooch, 2, \"Tack, Hat Pin\"\ntable Ranks\n  Rank, Pay, Was\n  5, 3\n  10, 8, 1\n")
	hero := before.make("Hero")
	before.act(hero, "Open")
	assert.Empty(t, ok(after.Restore(before.Save())).Losses)
	after.advance(int64(after.Rate()))
	assert.Equal(t, "8", after.read(hero, "Worth"))
	assert.Equal(t, "Brooch", ok(after.Evaluate("archetype(holder)", after.Actors()[1], 0)).Name)
}
