package diag

import (
	"regexp"
	"strings"
)

var allowComment = regexp.MustCompile(`#.*\ballow((?:,? +L\d+)+)`)

// allowed reports whether the line of a warning ends in a comment such as `# allow L310`.
func allowed(d *Diagnostic) bool {
	const longestComment = 1000 // so that a long line with many warnings is not searched whole for each
	if d.Severity != Warning || d.source == nil {
		return false
	}
	line := d.source.Line(d.Start.Line).Raw()
	match := allowComment.FindStringSubmatch(line[max(len(line)-longestComment, 0):])
	return match != nil && strings.Contains(match[1], string(d.Code))
}

// AllowFix returns the edit that allows a warning on its line, or nil if it cannot be allowed.
func AllowFix(d Diagnostic) *Fix {
	if d.Severity != Warning || d.source == nil {
		return nil
	}
	line := d.source.Line(d.Start.Line)
	at, text := len(strings.TrimRight(line.Raw(), " \t")), "  # allow "+string(d.Code)
	if match := allowComment.FindStringIndex(line.Raw()); match != nil {
		at, text = match[1], ", "+string(d.Code)
	}
	at += int(line.Start)
	return &Fix{d.source.Span(at, at).Place(), text}
}
