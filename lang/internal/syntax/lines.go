package syntax

import (
	"fmt"
	"slices"
	"strings"

	"ledger/lang/internal/diag"
)

// tabWidth matters only where tabs and spaces are mixed.
const tabWidth = 4

// problem is an error that the lexer found, kept until its line is parsed.
type problem struct {
	start, end int
	code       diag.Code
	message    string
	fix        string
	fixable    bool
}

// lexer reads one line at a time, with its continuation lines.
type lexer struct {
	text    string
	at      int
	probing bool // the text ends at a cursor

	// The current line. Its tokens end in one of classEnd.
	tokens  []Token
	indent  string
	width   int      // of indent; -1 at the end of the file
	problem *problem // the first on the line
	full    bool     // it has passed a limit
	open    []int32  // where its open parentheses are

	inTable    bool // lines deeper than tableWidth are rows of cells
	tableWidth int

	// unclosed are parentheses known never to close. Remembering them keeps a
	// file full of them from being read once for each.
	unclosed []int32
}

func (l *lexer) addProblem(start, end int, code diag.Code, format string, args ...any) *problem {
	if l.problem != nil {
		return &problem{}
	}
	l.problem = &problem{start: start, end: end, code: code, message: fmt.Sprintf(format, args...)}
	return l.problem
}

func (p *problem) replace(text string) { p.fix, p.fixable = text, true }

// nextLine reads the next line that holds a token.
func (l *lexer) nextLine() {
	for {
		start := l.at
		if !l.readLine() {
			l.at = start
			l.readLine()
		}
		if len(l.tokens) > 0 || l.problem != nil || l.at == len(l.text) {
			break
		}
	}
	end := int32(l.at)
	switch {
	case len(l.tokens) > 0:
		end = l.tokens[len(l.tokens)-1].End
	case l.problem == nil:
		l.width = -1
	}
	l.tokens = append(l.tokens, Token{Class: classEnd, Start: end, End: end})
}

// readLine reports false when it has learnt that a parenthesis never closes,
// and so has read too far.
func (l *lexer) readLine() bool {
	l.tokens, l.open, l.problem, l.full = l.tokens[:0], l.open[:0], nil, false
	l.indent, l.width = indentOf(l.text[l.at:])
	if l.inTable && l.width > l.tableWidth {
		l.scanCells()
		return true
	}
	for {
		l.scanRow()
		if len(l.tokens) == 0 {
			return true
		}
		l.inTable = false
		last := &l.tokens[len(l.tokens)-1]
		if last.Class == classCursor || len(l.open) == 0 && (l.full || !last.is(",")) {
			return true
		}
		next := l.peekRow()
		ends := next.eof && !l.probing || next.startsLine && next.width <= l.width
		if len(l.open) == 0 {
			if ends {
				l.addProblem(int(last.Start), int(last.End), CodeExpected, "this line ends in a comma, but nothing follows it").replace("")
				l.tokens = l.tokens[:len(l.tokens)-1]
				return true
			}
		} else if _, known := slices.BinarySearch(l.unclosed, l.open[0]); known {
			if next.eof || next.keyword || next.width <= l.width {
				l.addProblem(int(l.open[0]), int(l.open[0])+1, CodeParen, "this `%c` is never closed", l.text[l.open[0]])
				return true
			}
		} else if ends {
			l.unclosed = slices.Clone(l.open)
			return false
		}
		l.at = next.start
	}
}

// row describes the next row of text that holds more than a comment.
type row struct {
	start, width int
	eof          bool
	keyword      bool // it starts with a word that may start a line
	startsLine   bool // and goes on as no expression could
}

func (l *lexer) peekRow() row {
	for at := l.at; ; {
		text, _, more := strings.Cut(l.text[at:], "\n")
		rest := strings.TrimSpace(text)
		if rest == "" || rest[0] == '#' {
			if !more {
				return row{start: at, eof: true}
			}
			at += len(text) + 1
			continue
		}
		next := row{start: at}
		_, next.width = indentOf(text)
		first := rest[:wordLength(rest)]
		rest = strings.TrimSpace(rest[len(first):])
		second := rest[:wordLength(rest)]
		next.keyword = placesFor(first) != ""
		next.startsLine = next.keyword && first != "if" && first != "else" &&
			(second != "" && !slices.Contains(joiningWords, second) || strings.HasPrefix(rest, `"`))
		return next
	}
}

// joiningWords may follow an operand within parentheses.
var joiningWords = strings.Fields("and or mod has is gone then else tick ticks having unless in within of where by ally enemy casting dying seen whose toward")

// indentOf reads look-alike spaces as spaces: they get an error of their own,
// and should not also break their block.
func indentOf(text string) (indent string, width int) {
	end, odd := len(text), false
	for i, r := range text {
		if r == '\t' {
			width += tabWidth - width%tabWidth
		} else if r == ' ' || isOddSpace(r) {
			width++
			odd = odd || r != ' '
		} else {
			end = i
			break
		}
	}
	if odd {
		return strings.Repeat(" ", width), width
	}
	return text[:end], width
}

func (t *Token) is(mark string) bool { return t.Class == ClassOperator && t.Text == mark }

func (t *Token) isWord(word string) bool { return t.Class == ClassName && t.Text == word }

// Width is how deep a line that starts with text is indented.
func Width(text string) int {
	_, width := indentOf(text)
	return width
}

// LineBreak returns the line break that a text's first line has.
func LineBreak(text string) string {
	if first, _, ok := strings.Cut(text, "\n"); ok && strings.HasSuffix(first, "\r") {
		return "\r\n"
	}
	return "\n"
}
