package syntax

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// emit adds a token. Past a limit the rest of the line is read but not kept, so that refusing it costs little.
func (l *lexer) emit(class Class, end int, text string) {
	switch {
	case l.full:
	case len(l.open) > MaxNesting:
		l.full = true
		l.addProblem(l.at, end, CodeLimit, tooDeep, MaxNesting)
	case len(l.tokens) == maxTokens:
		l.full = true
		l.addProblem(l.at, end, CodeLimit, "this line is past the limit of 1,000,000 words and signs")
	default:
		l.tokens = append(l.tokens, Token{Class: class, Start: int32(l.at), End: int32(end), Text: text})
	}
	l.at = end
}

// scanRow reads the tokens of one row of text, and its line break.
func (l *lexer) scanRow() {
	end := len(l.text)
	if n := strings.IndexByte(l.text[l.at:], '\n'); n >= 0 {
		end = l.at + n
	}
	atCursor := l.probing && end == len(l.text)
	stop := end
	for stop > l.at && l.text[stop-1] == '\r' {
		stop--
	}
	for l.at < stop {
		rest := l.text[l.at:stop]
		switch c := rest[0]; {
		case len(l.open) > maxTokens:
			// The line is refused already, and there is no use in learning where so many parentheses close.
			l.at = stop
		case c == ' ' || c == '\t':
			l.at++
		case c == '#':
			if n := strings.IndexByte(rest, '\r'); n >= 0 {
				l.at += n
				l.scanBadChar(rest[n:])
			}
			l.at, atCursor = stop, false
		case c == '"':
			l.scanString(rest, 1, `"`)
		case l.wantsPath():
			l.scanPath(rest)
		case isDigit(c) || c == '.' && len(rest) > 1 && isDigit(rest[1]):
			l.scanNumber(rest)
		default:
			if n := wordLength(rest); n > 0 {
				l.scanWord(rest, n)
			} else {
				l.scanMark(rest)
			}
		}
	}
	if l.at = end; atCursor {
		l.emit(classCursor, end, "")
	}
	l.probing = l.probing && end < len(l.text)
	l.at = min(end+1, len(l.text))
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// IsWordPart reports whether r may be part of a name. Marks count, since many
// scripts cannot be written without them.
func IsWordPart(r rune) bool {
	if r < utf8.RuneSelf {
		return r == '_' || 'a' <= r|0x20 && r|0x20 <= 'z' || '0' <= r && r <= '9'
	}
	return unicode.In(r, unicode.L, unicode.Nd, unicode.Mn, unicode.Mc) && !unicode.Is(unicode.Variation_Selector, r)
}

// IsName reports whether text is one name.
func IsName(text string) bool {
	return text != "" && !isDigit(text[0]) && wordLength(text) == len(text)
}

func wordLength(text string) int {
	for i, r := range text {
		if !IsWordPart(r) {
			return i
		}
	}
	return len(text)
}

func (l *lexer) scanWord(rest string, n int) {
	if rest[:n] == "from" && len(l.tokens) > 1 && l.tokens[0].isWord("expect") {
		if cited := isCitation(rest[n:]); cited || isLongCitation(rest[n:]) {
			if !cited {
				l.addProblem(l.at, l.at+n, CodeExpected, badCitation)
			}
			rest = strings.TrimRight(rest, " \t")
			l.emit(ClassCitation, l.at+len(rest), rest)
			return
		}
	}
	if n == len(rest) || rest[n] < utf8.RuneSelf {
		l.emit(ClassName, l.at+n, rest[:n])
		return
	}
	// An invisible character does not split a name, or its uses would be unknown too.
	var name strings.Builder
	n = len(rest)
	for i, r := range rest {
		if isInvisible(r) {
			l.reportChar(l.at+i, r).replace("")
		} else if IsWordPart(r) {
			name.WriteRune(r)
		} else {
			n = i
			break
		}
	}
	l.emit(ClassName, l.at+n, name.String())
}

// isCitation reports whether what follows a `from` is ` WORD:`.
func isCitation(text string) bool {
	word := strings.TrimLeft(text, " \t")
	n := strings.IndexAny(word, ": \t")
	return len(word) < len(text) && n > 0 && word[0] != '#' && strings.HasPrefix(strings.TrimLeft(word[n:], " \t"), ":")
}

// isLongCitation reports whether what follows a `from` is a few words and a colon, which can be nothing else.
func isLongCitation(text string) bool {
	const most = 80
	words, _, found := strings.Cut(text[:min(len(text), most)], ":")
	return found && !slices.Contains(strings.Fields(words), "from") && !strings.ContainsAny(words, `#"`)
}

// wantsPath reports whether the line is one that names files. A stat may be
// called `reload`, so what follows the word must not look like a modifier.
func (l *lexer) wantsPath() bool {
	if len(l.tokens) == 0 || l.tokens[0].Class != ClassName {
		return false
	}
	if n := len(l.tokens); l.tokens[0].Text == "table" && l.width == 0 && n > 2 {
		return l.tokens[n-1].isWord("from") || l.tokens[n-1].isWord("sheet") && l.tokens[n-2].Class == ClassString
	}
	if first := l.tokens[0].Text; first != "use" && first != "catalog" && first != "reload" && (l.width > 0 || !isImport(first)) {
		return false
	}
	if len(l.tokens) > 1 {
		return l.tokens[1].Class == ClassString
	}
	rest := l.text[l.at:]
	r, _ := utf8.DecodeRuneInString(rest)
	return l.at > int(l.tokens[0].End) && !strings.ContainsRune("+-*×=“”‘’'", r) && !isOddSpace(r) &&
		!strings.HasPrefix(rest, "x ") && !strings.HasPrefix(rest, "x\t") && !strings.HasPrefix(rest, "x(")
}

// isImport reports whether a word is another language's `use`.
func isImport(word string) bool { return word == "import" || word == "include" || word == "require" }

var sheetWord = regexp.MustCompile(`[ \t]sheet[ \t]`)

// scanPath reads a path without quotes. Where a line takes one file, its path
// may hold spaces.
func (l *lexer) scanPath(rest string) {
	ends := "#\r"
	if l.tokens[0].Text == "catalog" {
		if rest[0] == ',' {
			l.emit(ClassOperator, l.at+1, ",")
			return
		}
		ends = "#\r \t,"
	}
	if n := strings.IndexAny(rest, ends); n == 0 {
		l.scanBadChar(rest)
		return
	} else if n > 0 {
		rest = rest[:n]
	}
	if l.tokens[len(l.tokens)-1].isWord("from") {
		rest = sheetWord.Split(rest, 2)[0]
	}
	rest = strings.TrimRight(rest, " \t")
	for i, r := range rest {
		if r == '\u00A0' || r == '\u200B' || r == '\uFEFF' {
			l.reportChar(l.at+i, r)
		}
	}
	l.emit(ClassString, l.at+len(rest), rest)
}

var unescape = strings.NewReplacer(`\"`, `"`, `\\`, `\`)

// scanString reads from an opening quote of the given size to any of closers.
func (l *lexer) scanString(rest string, size int, closers string) {
	escaped := false
	for i, r := range rest[size:] {
		if !escaped && strings.ContainsRune(closers, r) {
			l.emit(ClassString, l.at+size+i+utf8.RuneLen(r), unescape.Replace(rest[size:size+i]))
			return
		}
		escaped = !escaped && r == '\\'
	}
	if n := strings.LastIndex(rest, "”"); n > 0 {
		l.reportChar(l.at+n, '”').replace(`"`)
	}
	l.addProblem(l.at, l.at+len(rest), CodeString, "this string is not closed: it needs a `\"` before the end of the line")
	l.emit(ClassString, l.at+len(rest), rest[size:])
}

