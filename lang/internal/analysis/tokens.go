package analysis

import (
	"slices"
	"strings"

	"ledger/lang/internal/check"
	"ledger/lang/internal/diag"
	"ledger/lang/internal/syntax"
)

// Token is a piece of a file to highlight. It lies on one line.
type Token struct {
	diag.Place
	Kind       string
	Declares   bool
	Definition *diag.Place // nil if it has none
}

var classKinds = map[syntax.Class]string{
	syntax.ClassKeyword: "keyword", syntax.ClassNumber: "number", syntax.ClassString: "string",
	syntax.ClassOperator: "operator", syntax.ClassComment: "comment", syntax.ClassCitation: "comment",
}

var (
	builtinWords, functions = check.BuiltinWords(), check.Functions()
	axes                    = []string{"x", "y", "z"}
	eventFields             = []string{"source", "target", "amount", "absorbed", "landed", "excess", "stacks"}
)

// kindName is one word for a kind.
func kindName(kind check.Kind) string {
	word, _, _ := strings.Cut(kind.String(), " ")
	return word
}

// Highlight returns the tokens of a text from its syntax alone.
func Highlight(path, text string) []Token {
	file, scanned := syntax.Scan(path, text)
	return tokensOf(file.Source, scanned, nil)
}

// Tokens returns a file's tokens, with what each name is and where it is declared.
func (w *Workspace) Tokens(path string) []Token {
	d := w.document(path)
	return tokensOf(d.file.Source, d.scanned(), w.mentions(path))
}

func tokensOf(source *diag.Source, scanned []syntax.Token, refs []check.Ref) []Token {
	tokens := make([]Token, 0, len(scanned))
	definitions := map[*check.Symbol]*diag.Place{}
	for i, t := range scanned {
		token := Token{Place: source.Span(int(t.Start), int(t.End)).Place(), Kind: classKinds[t.Class]}
		for len(refs) > 0 && refs[0].Start < t.Start {
			refs = refs[1:]
		}
		switch {
		case t.Class != syntax.ClassName:
		case len(refs) > 0 && refs[0].Start == t.Start:
			sym := refs[0].Symbol
			if definitions[sym] == nil && sym.Def.Source != nil {
				definitions[sym] = new(sym.Def.Place())
			}
			token.Kind, token.Declares, token.Definition = kindName(sym.Kind), refs[0].Role == check.Defines, definitions[sym]
		default:
			token.Kind, token.Declares = kindByPlace(scanned, i), t.Want == syntax.WantNew
		}
		if token.Kind != "" {
			tokens = append(tokens, token)
		}
	}
	return tokens
}

// kindByPlace says what a name is from where it stands, if that is enough to tell.
func kindByPlace(tokens []syntax.Token, i int) string {
	t := tokens[i]
	called := i+1 < len(tokens) && tokens[i+1].Text == "(" && !tokens[i+1].First
	switch kinds := kindsOf(t.Want &^ syntax.WantSlot); {
	case t.Want == syntax.WantValue && (slices.Contains(builtinWords, t.Text) || called && slices.Contains(functions, t.Text)),
		t.Want == syntax.WantMember && slices.Contains(axes, t.Text),
		t.Want == syntax.WantMember && i > 1 && tokens[i-2].Text == "event" && slices.Contains(eventFields, t.Text):
		return "builtin"
	case kinds != 0 && kinds&(kinds-1) == 0:
		return kindName(kinds)
	}
	return "name"
}
