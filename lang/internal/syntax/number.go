package syntax

import (
	"cmp"
	"strings"

	"ledger/internal/num"
	"ledger/lang/internal/diag"
)

// unitSpellings maps what people write for a unit to what the language does.
var unitSpellings = map[string]string{
	"s": "s", "S": "s", "sec": "s", "secs": "s", "second": "s", "seconds": "s",
	"ms": "ms", "tick": " tick", "ticks": " ticks",
}

// LongUnits maps what people write for the longer units to what the language does. Apart from its number, such a
// word may be a name, as in `max 9 min 1`.
var LongUnits = map[string]string{
	"min": "min", "mins": "min", "minute": "min", "minutes": "min", "h": "h", "hr": "h", "hrs": "h", "hour": "h", "hours": "h",
	"d": "d", "day": "d", "days": "d",
}

// suffixUnits are the units that are written straight after a number's digits.
var suffixUnits = map[string]Unit{"ms": Milliseconds, "s": Seconds, "min": Minutes, "h": Hours, "d": Days}

// scanNumber reads digits and all that clings to them, so that `1e3` is one mistake.
func (l *lexer) scanNumber(rest string) {
	n := 0
	for n < len(rest) && (isDigit(rest[n]) || rest[n] == '.' || rest[n] == '_' && isDigit(rest[n-1]) && n+1 < len(rest) && isDigit(rest[n+1])) {
		n++
	}
	digits, suffix := rest[:n], rest[n:n+wordLength(rest[n:])]
	end := l.at + n + len(suffix)
	whole, fraction, pointed := strings.Cut(digits, ".")
	addProblem := func(format string, args ...any) *problem {
		return l.addProblem(l.at, end, CodeNumber, "%s "+format, append([]any{diag.Quote(l.text[l.at:end])}, args...)...)
	}
	switch spelled := cmp.Or(unitSpellings[suffix], LongUnits[suffix]); {
	case strings.Contains(fraction, "."):
		addProblem("is not a number: it has more than one point")
	case whole == "":
		addProblem("needs a digit before its point").replace("0" + digits + suffix)
	case pointed && fraction == "":
		addProblem("needs a digit after its point").replace(whole + suffix)
	case suffix == "" || suffixUnits[suffix] != Percent:
		l.checkDigits(digits, fraction, end, addProblem)
	case spelled != "":
		addProblem("is written `%s`", digits+spelled).replace(digits + spelled)
	case suffix[0] == '_':
		addProblem("is not a number: a `_` may stand only between two digits").replace(strings.ReplaceAll(digits+suffix, "_", ""))
	case suffix[0]|0x20 == 'e' && (len(suffix) == 1 || isDigit(suffix[1])):
		addProblem("is not a number: there are no exponents, so write all its digits")
	default:
		addProblem("is neither a number nor a name: a name cannot start with a digit, and the units are `%%`, `ticks`, `ms`, `s`, `min`, `h` and `d`")
	}
	l.emit(ClassNumber, end, digits)
}

func (l *lexer) checkDigits(digits, fraction string, end int, addProblem func(string, ...any) *problem) {
	const places = 6
	if len(strings.TrimRight(strings.ReplaceAll(fraction, "_", ""), "0")) > places {
		addProblem("has too many digits after its point: a number is kept to %d places", places)
	} else if _, ok := millionths(digits); !ok {
		addProblem("is too large: numbers reach about 9.2 million million")
	}
	// `max(1,500)` is two numbers, but nobody writes one as `000`.
	if rest := l.text[end:]; len(rest) >= 4 && rest[:2] == ",0" && isDigit(rest[2]) && isDigit(rest[3]) {
		l.addProblem(end, end+1, CodeNumber, commaInNumber).replace("")
	}
}

const commaInNumber = "a number has no comma in it: write a thousand as `1000` or `1_000`, and a half as `0.5`"

func millionths(digits string) (int64, bool) {
	if digits = strings.ReplaceAll(digits, "_", ""); strings.Contains(digits, ".") {
		digits = strings.TrimSuffix(strings.TrimRight(digits, "0"), ".")
	}
	n, err := num.Parse(digits)
	return int64(n), err == nil
}
