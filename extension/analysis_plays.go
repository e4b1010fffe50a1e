package main

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"ledger/engine/play"
	"ledger/extension/internal/gd"
	"ledger/lang"
)

// A playRun is plays running on a goroutine of their own, which never calls Godot.
type playRun struct {
	stop    context.CancelFunc
	done    <-chan struct{}
	results chan play.Result // with room for them all
}

func init() {
	analysisClass.Method("start_plays(paths: PackedStringArray)",
		`Starts running these play files as they now stand, unsaved edits included, and returns at once. It stops any earlier run.`,
		func(a *analysis, c *gd.Call) { a.startPlays(c.Arg(0).Strings()) })
	analysisClass.Method("is_playing() -> bool", `Returns whether plays are still running.`, func(a *analysis, c *gd.Call) {
		if a.plays != nil {
			select {
			case <-a.plays.done:
			default:
				c.ReturnBool(true)
			}
		}
	})
	analysisClass.Method("stop_plays()", `Stops the running plays, and returns at once.`, func(a *analysis, _ *gd.Call) { a.Free() })
	analysisClass.Method("take_play_results() -> Array[Dictionary]",
		`Returns the plays that have ended since the last call, each with its [code]title[/code], [code]file[/code], [code]line[/code]
		and [code]failures[/code]. A failure has a [code]file[/code], [code]line[/code], the [code]step[/code] as written, a
		[code]message[/code], and [code]receipts[/code] as JSON. A file with an error counts as one play that failed.`,
		func(a *analysis, c *gd.Call) {
			var ended []gd.Dict
			for a.plays != nil && len(a.plays.results) > 0 {
				ended = append(ended, playResultDict(<-a.plays.results))
			}
			c.Return(ended)
		})
}

// Free stops any plays.
func (a *analysis) Free() {
	if a.plays != nil {
		a.plays.stop()
	}
}

func (a *analysis) startPlays(paths []string) {
	a.Free()
	checked, count := mapSlice(paths, a.Plays), len(paths)
	for _, plays := range checked {
		if plays != nil {
			count += len(plays.Titles())
		}
	}
	ctx, stop := context.WithCancel(context.Background())
	a.plays = &playRun{stop, ctx.Done(), make(chan play.Result, count)}
	for i, path := range paths {
		if checked[i] == nil {
			a.plays.results <- a.unplayableResult(path)
		}
	}
	go func(results chan<- play.Result) {
		defer stop()
		for i, plays := range checked {
			if plays != nil {
				runPlayFile(ctx, paths[i], plays, results)
			}
		}
	}(a.plays.results)
}

func runPlayFile(ctx context.Context, path string, plays *lang.Plays, results chan<- play.Result) {
	// A panic on a bare goroutine would crash the editor and lose its unsaved work.
	defer func() {
		if cause := recover(); cause != nil {
			results <- failedFile(path, fmt.Sprint("internal error, please report it: ", cause))
		}
	}()
	runner := play.NewRunner(plays, play.Options{})
	for i := range plays.Titles() {
		result, err := runner.Run(ctx, i)
		if err != nil {
			return
		}
		results <- result
	}
}

func failedFile(path, why string) play.Result {
	return play.Result{Title: path, File: path, Failures: []play.Check{{File: path, Message: why}}}
}

func (a *analysis) unplayableResult(path string) play.Result {
	result := failedFile(path, "its catalog has an error: see the problems")
	own := a.Diagnostics(path)
	if i := slices.IndexFunc(own, isError); i >= 0 {
		result.Failures[0].Line, result.Failures[0].Message = own[i].Start.Line, own[i].Message
	}
	return result
}

func isError(d lang.Diagnostic) bool { return d.Severity == lang.SeverityError }

func playResultDict(r play.Result) gd.Dict {
	return gd.Dict{"title", r.Title, "file", r.File, "line", r.Line, "failures", mapSlice(r.Failures, func(f play.Check) gd.Dict {
		message := f.Message
		if f.Note != "" {
			message += "\nfrom " + f.Note
		}
		return gd.Dict{"file", f.File, "line", f.Line, "step", f.Text, "message", strings.TrimSpace(message), "receipts", mapSlice(f.Receipts, receiptJSON)}
	})}
}
