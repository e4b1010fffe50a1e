package syntax

import (
	"slices"
	"strings"
)

// advanceLine makes the next line the current one.
func (p *parser) advanceLine() {
	if n := len(p.tokens) - 1; p.recording && n > 0 {
		p.tokens[0].First, p.tokens[0].Depth = true, uint8(p.blocks)
		p.recorded = append(p.recorded, p.tokens[:n]...)
	}
	if p.errors.Errors() == maxErrors {
		p.errors.Errorf(p.source.Span(p.at, p.at), CodeLimit, "there are 100,000 errors above: the rest of the file was not read")
		p.at = len(p.text)
	}
	for {
		p.nextLine()
		p.pos, p.keywordAsName, p.broken, p.tried, p.renames, p.namedAt = 0, 0, false, p.tried[:0], nil, 0
		if len(p.tokens) > 1 || p.width < 0 {
			return
		}
		// A line with nothing but a stray character belongs to no block.
		if p.reportProblem(); p.errors.Errors() == maxErrors {
			p.advanceLine()
			return
		}
	}
}

func (p *parser) reportProblem() {
	if found := p.problem; found != nil {
		at := p.source.Span(found.start, found.end)
		if entry, first := p.report(at, found.code, "%s", found.message); first && found.fixable {
			entry.Replace(at, found.fix)
		}
	}
}

// block reads the lines that are deeper than a header's width.
func (p *parser) block(in scope, header int) (body []Stmt) {
	indent, width := p.indent, p.width
	if header < 0 {
		indent, width = "", 0
	}
	for previous := indent; p.width > header; {
		p.reportProblem()
		misindented := p.indent != indent
		if misindented && p.indent != previous {
			p.reportIndent(indent, width)
		}
		previous = p.indent
		body = p.line(in, body, misindented, max(width, p.width))
	}
	return body
}

func (p *parser) reportIndent(indent string, width int) {
	at := p.spanOf(p.tok())
	switch {
	case indent != "" && strings.Contains(p.indent, "\t") != strings.Contains(indent, "\t") || p.width == width:
		p.report(at, CodeIndent, "this line mixes tabs and spaces with the rest of its block: indent them all alike")
	case p.width > width:
		p.report(at, CodeIndent, "this line is indented deeper, but no line above opens a block for it")
	default:
		p.report(at, CodeIndent, "this line's indentation matches no block above it")
	}
}

// line reads one line and its block, and adds it to body. A misindented line
// is part of a run whose indentation has been reported.
func (p *parser) line(in scope, body []Stmt, misindented bool, deepest int) []Stmt {
	width, indent, first := p.width, p.indent, *p.tok()
	s := p.header(in)
	if s == nil {
		p.broken = p.broken || misindented
		s = p.badLine(in)
	}
	if !p.atEnd() {
		p.expected("")
	}
	branch, isElse := s.(*Branch)
	if isElse && !continues(body, branch) {
		p.report(p.spanOf(&first), CodeMisplaced, "this `else` follows no `if` or `wait` at the same indentation")
	}
	head := s.Head()
	end := p.tokens[len(p.tokens)-1].End
	*head = Line{Span{Source: p.source, Start: first.Start, End: end}, end, p.broken, p.renames}
	p.last = end
	if table, ok := s.(*Table); ok && table.Path == nil {
		p.tableRows(table, width)
		return append(body, s)
	}
	p.advanceLine()

	block, inner, needed := p.blockOf(s, in)
	switch {
	case block == nil:
		if _, bad := s.(*BadLine); bad || head.Broken && !misindented {
			p.skip(deepest)
		}
	case p.width <= width:
		if needed && !head.Broken && (p.width < width || p.indent == indent) {
			head.Broken = true
			p.errors.Errorf(head.Span, CodeNoBlock, "`%s` needs a block: indent the lines that it runs below it", first.Text)
		}
	case p.blocks == MaxNesting:
		head.Broken = true
		p.errors.Errorf(head.Span, CodeLimit, "blocks are nested past the limit: nesting may be %d deep", MaxNesting)
		p.skip(width)
	default:
		p.blocks++
		*block = p.block(inner, width)
		p.blocks--
	}
	head.BlockEnd = p.last
	if chain, ok := s.(*If); ok {
		chain.Branches[0].Line = *head
	}
	if isElse {
		return attach(body, branch)
	}
	return append(body, s)
}

