package syntax

import (
	"regexp"
	"strings"
	"unicode"

	"ledger/internal/num"
)

func (p *parser) table(string) Stmt {
	s := &Table{Name: p.newName()}
	if p.accept("from") {
		if s.Path = p.filePath(); p.accept("sheet") {
			s.Sheet = p.quoted()
		}
	}
	return s
}

// tableRows reads the rows under a table's line, which has the given width.
func (p *parser) tableRows(s *Table, width int) {
	p.inTable, p.tableWidth = true, width
	p.advanceLine()
	p.blocks++
	for p.width > width {
		p.reportProblem()
		s.Broken = s.Broken || p.broken
		start := int(p.tok().Start)
		row := []Cell{{Span: p.source.Span(start, start)}}
		for _, t := range p.tokens[:len(p.tokens)-1] {
			if t.is(",") {
				row = append(row, Cell{Span: p.source.Span(int(t.End), int(t.End))})
			} else {
				row[len(row)-1] = Cell{p.spanOf(&t), t.Text, t.Text}
			}
		}
		s.Rows, s.BlockEnd = append(s.Rows, row), p.tokens[len(p.tokens)-1].End
		p.last = s.BlockEnd
		p.advanceLine()
	}
	p.blocks--
	if s.Rows == nil && !s.Broken {
		s.Broken = true
		p.errors.Errorf(s.Span, CodeNoBlock, "a table needs its rows, indented below it, or a file: `table %s from FILE`", s.Name.Text)
	}
}

// scanCells reads one row of a table, and its line break. A cell runs to the next comma, unless it is in quotes.
func (l *lexer) scanCells() {
	line, _, _ := strings.Cut(l.text[l.at:], "\n")
	end, stop := l.at+len(line), l.at+len(strings.TrimRight(line, "\r"))
	for column, filled := int32(1), false; l.at < stop && l.text[l.at] != '#'; {
		rest, count := l.text[l.at:stop], len(l.tokens)
		if blank := len(rest) - len(strings.TrimLeftFunc(rest, unicode.IsSpace)); blank > 0 {
			l.at += blank
			continue
		}
		isComma := rest[0] == ','
		switch {
		case isComma:
			l.emit(ClassOperator, l.at+1, ",")
		case filled:
			l.addProblem(l.at, l.at+1, CodeExpected, "expected a comma after the quotes")
			l.at = stop
		case rest[0] == '"':
			l.scanString(rest, 1, `"`)
		default:
			if n := strings.IndexAny(rest, ",#"); n >= 0 {
				rest = rest[:n]
			}
			text := strings.TrimSpace(rest)
			l.emit(classOfCell(text), l.at+len(text), text)
		}
		if len(l.tokens) > count {
			l.tokens[count].Column = column
		}
		if filled = !isComma; isComma {
			column++
		}
	}
	l.at = min(end+1, len(l.text))
}

func classOfCell(text string) Class {
	if cellNumber.MatchString(text) {
		return ClassNumber
	}
	return ClassName
}

var cellNumber = regexp.MustCompile(`^([-+]?)(\d+(?:_\d+)*(?:\.\d*)?|\.\d+) ?(%|ms|s|min|h|d|ticks?)?$`)

// NameFrom makes a name of a heading or a key by dropping the characters that a name cannot hold.
func NameFrom(text string) string {
	return strings.Map(func(r rune) rune {
		if IsWordPart(r) {
			return r
		}
		return -1
	}, text)
}

// Value returns what a cell holds: a number, a percent or a duration, with any sign; a *Name or a *KindName; a *String
// if it is none of those; or nil if it is empty. A number with more than six places is rounded, as a spreadsheet shows it.
func (c Cell) Value() Expr {
	if c.Text == "" {
		return nil
	}
	match := cellNumber.FindStringSubmatch(c.Text)
	if match == nil {
		if kind, rest, _ := strings.Cut(c.Text, " "); kindWants[kind] != 0 && IsName(NameFrom(rest)) {
			return &KindName{c.Span, kind, &Name{c.Span, NameFrom(rest)}}
		}
		if name := NameFrom(c.Text); IsName(name) {
			return &Name{c.Span, name}
		}
		return &String{c.Span, c.Text}
	}
	const places = 6
	whole, fraction, _ := strings.Cut(match[2], ".")
	value, ok := millionths("0" + whole + "." + fraction[:min(len(fraction), places)])
	if ok && len(fraction) > places && fraction[places] >= '5' {
		rounded, inRange := num.Add(num.Num(value), 1)
		value, ok = int64(rounded), inRange
	}
	if !ok {
		return &String{c.Span, c.Text}
	}
	var x Expr = &Number{c.Span, value}
	switch unit := match[3]; unit {
	case "":
	case "tick", "ticks":
		x = &Quantity{c.Span, x, Ticks}
	default:
		x = &Quantity{c.Span, x, suffixUnits[unit]} // Percent is the zero Unit
	}
	if match[1] == "-" {
		x = &Unary{c.Span, Sub, x}
	}
	return x
}

// index reads `Table[Key]` or `Table[Key, Heading]`.
func (p *parser) index() Expr {
	x := &Index{Table: p.name(WantTable)}
	p.needMark("[")
	defer p.leave(p.enter())
	for _, want := range []Want{WantKey, WantHeading} {
		if p.offerNames(want); p.tok().Class == classCursor {
			p.next.Receiver = x
		}
		if x.Keys = append(x.Keys, p.expr()); want == WantHeading || !p.acceptMark(",") {
			break
		}
	}
	p.needMark("]")
	x.Span = p.since(x.Table.Start)
	return x
}
