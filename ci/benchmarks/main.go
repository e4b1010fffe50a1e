// Command benchmarks times Ledger beside its baselines, and prints each figure as a ratio from this one run.
// It has the rows of ci/bench that need no Godot.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"runtime/pprof"
	"slices"
)

// A benchmark prints one or more rows.
type benchmark struct {
	name, about string
	run         func()
}

var benchmarks = []benchmark{
	{"loot-strike", "a strike among fighters that differ", lootStrikeRow},
	{"loot-buff", "a timed buff of a rolled size, and a read", lootBuffRow},
	{"loot-tick", "a tick of fighters that differ, under periodic hits", lootTickRow},
	{"watched", "a strike with notices, and with receipts", watchedRows},
	{"shots", "a launch and a hit with 5,000 shots in flight, beside a direct hit", shotRows},
	{"estimate", "an estimate in a large world", estimateRow},
	{"strike", "a strike between identical actors, beside Go and Lua", strikeRows},
	{"allocations", "allocations on the hot paths", allocationRow},
	{"idle", "a tick in which nothing happens", idleRow},
	{"horde", "two armies of 500, 5,000 and 50,000", hordeSizeRows},
	{"horde-tail", "the slowest ticks of a horde", hordeTailRows},
	{"affixes", "memory, garbage and slow ticks with 500 affixes and 300 stats", affixRows},
	{"restore", "restoring the world of affixes, beside saving it", restoreRow},
	{"auras", "auras among actors that stand still", stillAurasRow},
	{"team-write", "a write to a team, of a stat that no member reads", teamWriteRow},
	{"team-kill", "one ability kills a whole team", teamKillRows},
	{"sources", "an effect that stacks by source, from many sources", sourcesRow},
	{"groups", "a change to one member of a live sum", groupRows},
	{"feeds", "the size and the time of the packets for clients", feedRows},
	{"search", "many tries from one snapshot", searchRow},
	{"emptied", "preview and snapshot in a world that was once large", emptiedRows},
	{"memory", "the bytes of an actor", memoryRows},
	{"snapshot", "snapshot and rollback, beside a copy", snapshotRows},
	{"checking", "checking a large catalog", checkingRow},
	{"sheet", "checking a large spreadsheet", sheetRows},
}

func usage() {
	fmt.Fprintln(os.Stderr, "usage: ci/bench go [-profile FILE] [NAME...]")
	flag.PrintDefaults()
	for _, b := range benchmarks {
		fmt.Fprintf(os.Stderr, "  %-12s %s\n", b.name, b.about)
	}
}

func main() {
	log.SetFlags(0)
	profile := flag.String("profile", "", "write a CPU profile to this `file`. The option -tagfocus timed=first of go tool pprof\n"+
		"leaves out the setup and the baselines.")
	flag.Usage = usage
	flag.Parse()

	var chosen []benchmark
	for _, wanted := range flag.Args() {
		at := slices.IndexFunc(benchmarks, func(b benchmark) bool { return b.name == wanted })
		if at < 0 {
			usage()
			log.Fatalf("there is no benchmark called %q", wanted)
		}
		chosen = append(chosen, benchmarks[at])
	}
	if chosen == nil {
		chosen = benchmarks
	}
	if *profile != "" {
		file := must(os.Create(*profile))
		defer func() { check(file.Close()) }()
		check(pprof.StartCPUProfile(file))
		defer pprof.StopCPUProfile()
	}
	for _, b := range chosen {
		b.run()
	}
}