// skip passes over the block of a line that could not be understood.
func (p *parser) skip(header int) {
	for p.width > header {
		p.last = p.tokens[len(p.tokens)-1].End
		p.advanceLine()
	}
}

// header reads a line without its block, or returns nil if it is of no kind that
// the scope takes.
func (p *parser) header(in scope) Stmt {
	if in == inEffect && p.atModifier() {
		return p.modifier()
	}
	t := p.tok()
	if in == inPick {
		return p.option()
	}
	if p.offer(in.words()...); in == inEffect {
		p.offerNames(WantStat)
	}
	if t.Class != ClassName || in.holdsStatements() && (p.peek(1).is("=") || p.peek(1).is(".")) {
		return nil
	}
	var s Stmt
	switch word := p.keyword(); in {
	case inCatalog:
		s = p.declaration(word)
	case inPlayFile:
		s = p.playDeclaration(word)
	case inPick: // read above
	case inWords:
		s = p.wordsLine(word)
	case inArchetype:
		s = p.archetypeLine(word)
	case inEffect:
		s = p.effectLine(word)
	case inAbility:
		s = p.abilityLine(word)
	case inPlay:
		s = p.step(word)
	case inStatements:
		s = p.statement(word)
	}
	if s == nil {
		p.pos, t.Class = 0, ClassName
	}
	return s
}

// blockOf says where a line keeps its block, what may appear in it, and whether
// it must have one.
func (p *parser) blockOf(s Stmt, in scope) (block *[]Stmt, inner scope, needed bool) {
	inner = inStatements
	if in == inPlay {
		inner = inPlay
	}
	switch s := s.(type) {
	case *Def:
		return &s.Body, defScopes[s.Kind], false
	case *Each:
		return &s.Body, defScopes[s.Kind], false
	case *Pick:
		return &s.Body, inPick, true
	case *Play:
		return &s.Body, inPlay, false
	case *Routine:
		return &s.Body, inStatements, false
	case *Wait, *Launch, *Together, *Option:
		return &s.(hasBlock).block().Body, inStatements, true
	case *Stat, *Pool, *List:
		// Any other line that is indented under one of these is more likely indented by mistake.
		list, isList := s.(*List)
		if next := p.tok(); (!isList || list.Word == "portions") && (next.Class == classCursor || slices.ContainsFunc(inWords.words(), next.isWord)) {
			return &s.(hasBlock).block().Body, inWords, false
		}
	case *If:
		return &s.Branches[0].Body, inner, true
	case *Branch:
		if s.ofWait {
			inner = inStatements
		}
		return &s.Body, inner, true
	default:
		if b, ok := s.(hasBlock); ok {
			return &b.block().Body, inner, true
		}
	}
	return nil, in, false
}

var defScopes = map[string]scope{"archetype": inArchetype, "effect": inEffect, "ability": inAbility}

// continues reports whether an `else` may follow the last line of body.
func continues(body []Stmt, branch *Branch) bool {
	if len(body) == 0 {
		return false
	}
	switch s := body[len(body)-1].(type) {
	case *If:
		return s.Branches[len(s.Branches)-1].Cond != nil
	case *Wait:
		branch.ofWait = true
		return s.Else == nil && branch.Cond == nil
	case *BadLine:
		return true // it may be a misspelled `if`
	default:
	}
	return false
}

// attach joins an `else` to the line that it continues, or leaves a BadLine.
func attach(body []Stmt, branch *Branch) []Stmt {
	if continues(body, branch) {
		switch s := body[len(body)-1].(type) {
		case *If:
			s.Branches, s.BlockEnd = append(s.Branches, branch), branch.BlockEnd
			return body
		case *Wait:
			s.Else, s.BlockEnd = branch, branch.BlockEnd
			return body
		default:
		}
	}
	branch.Broken = true
	return append(body, &BadLine{Line: branch.Line})
}
