package syntax

import (
	"strings"

	"ledger/internal/num"
	"ledger/lang/internal/diag"
)

// unitSpellings maps what people write for a unit to what the language does.
var unitSpellings = map[string]string{
	"s": "s", "S": "s", "sec": "s", "secs": "s", "second": "s", "seconds": "s",
	"ms": "ms", "tick": " tick", "ticks": " ticks",
}

// scanNumber reads digits and all that clings to them, so that `1e3` is one mistake.
func (l *lexer) scanNumber(rest string) {
	n := 0
	for n < len(rest) && (isDigit(rest[n]) || rest[n] == '.') {
		n++
	}
	digits, suffix := rest[:n], rest[n:n+wordLength(rest[n:])]
	end := l.at + n + len(suffix)
	whole, fraction, pointed := strings.Cut(digits, ".")
	addProblem := func(format string, args ...any) *problem {
		return l.addProblem(l.at, end, CodeNumber, "%s "+format, append([]any{diag.Quote(l.text[l.at:end])}, args...)...)
	}
	switch {
	case strings.Contains(fraction, "."):
		addProblem("is not a number: it has more than one point")
	case whole == "":
		addProblem("needs a digit before its point").replace("0" + digits + suffix)
	case pointed && fraction == "":
		addProblem("needs a digit after its point").replace(whole + suffix)
	case suffix == "" || suffix == "s" || suffix == "ms":
		l.checkDigits(digits, fraction, end, addProblem)
	case unitSpellings[suffix] != "":
		addProblem("is written `%s`", digits+unitSpellings[suffix]).replace(digits + unitSpellings[suffix])
	case suffix[0] == '_':
		addProblem("is not a number: write its digits with nothing between them").replace(strings.ReplaceAll(digits+suffix, "_", ""))
	case suffix[0]|0x20 == 'e' && (len(suffix) == 1 || isDigit(suffix[1])):
		addProblem("is not a number: there are no exponents, so write all its digits")
	default:
		addProblem("is neither a number nor a name: a name cannot start with a digit, and the units are `%%`, `s`, `ms` and `ticks`")
	}
	l.emit(ClassNumber, end, digits)
}

func (l *lexer) checkDigits(digits, fraction string, end int, addProblem func(string, ...any) *problem) {
	const places = 6
	if len(strings.TrimRight(fraction, "0")) > places {
		addProblem("has too many digits after its point: a number is kept to %d places", places)
	} else if _, ok := millionths(digits); !ok {
		addProblem("is too large: numbers reach about 9.2 million million")
	}
	// `max(1,500)` is two numbers, but nobody writes one as `000`.
	if rest := l.text[end:]; len(rest) >= 4 && rest[:2] == ",0" && isDigit(rest[2]) && isDigit(rest[3]) {
		l.addProblem(end, end+1, CodeNumber, commaInNumber).replace("")
	}
}

const commaInNumber = "a number has no comma in it: write a thousand as `1000`, and a half as `0.5`"

func millionths(digits string) (int64, bool) {
	if strings.Contains(digits, ".") {
		digits = strings.TrimSuffix(strings.TrimRight(digits, "0"), ".")
	}
	n, err := num.Parse(digits)
	return int64(n), err == nil
}
