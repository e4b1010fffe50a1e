package engine_test

import (
	"errors"
	"fmt"
	"testing/fstest"

	"ledger/engine"
	"ledger/lang"
)

const duel = `
stat Armour
pool Health max 100
damage Health

effect Armoured
  before Damage of holder
    scale 100 / (100 + holder.Armour)

archetype Knight
  base Armour 25
  full Health
  has Armoured
  grants Slash

ability Slash
  target one
  cooldown 1s
  deal 30 to target
`

var (
	knight = engine.NewName("Knight")
	slash  = engine.NewName("Slash")
	health = engine.NewName("Health")
)

func twoKnights() (w *engine.World, first, second engine.Actor) {
	catalog, problems := lang.Load(fstest.MapFS{"duel.ledger": {Data: []byte(duel)}}, "duel.ledger")
	if catalog == nil {
		panic(problems)
	}
	w = engine.New(catalog, 1)
	first, _ = w.Make(knight)
	second, _ = w.Make(knight)
	return w, first, second
}

func Example() {
	w, first, second := twoKnights()
	for range 2 {
		answer, _ := w.Act(first, slash, engine.AtActor(second))
		left, _ := w.Read(second, health)
		fmt.Println(answer, left)
	}
	_, err := w.Read(second, engine.NewName("Helth"))
	fmt.Println(err)
	// Output:
	// done 76
	// refused Cooldown 76
	// the catalog has no stat or pool named "Helth": did you mean "Health"?
}

func ExampleWorld_Next() {
	w, first, second := twoKnights()
	w.Listen(engine.Damaged | engine.Faulted)
	_, _ = w.Act(first, slash, engine.AtActor(second))
	for n := w.Next(); n != nil; n = w.Next() {
		fmt.Println(n.Name, "took", n.Value, "from actor", n.Actor)
	}
	// Output: Slash took 24 from actor 2
}

func ExampleWorld_Preview() {
	w, first, second := twoKnights()
	receipts, _ := w.Preview(first, slash, engine.AtActor(second))
	fmt.Println(receipts[0])
	// Output:
	// Damage to Knight#2 by Knight#1, from Slash: 30, landed 24  (duel.ledger:19)
	// ├─ Armoured on Knight#2, before Damage of holder: 30 → 24  (duel.ledger:7)
	// │  └─ Knight#2.Armour = 25
	// │     └─ base 25, from archetype Knight  (duel.ledger:11)
	// └─ 24 lands: 24 on Health, leaving 76
}

func ExampleWorld_Rollback() {
	w, first, second := twoKnights()
	var before engine.Snapshot
	w.Snapshot(&before)
	_, _ = w.Act(first, slash, engine.AtActor(second))
	_ = w.Rollback(&before)
	fmt.Println(w.Read(second, health))
	// Output: 100 <nil>
}

func ExampleNumber() {
	damage := engine.Int(40)
	fmt.Println(damage+engine.Int(2), damage.Mul(engine.Percent(125)), damage.Div(engine.Int(16)))
	fmt.Println(engine.Number(40), "is forty millionths")
	// Output:
	// 42 50 2.5
	// 0.00004 is forty millionths
}

func ExampleWorld_Deal() {
	w, first, second := twoKnights()
	fmt.Println(w.Deal(second, first, engine.Value{Number: engine.Int(10)}))
	// Output: 8 <nil>
}

func ExampleNameError() {
	w, first, _ := twoKnights()
	_, err := w.Read(first, engine.NewName("Armor"))
	fmt.Println(errors.Is(err, engine.ErrUnknownName))
	if unknown, is := errors.AsType[*engine.NameError](err); is {
		fmt.Println(unknown.Kind, "-", unknown.Name, "-", unknown.Suggestion)
	}
	// Output:
	// true
	// stat or pool - Armor - Armour
}

func ExampleWorld_Fork() {
	w, first, second := twoKnights()
	whatIf := w.Fork()
	_, _ = whatIf.Act(first, slash, engine.AtActor(second))
	fmt.Println(whatIf.Read(second, health))
	fmt.Println(w.Read(second, health))
	// Output:
	// 76 <nil>
	// 100 <nil>
}

func ExampleWorld_SetWorkLimit() {
	const rules = "archetype Monk\n  grants Count\nability Count\n  repeat 1_000_000\n    take holder\n"
	catalog, _ := lang.Load(fstest.MapFS{"monk.ledger": {Data: []byte(rules)}}, "monk.ledger")
	w := engine.New(catalog, 1)
	_ = w.SetWorkLimit(50_000)
	monk, _ := w.Make(engine.NewName("Monk"))
	_, _ = w.Act(monk, engine.NewName("Count"), engine.Target{})
	fault := w.Next().Fault
	fmt.Println(fault.File, fault.Line, fault.Limit)
	// Output: monk.ledger 5 true
}

const archery = `
stat Power default 1
pool Health max 100
damage Health

archetype Arrow

archetype Archer
  full Health
  grants Shoot

effect Longbow
  Power + 12%

ability Shoot
  text "Deals up to {most} damage."
  show most = 30 * holder.Power
  target point
  launch Arrow toward target speed 20 for 2s
    deal roll(1, 3) * 10 * holder.Power to target
`

var archer, shoot, longbow = engine.NewName("Archer"), engine.NewName("Shoot"), engine.NewName("Longbow")

func twoArchers() (w *engine.World, first, second engine.Actor) {
	catalog, problems := lang.Load(fstest.MapFS{"archery.ledger": {Data: []byte(archery)}}, "archery.ledger")
	if catalog == nil {
		panic(problems)
	}
	w = engine.New(catalog, 1)
	first, _ = w.MakeAt(archer, engine.Point{})
	second, _ = w.MakeAt(archer, engine.Point{engine.Int(10)})
	return w, first, second
}

func ExampleWorld_Hit() {
	w, first, second := twoArchers()
	w.Listen(engine.Launched)
	_ = w.TakeOverShots(engine.NewName("Arrow"))
	_, _ = w.Act(first, shoot, engine.AtActor(second))
	launched := *w.Next()
	fmt.Println(launched.Name, "flies from", launched.From, "toward", launched.Toward)
	// The game moves the arrow, and reports each thing that it touches.
	fmt.Println(w.Hit(launched.Actor, second))
	fmt.Println(w.Hit(launched.Actor, second))
	// Output:
	// Arrow flies from [0 0 0] toward [10 0 0]
	// true <nil>
	// false <nil>
}

func ExampleWorld_Estimate() {
	w, hero, _ := twoArchers()
	now, _ := w.Estimate(hero, shoot, engine.Target{})
	whatIf := w.Fork()
	_, _ = whatIf.Apply(longbow, hero, hero)
	then, _ := whatIf.Estimate(hero, shoot, engine.Target{})
	fmt.Println(now.Damage.Low, "to", now.Damage.High, "and", now.Damage.Mean, "on average")
	fmt.Println("with the longbow: times", then.Damage.Mean.Div(now.Damage.Mean))
	// Output:
	// 10 to 30 and 20 on average
	// with the longbow: times 1.12
}

func ExampleWorld_Describe() {
	w, hero, _ := twoArchers()
	_, _ = w.Apply(longbow, hero, hero)
	ability, _ := w.Describe(lang.KindAbility, shoot, hero)
	effect, _ := w.Describe(lang.KindEffect, longbow, hero)
	fmt.Println(ability.Text)
	fmt.Println(effect.Modifiers[0].Line)
	// Output:
	// Deals up to 33.6 damage.
	// +12% Power
}
