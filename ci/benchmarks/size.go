package main

import (
	"fmt"
	"strings"

	"ledger/engine"
	"ledger/lang"
)

// bytesAnActor measures actors that have a level of their own, on which ten stats depend, two pools, a link, a place,
// and three timed effects: one with a keep, one with stacks and one periodic. Every stat has been read.
func bytesAnActor(stats int) float64 {
	var text strings.Builder
	text.WriteString(`stat Level
pool Life max S0
pool Mana max S1
damage Life
link army
archetype Unit
  full Life Mana
effect Kept
  lasts 60s
  keep size = 3
  S2 + size
effect Stacked
  lasts 60s
  stacks up to 5
  S3 + 1 per stack
effect Beating
  lasts 60s
  every 1s
    deal 1 to holder
`)
	for i := range stats - 1 {
		fmt.Fprintf(&text, "stat S%d default 100%s\n", i, map[bool]string{true: " + Level"}[i < 10])
	}
	catalog := compile(text.String())
	var names []*engine.Name
	for _, stat := range catalog.Names(lang.KindStat) {
		names = append(names, name(stat))
	}
	const count = 20_000
	return bytesKept(func() any {
		w := engine.New(catalog, 1)
		for i := range engine.Number(count) {
			a := must(w.MakeAt(name("Unit"), engine.Point{i}, engine.Value{Name: name("Level"), Number: i}))
			for _, effect := range []string{"Kept", "Stacked", "Beating"} {
				must(w.Apply(name(effect), a, a))
			}
			for _, stat := range names {
				must(w.Read(a, stat))
			}
		}
		check(w.Advance(130))
		return w
	}) / count
}

func memoryRows() {
	few, many := bytesAnActor(30), bytesAnActor(500)
	row("memory: an actor with three effects, of 30 stats / 1 KiB", few/1024, 1, false, "%.0f bytes", few)
	row("memory: an actor of 500 stats / one of 30", many/few, 1.1, false, "%.0f bytes, %.0f bytes", many, few)
}

func snapshotRows() {
	w, snapshot := crowd(1000), new(engine.Snapshot)
	size := int(bytesKept(func() any {
		w.Snapshot(snapshot)
		return snapshot
	}))
	from, to := []byte(strings.Repeat("x", size)), make([]byte, size)
	took := race(9, 500, func() { w.Snapshot(snapshot) }, func() { check(w.Rollback(snapshot)) }, func() { copy(to, from) })
	for i, work := range []string{"snapshot", "rollback"} {
		row(work+" of 1,000 actors / a copy of as many bytes", took[i]/took[2], 3, false, "%.1f us, %.1f us; %d KiB", took[i]/1000, took[2]/1000, size/1024)
	}
}

// manyLines returns a catalog of about so many lines, in which every stat, effect, ability and archetype is used.
func manyLines(lines int) string {
	var text strings.Builder
	text.WriteString("portions Hot Cold\nstages Early Late\npool Life max 100\npool Mana\ndamage Life\n")
	for i := range lines / 20 {
		text.WriteString(strings.ReplaceAll(`stat Power# default 10
tags Mark#
effect Boon#
  gives Mark#
  lasts 5s
  stacks up to 3
  Power# + 10% per stack
  before Damage of holder having Hot at Late
    scale 100 / (100 + holder.Power#)
ability Spell#
  target one within 10
  cost Mana 5
  cooldown 2s
  if not (holder has Mark#)
    apply Boon# to holder
  deal 5 + holder.Power# Hot to target
archetype Kind#
  base Power# 20
  full Life
  grants Spell#
`, "#", fmt.Sprint(i)))
	}
	return text.String()
}

func checkingRow() {
	// Each side checks as many lines in a round, so that each pays its share of garbage collection.
	small, large := manyLines(10_000), manyLines(100_000)
	took := race(7, 1, func() { compile(large) }, func() { repeat(10, func() { compile(small) }) })
	row("checking: 100,000 lines / 10,000", took[0]/took[1]*10, 12, false, "%.0f ms, %.1f ms", took[0]/1e6, took[1]/1e7)
}
