package lsp

import (
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"ledger/lang"
	"ledger/lang/internal/diag"
)

const (
	// settle lets edits that are already on their way arrive, so that a burst is checked once.
	settle = time.Millisecond
	// mostShown is more of one file's diagnostics than anyone reads, and few enough for any client.
	mostShown = 1000
)

func (s *server) wake() {
	select {
	case s.changed <- struct{}{}:
	default:
	}
}

func (s *server) publishChanges() {
	for pending := (<-chan time.Time)(nil); ; {
		select {
		case <-s.ctx.Done():
			return
		case <-s.changed:
			pending = time.After(settle)
		case <-pending:
			s.publish()
		}
	}
}

// publish sends what has changed, open files first. It lets requests in between
// two files, and gives way to a newer edit.
func (s *server) publish() {
	defer s.report()
	var open, files []string
	s.locked(func() {
		open, files = slices.Sorted(maps.Keys(s.buffers)), s.workspace.Files()
		for file := range s.published {
			if _, known := slices.BinarySearch(files, file); !known {
				s.send(protocol.PublishDiagnosticsParams{URI: s.uriOf(file), Diagnostics: []protocol.Diagnostic{}})
				delete(s.published, file)
			}
		}
	})
	for _, file := range slices.Concat(open, files) {
		s.locked(func() {
			if len(s.changed) == 0 {
				s.publishFile(file)
			}
		})
	}
}

func (s *server) locked(work func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	work()
}

func (s *server) publishFile(file string) {
	r, found := positionMapper{s: s}, s.workspace.Diagnostics(file)
	params := protocol.PublishDiagnosticsParams{URI: s.uriOf(file), Diagnostics: s.failures(file)}
	for _, d := range found[:min(len(found), mostShown)] {
		params.Diagnostics = append(params.Diagnostics, r.diagnostic(d))
	}
	news := len(params.Diagnostics)+len(s.published[file]) > 0 && !reflect.DeepEqual(params.Diagnostics, s.published[file])
	if b := s.buffers[file]; b != nil {
		news, b.answered, params.Version = news || !b.answered, true, new(uint32(b.version))
	}
	if news {
		s.published[file] = params.Diagnostics
		s.send(params)
	}
}

func (s *server) send(params protocol.PublishDiagnosticsParams) {
	s.notify(protocol.ServerTextDocumentPublishDiagnostics, params)
}

func (r *positionMapper) diagnostic(d lang.Diagnostic) protocol.Diagnostic {
	out := protocol.Diagnostic{
		Range: r.span(d.Place), Severity: new(protocol.DiagnosticSeverityError), Source: new("ledger"),
		Code: &protocol.IntegerOrString{Value: string(d.Code)}, Message: d.Message,
	}
	if d.Severity == lang.SeverityWarning {
		out.Severity = new(protocol.DiagnosticSeverityWarning)
	}
	for _, note := range d.Notes {
		if note.File == "" {
			out.Message += "\n" + note.Message
		} else {
			out.RelatedInformation = append(out.RelatedInformation,
				protocol.DiagnosticRelatedInformation{Location: r.location(note.Place), Message: note.Message})
		}
	}
	return out
}

// codeAction offers the fix of each diagnostic on the lines asked about.
func (s *server) codeAction(_ *glsp.Context, params *protocol.CodeActionParams) (any, error) {
	r, actions := positionMapper{s: s}, []protocol.CodeAction{}
	if only := params.Context.Only; len(only) > 0 && !slices.Contains(only, protocol.CodeActionKindQuickFix) {
		return actions, nil
	}
	for _, d := range s.workspace.Diagnostics(pathOf(params.TextDocument.URI)) {
		if d.End.Line-1 < int(params.Range.Start.Line) || d.Start.Line-1 > int(params.Range.End.Line) {
			continue
		}
		offer := func(title string, fix *lang.Fix) {
			actions = append(actions, protocol.CodeAction{
				Title: title, Kind: new(protocol.CodeActionKindQuickFix), IsPreferred: new(fix == d.Fix),
				Diagnostics: []protocol.Diagnostic{r.diagnostic(d)}, Edit: s.edit(*fix),
			})
		}
		if d.Fix != nil {
			offer(titleOf(d.Fix), d.Fix)
		}
		if allow := diag.AllowFix(d); allow != nil {
			offer("Allow "+string(d.Code)+" on this line", allow)
		}
	}
	return actions, nil
}

func titleOf(fix *lang.Fix) string {
	switch text := strings.TrimSpace(fix.Text); {
	case fix.Text == "":
		return "Delete " + diag.Quote(diag.SpanOf(fix.Place).Raw())
	case fix.Start == fix.End:
		return "Add " + diag.Quote(text)
	default:
		return "Change to " + diag.Quote(text)
	}
}
