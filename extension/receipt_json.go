package main

import (
	"encoding/json"

	"ledger/engine"
)

// A shownLine holds the fields of a receipt's line that the editor shows.
type shownLine struct {
	Kind   engine.ReceiptKind `json:"kind"`
	Text   string             `json:"text"`
	Reason engine.Reason      `json:"reason,omitempty"`
	File   string             `json:"file,omitempty"`
	Line   int                `json:"line,omitempty"`
	Lines  []shownLine        `json:"lines,omitempty"`
}

// maxShownLines keeps the receipt of a runaway step from stalling the editor that opens it.
const maxShownLines = 1000

// receiptJSON gives a receipt as one string, which costs Godot nothing until somebody opens it.
func receiptJSON(r *engine.Receipt) string {
	left := maxShownLines
	text, _ := json.Marshal(shorten(r, &left)) //nolint:errchkjson // strings and numbers always marshal
	return string(text)
}

func shorten(r *engine.Receipt, left *int) shownLine {
	shown := shownLine{Kind: r.Kind, Text: r.Text, Reason: r.Reason, File: r.File, Line: r.Line}
	for _, line := range r.Lines {
		if *left--; *left < 0 {
			shown.Lines = append(shown.Lines, shownLine{Kind: engine.ReceiptMore, Text: "and more, past the 1,000 lines that are shown"})
			break
		}
		shown.Lines = append(shown.Lines, shorten(line, left))
	}
	return shown
}
