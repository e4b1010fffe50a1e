package syntax

import (
	"slices"
	"strings"

	"ledger/lang/internal/diag"
)

const badCitation = "`from` is followed by one word and a colon, as in `from design: ten a second`"

// report gives the line its one error, unless it has had it.
func (p *parser) report(at Span, code diag.Code, format string, args ...any) (entry diag.Entry, first bool) {
	if p.broken {
		return diag.Entry{}, false
	}
	p.broken = true
	return p.errors.Errorf(at, code, format, args...), true
}

// fail reports an error and skips the rest of the line.
func (p *parser) fail(at Span, code diag.Code, format string, args ...any) {
	p.report(at, code, format, args...)
	p.skipLine()
}

func (p *parser) skipLine() { p.pos, p.broken = len(p.tokens)-1, true }

// expected fails at the current token. An empty what means the end of the line.
func (p *parser) expected(what string) {
	defer p.skipLine()
	if p.broken || p.explainCommonMistake() {
		return
	}
	t := p.tok()
	at := p.spanOf(t)
	found := diag.Quote(at.Raw())
	var entry diag.Entry
	switch {
	case t.Class == classEnd:
		entry, _ = p.report(at, CodeExpected, "expected %s after %s", what, diag.Quote(p.spanOf(&p.tokens[max(p.pos-1, 0)]).Raw()))
	case what == "":
		entry, _ = p.report(at, CodeExpected, "expected the end of the line, not %s", found)
	default:
		entry, _ = p.report(at, CodeExpected, "expected %s, not %s", what, found)
	}
	if t.Class == ClassName {
		entry.DidYouMean(at, t.Text, slices.Values(p.tried))
	}
}

// explainCommonMistake reports the common typos that "expected this" would describe badly.
func (p *parser) explainCommonMistake() bool {
	if p.pos == 0 {
		return false
	}
	t, before := p.tok(), &p.tokens[p.pos-1]
	switch at := p.spanOf(t); {
	case p.splitsNumber(t):
		p.report(at, CodeNumber, commaInNumber)
	case p.splitsNumber(before):
		p.report(p.spanOf(before), CodeNumber, commaInNumber)
	case p.reportDetachedUnit():
	case t.is("-") && before.Class == ClassName && before.End == t.Start && p.peek(1).Class == ClassName && p.peek(1).Start == t.End:
		entry, _ := p.report(at, CodeExpected, "a name cannot hold a `-`: write %s", diag.Quote(before.Text+"_"+p.peek(1).Text))
		entry.Replace(at, "_")
	case t.is(",") && p.nesting == 0 && p.tokens[0].Text == "base" && p.peek(1).Class == ClassName:
		entry, _ := p.report(at, CodeExpected, "a `base` line gives one stat: put %s on a `base` line of its own", diag.Quote(p.peek(1).Text))
		entry.Replace(at, LineBreak(p.text)+p.indent+"base")
	case t.is(")") && p.nesting == 0 && p.peek(1).Class == classEnd && !before.is("(") && !before.is(","):
		entry, _ := p.report(at, CodeParen, "this `)` closes nothing")
		entry.Replace(at, "")
	case t.isWord("x") && startsOperand(p.peek(1)):
		entry, _ := p.report(at, CodeForeign, "`x` multiplies only at the start of a modifier: write `*`")
		entry.Replace(at, "*")
	case before.is("%") && t.Class == ClassNumber:
		entry, _ := p.report(p.spanOf(before), CodeForeign, "`%%` makes a percent: for a remainder, write `mod`")
		entry.Replace(p.spanOf(before), "mod")
	case t.isWord("from") && p.tokens[0].Text == "expect":
		p.report(at, CodeExpected, badCitation)
	case before.isWord("not") && p.pos > 1 && (p.tokens[p.pos-2].Text == "has" || p.tokens[p.pos-2].Text == "is"):
		p.report(p.spanOf(before), CodeForeign, "`not` goes before the whole test, as in `not holder %s %s`", p.tokens[p.pos-2].Text, t.Text)
	default:
		return false
	}
	return true
}

func (p *parser) splitsNumber(t *Token) bool {
	return t.is(",") && int(t.End) < len(p.text) && isDigit(p.text[t.Start-1]) && isDigit(p.text[t.End])
}

// reportDetachedUnit reports a unit of time that stands apart from its number.
func (p *parser) reportDetachedUnit() bool {
	t, before := p.tok(), &p.tokens[p.pos-1]
	unit := unitSpellings[t.Text]
	if t.Class != ClassName || before.Class != ClassNumber || unit == "" || strings.HasPrefix(unit, " ") {
		return false
	}
	at := p.spanOf(before).Through(p.spanOf(t))
	if entry, first := p.report(at, CodeNumber, "%s is written `%s`", diag.Quote(at.Raw()), before.Text+unit); first {
		entry.Replace(at, before.Text+unit)
	}
	p.skipLine()
	return true
}

// badLine reports a line whose first word has no place in its block.
func (p *parser) badLine(in scope) *BadLine {
	bad := &BadLine{}
	for i := range p.tokens {
		if t := &p.tokens[i]; t.Class == ClassName {
			bad.Words = append(bad.Words, &Name{p.spanOf(t), t.Text})
		}
	}
	if !p.broken {
		p.explainLine(in)
	}
	p.skipLine()
	return bad
}

func (p *parser) explainLine(in scope) {
	t, second := p.tok(), p.peek(1)
	at := p.spanOf(t)
	word := diag.Quote(at.Raw())
	switch places := placesFor(t.Text); {
	case t.Class != ClassName:
		p.report(at, CodeUnknownLine, "a line cannot start with %s; to go on from the line above, put the whole in parentheses", word)
	case in.holdsStatements() && (second.is("=") || second.is(".")):
		p.report(at, CodeUnknownLine, "a statement starts with a keyword: `set` changes a value, and `let` names a new one")
	case in != inEffect && places == "" && (second.is("+") || second.is("-") || second.is("*") || second.isWord("x")):
		p.report(at, CodeMisplaced, "a modifier belongs directly in an effect, not %s", in)
	case (in == inCatalog || in == inPlayFile) && isImport(t.Text):
		ours := in.words()[0]
		entry, _ := p.report(at, CodeForeign, "write `%s` in place of %s", ours, word)
		entry.Replace(at, ours)
	case in == inPlayFile && t.Text == "use":
		entry, _ := p.report(at, CodeMisplaced, "a play file names its rules with `catalog`, not `use`")
		entry.Replace(at, "catalog")
	case places != "":
		p.report(at, CodeMisplaced, "%s belongs %s, not %s", word, places, in)
	case in == inArchetype && (second.Class == ClassNumber || second.is("=")):
		p.report(at, CodeUnknownLine, "no line starts with %s %s: a stat is given as `base %s 10`, and a pool as `with %[3]s = 10`", word, in, t.Text)
	case in.holdsStatements() && t.Text == "elif":
		entry, _ := p.report(at, CodeForeign, "write `else if` in place of `elif`")
		entry.Replace(at, "else if")
	default:
		entry, _ := p.report(at, CodeUnknownLine, "no line starts with %s %s", word, in)
		entry.DidYouMean(at, t.Text, slices.Values(in.words()))
		if entry.Fix == nil && in == inEffect {
			entry.Notef(Span{}, "a modifier is a stat, then `+`, `-`, `x` or `=`, then an amount, with spaces between")
		}
	}
}
