package lsp

import (
	"context"
	"path"
	"slices"
	"strings"
	"time"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"ledger/lang"
	"ledger/lang/internal/diag"
)

const (
	runsAtOnce = 4
	// longestRun stops a runaway play from heating the machine while nobody watches.
	longestRun = 30 * time.Second
)

// run is the latest run of a file's plays. Its outcomes stand while the file's text does.
type run struct {
	source   *diag.Source
	plays    lang.Plays
	cancel   func()
	outcomes []Outcome
}

// runPlaysOf runs the plays that a saved file bears on, and those whose last run is out of date.
func (s *server) runPlaysOf(saved string) {
	for _, file := range s.workspace.Files() {
		plays, last := s.workspace.Plays(file), s.runs[file]
		switch {
		case last != nil && (plays == nil || *plays != last.plays),
			last == nil && plays != nil && (file == saved || slices.Contains(plays.Catalog().Files(), saved)):
			s.runPlays(file)
		}
	}
}

// runPlays starts a file's plays in place of any that are still running.
func (s *server) runPlays(file string) {
	if last := s.runs[file]; last != nil {
		last.cancel()
		delete(s.runs, file)
	}
	plays := s.workspace.Plays(file)
	if plays == nil || s.Run == nil {
		return
	}
	ctx, cancel := context.WithCancel(s.ctx)
	r := &run{source: diag.NewSource(file, s.workspace.Text(file)), plays: *plays, cancel: cancel}
	s.runs[file] = r
	go func() {
		defer s.report()
		select {
		case s.slots <- struct{}{}:
			defer func() { <-s.slots }()
		case <-ctx.Done():
			return
		}
		limited, done := context.WithTimeout(ctx, longestRun)
		defer done()
		outcomes := s.Run(limited, plays)
		s.locked(func() { r.outcomes = outcomes })
		s.wake()
	}()
}

// outcomes returns how a file's lines went, with the place of each, unless it has been edited since.
func (s *server) outcomes(file string, visit func(Outcome, lang.Place)) {
	r := s.runs[file]
	if r == nil || r.source.Text != s.workspace.Text(file) {
		return
	}
	for _, outcome := range r.outcomes {
		line := r.source.Line(min(max(outcome.Line, 1), r.source.Lines()))
		line.Start += int32(len(line.Raw()) - len(strings.TrimLeft(line.Raw(), " \t")))
		visit(outcome, line.Place())
	}
}

func (o Outcome) text(file string) string {
	return nearby(file, strings.TrimSpace(o.Message+"\n"+o.Receipt))
}

// nearby shortens the places in a text, written "(path:line)", that lie in a file's own folder.
func nearby(file, text string) string { return strings.ReplaceAll(text, "("+path.Dir(file)+"/", "(") }

func (s *server) failures(file string) []protocol.Diagnostic {
	r, all := positionMapper{s: s}, []protocol.Diagnostic{}
	s.outcomes(file, func(o Outcome, at lang.Place) {
		if o.Failed && len(all) < mostShown {
			all = append(all, protocol.Diagnostic{
				Range: r.span(at), Severity: new(protocol.DiagnosticSeverityError), Source: new("ledger play"), Message: o.text(file),
			})
		}
	})
	return all
}

// receipt returns how the expect on a line passed, or "". One in a setup runs for each play; if it ever
// failed, its diagnostic says so.
func (s *server) receipt(file string, line int) (text string) {
	failed := false
	s.outcomes(file, func(o Outcome, _ lang.Place) {
		if o.Line == line {
			text, failed = o.text(file), failed || o.Failed
		}
	})
	if failed {
		return ""
	}
	return text
}
