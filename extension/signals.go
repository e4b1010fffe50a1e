package main

import (
	"math/bits"
	"strings"

	"ledger/engine"
	"ledger/extension/internal/gd"
)

// A signal reports one kind of notice. Its arguments are named by letter: the Actor, the Other, the Name, the Value, the
// aMounts and the Tags.
type signal struct {
	kind              engine.NoticeKind
	declaration, args string
	help              string
}

// Both classes declare their signals in the order of the engine's kinds, so that gd.Signals and engine.NoticeKind have the same bits.
var signals = [...]signal{
	{engine.ActorMade, "actor_made(actor: int, archetype: StringName)", "AN", `The actor has been made.`},
	{engine.ActorGone, "actor_gone(actor: int)", "A", `The actor has died or been destroyed, and can no longer be read.`},
	{engine.Damaged, "damaged(actor: int, source: int, landed: float, portions: Dictionary, tags: PackedStringArray)", "AOVMT",
		`A hit has landed on the actor. [param portions] are its sizes by type once the rules had run, with untyped damage under
		the empty name. [param landed] is what the pool really lost, which overkill makes less than their sum.`},
	{engine.Healed, "healed(actor: int, source: int, landed: float)", "AOV", `A heal has landed on the actor. [param landed] leaves out overheal.`},
	{engine.PoolChanged, "pool_changed(actor: int, pool: StringName, value: float)", "ANV", `One of the actor's pools has a new amount, for any cause.`},
	{engine.EffectApplied, "effect_applied(actor: int, effect: StringName, source: int)", "ANO",
		`An effect has been applied to the actor, anew or again. It is not sent for the effects that an actor is made with.`},
	{engine.EffectRemoved, "effect_removed(actor: int, effect: StringName)", "AN", `An instance of an effect on the actor has expired or been removed.`},
	{engine.AbilityUsed, "ability_used(actor: int, ability: StringName, target: int)", "ANO",
		`The actor has paid for an ability. [param target] is 0 when it has none, or is aimed at a point.`},
	{engine.EventRaised, "event_raised(event: StringName, actor: int, source: int, fields: Dictionary)", "NAOM",
		`An event that the catalog declares has been raised on the actor, and was not cancelled.`},
}

// actorNoticeKinds is the kinds that a LedgerActor has a signal for.
const actorNoticeKinds = engine.NoticeKind(1<<len(signals) - 1)

var faulted, reloaded, restored gd.Signals

func init() {
	for _, s := range signals {
		own, _ := withoutActor(s.declaration)
		if bit := gd.Signals(s.kind); worldClass.Signal(s.declaration, s.help) != bit || actorClass.Signal(own, s.help) != bit {
			panic(s.declaration + " is out of the engine's order")
		}
	}
	faulted = worldClass.Signal("faulted(message: String)",
		`A rule has divided by zero, passed a limit or the like. The message has its file and line, and is logged as an error
		too. The world goes on.`)
	reloaded = worldClass.Signal("reloaded(report: Dictionary)",
		`The living world has moved to new rules. The report's [code]dropped[/code] lists what its actors held that the catalog
		no longer has, and [code]gained[/code] what their archetypes now add.`)
	restored = worldClass.Signal("restored(report: Dictionary)",
		`A [method restore] is done, and each [LedgerActor] in the tree has its actor again. The report's [code]losses[/code] has
		a sentence for each thing in the save that today's rules could not keep. [code]dropped[/code] and [code]gained[/code]
		are as in [signal reloaded].`)
}

// withoutActor takes the actor argument out of a declaration, and returns where it stood, or -1.
func withoutActor(declaration string) (string, int) {
	const actor = "actor: int"
	before, after, found := strings.Cut(declaration, actor)
	if !found {
		return declaration, -1
	}
	at := strings.Count(before, ",")
	if at == 0 {
		return before + strings.TrimPrefix(after, ", "), 0
	}
	return strings.TrimSuffix(before, ", ") + after, at
}

// emit sends a notice as a signal: the world's, or without its actor a LedgerActor's.
func emit(sender *gd.Instance, n *engine.Notice, withActor bool, args *gd.Writer) {
	args.Reset()
	for _, letter := range []byte(signals[bits.TrailingZeros16(uint16(n.Kind))].args) {
		switch letter {
		case 'A':
			if withActor {
				args.Int(int64(n.Actor))
			}
		case 'O':
			args.Int(int64(n.Other))
		case 'N':
			args.Name(n.Name)
		case 'V':
			args.Float(n.Value.Float())
		case 'M':
			args.Dict(len(n.Amounts))
			for _, amount := range n.Amounts {
				args.Name(amount.Name)
				args.Float(amount.Value.Float())
			}
		case 'T':
			args.Strings(n.Tags)
		}
	}
	sender.Emit(gd.Signals(n.Kind), args)
}
