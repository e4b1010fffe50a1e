package sheet

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"regexp"
	"strings"
)

// An .xlsx file is a zip of XML parts. We read the few parts that hold values ourselves, because a library for all of
// the format would add megabytes to every game.

// maxPartSize limits each part once it is unpacked.
const maxPartSize = 64 << 20

var errDamaged = errors.New("it is not an .xlsx workbook, or it is damaged or has a password; save it again as .xlsx")

type workbook struct {
	parts   map[string]*zip.File
	strings []string
	styles  []style
}

// A style is what a cell's number format says about its value.
type style struct {
	isDate bool
	unit   string
}

func readWorkbook(data []byte, sheetName string) (*grid, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, errDamaged
	}
	w := &workbook{parts: map[string]*zip.File{}}
	for _, file := range archive.File {
		w.parts[strings.ToLower(file.Name)] = file
	}
	part, err := w.findSheet(sheetName)
	if err != nil {
		return nil, err
	}
	if err := w.readStrings(); err != nil {
		return nil, err
	}
	if err := w.readStyles(); err != nil {
		return nil, err
	}
	return w.readSheet(part)
}

// walk calls visit with the start of each element of a part, except those inside an element that visit reads.
// A missing part has no elements.
func (w *workbook) walk(name string, visit func(*xml.Decoder, *xml.StartElement) error) error {
	file := w.parts[strings.ToLower(name)]
	if file == nil {
		return nil
	}
	// The zip reader refuses to unpack more than this size.
	if file.UncompressedSize64 > maxPartSize {
		return errors.New("it is past the limit of 64 MiB for a sheet once unpacked")
	}
	reader, err := file.Open()
	if err != nil {
		return errDamaged
	}
	defer reader.Close()
	for decoder := xml.NewDecoder(reader); ; {
		token, err := decoder.RawToken()
		if start, ok := token.(xml.StartElement); ok {
			err = visit(decoder, &start)
		}
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case errors.Is(err, errTooLarge):
			return err
		case err != nil:
			return errDamaged
		}
	}
}

func attribute(element *xml.StartElement, name string) string {
	for _, a := range element.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

// findSheet returns the name of the part that holds a sheet.
func (w *workbook) findSheet(name string) (part string, err error) {
	var names []string
	id := ""
	if err := w.walk("xl/workbook.xml", func(_ *xml.Decoder, e *xml.StartElement) error {
		if e.Name.Local == "sheet" {
			names = append(names, attribute(e, "name"))
			isHidden := strings.HasSuffix(strings.ToLower(attribute(e, "state")), "hidden")
			if id == "" && (name == "" && !isHidden || strings.EqualFold(strings.TrimSpace(attribute(e, "name")), name)) {
				id = attribute(e, "id")
			}
		}
		return nil
	}); err != nil {
		return "", err
	}
	if id == "" && name != "" && names != nil {
		const maxListed = 12
		return "", fmt.Errorf("it has no sheet `%s`; its sheets include %s", name, strings.Join(names[:min(len(names), maxListed)], ", "))
	}
	err = w.walk("xl/_rels/workbook.xml.rels", func(_ *xml.Decoder, e *xml.StartElement) error {
		if target, isAbsolute := strings.CutPrefix(attribute(e, "Target"), "/"); id != "" && attribute(e, "Id") == id {
			if part = target; !isAbsolute {
				part = path.Join("xl", target)
			}
		}
		return nil
	})
	if err == nil && w.parts[strings.ToLower(part)] == nil {
		err = errDamaged
	}
	return part, err
}

func (w *workbook) readStrings() error {
	return w.walk("xl/sharedStrings.xml", func(d *xml.Decoder, e *xml.StartElement) error {
		if e.Name.Local != "si" {
			return nil
		}
		if len(w.strings) == maxCells {
			return errTooLarge
		}
		text, _, err := content(d, "si")
		w.strings = append(w.strings, text)
		return err
	})
}

var (
	// builtInDates matches the ids of the formats for dates and times that a workbook need not declare.
	builtInDates = regexp.MustCompile(`^(?:1[4-9]|2[0-27-9]|3[0-6]|4[5-7]|5[0-8])$`)
	// formatLiterals matches the parts of a number format that are not codes: text, colours, and padding.
	formatLiterals = regexp.MustCompile(`"[^"]*"|\[[^\]]*\]|[\\_*].`)
	formatUnit     = regexp.MustCompile(`^[0#.,]+(?:\\? )?(?:" ?(ms|s|min|h|d|ticks?)"|\\([shd]))$`)
)

func styleOf(id, format string) style {
	if unit := formatUnit.FindStringSubmatch(format); unit != nil {
		return style{unit: unit[1] + unit[2]}
	}
	if format == "" {
		return style{isDate: builtInDates.MatchString(id)}
	}
	return style{isDate: strings.ContainsAny(strings.ToLower(formatLiterals.ReplaceAllString(format, "")), "dmyhs")}
}

func (w *workbook) readStyles() error {
	declared, inCellStyles := map[string]style{}, false
	return w.walk("xl/styles.xml", func(_ *xml.Decoder, e *xml.StartElement) error {
		switch id := attribute(e, "numFmtId"); e.Name.Local {
		case "numFmt":
			declared[id] = styleOf(id, attribute(e, "formatCode"))
		case "cellXfs", "cellStyleXfs":
			inCellStyles = e.Name.Local == "cellXfs"
		case "xf":
			s, isDeclared := declared[id]
			if !isDeclared {
				s = styleOf(id, "")
			}
			if inCellStyles {
				w.styles = append(w.styles, s)
			}
		}
		return nil
	})
}
