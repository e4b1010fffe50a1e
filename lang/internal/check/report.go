package check

import (
	"fmt"
	"iter"
	"strings"

	"ledger/lang/internal/diag"
)

// origin says how the current line came to be checked, which its diagnostics must show.
type origin struct {
	line         Span
	lineUse      *templateUse // the use of the template that the line belongs to
	calledAt     Span         // the call that gave a formula or a routine its argument types
	usedArgument bool         // an argument of the template was substituted on this line
	quiet        bool         // the parser has reported the line
}

// reportKey lets one mistake be reported once, though its line is checked for each use of a template or each list
// of argument types. Where an argument had a part in it, each use is a mistake of its own.
type reportKey struct {
	at, use  Span
	severity diag.Severity
}

type reporter struct {
	list     diag.List
	reported map[reportKey]bool
	topics   map[string]bool
}

func newReporter() reporter {
	return reporter{reported: map[reportKey]bool{}, topics: map[string]bool{}}
}

// problem is a diagnostic that can be added to. It is empty if it was not worth reporting.
type problem struct{ diag.Entry }

func (r *reporter) report(o origin, severity diag.Severity, at Span, code diag.Code, format string, args ...any) problem {
	key := reportKey{at: at, severity: severity}
	for f := o.lineUse; f != nil && o.usedArgument; f = f.outer {
		key.use = f.site
	}
	if o.quiet || r.reported[key] {
		return problem{}
	}
	if len(r.reported) >= maxReports && (severity == diag.Warning || r.list.Errors() > 0) {
		if severity == diag.Error && r.first("reports") {
			r.list.Errorf(at, CodeLimit, "there are more than %d errors, and the rest are not shown", maxReports)
		}
		return problem{}
	}
	r.reported[key] = true
	p := problem{r.list.Add(diag.Diagnostic{Place: at.Place(), Severity: severity, Code: code, Message: fmt.Sprintf(format, args...)})}
	if o.lineUse != nil && !within(at, o.line) {
		p.note(o.line, "the template %s puts it here", quote(o.lineUse.template.Name))
	}
	for f := o.lineUse; f != nil; f = f.outer {
		if f.site.Source != nil && !within(at, f.site) {
			p.note(f.site, "the template %s is used here", quote(f.template.Name))
		}
	}
	if o.calledAt.Source != nil {
		p.note(o.calledAt, "with the arguments of this call")
	}
	return p
}

// first is true once for each topic: some errors are about the whole catalog, wherever they are noticed.
func (r *reporter) first(topic string) bool {
	seen := r.topics[topic]
	r.topics[topic] = true
	return !seen
}

func (c *checker) errorf(at Span, code diag.Code, format string, args ...any) problem {
	return c.noteCell(c.report(c.origin, diag.Error, at, code, format, args...), at)
}

func (c *checker) warnf(at Span, code diag.Code, format string, args ...any) problem {
	return c.noteCell(c.report(c.origin, diag.Warning, at, code, format, args...), at)
}

// limit reports, once, that a limit is passed.
func (c *checker) limit(at Span, format string, args ...any) {
	if !c.quiet && c.first(format) {
		c.errorf(at, CodeLimit, format, args...)
	}
}

// countTerms counts terms towards the catalog's limit, and is false once that is passed.
func (c *checker) countTerms(terms int, at Span) bool {
	if c.terms > maxTerms {
		return false
	}
	if c.terms += terms; c.terms > maxTerms {
		c.tooLarge(at)
	}
	return c.terms <= maxTerms
}

func (c *checker) tooLarge(at Span) {
	c.terms = maxTerms + 1
	c.limit(at, "with its templates filled in and all that is inherited, the catalog is past the limit of 10,000,000 terms")
}

func (p problem) note(at Span, format string, args ...any) problem {
	if p.Diagnostic != nil {
		p.Notef(at, format, args...)
	}
	return p
}

// noteAt is note, except that it says nothing of a built-in, which has no place.
func (p problem) noteAt(at Span, text string) problem {
	if at.Source == nil {
		return p
	}
	return p.note(at, "%s", text)
}

// suggest ends the message with what to write in place of a span, and offers that as the fix.
func (p problem) suggest(at Span, text string) problem {
	if p.Diagnostic != nil {
		p.Message += "; did you mean " + quote(text) + "?"
		p.Replace(at, text)
	}
	return p
}

// offer makes an edit the fix, if there is one.
func (p problem) offer(fix *edit) {
	if p.Diagnostic != nil && fix != nil {
		p.Replace(fix.at, fix.text)
	}
}

func (p problem) suggestNearest(at Span, name string, candidates iter.Seq[string]) problem {
	if p.Diagnostic != nil {
		p.DidYouMean(at, name, candidates)
	}
	return p
}

func quote(text string) string { return diag.Quote(text) }

func quoteSpan(at Span) string { return quote(oneLine(at)) }

// cycleText writes names that lead back to the first of them, and leaves out the middle of a long cycle.
func cycleText(length int, name func(int) string) string {
	const shown = 12
	var b strings.Builder
	for i := range min(length, shown) {
		b.WriteString(name(i) + " -> ")
	}
	if length > shown {
		fmt.Fprintf(&b, "(%d more) -> ", length-shown)
	}
	return b.String() + name(0)
}
