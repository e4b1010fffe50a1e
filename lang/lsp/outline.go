package lsp

import (
	"slices"
	"strings"

	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"ledger/lang"
	"ledger/lang/internal/syntax"
)

// presentation is how the protocol's nearest notions show one kind of thing.
type presentation struct {
	token      string
	completion protocol.CompletionItemKind
	symbol     protocol.SymbolKind
}

var (
	asProperty = presentation{"property", protocol.CompletionItemKindProperty, protocol.SymbolKindProperty}
	asMember   = presentation{"enumMember", protocol.CompletionItemKindEnumMember, protocol.SymbolKindEnumMember}
	asFunction = presentation{"function", protocol.CompletionItemKindFunction, protocol.SymbolKindFunction}
	asVariable = presentation{"variable", protocol.CompletionItemKindVariable, protocol.SymbolKindVariable}
	asEvent    = presentation{"event", protocol.CompletionItemKindEvent, protocol.SymbolKindEvent}

	byStyle = map[syntax.Style]presentation{
		syntax.StyleMember: asProperty, syntax.StyleLabel: asMember, syntax.StyleFunction: asFunction, syntax.StyleEvent: asEvent,
		syntax.StyleConstant: {"variable", protocol.CompletionItemKindConstant, protocol.SymbolKindConstant},
		syntax.StyleType:     {"class", protocol.CompletionItemKindClass, protocol.SymbolKindClass},
	}

	// byKind holds the kinds that have no style, or that the protocol can show better than their style does.
	byKind = map[string]presentation{
		"keep": asVariable, "local": asVariable, "builtin": asVariable, "play": asFunction, "rule": asEvent,
		"parameter": {"parameter", protocol.CompletionItemKindVariable, protocol.SymbolKindVariable},
		"effect":    {"struct", protocol.CompletionItemKindStruct, protocol.SymbolKindStruct},
		"ability":   {"method", protocol.CompletionItemKindMethod, protocol.SymbolKindMethod},
		"template":  {"interface", protocol.CompletionItemKindInterface, protocol.SymbolKindInterface},
		"keyword":   {token: "keyword", completion: protocol.CompletionItemKindKeyword},
		"file":      {completion: protocol.CompletionItemKindFile},
		"number":    {token: "number"}, "string": {token: "string"}, "comment": {token: "comment"}, "operator": {token: "operator"},
	}

	legend = protocol.SemanticTokensLegend{
		TokenTypes: strings.Fields("keyword number string comment operator property enumMember function variable event " +
			"parameter class struct method interface"),
		TokenModifiers: []string{"declaration", "readonly", "defaultLibrary"},
	}
)

func presentationOf(kind string) presentation {
	if p, ok := byKind[kind]; ok {
		return p
	}
	return byStyle[syntax.Styles[kind]]
}

// The bits of legend.TokenModifiers.
const (
	declaration = 1 << iota
	readonly
	defaultLibrary
)

var modifiers = map[string]uint32{"const": readonly, "builtin": readonly | defaultLibrary}

func (s *server) semanticTokens(_ *glsp.Context, params *protocol.SemanticTokensParams) (*protocol.SemanticTokens, error) {
	r, data := positionMapper{s: s}, []uint32{}
	var last protocol.Position
	for _, t := range s.workspace.Tokens(pathOf(params.TextDocument.URI)) {
		kind := slices.Index(legend.TokenTypes, presentationOf(t.Kind).token)
		if kind < 0 {
			continue
		}
		at, bits := r.span(t.Place), modifiers[t.Kind]
		if t.Declares {
			bits |= declaration
		}
		if at.Start.Line != last.Line {
			last.Character = 0
		}
		data = append(data, at.Start.Line-last.Line, at.Start.Character-last.Character, at.End.Character-at.Start.Character, uint32(kind), bits)
		last = at.Start
	}
	return &protocol.SemanticTokens{Data: data}, nil
}

func (s *server) documentSymbols(_ *glsp.Context, params *protocol.DocumentSymbolParams) (any, error) {
	return (&positionMapper{s: s}).symbols(s.workspace.Symbols(pathOf(params.TextDocument.URI))), nil
}

func (r *positionMapper) symbols(symbols []lang.Symbol) []protocol.DocumentSymbol {
	all := []protocol.DocumentSymbol{}
	for _, sym := range symbols {
		all = append(all, protocol.DocumentSymbol{
			Name: sym.Name, Detail: &sym.Kind, Kind: presentationOf(sym.Kind).symbol,
			Range: r.span(sym.Extent), SelectionRange: r.span(sym.Place), Children: r.symbols(sym.Children),
		})
	}
	return all
}

// workspaceSymbols keeps the names that hold the query's letters in order, and leaves ranking to the client.
func (s *server) workspaceSymbols(_ *glsp.Context, params *protocol.WorkspaceSymbolParams) ([]protocol.SymbolInformation, error) {
	r, all := positionMapper{s: s}, []protocol.SymbolInformation{}
	for _, file := range s.workspace.Files() {
		for _, sym := range s.workspace.Symbols(file) {
			if spells(strings.ToLower(sym.Name), strings.ToLower(params.Query)) {
				all = append(all, protocol.SymbolInformation{Name: sym.Name, Kind: presentationOf(sym.Kind).symbol, Location: r.location(sym.Place)})
			}
		}
	}
	return all, nil
}

func spells(name, query string) (found bool) {
	for _, letter := range query {
		if _, name, found = strings.Cut(name, string(letter)); !found {
			return false
		}
	}
	return true
}

func (s *server) folds(_ *glsp.Context, params *protocol.FoldingRangeParams) ([]protocol.FoldingRange, error) {
	all := []protocol.FoldingRange{}
	for _, p := range s.workspace.Folds(pathOf(params.TextDocument.URI)) {
		all = append(all, protocol.FoldingRange{StartLine: uint32(p.Start.Line - 1), EndLine: uint32(p.End.Line - 1)})
	}
	return all, nil
}
