package syntax

import (
	"slices"

	"ledger/lang/internal/diag"
)

// maxErrors stops a large file of nonsense from filling memory with messages.
const maxErrors = 100_000

// parser reads a line's tokens by recursive descent. A line gets one error at
// most: after it, every part that is asked for comes back empty, so no rule of
// the grammar needs to handle failure.
type parser struct {
	lexer
	path   string
	play   bool
	source *diag.Source
	errors diag.List

	pos           int       // the current token
	last          int32     // where the last token taken ends
	broken        bool      // the line has had its error
	tried         []string  // the keywords that the current token was not
	keywordAsName int       // a joining word such as `to` that was taken for a name, or 0
	blocks        int       // how deep in blocks
	nesting       int       // how deep in an expression
	terms         int       // operands so far in this expression
	amountNesting int       // 1 more than the nesting of an amount that a name may follow, or 0
	lastsPart     lastsPart // of the `lasts` line that is being read
	namedAt       int       // the `(` that starts a `(VALUE)`, and so is no call; or 0
	renames       []Rename  // on this line
	inCoordinates bool      // in coordinates, where `a (b)` is no call

	recording bool
	recorded  []Token
	next      Next
}

func (p *parser) tok() *Token { return &p.tokens[p.pos] }

func (p *parser) peek(n int) *Token { return &p.tokens[min(p.pos+n, len(p.tokens)-1)] }

func (p *parser) atEnd() bool { return p.tok().Class == classEnd }

func (p *parser) spanOf(t *Token) Span { return Span{Source: p.source, Start: t.Start, End: t.End} }

// since covers all that has been taken from start on.
func (p *parser) since(start int32) Span {
	return Span{Source: p.source, Start: start, End: max(start, p.last)}
}

func (p *parser) take() *Token {
	t := p.tok()
	if t.Class != classEnd {
		p.pos++
		p.last = t.End
	}
	p.tried = p.tried[:0]
	return t
}

// offer notes keywords that could appear here, for completion.
func (p *parser) offer(words ...string) {
	if p.tok().Class == classCursor {
		p.next.Words = append(p.next.Words, words...)
	}
}

// offerNames notes kinds of name that could appear here, for completion.
func (p *parser) offerNames(want Want) {
	if p.tok().Class == classCursor {
		p.next.Want |= want
	}
}

// keyword takes the current token as a keyword.
func (p *parser) keyword() string {
	p.tok().Class = ClassKeyword
	return p.take().Text
}

// oneOf takes and returns one of the keywords, or returns "".
func (p *parser) oneOf(words ...string) string {
	if t := p.tok(); t.Class == ClassName && slices.Contains(words, t.Text) {
		return p.keyword()
	}
	p.offer(words...)
	p.tried = append(p.tried, words...)
	return ""
}

func (p *parser) accept(word string) bool { return p.oneOf(word) != "" }

// need is oneOf where the line cannot do without it.
func (p *parser) need(words ...string) string {
	word := p.oneOf(words...)
	if word != "" || p.broken {
		if word == "" {
			p.skipLine()
		}
		return word
	}
	if taken := &p.tokens[p.keywordAsName]; p.keywordAsName > 0 && slices.Contains(words, taken.Text) {
		p.fail(p.spanOf(taken), CodeExpected, "expected %s before `%s`", taken.Want, taken.Text)
		return ""
	}
	quoted := make([]string, len(words))
	for i, w := range words {
		quoted[i] = "`" + w + "`"
	}
	p.expected(either(quoted))
	return ""
}

// clause takes one of a line's optional parts, which may come in any order but
// only once. seen is kept between calls with the same words.
func (p *parser) clause(seen *uint, words ...string) string {
	for i, word := range words {
		t := p.tok()
		if *seen&(1<<i) == 0 {
			if p.accept(word) {
				*seen |= 1 << i
				return word
			}
		} else if t.isWord(word) {
			p.fail(p.spanOf(t), CodeRepeated, "`%s` is given twice on this line", word)
		}
	}
	return ""
}

