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
		// Some programs on Windows write the names with backslashes.
		w.parts[strings.ToLower(strings.ReplaceAll(file.Name, `\`, "/"))] = file
	}
	top, err := w.links("")
	if err != nil {
		return nil, err
	}
	id, err := w.findSheet(top["officeDocument"], sheetName)
	if err != nil {
		return nil, err
	}
	parts, err := w.links(top["officeDocument"])
	if err != nil {
		return nil, err
	}
	if w.parts[strings.ToLower(parts[id])] == nil {
		return nil, errDamaged
	}
	if err := w.readStrings(parts["sharedStrings"]); err != nil {
		return nil, err
	}
	if err := w.readStyles(parts["styles"]); err != nil {
		return nil, err
	}
	return w.readSheet(parts[id])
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

// findSheet returns the id of a sheet, from the part that lists the sheets.
func (w *workbook) findSheet(list, name string) (id string, err error) {
	var names []string
	if err := w.walk(list, func(_ *xml.Decoder, e *xml.StartElement) error {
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
	return id, nil
}

// links returns the parts that a part points to, by id and also by kind, such as "styles". The file's own links are
// those of "".
func (w *workbook) links(from string) (map[string]string, error) {
	folder, name := path.Split(from)
	parts := map[string]string{}
	return parts, w.walk(folder+"_rels/"+name+".rels", func(_ *xml.Decoder, e *xml.StartElement) error {
		target, isAbsolute := strings.CutPrefix(attribute(e, "Target"), "/")
		if !isAbsolute {
			target = path.Join(folder, target)
		}
		if e.Name.Local == "Relationship" {
			parts[attribute(e, "Id")], parts[path.Base(attribute(e, "Type"))] = target, target
		}
		return nil
	})
}

func (w *workbook) readStrings(part string) error {
	return w.walk(part, func(d *xml.Decoder, e *xml.StartElement) error {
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

func (w *workbook) readStyles(part string) error {
	declared, inCellStyles := map[string]style{}, false
	return w.walk(part, func(_ *xml.Decoder, e *xml.StartElement) error {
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
