package main

import (
	"context"
	"os"
	"slices"
	"strings"

	"ledger/engine/hoverstats"
	"ledger/engine/play"
	"ledger/internal/ir"
	"ledger/lang"
	"ledger/lang/lsp"
)

func init() {
	register("lsp", "Run the language server for an editor, over standard input and output.", &lspCmd{})
}

type lspCmd struct {
	// Some clients always pass these. The server needs neither: it ends when its input closes.
	Stdio           bool   `hidden:""`
	ClientProcessID string `name:"clientProcessId" hidden:""`
}

func (*lspCmd) Run(*console) error {
	return lsp.Serve(os.Stdin, os.Stdout, lsp.Options{Version: version, Stats: hoverstats.Stats, Run: runForEditor})
}

// runForEditor runs a file's plays, and returns the result of each expect and of each other step that failed.
func runForEditor(ctx context.Context, plays *lang.Plays) (all []lsp.Outcome) {
	// Receipts slow a run down, so a long play gets no receipts for its passing expects.
	const maxTicksWithReceipts = 100_000
	plain := play.NewRunner(plays, play.Options{Expects: true})
	detailed := play.NewRunner(plays, play.Options{Expects: true, Receipts: true})
	for i, p := range ir.OpenPlays(plays).Plays {
		result, err := plain.Run(ctx, i)
		if err != nil {
			return append(all, lsp.Outcome{Line: p.Pos.Line, Failed: true,
				Message: "this play was stopped, since it took too long for an editor: run it with `ledger play`"})
		}
		if result.Ticks <= maxTicksWithReceipts {
			if again, err := detailed.Run(ctx, i); err == nil {
				result = again
			}
		}
		passed := slices.DeleteFunc(result.Expects, func(c play.Check) bool { return !c.Passed })
		for _, check := range append(passed, result.Failures...) {
			all = append(all, outcome(check))
		}
	}
	return all
}

func outcome(check play.Check) lsp.Outcome {
	mark := "✗ "
	if check.Passed {
		mark = "✓ "
	}
	var receipts []string
	for _, receipt := range check.Receipts {
		receipts = append(receipts, strings.TrimSuffix(receipt.String(), "\n"))
	}
	return lsp.Outcome{
		Line: check.Line, Failed: !check.Passed, Receipt: strings.Join(receipts, "\n"),
		Message: strings.TrimSpace(mark + check.Text + "\n" + check.Message),
	}
}