func (p *parser) acceptMark(mark string) bool {
	if !p.tok().is(mark) {
		return false
	}
	if t := p.take(); mark == "," || mark == ")" || mark == "[" || mark == "]" || mark == "." || mark == "%" {
		t.Tight = true
	}
	if mark == "(" || mark == "[" || mark == "." {
		p.tok().Tight = true
	}
	return true
}

func (p *parser) needMark(mark string) {
	if !p.acceptMark(mark) {
		p.expected("`" + mark + "`")
	}
}

func (p *parser) name(want Want) *Name {
	t := p.tok()
	if t.Class != ClassName {
		p.offerNames(want)
		p.expected(want.String())
		return &Name{Span: p.since(p.last)}
	}
	if p.keywordAsName == 0 && (t.Text == "to" || t.Text == "from" || t.Text == "on" || t.Text == "in" || t.Text == "then") {
		p.keywordAsName = p.pos
	}
	t.Want = want
	p.take()
	return &Name{p.spanOf(t), t.Text}
}

// newName reads a name that is being declared, and any `was` with its older names.
func (p *parser) newName() *Name { return p.was(p.name(WantNew), true) }

// newNameInList is newName where a comma starts the next name, so `was` takes only one.
func (p *parser) newNameInList() *Name { return p.was(p.name(WantNew), false) }

// was reads the older names of a name, if they come next. Without a name after it, `was` is itself a name.
func (p *parser) was(name *Name, several bool) *Name {
	p.offer("was")
	if next := p.peek(1); !p.tok().isWord("was") || next.Class != ClassName && next.Class != classCursor {
		return name
	}
	p.keyword()
	old := []*Name{p.name(WantOld)}
	for several && p.acceptMark(",") {
		old = append(old, p.name(WantOld))
	}
	p.renames = append(p.renames, Rename{name, withoutMissing(old)})
	return name
}

// newNames reads the names that a list declares. It ends at any of stops.
func (p *parser) newNames(stops ...string) []*Name {
	names := []*Name{p.newName()}
	for len(p.renames) == 0 && (p.acceptMark(",") || p.atName(WantNew, stops...)) {
		names = append(names, p.name(WantNew))
		if t := p.tok(); t.isWord("was") && p.peek(1).Class == ClassName {
			p.fail(p.spanOf(t), CodeExpected, "`was` needs a line that declares one name: put %s on a line of its own", diag.Quote(names[len(names)-1].Text))
		}
	}
	return withoutMissing(names)
}

// atName reports whether a name comes next. One of stops is a name only as the
// last word of its line, where it can start nothing.
func (p *parser) atName(want Want, stops ...string) bool {
	p.offerNames(want)
	t := p.tok()
	return t.Class == ClassName && (!slices.Contains(stops, t.Text) || p.peek(1).Class == classEnd)
}

// names reads one or more. Commas between them let a list go on to the next line.
func (p *parser) names(want Want, stops ...string) []*Name {
	names := []*Name{p.name(want)}
	for p.acceptMark(",") || p.atName(want, stops...) {
		names = append(names, p.name(want))
	}
	return withoutMissing(names)
}

// withoutMissing drops the name that could not be read, which can only be the last.
func withoutMissing(names []*Name) []*Name {
	if n := len(names) - 1; n >= 0 && names[n].Text == "" {
		return names[:n]
	}
	return names
}

func (p *parser) quoted() *String {
	t := p.tok()
	if t.Class != ClassString {
		p.expected("words in double quotes")
		return &String{Span: p.since(p.last)}
	}
	p.take()
	return &String{p.spanOf(t), t.Text}
}

func (p *parser) filePath() *String {
	if t := p.tok(); t.Class != ClassString || t.Text == "" {
		p.offerNames(WantPath)
		p.expected("a file")
	}
	return p.quoted()
}
