package diag

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// BOM is the byte order mark that some editors put at the start of a file.
const BOM = "\uFEFF"

// stride is how many bytes lie between two entries of Source.runes.
const stride = 256

// Source is a file's text, exactly as it was saved. It never changes.
type Source struct {
	Path string
	Text string
	// Derived is set if Text is not the file's own bytes, as for a spreadsheet. No fix is then offered in it.
	Derived bool

	lines []int32 // the offset at which each line starts
	runes []int32 // the characters before each stride, so that a column costs the same on any line
}

// NewSource indexes text, which must be shorter than 2 GiB.
func NewSource(path, text string) *Source {
	s := &Source{Path: path, Text: text}
	at := len(text) - len(strings.TrimPrefix(text, BOM))
	s.lines = make([]int32, 0, strings.Count(text, "\n")+1)
	for {
		s.lines = append(s.lines, int32(at))
		n := strings.IndexByte(text[at:], '\n')
		if n < 0 {
			break
		}
		at += n + 1
	}
	s.runes = make([]int32, len(text)/stride+1)
	for i := 1; i < len(s.runes); i++ {
		s.runes[i] = s.runes[i-1] + int32(runeStarts(text[(i-1)*stride:i*stride]))
	}
	return s
}

func runeStarts(text string) (n int) {
	for i := range len(text) {
		if utf8.RuneStart(text[i]) {
			n++
		}
	}
	return n
}

func (s *Source) runesBefore(offset int) int {
	return int(s.runes[offset/stride]) + runeStarts(s.Text[offset-offset%stride:offset])
}

// Span covers the bytes from start up to end.
func (s *Source) Span(start, end int) Span { return Span{s, int32(start), int32(end)} }

// Lines is the number of lines, counting the one after a final line break.
func (s *Source) Lines() int { return len(s.lines) }

// LineOf is the line, from 1, that holds the byte at offset.
func (s *Source) LineOf(offset int) int {
	n, _ := slices.BinarySearch(s.lines, int32(offset)+1)
	return max(n, 1)
}

// Line covers line n, from 1, without its line break.
func (s *Source) Line(n int) Span {
	start, end := int(s.lines[n-1]), len(s.Text)
	if n < len(s.lines) {
		end = int(s.lines[n]) - 1
	}
	if end > start && s.Text[end-1] == '\r' {
		end--
	}
	return s.Span(start, end)
}

// Position gives the line and column of the byte at offset.
func (s *Source) Position(offset int) Position {
	offset = min(max(offset, int(s.lines[0])), len(s.Text))
	line := s.LineOf(offset)
	return Position{offset, line, s.runesBefore(offset) - s.runesBefore(int(s.lines[line-1])) + 1}
}

// Span is a run of bytes in a source. The zero Span is nowhere.
type Span struct {
	Source     *Source
	Start, End int32
}

// Where returns s, so that whatever embeds a Span can say where it is.
func (s Span) Where() Span { return s }

// Raw is the text that s covers.
func (s Span) Raw() string {
	if s.Source == nil {
		return ""
	}
	return s.Source.Text[s.Start:s.End]
}

// LineNumber is the line, from 1, on which s starts, or 0 for nowhere.
func (s Span) LineNumber() int {
	if s.Source == nil {
		return 0
	}
	return s.Source.LineOf(int(s.Start))
}

// Through covers s, last, and all between. They must share a source.
func (s Span) Through(last Span) Span { return Span{s.Source, s.Start, last.End} }

// Holds reports whether offset is within s or at its end, as a cursor may be.
func (s Span) Holds(offset int) bool { return int(s.Start) <= offset && offset <= int(s.End) }

// Place works out the lines and columns of s.
func (s Span) Place() Place {
	if s.Source == nil {
		return Place{}
	}
	return Place{s.Source.Path, s.Source.Position(int(s.Start)), s.Source.Position(int(s.End)), s.Source}
}

// Position is a point in a file.
type Position struct {
	Offset int `json:"offset"` // bytes from the start of the file, a BOM included
	Line   int `json:"line"`   // from 1; 0 when the whole file is meant
	Column int `json:"column"` // characters (code points), from 1
}

// Place is a range of a file, from Start up to End.
type Place struct {
	File  string   `json:"file"`
	Start Position `json:"start"`
	End   Position `json:"end"`

	source *Source
}

// SpanOf is the span that p was made from.
func SpanOf(p Place) Span { return Span{p.source, int32(p.Start.Offset), int32(p.End.Offset)} }