// foreign maps other languages' operators to ours.
var foreign = [][2]string{
	{"===", "="}, {"!==", "!="}, {"==", "="}, {"&&", "and"}, {"||", "or"}, {"<>", "!="}, {"~=", "!="},
	{"=>", ">="}, {"=<", "<="}, {":=", "="}, {"//", "#"},
}

func (l *lexer) scanMark(rest string) {
	if len(rest) > 1 && strings.IndexByte("=&|<>/*", rest[1]) >= 0 && l.scanForeign(rest) {
		return
	}
	switch c := rest[0]; {
	case (c == '!' || c == '<' || c == '>') && len(rest) > 1 && rest[1] == '=':
		l.emit(ClassOperator, l.at+2, rest[:2])
	case strings.IndexByte("+-*/=<>()[].,%", c) >= 0:
		if c == '(' || c == '[' {
			l.open = append(l.open, int32(l.at))
		} else if (c == ')' || c == ']') && len(l.open) > 0 {
			l.open = l.open[:len(l.open)-1]
		}
		l.emit(ClassOperator, l.at+1, rest[:1])
	case strings.HasPrefix(rest, "×"):
		l.emit(ClassOperator, l.at+len("×"), "*")
	default:
		l.scanBadChar(rest)
	}
}

func (l *lexer) scanForeign(rest string) bool {
	for _, pair := range foreign {
		theirs, ours := pair[0], pair[1]
		if rest[0] != theirs[0] || !strings.HasPrefix(rest, theirs) {
			continue
		}
		end := l.at + len(theirs)
		l.addProblem(l.at, end, CodeForeign, "write `%s` in place of `%s`", ours, theirs).replace(ours)
		switch {
		case ours == "#":
			l.at += len(rest)
		case IsName(ours):
			l.emit(ClassName, end, ours)
		default:
			l.emit(ClassOperator, end, ours)
		}
		return true
	}
	switch {
	case rest[1] == '=' && strings.IndexByte("+-*/", rest[0]) >= 0:
		l.addProblem(l.at, l.at+2, CodeForeign,
			"there is no `%s`: a modifier is written `Stat %c 5`, and a change `set a.Stat = a.Stat %[2]c 5`", rest[:2], rest[0])
	case rest[:2] == "**":
		l.addProblem(l.at, l.at+2, CodeForeign, "there is no `**`: write `pow(a, b)`")
	default:
		return false
	}
	l.emit(ClassOperator, l.at+2, rest[:1])
	return true
}
