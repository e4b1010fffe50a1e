package lsp

import (
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"ledger/lang"
	"ledger/lang/internal/diag"
)

// offsetOf finds a position, which counts UTF-16 units. One past the end of a line, or of the text, is that end.
func offsetOf(text string, at protocol.Position) int {
	offset := 0
	for range at.Line {
		n := strings.IndexAny(text[offset:], "\r\n")
		if n < 0 {
			return len(text)
		}
		if offset += n + 1; strings.HasPrefix(text[offset-1:], "\r\n") {
			offset++
		}
	}
	units := 0
	for i, r := range text[offset:] {
		if r == '\r' || r == '\n' || units >= int(at.Character) {
			return offset + i
		}
		units += utf16.RuneLen(r)
	}
	return len(text)
}

// cursor gives a request's place as the workspace counts it.
func (s *server) cursor(at protocol.TextDocumentPositionParams) (file string, line, column int) {
	file = pathOf(at.TextDocument.URI)
	text := s.workspace.Text(file)
	if s.buffers[file] == nil {
		text = strings.TrimPrefix(text, diag.BOM)
	}
	before := strings.TrimPrefix(text[:offsetOf(text, at.Position)], diag.BOM)
	return file, strings.Count(before, "\n") + 1, utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:]) + 1
}

// positionMapper turns the workspace's places into the protocol's. It goes on from the
// last one, so many places along one long line cost no more than the line.
type positionMapper struct {
	s          *server
	file, text string
	last       lang.Position
	units      int
}

func (r *positionMapper) position(file string, at lang.Position) protocol.Position {
	if at.Line == 0 {
		return protocol.Position{}
	}
	if file != r.file {
		r.file, r.text, r.last = file, r.s.workspace.Text(file), lang.Position{}
	}
	from := r.last.Offset
	if at.Line != r.last.Line || at.Offset < from {
		from, r.units = strings.LastIndexByte(r.text[:at.Offset], '\n')+1, 0
		// A client drops the BOM of a file that it opens.
		if from == 0 && r.s.buffers[file] == nil && strings.HasPrefix(r.text[:at.Offset], diag.BOM) {
			from = len(diag.BOM)
		}
	}
	for _, c := range r.text[from:at.Offset] {
		r.units += utf16.RuneLen(c)
	}
	r.last = at
	return protocol.Position{Line: uint32(at.Line - 1), Character: uint32(r.units)}
}

func (r *positionMapper) span(p lang.Place) protocol.Range {
	return protocol.Range{Start: r.position(p.File, p.Start), End: r.position(p.File, p.End)}
}

func (r *positionMapper) location(p lang.Place) protocol.Location {
	return protocol.Location{URI: r.s.uriOf(p.File), Range: r.span(p)}
}

func (s *server) locations(places []lang.Place) []protocol.Location {
	r, all := positionMapper{s: s}, []protocol.Location{}
	for _, p := range places {
		all = append(all, r.location(p))
	}
	return all
}

func (s *server) edit(fixes ...lang.Fix) *protocol.WorkspaceEdit {
	r, changes := positionMapper{s: s}, map[string][]protocol.TextEdit{}
	for _, fix := range fixes {
		at := r.location(fix.Place)
		changes[at.URI] = append(changes[at.URI], protocol.TextEdit{Range: at.Range, NewText: fix.Text})
	}
	return &protocol.WorkspaceEdit{Changes: changes}
}
