package main

import (
	"math/bits"
	"regexp"
	"strings"

	"ledger/engine"
	"ledger/extension/internal/gd"
)

// A signal reports one kind of notice. Its arguments are named by letter: the Actor, the Other, the Name, the Value or that
// in Seconds, the aMounts, the Tags, From, toWard, the oUtcome and the Effect.
type signal struct {
	kind              engine.NoticeKind
	declaration, args string
	help              string
}

// The world declares its signals in the order of the engine's kinds, so that its gd.Signals and engine.NoticeKind have the same bits.
var signals = [...]signal{
	{engine.ActorMade, "actor_made(actor: int, archetype: StringName)", "AN", `The actor has been made.`},
	{engine.ActorGone, "actor_gone(actor: int)", "A",
		`The actor has died or been destroyed. Until the signals of this call are over, its position and its archetype can still be read.`},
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
	{engine.Faulted, "faulted(message: String)", "",
		`A rule has divided by zero, passed a limit or the like. The message has its file and line, and is logged as an error
		too. The world goes on.`},
	{engine.Launched, "launched(shot: int, archetype: StringName, source: int, from: Vector3, toward: Vector3)", "ANOFW",
		`A shot is in flight. [param toward] is the place that it was aimed at, or [param from] if it has none.

		The [LedgerActor] in a shot's scene sends this just after the scene is ready, also when a restore has brought the shot back.`},
	{engine.CastStarted, "cast_started(actor: int, ability: StringName, target: int, seconds: float)", "ANOS",
		`The actor has begun a cast or a channel that will take [param seconds]. One [signal cast_ended] follows.`},
	{engine.CastEnded, "cast_ended(actor: int, ability: StringName, outcome: LedgerWorld.Outcome)", "ANU",
		`The actor's cast or channel is over. [param outcome] is [constant LedgerWorld.DONE], [constant LedgerWorld.INTERRUPTED], or the
		refusal of the check at the end of a cast.`},
	{engine.HitAbsorbed, "hit_absorbed(actor: int, source: int, amount: float)", "AOV", `An [code]absorb[/code] has taken [param amount] out of a hit on the actor.`},
	{engine.EventCancelled, "event_cancelled(event: StringName, actor: int, source: int, effect: StringName)", "NAOE",
		`A rule of [param effect] has cancelled an event on the actor, as a dodge cancels [code]Damage[/code].`},
	{engine.StatChanged, "stat_changed(actor: int, stat: StringName, value: float)", "ANV",
		`A stat named in [method watch_stat] has a new value. It comes after the other signals of the call.`},
}

// actorNoticeKinds is the kinds that a LedgerActor has a signal for.
const actorNoticeKinds = engine.NoticeKind(1<<len(signals)-1) &^ engine.Faulted

var (
	reloaded, restored gd.Signals
	nodeSignals        [len(signals)]gd.Signals
)

func indexOf(kind engine.NoticeKind) int { return bits.TrailingZeros32(uint32(kind)) }

// nodeSignal returns LedgerActor's signal for a kind of notice.
func nodeSignal(kind engine.NoticeKind) gd.Signals { return nodeSignals[indexOf(kind)] }

func init() {
	for _, s := range signals {
		if worldClass.Signal(s.declaration, s.help) != gd.Signals(s.kind) {
			panic(s.declaration + " is out of the engine's order")
		}
		if own, at := withoutActor(s.declaration); at >= 0 {
			nodeSignals[indexOf(s.kind)] = actorClass.Signal(own, s.help)
		}
	}
	reloaded = worldClass.Signal("reloaded(report: Dictionary)",
		`The living world has moved to new rules. The report's [code]dropped[/code] lists what its actors held that the catalog
		no longer has, and [code]gained[/code] what their archetypes now add.`)
	restored = worldClass.Signal("restored(report: Dictionary)",
		`A [method restore] is done, and each [LedgerActor] in the tree has its actor again. The report's [code]losses[/code] has
		a sentence for each thing in the save that today's rules could not keep. [code]dropped[/code] and [code]gained[/code]
		are as in [signal reloaded].`)
}

// actorArgument matches the argument that a LedgerActor fills in with its own actor.
var actorArgument = regexp.MustCompile(`\b(actor|shot|holder): int( = 0)?`)

// withoutActor takes the actor argument out of a declaration, and returns where it stood, or -1.
func withoutActor(declaration string) (string, int) {
	found := actorArgument.FindStringIndex(declaration)
	if found == nil {
		return declaration, -1
	}
	before, after := declaration[:found[0]], declaration[found[1]:]
	at := strings.Count(before, ",")
	if at == 0 {
		return before + strings.TrimPrefix(after, ", "), 0
	}
	return strings.TrimSuffix(before, ", ") + after, at
}

// emit sends a notice as a signal: the world's, or without its actor a LedgerActor's.
func (w *world) emit(sender *gd.Instance, n *engine.Notice, args *gd.Writer) {
	signal, withActor := gd.Signals(n.Kind), sender == w.Instance
	if !withActor {
		signal = nodeSignal(n.Kind)
	}
	args.Reset()
	for _, letter := range []byte(signals[indexOf(n.Kind)].args) {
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
		case 'S':
			args.Float(w.seconds(n.Value))
		case 'F':
			args.Vector3(vector(n.From))
		case 'W':
			args.Vector3(vector(n.Toward))
		case 'U':
			args.Int(outcomeNumber(n.Outcome))
		case 'E':
			args.Name(n.Effect)
		}
	}
	sender.Emit(signal, args)
}
