package main

import (
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"ledger/extension/internal/gd"
)

// A debugAgent feeds the editor's debugger tab from inside a game. It says "hello" once there is a world, is told what to
// "watch", and from then on sends the "state" of that. With no debugger attached there is no agent.
type debugAgent struct {
	helloSent, next time.Time
	answered        bool
	watch           debugWatch
}

// A debugWatch is what the tab wants to see.
type debugWatch struct {
	visible         bool // the tab is visible, so it wants actors
	world           gd.Object
	actor           int64
	filter, explain string
}

const (
	debugPeriod = 100 * time.Millisecond
	// Only Godot's editor answers. Under any other debugger, the game stops keeping receipts after this long.
	debugAnswerTimeout = 10 * time.Second
)

var (
	debugAttached = sync.OnceValue(func() bool {
		return gd.DebugBuild() && !gd.InEditor() && gd.Singleton("EngineDebugger").Call("is_active") == true
	})
	// Worlds record until told not to, or the log would lack a game's first frames.
	debugLogIsOff    atomic.Bool
	activeDebugAgent *debugAgent
)

var debugAgentClass = gd.NewClass("LedgerDebugAgent", "RefCounted", `Feeds the Ledger tab of the editor's debugger.

The extension makes one when a game with a [LedgerWorld] runs under a debugger. There is no need to use it.`,
	func(*gd.Instance) *debugAgent { return new(debugAgent) })

func init() {
	debugAgentClass.Method("_on_message(message: String, data: Array) -> bool", `Takes a message from the editor.`, (*debugAgent).onMessage)
	gd.EachFrame(func() {
		switch {
		case !debugAttached():
		case activeDebugAgent != nil:
			activeDebugAgent.frame()
		case len(loadedWorlds.all()) > 0:
			startDebugAgent()
		}
	})
}

func startDebugAgent() {
	agent, object := debugAgentClass.New()
	defer object.Release()
	activeDebugAgent, agent.helloSent = agent, time.Now()
	// The main loop holds it, so it goes with the game and is no node in the game's tree.
	gd.Singleton("Engine").Find("get_main_loop").Call("set_meta", gd.Name("_ledger_debug_agent"), object)
	onMessage := object.Value().Object().CallRetained("get", gd.Name("_on_message"))
	defer onMessage.Release()
	gd.Singleton("EngineDebugger").Call("register_message_capture", gd.Name("ledger"), onMessage)
	sendToDebugger("hello")
}

func sendToDebugger(message string, data ...any) {
	gd.Singleton("EngineDebugger").Call("send_message", "ledger:"+message, data)
}

// Free stops the editor's messages.
func (a *debugAgent) Free() {
	if a == activeDebugAgent {
		gd.Singleton("EngineDebugger").Call("unregister_message_capture", gd.Name("ledger"))
	}
}

func (a *debugAgent) onMessage(c *gd.Call) {
	data, _ := c.Arg(1).Any().([]any)
	if c.Text(0) != "watch" || len(data) != 6 {
		return
	}
	recording, _ := data[0].(bool)
	a.watch.visible, _ = data[1].(bool)
	id, _ := data[2].(int64)
	a.watch.world = gd.Object(id)
	a.watch.filter, _ = data[3].(string)
	a.watch.actor, _ = data[4].(int64)
	a.watch.explain, _ = data[5].(string)
	a.answered = true
	debugLogIsOff.Store(!recording)
	a.send()
	c.ReturnBool(true)
}

func (a *debugAgent) frame() {
	switch now := time.Now(); {
	case now.Before(a.next):
	case a.answered:
		a.send()
	case now.Sub(a.helloSent) > debugAnswerTimeout:
		a.next = now.Add(time.Second)
		debugLogIsOff.Store(true)
		for _, w := range loadedWorlds.all() {
			w.RunExclusive(w.updateReceiptLimit)
		}
	}
}

func (a *debugAgent) send() {
	a.next = time.Now().Add(debugPeriod)
	var worlds []gd.Dict
	var log debugLog
	var watched gd.Dict
	for _, w := range loadedWorlds.all() {
		name := w.Call("get_name")
		// A world that a worker is using is listed all the same, and read another time.
		about := gd.Dict{"id", int64(w.Object), "name", name}
		w.RunExclusive(func() {
			about = append(about, w.debugSummary()...)
			log.add(w)
			if a.watch.visible && a.watch.world == w.Object && w.engine != nil {
				watched = w.debugView(a.watch)
			}
		})
		worlds = append(worlds, about)
	}
	sendToDebugger("state", slices.Concat(gd.Dict{"worlds", worlds, "log", log.entries, "skipped", log.skipped}, watched))
}
