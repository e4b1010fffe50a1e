package play

import (
	"context"
	"fmt"

	"ledger/engine"
	"ledger/engine/internal/script"
	"ledger/internal/ir"
	"ledger/lang"
)

// Options say how to run plays. The zero Options give only the failures and the measures.
type Options struct {
	// Seed, if it is set, replaces seed 1 and the number of a play's first seed step. Later seed steps move by as
	// much as the first did, so those that were equal stay equal.
	Seed *int64
	// Hash fills in Result.Hash.
	Hash bool
	// Expects fills in Result.Expects.
	Expects bool
	// Receipts gives passing expects their receipts too, and slows the run. A failing one has them anyway,
	// from a second run of the play, unless NoReceipts turns that run off.
	Receipts, NoReceipts bool
	// Cover, if it is set, is told what the plays reach.
	Cover *Coverage

	// OnWorld is handed each world before its first step: as a play starts, and after each save.
	OnWorld func(*engine.World)
	// OnNotice is handed each notice after the step or tick that made it: faults, and the kinds in Listen or, if
	// that is 0, those that OnWorld asked the world for, which must include faults.
	// The run reads the notices, so no hook may call Next.
	OnNotice func(*engine.Notice)
	Listen   engine.NoticeKind
	// OnName is told of each actor that a make, a create or a find names, before that step's notices.
	OnName func(name string, a engine.Actor)
	// OnTick is called after each tick, and OnStep after each step.
	OnTick func(*engine.World)
	OnStep func()
	// OnSetupDone is called before the first of the play's own steps, even if the file has no setup.
	OnSetupDone func()
}

// A Runner runs the plays of one file, and compiles each step once however often it runs. It serves one goroutine;
// any number of runners may share a [lang.Plays].
type Runner struct {
	plays       *ir.Plays
	options     Options
	script      *script.Script
	expectsOnly map[ir.Stmt]bool // whether an if, for or repeat holds nothing but expects
	reads       map[ir.Local]*ir.Local
}

// NewRunner returns a Runner for plays, which must not be nil.
func NewRunner(plays *lang.Plays, options Options) *Runner {
	r := &Runner{plays: ir.OpenPlays(plays), options: options, script: script.New()}
	r.expectsOnly, r.reads = map[ir.Stmt]bool{}, map[ir.Local]*ir.Local{}
	if options.Cover != nil {
		options.Cover.addPlays(r.plays)
	}
	return r
}

// Run runs every play of a file. If ctx ends first, it returns the results so far and ctx's error.
func Run(ctx context.Context, plays *lang.Plays, options Options) ([]Result, error) {
	runner := NewRunner(plays, options)
	results := make([]Result, 0, len(runner.plays.Plays))
	for i := range runner.plays.Plays {
		result, err := runner.Run(ctx, i)
		if err != nil {
			return results, err
		}
		results = append(results, result)
	}
	return results, nil
}

// Run runs the play at an index of [lang.Plays.Titles]. A play that fails is a Result and no error: the error is
// that of ctx, which is looked at between steps and between ticks.
func (r *Runner) Run(ctx context.Context, index int) (Result, error) {
	return r.run(ctx, index, r.options)
}

// RunSeeded is Run with a seed in place of Options.Seed.
func (r *Runner) RunSeeded(ctx context.Context, index int, seed int64) (Result, error) {
	options := r.options
	options.Seed = &seed
	return r.run(ctx, index, options)
}

// receiptWindow is for how many steps and ticks before a failure receipts are kept, so that a long play fails quickly.
const receiptWindow = 20_000

func (r *Runner) run(ctx context.Context, index int, options Options) (Result, error) {
	if index < 0 || index >= len(r.plays.Plays) {
		return Result{}, fmt.Errorf("%s has no play at index %d", r.plays.File, index)
	}
	first := r.start(ctx, r.plays.Plays[index], options)
	first.runSteps()
	if first.failedAt > 0 && !options.Receipts && !options.NoReceipts && first.err == nil {
		// Worlds are deterministic, so a second run finds the receipts, and one that passes pays nothing for them.
		again := r.start(ctx, first.play, Options{Seed: options.Seed})
		again.receiptsFrom = max(first.failedAt-receiptWindow, 0)
		again.runSteps()
		first.result.takeReceipts(again.result.Failures)
		first.err = again.err
	}
	return first.result, first.err
}

// anyStep reports whether any statement, at any depth, passes a test.
func anyStep(stmts []ir.Stmt, test func(ir.Stmt) bool) (found bool) {
	ir.WalkSteps(stmts, func(s ir.Stmt) { found = found || test(s) })
	return found
}

func isExpect(stmt ir.Stmt) bool {
	switch stmt.(type) {
	case *ir.Expect, *ir.ExpectOutcome, *ir.ExpectRaised, *ir.ExpectFault:
		return true
	default:
	}
	return false
}

func isBlock(stmt ir.Stmt) bool {
	switch stmt.(type) {
	case *ir.If, *ir.For, *ir.ForRange, *ir.Repeat, *ir.RepeatUntil:
		return true
	default:
	}
	return false
}

func isMeasure(stmt ir.Stmt) bool {
	_, ok := stmt.(*ir.Measure)
	return ok
}

func isExpectOrMeasure(stmt ir.Stmt) bool { return isMeasure(stmt) || isExpect(stmt) }

// onlyExpects reports whether a statement is an expect, or a block of nothing else.
func (r *Runner) onlyExpects(stmt ir.Stmt) bool {
	if !isBlock(stmt) {
		return isExpect(stmt)
	}
	expectsOnly, known := r.expectsOnly[stmt]
	if !known {
		expectsOnly = !anyStep([]ir.Stmt{stmt}, func(s ir.Stmt) bool { return !isExpect(s) && !isBlock(s) })
		r.expectsOnly[stmt] = expectsOnly
	}
	return expectsOnly
}
