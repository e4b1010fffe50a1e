package analysis

import (
	"regexp"

	"ledger/lang/internal/syntax"
)

// scope is what a line being typed can name, besides what its catalog declares.
type scope struct {
	top    syntax.Stmt    // the whole declaration that it lies in, or nil
	setups []*syntax.Play // of its file

	line                  syntax.Stmt // as far as it is typed
	locals, params, words []string
	rows                  map[string]string // the table of each local that holds a row, and of `it`
	template              bool
	event                 string // that its rule hears
	landed                bool   // the rule runs after the event
}

// enter follows the last line of each block down to the line being typed.
func (s *scope) enter(decls []syntax.Stmt) {
	s.words, s.rows = []string{"none", "now"}, map[string]string{}
	for _, setup := range s.setups {
		s.declare(setup.Body)
	}
	for body := decls; len(body) > 0; {
		s.declare(body[:len(body)-1])
		s.line, body = body[len(body)-1], nil
		syntax.Blocks(s.line, func(block []syntax.Stmt) { body = block })
		s.open(s.line, len(body) > 0)
	}
	if s.line != nil && hasSelector(s.line.Where().Raw()) {
		s.words = append(s.words, "it")
		s.noteRows("it", s.line)
	}
}

// declare takes the names that finished lines leave behind.
func (s *scope) declare(lines []syntax.Stmt) {
	for _, line := range lines {
		var name *syntax.Name
		switch line := line.(type) {
		case *syntax.Let:
			if !line.Measure {
				name = line.Name
				s.noteRows(name.Text, line)
			}
		case *syntax.Create:
			name = line.As
		case *syntax.Launch:
			name = line.As
		case *syntax.Find:
			name = line.Name
		case *syntax.Absorb:
			name = line.As
		default:
		}
		if name != nil {
			s.locals = append(s.locals, name.Text)
		}
	}
}

// open takes the names that a line gives to its own rest, and to its block if the cursor is there.
func (s *scope) open(line syntax.Stmt, inBlock bool) {
	var params []*syntax.Name
	switch line := line.(type) {
	case *syntax.Def:
		params, s.template = line.Params, line.Template
		s.words = append(s.words, defWords[line.Kind]...)
	case *syntax.Each:
		s.words = append(s.words, defWords[line.Kind]...)
	case *syntax.Formula:
		params, s.words = line.Params, append(s.words, "holder")
	case *syntax.Routine:
		params, s.words = line.Params, append(s.words, "holder")
	case *syntax.For:
		if inBlock {
			s.locals = append(s.locals, line.Name.Text)
			s.noteRows(line.Name.Text, line)
		}
	case *syntax.Launch:
		if inBlock {
			s.declare([]syntax.Stmt{line})
			s.words = append(s.words, "target")
		}
	case *syntax.Rule:
		s.event, s.landed, s.words = line.Event.Text, line.After, append(s.words, "event")
	case *syntax.Lasts:
		if line.Timer != nil {
			s.event, s.landed, s.words = line.Timer.Event.Text, true, append(s.words, "event")
		}
	case *syntax.On:
		if line.AtEnd {
			s.words = append(s.words, "expired")
		}
	case *syntax.AddTo:
		s.words = append(s.words, "portion")
	case *syntax.Simple:
		if line.Word == "scale" {
			s.words = append(s.words, "portion")
		}
	default:
	}
	for _, param := range params {
		s.params = append(s.params, param.Text)
	}
}

var defWords = map[string][]string{
	"archetype": {"holder"}, "effect": {"holder", "source", "stacks"}, "ability": {"holder", "target"},
}

// hasSelector reports whether a line has reached a part of a selector that tests each candidate.
var hasSelector = regexp.MustCompile(`\b(where|lowest|highest|weight|sum)\b`).MatchString

var readsRows = regexp.MustCompile(`\brows? of (\pL[\pL\d_]*)|= (\pL[\pL\d_]*)\[[^\],]*\]$`)

// noteRows records the table whose rows a line gives to a name, if it gives any.
func (s *scope) noteRows(name string, line syntax.Stmt) {
	delete(s.rows, name)
	if match := readsRows.FindStringSubmatch(line.Where().Raw()); match != nil {
		s.rows[name] = match[1] + match[2]
	}
}
