package sheet

import (
	"cmp"
	"encoding/xml"
	"strconv"
	"strings"
)

// The size of a worksheet.
const lastRow, lastColumn = 1 << 20, 1 << 14

// parseReference reads a reference such as AB12. It gives 0 for a part that is missing or out of range.
func parseReference(text string) (row, column int) {
	digits := strings.TrimLeft(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ")
	for _, letter := range text[:min(len(text)-len(digits), 4)] {
		column = column*26 + int(letter-'A'+1)
	}
	if row, _ = strconv.Atoi(digits); row < 0 || row > lastRow || column > lastColumn {
		return 0, 0
	}
	return row, column
}

func (w *workbook) readSheet(part string) (*grid, error) {
	g, row, column := &grid{}, Row{}, 0
	err := w.walk(part, func(d *xml.Decoder, e *xml.StartElement) error {
		switch e.Name.Local {
		case "row":
			number, _ := parseReference(attribute(e, "r"))
			err := g.add(row)
			row, column = Row{Number: max(number, row.Number+1)}, 0
			return err
		case "c":
			_, at := parseReference(attribute(e, "r"))
			cell, err := w.readCell(d, e)
			if column = max(at, column+1); column > lastColumn {
				return errDamaged
			}
			if cell.Column = column; cell.Raw != "" {
				row.Cells = append(row.Cells, cell)
			}
			return err
		case "mergeCell":
			from, to, _ := strings.Cut(attribute(e, "ref"), ":")
			var merged area
			merged.top, merged.left = parseReference(from)
			merged.bottom, merged.right = parseReference(to)
			g.merges = append(g.merges, merged)
		}
		return nil
	})
	return g, cmp.Or(err, g.add(row))
}

// content reads to the end of a cell or a shared string, and returns its text. It joins runs in different fonts, and
// leaves out hints for pronunciation.
func content(d *xml.Decoder, element string) (text string, hasFormula bool, err error) {
	var joined []byte
	for inValue, inHint := false, false; ; {
		token, err := d.RawToken()
		if err != nil {
			return "", false, errDamaged
		}
		switch t := token.(type) {
		case xml.StartElement:
			name := t.Name.Local
			inValue, inHint, hasFormula = name == "v" || name == "t", inHint || name == "rPh", hasFormula || name == "f"
		case xml.CharData:
			if inValue && !inHint {
				joined = append(joined, t...)
			}
		case xml.EndElement:
			if inValue = false; t.Name.Local == element {
				return string(joined), hasFormula, nil
			}
		}
	}
}

func (w *workbook) readCell(d *xml.Decoder, e *xml.StartElement) (cell Cell, err error) {
	value, hasFormula, err := content(d, "c")
	kind, s := attribute(e, "t"), style{}
	if i, err := strconv.Atoi(attribute(e, "s")); err == nil && i >= 0 && i < len(w.styles) {
		s = w.styles[i]
	}
	if kind == "s" && value != "" {
		i, err := strconv.Atoi(value)
		if err != nil || i < 0 || i >= len(w.strings) {
			return cell, errDamaged
		}
		value = w.strings[i]
	}
	// Excel writes the CR of a line break in this way.
	cell.Raw = strings.TrimSpace(strings.ReplaceAll(value, "_x000D_", ""))
	switch isNumber := kind == "" || kind == "n"; {
	case cell.Raw == "" && hasFormula && kind != "str":
		cell = Cell{Raw: "=", Text: "=", Garbled: true, Problem: "this formula has no saved result; open the file in a spreadsheet program, and save it"}
	case cell.Raw == "":
	case kind == "b":
		cell.Raw = map[bool]string{true: "TRUE", false: "FALSE"}[cell.Raw == "1"]
	case kind == "d" || isNumber && s.isDate:
		cell.Text, cell.Problem, cell.Garbled = cell.Raw, dateProblem, true
	case isNumber:
		number, err := strconv.ParseFloat(cell.Raw, 64)
		if err != nil {
			return cell, errDamaged
		}
		// A spreadsheet keeps 15 digits, and the rest is noise.
		cell.Text = strconv.FormatFloat(number, 'g', 15, 64)
		if _, isPlain := plainFraction(cell.Text); !isPlain || s.unit != "" {
			setNumber(&cell, cell.Text, s.unit)
		}
		cell.Raw = cell.Text
	default:
		cell.unit = s.unit
	}
	return cell, err
}
