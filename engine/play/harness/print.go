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
	Doubtful
	Bad
)

// A Printer writes reports. Nothing that a user wrote can steer a terminal through it.
type Printer struct {
	W io.Writer
	// Paint, if it is set, colours a line.
	Paint func(Tone, string) string
}

// Steers reports whether a character can move a terminal's cursor, or reorder the text around it.
func Steers(r rune) bool {
	return r != '\n' && r != '\t' && unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)
}

// Say writes some lines, the first of them in a tone, and ends the last.
func (p Printer) Say(tone Tone, format string, args ...any) {
	text := strings.Map(func(r rune) rune {
		if Steers(r) {
			return utf8.RuneError
		}
		return r
	}, strings.TrimSuffix(fmt.Sprintf(format, args...), "\n")+"\n")
	if p.Paint != nil && tone != Plain {
		first, rest, _ := strings.Cut(text, "\n")
		text = p.Paint(tone, first) + "\n" + rest
	}
	_, _ = io.WriteString(p.W, text) // there is nowhere left to report it
}

// Diagnostics writes each with its source line.
func (p Printer) Diagnostics(diagnostics []lang.Diagnostic) {
	for _, d := range diagnostics {
		tone := Bad
		if d.Severity == lang.SeverityWarning {
			tone = Doubtful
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
