package syntax

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// lookAlike is a character that word processors and chat put in place of ours.
type lookAlike struct{ name, ours string }

var lookAlikes = map[rune]lookAlike{
	'“': {"a curly quote", `"`}, '”': {"a curly quote", `"`}, '„': {"a curly quote", `"`},
	'‘': {"a curly quote", `"`}, '’': {"a curly quote", `"`}, '\'': {"a single quote", `"`},
	'«': {"an angle quote", `"`}, '»': {"an angle quote", `"`},
	'−': {"a Unicode minus sign", "-"}, '–': {"an en dash", "-"}, '—': {"an em dash", "-"},
	'‐': {"a Unicode hyphen", "-"}, '‑': {"a no-break hyphen", "-"}, '‒': {"a figure dash", "-"},
	'÷': {"a division sign", "/"}, '≤': {"a less-or-equal sign", "<="}, '≥': {"a greater-or-equal sign", ">="},
	'≠': {"a not-equal sign", "!="}, '，': {"a full-width comma", ","}, '％': {"a full-width percent sign", "%"},
	'（': {"a full-width parenthesis", "("}, '）': {"a full-width parenthesis", ")"},
	'＝': {"a full-width equals sign", "="}, '＋': {"a full-width plus sign", "+"}, '－': {"a full-width minus sign", "-"},
}

func isOddSpace(r rune) bool { return r != ' ' && r >= utf8.RuneSelf && unicode.Is(unicode.Zs, r) }

func isInvisible(r rune) bool { return unicode.In(r, unicode.Cf, unicode.Variation_Selector) }

// reportChar reports a character by name, since it may look like another or like nothing.
func (l *lexer) reportChar(at int, r rune) *problem {
	end := at + utf8.RuneLen(r)
	switch like, known := lookAlikes[r]; {
	case known:
		return l.addProblem(at, end, CodeCharacter, "`%c` is %s (%U): write a plain `%s`", r, like.name, r, like.ours)
	case r == '\u00A0' || r == '\u202F':
		return l.addProblem(at, end, CodeCharacter, "this is a no-break space (%U): write a plain space", r)
	case isOddSpace(r):
		return l.addProblem(at, end, CodeCharacter, "this is a typographic space (%U): write a plain space", r)
	case r == '\uFEFF':
		return l.addProblem(at, end, CodeCharacter, "there is a byte order mark (%U) in the middle of the file: delete it", r)
	case isInvisible(r):
		return l.addProblem(at, end, CodeCharacter, "there is an invisible zero-width character (%U) here: delete it", r)
	case r == '\r':
		return l.addProblem(at, end, CodeCharacter, "a carriage return (CR) alone does not end a line: save the file with LF or CRLF line endings")
	case !unicode.IsGraphic(r):
		return l.addProblem(at, end, CodeCharacter, "there is a control character (%U) here: delete it", r)
	}
	return l.addProblem(at, end, CodeCharacter, "`%c` (%U) cannot stand outside a string or a comment", r, r)
}

// scanBadChar reports a character that starts no token, and where it can tell
// what was meant, goes on as if that had been written.
func (l *lexer) scanBadChar(rest string) {
	r, size := utf8.DecodeRuneInString(rest)
	end := l.at + size
	if l.problem != nil && r < utf8.RuneSelf {
		l.at = end
		return
	}
	after := strings.TrimLeft(rest[size:], " \t")
	last := after == "" || after[0] == '#'
	switch like, known := lookAlikes[r]; {
	case like.ours == `"`:
		found := l.reportChar(l.at, r)
		l.scanString(rest, size, `"“”‘’'«»`)
		if found == l.problem {
			found.end = l.at
			found.replace(`"` + l.tokens[len(l.tokens)-1].Text + `"`)
		}
		return
	case known:
		l.reportChar(l.at, r).replace(like.ours)
		l.emit(ClassOperator, end, like.ours)
	case isOddSpace(r):
		l.reportChar(l.at, r).replace(" ")
	case isInvisible(r):
		l.reportChar(l.at, r).replace("")
	case r == ':' && last:
		l.addProblem(l.at, end, CodeForeign, "a line does not end in `:`; indenting the lines below is enough").replace("")
	case r == ';' && last:
		l.addProblem(l.at, end, CodeForeign, "a line does not end in `;`").replace("")
	case r == '{' || r == '}':
		l.addProblem(l.at, end, CodeForeign, "a block has no braces; indenting its lines is enough").replace("")
	case r == '!':
		l.addProblem(l.at, end, CodeForeign, "write `not` in place of `!`").replace("not ")
	case r == '^':
		l.addProblem(l.at, end, CodeForeign, "there is no `^`: write `pow(a, b)`")
	default:
		l.reportChar(l.at, r)
		l.emit(classBad, end, "")
	}
	l.at = end
}
