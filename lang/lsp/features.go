package lsp

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"ledger/lang"
	"ledger/lang/internal/diag"
)

func (s *server) completion(_ *glsp.Context, params *protocol.CompletionParams) (any, error) {
	items := []protocol.CompletionItem{}
	for i, c := range s.workspace.Complete(s.cursor(params.TextDocumentPositionParams)) {
		item := protocol.CompletionItem{Label: c.Label, Kind: new(presentationOf(c.Kind).completion), SortText: new(fmt.Sprintf("%06d", i))}
		if c.Detail != "" {
			item.Detail = &c.Detail
		}
		items = append(items, item)
	}
	return items, nil
}

func (s *server) hover(_ *glsp.Context, params *protocol.HoverParams) (*protocol.Hover, error) {
	file, line, column := s.cursor(params.TextDocumentPositionParams)
	var out protocol.Hover
	kind, block, prose := protocol.MarkupKindMarkdown, fence, escapeMarkup
	if s.plainHovers {
		kind, block, prose = protocol.MarkupKindPlainText, func(_, text string) string { return text }, func(text string) string { return text }
	}
	parts := []string{block("text", s.receipt(file, line))}
	if h := s.workspace.Hover(file, line, column); h != nil {
		out.Range = new((&positionMapper{s: s}).span(h.Place))
		parts = append(parts, block("ledger", h.Code), prose(h.Comment), block("text", nearby(file, h.Details)))
	}
	if parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" }); len(parts) == 0 {
		return nil, nil
	}
	out.Contents = protocol.MarkupContent{Kind: kind, Value: strings.Join(parts, "\n\n")}
	return &out, nil
}

// markup matches what would turn a user's comment into a link, an image or HTML.
var markup = regexp.MustCompile("[\\\\`*_\\[\\]<>&#|~]")

func escapeMarkup(text string) string { return markup.ReplaceAllString(text, `\$0`) }

// fence makes a block of code that nothing in its text can close.
func fence(language, text string) string {
	if text == "" {
		return ""
	}
	mark := "```"
	for strings.Contains(text, mark) {
		mark += mark
	}
	return mark + language + "\n" + text + "\n" + mark
}

func (s *server) definition(_ *glsp.Context, params *protocol.DefinitionParams) (any, error) {
	return s.locations(s.workspace.Definition(s.cursor(params.TextDocumentPositionParams))), nil
}

func (s *server) references(_ *glsp.Context, params *protocol.ReferenceParams) ([]protocol.Location, error) {
	file, line, column := s.cursor(params.TextDocumentPositionParams)
	places := s.workspace.References(file, line, column)
	if !params.Context.IncludeDeclaration {
		declarations := s.workspace.Definition(file, line, column)
		places = slices.DeleteFunc(places, func(p lang.Place) bool { return slices.Contains(declarations, p) })
	}
	return s.locations(places), nil
}

func (s *server) rename(_ *glsp.Context, params *protocol.RenameParams) (*protocol.WorkspaceEdit, error) {
	s.findFiles() // an edit to a file that has changed on disk would damage it
	file, line, column := s.cursor(params.TextDocumentPositionParams)
	fixes, err := s.workspace.Rename(file, line, column, params.NewName)
	if err != nil {
		return nil, err
	}
	was := s.workspace.WasEdits(file, line, column, params.NewName)
	if len(was) == 0 {
		return s.edit(fixes...), nil
	}
	if !s.confirmsEdits {
		s.notify(protocol.ServerWindowShowMessage, protocol.ShowMessageParams{
			Type:    protocol.MessageTypeInfo,
			Message: "Saves hold the old name. To keep them whole, declare " + diag.Quote(params.NewName+" was "+diag.SpanOf(fixes[0].Place).Raw()) + ".",
		})
		return s.edit(fixes...), nil
	}
	return s.editWithOffer(fixes, was), nil
}

// editWithOffer makes a rename, and has the editor ask whether to write its `was` too.
func (s *server) editWithOffer(rename, was []lang.Fix) *protocol.WorkspaceEdit {
	const id = "was"
	r, byFile := positionMapper{s: s}, map[string][]any{}
	for i, fix := range slices.Concat(rename, was) {
		edit := protocol.TextEdit{Range: r.span(fix.Place), NewText: fix.Text}
		if i < len(rename) {
			byFile[fix.File] = append(byFile[fix.File], edit)
		} else {
			byFile[fix.File] = append(byFile[fix.File], protocol.AnnotatedTextEdit{TextEdit: edit, AnnotationID: id})
		}
	}
	out := &protocol.WorkspaceEdit{ChangeAnnotations: map[protocol.ChangeAnnotationIdentifier]protocol.ChangeAnnotation{
		id: {Label: "Write `was`, so that old saves open whole", NeedsConfirmation: new(true)},
	}}
	for _, file := range slices.Sorted(maps.Keys(byFile)) {
		edit := protocol.TextDocumentEdit{Edits: byFile[file]}
		edit.TextDocument.URI = s.uriOf(file)
		out.DocumentChanges = append(out.DocumentChanges, edit)
	}
	return out
}

// formatting replaces only the lines from the first that changes to the last, so that the cursor mostly stays put.
func (s *server) formatting(_ *glsp.Context, params *protocol.DocumentFormattingParams) ([]protocol.TextEdit, error) {
	file := pathOf(params.TextDocument.URI)
	old := s.workspace.Text(file)
	text, _ := lang.Format(file, old) // with errors it is unchanged, and they are on show already
	if text == old {
		return []protocol.TextEdit{}, nil
	}
	was, now := slices.Collect(strings.Lines(strings.TrimPrefix(old, diag.BOM))), slices.Collect(strings.Lines(strings.TrimPrefix(text, diag.BOM)))
	start, end := len(old)-len(strings.TrimPrefix(old, diag.BOM)), len(old)
	for ; len(was) > 0 && len(now) > 0 && was[0] == now[0]; was, now = was[1:], now[1:] {
		start += len(was[0])
	}
	for ; len(was) > 0 && len(now) > 0 && was[len(was)-1] == now[len(now)-1]; was, now = was[:len(was)-1], now[:len(now)-1] {
		end -= len(was[len(was)-1])
	}
	at := diag.NewSource(file, old).Span(start, end).Place()
	return []protocol.TextEdit{{Range: (&positionMapper{s: s}).span(at), NewText: strings.Join(now, "")}}, nil
}
