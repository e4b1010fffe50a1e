package sheet

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// readText reads a .csv or .tsv file.
func readText(data []byte, tabs bool) (*grid, error) {
	text, _, err := transform.String(unicode.BOMOverride(transform.Nop), string(data))
	if err != nil || strings.ContainsRune(text, 0) {
		return nil, errors.New("it is not a text file; save it as CSV UTF-8, or give a workbook the extension .xlsx")
	}
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	separator := '\t'
	if first, rest, _ := strings.Cut(text, "\n"); len(first) == len("sep=;") && strings.HasPrefix(first, "sep=") {
		// Excel reads this line as the separator, and does not show it as a row.
		return readRecords(rest, rune(first[len(first)-1]), 1)
	} else if !tabs || !strings.Contains(text, "\t") {
		separator = guessSeparator(text)
	}
	g, err := readRecords(text, separator, 0)
	if _, isQuoting := errors.AsType[quoteError](err); isQuoting && tabs {
		// Google Sheets quotes no cell of a .tsv file, so each quotation mark is a part of the text.
		return readRecords(quoteAll(text), separator, 0)
	}
	return g, err
}

func quoteAll(text string) string {
	return `"` + strings.NewReplacer(`"`, `""`, "\t", "\"\t\"", "\n", "\"\n\"").Replace(text) + `"`
}

func newReader(text string, separator rune) *csv.Reader {
	r := csv.NewReader(strings.NewReader(text))
	r.Comma, r.FieldsPerRecord, r.ReuseRecord, r.TrimLeadingSpace = separator, -1, true, separator != '\t'
	return r
}

// guessSeparator returns the character that splits the most of the first rows. A comma loses a tie, because it may be
// a decimal comma.
func guessSeparator(text string) (best rune) {
	const sampleBytes, sampleRows = 1 << 16, 50
	best, bestCount := ',', 0
	for _, separator := range "\t;," {
		r, count := newReader(text[:min(len(text), sampleBytes)], separator), 0
		for range sampleRows {
			if record, err := r.Read(); err == nil && len(record) > 1 {
				count++
			}
		}
		if count > bestCount {
			best, bestCount = separator, count
		}
	}
	return best
}

type quoteError struct{ line int }

func (e quoteError) Error() string {
	return fmt.Sprintf(`line %d has a quotation mark out of place; put the whole cell in quotation marks, and write "" for each one inside it`, e.line)
}

// readRecords reads text that starts after some skipped lines of its file.
func readRecords(text string, separator rune, skipped int) (*grid, error) {
	g, r := &grid{separator: separator}, newReader(text, separator)
	// The reader takes far more memory for a cell than the text does.
	if strings.Count(text, string(separator)) > 4*maxCells {
		return nil, errTooLarge
	}
	innerLines := 0 // the line breaks inside cells so far, which start no row
	for {
		record, err := r.Read()
		if errors.Is(err, io.EOF) {
			return g, nil
		} else if parseErr, ok := errors.AsType[*csv.ParseError](err); ok {
			return nil, quoteError{parseErr.StartLine + skipped}
		} else if err != nil {
			return nil, fmt.Errorf("%q cannot separate cells", separator)
		}
		line, _ := r.FieldPos(0)
		row := Row{Number: line - innerLines, Line: line + skipped}
		for i, field := range record {
			innerLines += strings.Count(field, "\n")
			cell := Cell{Raw: strings.TrimSpace(field), Column: i + 1}
			if !utf8.ValidString(cell.Raw) {
				cell.Raw = strings.ToValidUTF8(cell.Raw, "\uFFFD")
				cell.Text, cell.Problem, cell.Garbled = cell.Raw, "this cell is not in UTF-8; save the file as CSV UTF-8", true
			}
			if cell.Raw != "" {
				row.Cells = append(row.Cells, cell)
			}
		}
		if err := g.add(row); err != nil {
			return nil, err
		}
	}
}
