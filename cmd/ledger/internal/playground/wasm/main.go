//go:build js && wasm

// Command wasm gives package playground to the worker that starts it. `ci/build playground` builds it.
package main

import (
	"encoding/json"
	"syscall/js"

	"ledger/cmd/ledger/internal/playground"
)

func main() {
	export("run", func(args []js.Value) any {
		return playground.Run(args[0].String(), func(tone, text string) { args[1].Invoke(tone, text) })
	})
	export("highlight", func(args []js.Value) any { return playground.Highlight(args[0].String(), args[1].String()) })
	select {}
}

// export makes a global function, which returns JSON.
func export(name string, function func(args []js.Value) any) {
	js.Global().Set(name, js.FuncOf(func(_ js.Value, args []js.Value) any {
		result, _ := json.Marshal(function(args)) // the results hold only text and whole numbers
		return string(result)
	}))
}
