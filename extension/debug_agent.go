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
	greeted, next time.Time
	answered      bool
	watch         debugWatch
}

// A debugWatch is what the tab wants to see.
type debugWatch struct {
	live            bool // the tab is in sight, so it wants actors
	world           gd.Object
	actor           int64
	filter, explain string
}

const (
	debugPeriod = 100 * time.Millisecond
	// Another debugger than Godot's editor never answers, and its game should not go on paying for receipts.
	debugPatience = 10 * time.Second
)

var (
	debugAttached = sync.OnceValue(func() bool {
		return gd.DebugBuild() && !gd.InEditor() && gd.Singleton("EngineDebugger").Call("is_active") == true
	})
	// Worlds record until told not to, or the log would lack a game's first frames.
	debugLogIsOff atomic.Bool
	theDebugAgent *debugAgent
)

var debugAgentClass = gd.NewClass("LedgerDebugAgent", "RefCounted", `Feeds the Ledger tab of the editor's debugger.

The extension makes one when a game with a [LedgerWorld] runs under a debugger. There is no need to use it.`,
	func(*gd.Instance) *debugAgent { return new(debugAgent) })

func init() {
	debugAgentClass.Method("_hear(message: String, data: Array) -> bool", `Takes a message from the editor.`, (*debugAgent).hear)
	gd.EachFrame(func() {
		switch {
		case !debugAttached():
		case theDebugAgent != nil:
			theDebugAgent.frame()
		case len(loadedWorlds.all()) > 0:
			startDebugAgent()
		}
	})
}

func startDebugAgent() {
	agent, object := debugAgentClass.New()
	theDebugAgent, agent.greeted = agent, time.Now()
	// The main loop holds it, so it goes with the game and is no node in the game's tree.
	gd.Singleton("Engine").Find("get_main_loop").Call("set_meta", gd.Name("_ledger_debug_agent"), object)
	hear := object.CallHeld("get", gd.Name("_hear"))
	defer hear.Release()
	gd.Singleton("EngineDebugger").Call("register_message_capture", gd.Name("ledger"), hear)
	tellDebugger("hello")
}

func tellDebugger(message string, data ...any) {
	gd.Singleton("EngineDebugger").Call("send_message", "ledger:"+message, data)
}

// Free stops the editor's messages.
func (a *debugAgent) Free() {
	if a == theDebugAgent {
		gd.Singleton("EngineDebugger").Call("unregister_message_capture", gd.Name("ledger"))
	}
}

func (a *debugAgent) hear(c *gd.Call) {
	data, _ := c.Arg(1).Any().([]any)
	if c.Text(0) != "watch" || len(data) != 6 {
		return
	}
	recording, _ := data[0].(bool)
	a.watch.live, _ = data[1].(bool)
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
	case now.Sub(a.greeted) > debugPatience:
		a.next = now.Add(time.Second)
		debugLogIsOff.Store(true)
		for _, w := range loadedWorlds.all() {
			w.Alone(w.keepEnoughReceipts)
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
		w.Alone(func() {
			about = append(about, w.debugSummary()...)
			log.add(w)
			if a.watch.live && a.watch.world == w.Object && w.engine != nil {
				watched = w.debugView(a.watch)
			}
		})
		worlds = append(worlds, about)
	}
	tellDebugger("state", slices.Concat(gd.Dict{"worlds", worlds, "log", log.entries, "skipped", log.skipped}, watched))
}
