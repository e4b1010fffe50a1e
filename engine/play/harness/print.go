package harness

import (
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"ledger/lang"
)

// A Tone is what a line means to its reader, which a terminal may show as a colour.
type Tone int

// The tones.
const (
	Plain Tone = iota
	Good
	Warning
	Bad
)

// A Printer writes reports. It replaces control characters, so that a user's text cannot control the terminal.
type Printer struct {
	W io.Writer
	// Paint, if it is set, colours a line.
	Paint func(Tone, string) string
}

// IsTerminalControl reports whether a character can move a terminal's cursor, or reorder the text around it.
func IsTerminalControl(r rune) bool {
	return r != '\n' && r != '\t' && unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)
}

// Say writes text and a final newline. The tone applies to the first line.
func (p Printer) Say(tone Tone, format string, args ...any) {
	text := strings.Map(func(r rune) rune {
		if IsTerminalControl(r) {
			return utf8.RuneError
		}
		return r
	}, strings.TrimSuffix(fmt.Sprintf(format, args...), "\n")+"\n")
	if p.Paint != nil && tone != Plain {
		first, rest, _ := strings.Cut(text, "\n")
		text = p.Paint(tone, first) + "\n" + rest
	}
	_, _ = io.WriteString(p.W, text) // a failed write cannot be reported anywhere
}

// Diagnostics writes each diagnostic with its source line.
func (p Printer) Diagnostics(diagnostics []lang.Diagnostic) {
	for _, d := range diagnostics {
		tone := Bad
		if d.Severity == lang.SeverityWarning {
			tone = Warning
		}
		p.Say(tone, "%s", d.Render())
	}
}

// Plural writes "1 play" or "2 plays".
func Plural(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", count, noun)
}
