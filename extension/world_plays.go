package main

import (
	"context"
	"strings"

	"ledger/engine"
	"ledger/engine/play"
	"ledger/engine/play/harness"
	"ledger/extension/internal/files"
	"ledger/extension/internal/gd"
)

func init() {
	worldClass.SignalMethod(`run_plays(paths: PackedStringArray, hashes: bool = false, title: String = "", folder: String = "") -> Dictionary`,
		`Runs the [code].play[/code] files at some paths, or in some folders, on this world, and returns the [code]text[/code] and
		the exit [code]code[/code] that [code]ledger play[/code] would. Its signals are sent after each step. The world must have no
		catalog of its own, and has none afterwards.

		[param hashes] adds each play's state hash, [param title] picks the plays whose titles hold it, and a relative path starts
		from [param folder], or else from [code]res://[/code].`,
		(*world).runPlays)
}

func (w *world) runPlays(c *gd.Call) {
	if w.engine != nil || w.playing || w.watch != nil {
		c.Fail("the world has a catalog, and each play needs a new world: run them on a LedgerWorld.new()")
		return
	}
	w.playing = true
	defer func() { w.engine, w.playing = nil, false }()
	running, stop := context.WithCancel(context.Background())
	defer stop()

	listeners := c.Listeners()
	options := harness.Options{Match: c.Text(2), Play: play.Options{
		Hash:    c.Bool(1),
		Listen:  engine.NoticeKind(listeners) & actorNoticeKinds,
		OnWorld: w.setEngine,
		// A handler that called the world now would take notices from the play, so they wait for the step's end.
		OnNotice: func(n *engine.Notice) { w.enqueue(message{Notice: *n, connected: true}, c.OnWorker()) },
		OnStep: func() {
			if w.send(c.OnWorker()); w.Freed() {
				stop()
			} else {
				w.setListeners(listeners)
			}
		},
	}}
	var text strings.Builder
	report := harness.Play(running, files.FS{Base: c.Text(3)}, c.Arg(0).Strings(), options, harness.Printer{W: &text})
	c.Return(gd.Dict{"code", report.Code(), "text", text.String()})
}
