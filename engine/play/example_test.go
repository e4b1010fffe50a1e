package play_test

import (
	"context"
	"fmt"
	"log"
	"testing/fstest"

	"ledger/engine/play"
	"ledger/lang"
)

// duel loads the examples' plays. A game would pass os.DirFS or an embed.FS.
func duel() *lang.Plays {
	plays, diagnostics := lang.LoadPlays(fstest.MapFS{
		"duel.ledger": {Data: []byte(`stat Power default 10
pool Health max 100
damage Health
effect Rage
  Power + 50%
archetype Knight
  full Health
`)},
		"duel.play": {Data: []byte(`catalog duel.ledger
play "rage doubles power"
  make knight Knight
  apply Rage to knight
  expect knight.Power = 20
play "a wild swing"
  make knight Knight
  deal roll(1, 20) to knight
  measure left = knight.Health
`)},
	}, "duel.play")
	if plays == nil {
		log.Fatal(diagnostics)
	}
	return plays
}

func ExampleRun() {
	results, err := play.Run(context.Background(), duel(), play.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, result := range results {
		fmt.Println(result.Title, "passed:", result.Passed())
		for _, failure := range result.Failures {
			fmt.Println(failure)
		}
	}
	// Output:
	// rage doubles power passed: false
	// duel.play:5: expect knight.Power = 20
	//   knight.Power = 20 is false: the left is 15, the right is 20
	//   knight.Power = 15
	//   ├─ base 10, by default  (duel.ledger:1)
	//   └─ Rage, Power + 50%  (duel.ledger:5)
	// a wild swing passed: true
}

func ExampleRunner_RunSeeded() {
	runner := play.NewRunner(duel(), play.Options{})
	lowest, highest := 100.0, 0.0
	for seed := range int64(1000) {
		result, err := runner.RunSeeded(context.Background(), 1, seed)
		if err != nil {
			log.Fatal(err)
		}
		left := result.Measures[0].Value.Float()
		lowest, highest = min(lowest, left), max(highest, left)
	}
	fmt.Println("from", lowest, "to", highest)
	// Output: from 80 to 99
}

func ExampleRunner_Explain() {
	steps, err := play.NewRunner(duel(), play.Options{}).Explain(context.Background(), 5)
	if err != nil {
		log.Fatal(err)
	}
	for _, term := range steps[0].Receipts[0].Lines {
		fmt.Println(term.Kind, term.Value, "at line", term.Line)
	}
	// Output:
	// base 10 at line 1
	// modifier 0.5 at line 5
}

func ExampleCoverage() {
	var coverage play.Coverage
	if _, err := play.NewRunner(duel(), play.Options{Cover: &coverage}).Run(context.Background(), 1); err != nil {
		log.Fatal(err)
	}
	for _, part := range coverage.Parts() {
		fmt.Println(part.Name, part.Text, "reached:", part.Reached)
	}
	// Output: Rage Power + 50% reached: false
}
