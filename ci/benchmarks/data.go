package main

import (
	"fmt"
	"log"
	"strings"
	"testing/fstest"

	"ledger/engine"
	"ledger/lang"
)

const realmText = `link realm
stat Food
stat Total default sum(all whose realm is holder, it.Food)
stat Most default max(all whose realm is holder, it.Food)
archetype Place
`

// changeOneMember returns work that writes one member of a realm, and then reads one of the realm's stats.
// The first few members take turns.
func changeOneMember(members, few int, stat string) func() {
	w, food, read := engine.New(compile(realmText), 1), name("Food"), name(stat)
	realm, all := must(w.Make(name("Place"))), make([]engine.Actor, members)
	for i := range all {
		all[i] = must(w.Make(name("Place"), engine.Value{Name: name("realm"), Actor: realm}))
	}
	var pass engine.Number
	return func() {
		pass++
		check(w.Write(all[int(pass)%few], food, pass))
		counted := min(pass, engine.Number(few))
		if got := must(w.Read(realm, read)); got != pass && got != counted*pass-counted*(counted-1)/2 {
			log.Fatalf("%s is %d after %d passes", stat, got, pass)
		}
	}
}

func groupRows() {
	took := race(15, 20_000,
		changeOneMember(10_000, 10, "Total"), changeOneMember(10, 10, "Total"), changeOneMember(10_000, 10_000, "Total"),
		changeOneMember(10_000, 10, "Most"), changeOneMember(10, 10, "Most"))
	timesRow("a change to one member of a sum: of 10,000 / of 10", took[0], took[1], 1.25)
	timesRow("the same, when all 10,000 change in turn", took[2], took[1], noGoal)
	timesRow("a change to one member of a max: of 10,000 / of 10", took[3], took[4], noGoal)
}

// sheetOf returns a catalog whose sheet has some rows of 30 columns. Each row is an archetype, and every cell is read.
func sheetOf(rows int) fstest.MapFS {
	var stats []string
	var sheet, rules strings.Builder
	for column := range 29 {
		stats = append(stats, fmt.Sprint("Stat", column))
	}
	sheet.WriteString("Kind," + strings.Join(stats, ",") + "\n")
	for row := range rows {
		fmt.Fprint(&sheet, "Kind", row)
		for column := range stats {
			fmt.Fprintf(&sheet, ",%d.25", row*column%997)
		}
		sheet.WriteString("\n")
	}
	fmt.Fprintf(&rules, "table Kinds from kinds.csv\narchetype each Kinds from Filled\ntemplate archetype Filled(%s)\n", strings.Join(stats, ", "))
	for _, stat := range stats {
		fmt.Fprintf(&rules, "  base %s %[1]s\n", stat)
	}
	rules.WriteString("stat " + strings.Join(stats, "\nstat ") + "\n")
	return fstest.MapFS{"main.ledger": {Data: []byte(rules.String())}, "kinds.csv": {Data: []byte(sheet.String())}}
}

func sheetRows() {
	load := func(files fstest.MapFS) *lang.Catalog {
		catalog, problems := lang.Load(files, "main.ledger")
		if catalog == nil {
			log.Fatal(problems)
		}
		return catalog
	}
	large, small := sheetOf(5000), sheetOf(500)
	took := race(5, 1, func() { load(large) }, func() { repeat(10, func() { load(small) }) }, func() { engine.New(load(large), 1) })
	row("checking a sheet of 5,000 rows and 30 columns / a second", took[0]/1e9, 1, false, "%s; %s with a world", timeText(took[0]), timeText(took[2]))
	timesRow("checking a sheet: 5,000 rows / 500", took[0], took[1]/10, 12)
}
