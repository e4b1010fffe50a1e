// Package playground answers the site's playground. Its folder wasm builds it for the browser, where it runs in a worker.
// It prints through engine/play/harness, so a page shows the same text as the command.
package playground

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"testing/fstest"

	"ledger/engine/play"
	"ledger/engine/play/harness"
	"ledger/lang"
)

// A File is a file that a page can run. A workbook has Bytes, and any other file has Text.
type File struct {
	Name  string `json:"name"`
	Text  string `json:"text"`
	Bytes []byte `json:"bytes,omitempty"`
}

// A Request asks for `ledger play` on some files or, if it has a Line, for `ledger explain` on that line of Plays[0].
type Request struct {
	Files []File   `json:"files"`
	Plays []string `json:"plays"`
	Line  int      `json:"line"`
}

// A Mark is a result to show beside a line.
type Mark struct {
	File string `json:"file"`
	Line int    `json:"line"`
	Tone string `json:"tone"`
}

var toneNames = map[harness.Tone]string{harness.Good: "good", harness.Warning: "warning", harness.Bad: "bad"}

// A screen passes each write on, with the tone of its first line.
type screen struct {
	tone harness.Tone
	show func(tone, text string)
}

func (s *screen) paint(tone harness.Tone, line string) string {
	s.tone = tone
	return line
}

func (s *screen) Write(text []byte) (int, error) {
	s.show(toneNames[s.tone], string(text))
	s.tone = harness.Plain
	return len(text), nil
}

// Run answers a Request that is written as JSON. It calls show as the report grows, so that a run which the reader stops
// has shown its results so far. The tone is that of the text's first line: "good", "warning", "bad" or "".
func Run(requestJSON string, show func(tone, text string)) (marks []Mark) {
	s := &screen{show: show}
	out := harness.Printer{W: s, Paint: s.paint}
	defer func() {
		if cause := recover(); cause != nil {
			out.Say(harness.Bad, "Ledger has a bug, and stopped: %v\nPlease report it with your files.", cause)
		}
	}()
	var request Request
	if err := json.Unmarshal([]byte(requestJSON), &request); err != nil {
		panic(fmt.Errorf("the page's request cannot be read: %w", err))
	}
	files := FS(request.Files)
	if request.Line > 0 {
		explain(files, request.Plays[0], request.Line, out)
		return nil
	}
	return marksOf(harness.Play(context.Background(), files, request.Plays, harness.Options{Play: play.Options{Expects: true}}, out))
}

// FS returns files as a file system.
func FS(files []File) fstest.MapFS {
	all := fstest.MapFS{}
	for _, file := range files {
		all[file.Name] = &fstest.MapFile{Data: append([]byte(file.Text), file.Bytes...)}
	}
	return all
}

func explain(files fstest.MapFS, name string, line int, out harness.Printer) {
	plays, diagnostics := lang.LoadPlays(files, name)
	if plays == nil {
		out.Diagnostics(diagnostics)
	} else if steps, err := play.NewRunner(plays, play.Options{}).Explain(context.Background(), line); err != nil {
		out.Say(harness.Bad, "ledger: %v", err)
	} else {
		out.Steps(steps)
	}
}

// marksOf lists the worst marks last, since a line of a setup may pass in one play and fail in another.
func marksOf(report *harness.Report) (marks []Mark) {
	var bad []Mark
	for _, result := range report.Results {
		for _, check := range result.Expects {
			marks = append(marks, Mark{check.File, check.Line, "good"})
		}
		for _, check := range result.Failures {
			bad = append(bad, Mark{check.File, check.Line, "bad"})
		}
	}
	for _, d := range report.Diagnostics {
		if d.Severity == lang.SeverityWarning {
			marks = append(marks, Mark{d.File, d.Start.Line, "warning"})
		} else {
			bad = append(bad, Mark{d.File, d.Start.Line, "bad"})
		}
	}
	return append(marks, bad...)
}

// A Piece is a part of a line, with the kind of its token. The text between tokens has no kind.
type Piece struct {
	Text string `json:"text"`
	Kind string `json:"kind,omitempty"`
}

// Highlight cuts each line of a file into pieces, which add up to the line.
func Highlight(name, text string) (lines [][]Piece) {
	tokens := lang.Highlight(name, text)
	for line := range strings.SplitSeq(text, "\n") {
		var pieces []Piece
		chars, at := []rune(line), 0
		for ; len(tokens) > 0 && tokens[0].Start.Line <= len(lines)+1; tokens = tokens[1:] {
			if start, end := tokens[0].Start.Column-1, min(tokens[0].End.Column-1, len(chars)); start >= at && start < end {
				pieces, at = append(pieces, Piece{Text: string(chars[at:start])}, Piece{string(chars[start:end]), tokens[0].Kind}), end
			}
		}
		lines = append(lines, append(pieces, Piece{Text: string(chars[at:])}))
	}
	return lines
}
