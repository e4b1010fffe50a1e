package sheet

import (
	"fmt"
	"math/big"
	"regexp"
	"strings"
)

const (
	units  = `%|ms|s|min|h|d|ticks?`
	months = `(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)`
)

var (
	numberForm = regexp.MustCompile(`^([-+−]?)([.,]?\d(?:[\d.,'’ \x{A0}\x{202F}]*\d)?)([eE][-+]?\d{1,2})?[ \x{A0}\x{202F}]?(` + units + `)?$`)
	// twoWayForm matches a number whose only mark may be a decimal mark, or may separate thousands.
	twoWayForm  = regexp.MustCompile(`^[1-9]\d{0,2}[.,]\d{3}$`)
	groupedForm = regexp.MustCompile(`^(?:\d*|[1-9]\d{0,2}(?:[., '’\x{A0}\x{202F}]\d{3})+)$`)
	dateForm    = regexp.MustCompile(`(?i)^(?:\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}(?:[ T].*)?|\d{1,2}/\d{1,2}|\d{1,2}:\d\d(?::\d\d)?(?: [AP]M)?|` +
		`\d{1,2}[- ]` + months + `(?:-\d+)?|` + months + `-\d+|\d\d\. ?\pL{3})$`)
	errorForm = regexp.MustCompile(`^(?:#[\pL/0]+[!?]|#N/?[AV]|Err:\d+|###+)$`)
)

// checkboxes holds the numbers that a spreadsheet's own formulas take these cells for.
var checkboxes = map[string]string{"TRUE": "1", "FALSE": "0"}

const dateProblem = "this cell is a date or a time; the spreadsheet may have made it from a number such as 1.5 or 1/2. " +
	"Format the cell as a number, and type it again"

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func allDigits(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r < '0' || r > '9' })
}

// plainFraction returns the decimals of a number that is already spelled as setNumber would spell it. Most numbers are,
// and this test is far quicker than a pattern.
func plainFraction(text string) (fraction string, ok bool) {
	const maxDecimals = 6
	whole, fraction, hasPoint := strings.Cut(strings.TrimPrefix(text, "-"), ".")
	return fraction, whole != "" && allDigits(whole) && allDigits(fraction) &&
		(!hasPoint || fraction != "" && len(fraction) <= maxDecimals && !strings.HasSuffix(fraction, "0"))
}

// A numberReader reads the numbers of one file, whose other cells may show which decimal mark it uses.
type numberReader struct {
	separator                    rune
	decimalPoints, decimalCommas bool
}

func newNumberReader(rows []Row, separator rune) *numberReader {
	n := &numberReader{separator: separator}
	for _, row := range rows {
		for _, cell := range row.Cells {
			point, comma := strings.Count(cell.Raw, "."), strings.Count(cell.Raw, ",")
			if cell.Text != "" || point+comma != 1 || point == 1 && n.decimalPoints || comma == 1 && n.decimalCommas {
				continue
			}
			if parts := numberForm.FindStringSubmatch(cell.Raw); parts != nil && !twoWayForm.MatchString(parts[2]) {
				// To a spreadsheet 1.5s is text, so it keeps its point among numbers that are saved with commas.
				isDuration := parts[4] != "" && parts[4] != "%"
				n.decimalPoints, n.decimalCommas = n.decimalPoints || point == 1 && !isDuration, n.decimalCommas || comma == 1
			}
		}
	}
	return n
}

// isDecimal reports whether the mark in digits such as 1,125 is surely a decimal mark.
func (n *numberReader) isDecimal(digits string) bool {
	// A spreadsheet writes no zero at the end of a fraction, unless it is told to.
	looksDecimal := !strings.HasSuffix(digits, "0")
	if strings.Contains(digits, ",") {
		return looksDecimal && n.decimalCommas && !n.decimalPoints
	}
	return !n.decimalCommas && (n.separator != ';' || n.decimalPoints)
}

// read sets a cell's Text, and perhaps its Problem.
func (n *numberReader) read(cell *Cell) {
	cell.Text = cell.Raw
	pointed := strings.Replace(cell.Raw, ",", ".", 1)
	if fraction, ok := plainFraction(pointed); ok && (len(fraction) != 3 || n.isDecimal(cell.Raw)) {
		cell.Text = pointed
		return
	}
	if number, ok := checkboxes[cell.Raw]; ok {
		cell.Text = number
		return
	}
	parts := numberForm.FindStringSubmatch(cell.Raw)
	if parts == nil || !n.readNumber(cell, parts[1], parts[2], parts[3], parts[4]) {
		if dateForm.MatchString(cell.Raw) {
			cell.Problem = dateProblem
		} else if errorForm.MatchString(cell.Raw) {
			cell.Problem = "this cell shows the spreadsheet's error " + cell.Raw
		}
	}
}

// readNumber is false if the marks among the digits make no number.
func (n *numberReader) readNumber(cell *Cell, sign, digits, exponent, unit string) bool {
	whole, fraction := digits, ""
	if i := strings.LastIndexAny(digits, ".,"); i >= 0 && strings.IndexByte(digits, digits[i]) == i {
		whole, fraction = digits[:i], digits[i+1:]
	}
	if !groupedForm.MatchString(whole) || !allDigits(fraction) {
		return false
	}
	whole = strings.Map(func(r rune) rune {
		if r > '9' || r < '0' {
			return -1
		}
		return r
	}, whole)
	const shownDecimals, firstShortened = 5, "E+11"
	switch {
	case exponent == "" && twoWayForm.MatchString(digits) && !n.isDecimal(digits):
		cell.Problem = fmt.Sprintf("`%s` could mean %s or %s; write it with no mark between the thousands, or with another number of decimals",
			cell.Raw, sign+whole+fraction+unit, sign+strings.TrimSuffix(strings.TrimRight(whole+"."+fraction, "0"), ".")+unit)
	case len(fraction) == shownDecimals && len(exponent) == len(firstShortened) && exponent[1] == '+' && exponent[2:] >= firstShortened[2:]:
		cell.Problem = fmt.Sprintf("the spreadsheet has shortened this number to `%s`, and lost its last digits; format the cell as a number", cell.Raw)
	default:
		setNumber(cell, strings.Replace(sign, "−", "-", 1)+"0"+whole+"."+fraction+"0"+exponent, unit)
	}
	return true
}

// setNumber rounds a decimal number to the millionth, which also removes a formula's floating-point noise.
func setNumber(cell *Cell, decimal, unit string) {
	const maxLength = 60
	value, ok := new(big.Rat), false
	if len(decimal) <= maxLength {
		_, ok = value.SetString(decimal)
	}
	if !ok {
		cell.Problem = "this number has too many digits"
		return
	}
	text := strings.TrimSuffix(strings.TrimRight(value.FloatString(6), "0"), ".")
	if text == "-0" {
		text = "0"
	}
	if strings.HasPrefix(unit, "tick") {
		unit = " " + unit
	}
	cell.Text = text + unit
}
