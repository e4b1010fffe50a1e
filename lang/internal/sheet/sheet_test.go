package sheet

import (
	"archive/zip"
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
)

// show writes a table on one line, with a ? for each cell that has a problem.
func show(t *testing.T, name, data, sheet string) string {
	t.Helper()
	rows, err := Read(name, []byte(data), sheet)
	require.NoError(t, err, data)
	var lines []string
	for _, row := range rows {
		var cells []string
		for _, cell := range row.Cells {
			if cell.Problem != "" {
				cell.Text = "?"
			}
			cells = append(cells, cell.Text)
		}
		lines = append(lines, strings.Join(cells, "|"))
	}
	return strings.Join(lines, " / ")
}

func TestTextFilesAsProgramsSaveThem(t *testing.T) {
	const clean = "Name,Speed,Crit\nRat,1.5,20%\nÉlan,1.125,\n"
	tabs := strings.ReplaceAll(clean, ",", "\t")
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(tabs, "\n", "\r\n"))
	require.NoError(t, err)
	for name, data := range map[string]string{
		"clean.csv": clean, "tabs.tsv": tabs, "tabs.csv": tabs, "commas.tsv": clean, "wide.tsv": wide,
		"excel.CSV":  "\uFEFF" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"mac.csv":    strings.ReplaceAll(clean, "\n", "\r"),
		"german.csv": "Monster, neu;;\n;;\nName;Speed;Crit\nRat;1,5;20\u00A0%\n;;\nÉlan;1,125;\n",
		"google.csv": "Name,Speed,Crit\r\nRat,\"1,5\",\"20,00%\"\r\nÉlan,\"1,125\",",
		"sep.csv":    "sep=|\n" + strings.ReplaceAll(clean, ",", "|"),
		"quoted.csv": "\"Name\",\"Speed\",\"Crit\"\n\"Rat\",\"1.5\",\"20%\"\n\"Élan\",\"1.125\",\"\"\n",
		"typed.csv":  "Monsters; all of them\n\nName,  Speed, Crit \nRat,   1.50,  \"20%\"\n\nÉlan,  1.125\n\n",
		"moved.csv":  "Title,,,,,\n,Name,Speed,Crit,,\n,Rat,1.5,20%,,note\n,,,,,note\n,Élan,1.125,,,\n",
	} {
		assert.Equal(t, "Name|Speed|Crit / Rat|1.5|20% / Élan|1.125|", show(t, name, data, ""), name)
	}
	assert.Equal(t, "Name|A|B / Rat|1.5|0.5s / Bat|2.125|1s", show(t, "a.csv", "Name;A;B\nRat;1,5;0.5s\nBat;2,125;1s\n", ""))
	assert.Equal(t, "|Fire / Fire|2", show(t, "a.csv", ",Fire\nFire,2\n", ""))
	assert.Equal(t, "Name / Rat", show(t, "a.csv", "Name\nRat\n", ""))
	assert.Equal(t, `Name|Text / Rat|"Eek" it said / Bat|5"`, show(t, "a.tsv", "Name\tText\nRat\t\"Eek\" it said\nBat\t5\"\n", ""))
	assert.Equal(t, "Name|A|B / Rat|?|? / Bat|1|2", show(t, "a.csv", "Name,A,B\nRat,1,500,7\nBat,1,2\n", ""))
}

func TestRowsAndColumnsAreNumberedAsASpreadsheetShowsThem(t *testing.T) {
	rows, err := Read("a.csv", []byte("Title\n\n,Name,Text\n,Rat,\"two\nlines\"\n\n,Bat,\"1,5\"\n"), "")
	require.NoError(t, err)
	assert.Equal(t, Row{6, 7, []Cell{{Raw: "Bat", Text: "Bat", Column: 2}, {Raw: "1,5", Text: "1.5", Column: 3}}}, rows[2])
	assert.Equal(t, []string{"A", "Z", "AA", "XFD"}, []string{ColumnName(1), ColumnName(26), ColumnName(27), ColumnName(lastColumn)})
}

func TestCells(t *testing.T) {
	read := func(separator, text string) Cell {
		rows, err := Read("a.csv", []byte("A"+separator+"B\nx"+separator+`"`+text+`"`), "")
		require.NoError(t, err)
		return rows[1].Cells[1]
	}
	for text, want := range map[string]string{
		"100": "100", "-10": "-10", "+5": "5", "−0,5": "-0.5", ".5": "0.5", "0,125": "0.125", "1.500": "1.5", "1,234,567": "1234567",
		"1,234.5": "1234.5", "1.234,5": "1234.5", "1\u202F234,5": "1234.5", "1'234": "1234", "1E-05": "0.00001", "1.5E+06": "1500000",
		"0.3333333333": "0.333333", "-1E-17": "0", "1,5 s": "1.5s", "3 ticks": "3 ticks", "2min": "2min", "1_000": "1_000",
		"2-Hand": "2-Hand", "Orc-01": "Orc-01", "1, 2": "1, 2", "#1": "#1", "Mr. Mime": "Mr. Mime",
	} {
		assert.Equal(t, Cell{Raw: text, Text: want, Column: 2}, read(",", text))
	}
	for text, want := range map[string]string{
		"1,500": "could mean 1500 or 1.5", "-1,125s": "could mean -1125s or -1.125s", "01.05.2024": "date", "1/5/2024": "date", "2024-05-01": "date",
		"1-May": "date", "01. Mai": "date", "Jan-05": "date", "1/2": "date", "0:30": "date", "#DIV/0!": "error", "#N/A": "error",
		"1.23457E+12": "lost its last digits", "\xC9lan": "not in UTF-8",
	} {
		assert.Contains(t, read(",", text).Problem, want, text)
	}
	assert.Contains(t, read(";", "1.500").Problem, "could mean 1500 or 1.5")
}

func xlsx(t testing.TB, sheet string) string {
	t.Helper()
	return renamedXlsx(t, sheet, strings.NewReplacer(), strings.NewReplacer())
}

func renamedXlsx(t testing.TB, sheet string, inNames, inParts *strings.Replacer) string {
	t.Helper()
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for name, text := range map[string]string{
		"_rels/.rels": `<Relationships><Relationship Id="a" Type="r/officeDocument" Target="xl/workbook.xml"/></Relationships>`,
		"xl/workbook.xml": `<workbook xmlns:r="r"><sheets><sheet name="Old" sheetId="1" state="hidden" r:id="a"/>` +
			`<sheet name="Items" sheetId="2" r:id="b"/></sheets></workbook>`,
		"xl/_rels/workbook.xml.rels": `<Relationships><Relationship Id="a" Target="/xl/worksheets/old.xml"/>` +
			`<Relationship Id="c" Type="r/styles" Target="styles.xml"/><Relationship Id="d" Type="r/sharedStrings" Target="sharedStrings.xml"/>` +
			`<Relationship Id="b" Target="worksheets/sheet1.xml"/></Relationships>`,
		"xl/sharedStrings.xml": `<sst><si><t>Name</t></si><si><r><t>Big </t></r><r><t>Rat</t></r><rPh><t>sound</t></rPh></si><si><t>1,500</t></si></sst>`,
		"xl/styles.xml": `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="d\-mmm"/><numFmt numFmtId="165" formatCode="0.0&quot;s&quot;"/>` +
			`<numFmt numFmtId="166" formatCode="[Red]0 &quot;dmg&quot;"/></numFmts><cellStyleXfs><xf numFmtId="14"/></cellStyleXfs>` +
			`<cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="164"/><xf numFmtId="165"/><xf numFmtId="166"/><xf numFmtId="9"/></cellXfs></styleSheet>`,
		"xl/worksheets/old.xml":    `<worksheet><sheetData><row><c><v>7</v></c></row></sheetData></worksheet>`,
		"xl/worksheets/sheet1.xml": "<worksheet>" + sheet + "</worksheet>",
	} {
		part, err := archive.Create(inNames.Replace(name))
		require.NoError(t, err)
		_, err = part.Write([]byte(inParts.Replace(text)))
		require.NoError(t, err)
	}
	require.NoError(t, archive.Close())
	return data.String()
}

const headings = `<row r="1"><c r="A1" t="s"><v>0</v></c></row><row r="3"><c r="B3" t="s"><v>0</v></c><c r="C3" t="inlineStr"><is><t>Value</t></is></c></row>`

func TestWorkbooks(t *testing.T) {
	for cell, want := range map[string]string{
		`><v>1.125</v>`: "1.125", `><f>0.1+0.2</f><v>0.30000000000000004</v>`: "0.3", `><v>1.0000000000000001E-5</v>`: "0.00001",
		`><v>1000000000000.1001</v>`: "1000000000000.1", `s="3"><v>2</v>`: "2s", `s="4"><v>12</v>`: "12", `s="5"><v>0.2</v>`: "0.2",
		`t="b"><v>1</v>`: "1", `t="str"><f>A1</f><v>Fire</v>`: "Fire", `t="str"><f>""</f><v></v>`: "", `s="1">`: "",
		`s="1"><v>45413</v>`: "?", `s="2"><v>45413</v>`: "?", `t="e"><v>#REF!</v>`: "?", `><f>1+1</f><v/>`: "?", `t="s"><v>2</v>`: "?",
	} {
		data := xlsx(t, `<sheetData>`+headings+`<row r="9"><c r="B9" t="s"><v>1</v></c><c r="C9" `+cell+`</c></row></sheetData>`)
		assert.Equal(t, "Name|Value / Big Rat|"+want, show(t, "a.xlsx", data, ""), cell)
	}
	merged := xlsx(t, `<sheetData>`+headings+`<row r="4"><c r="B4"><v>1</v></c><c><v>5</v></c></row><row><c r="B5"><v>2</v></c></row></sheetData>`+
		`<mergeCells><mergeCell ref="A1:C1"/><mergeCell ref="C4:C5"/></mergeCells>`)
	assert.Equal(t, "Name|Value / 1|5 / 2|?", show(t, "a.xlsx", merged, "items"))
	assert.Equal(t, "7", show(t, "a.xlsx", merged, "Old"))
}

func TestAWorkbooksPartsMayLieAnywhere(t *testing.T) {
	sheet := headings + `<row r="4"><c r="B4" t="s"><v>1</v></c><c s="3"><v>2</v></c></row>`
	moved := strings.NewReplacer("xl/", "", "workbook.xml", "book.xml", "styles.xml", "looks.xml", "sharedStrings.xml", "words.xml")
	assert.Equal(t, "Name|Value / Big Rat|2s", show(t, "a.xlsx", renamedXlsx(t, sheet, moved, moved), ""))
	assert.Equal(t, "Name|Value / Big Rat|2s", show(t, "a.xlsx", renamedXlsx(t, sheet, strings.NewReplacer("/", `\`), strings.NewReplacer()), ""))
}

func TestANumberStoredAsTextHasTheUnitOfItsFormat(t *testing.T) {
	text := func(style, value string) string {
		return `<c s="` + style + `" t="inlineStr"><is><t>` + value + `</t></is></c>`
	}
	rows := "<row>" + text("0", "Name") + text("0", "A") + text("0", "B") + "</row><row>" + text("3", "Rat") + text("3", "1,5") + text("3", "2ms") + "</row>"
	assert.Equal(t, "Name|A|B / Rat|1.5s|2ms", show(t, "a.xlsx", xlsx(t, rows), ""))
}

func TestRefusals(t *testing.T) {
	workbook := xlsx(t, `<sheetData>`+headings+`</sheetData>`)
	for _, c := range [][4]string{
		{"a.ods", "", "", "must be a .csv"}, {"a.csv", "A", "Items", "only an .xlsx"}, {"a.csv", "\n,,\n", "", "it is empty"},
		{"a.csv", "A,B\nx,\"y\nz,1\n", "", "line 2 has a quotation mark"}, {"a.csv", workbook, "", "not a text file"},
		{"a.xlsx", "A,B", "", "not an .xlsx"}, {"a.xlsx", workbook, "Itmes", "its sheets include Old, Items"},
		{"a.xlsx", xlsx(t, `<row><c t="s"><v>9</v></c></row>`), "", "damaged"}, {"a.xlsx", xlsx(t, `<row><c>`), "", "damaged"},
		{"a.csv", strings.Repeat("a\n", maxRows+2), "", "past the limit"},
		{"a.csv", strings.Repeat("a,", 2000) + strings.Repeat("\na", 600), "", "past the limit"},
		{"a.xlsx", xlsx(t, strings.Repeat(" ", maxPartSize)), "", "64 MiB"},
	} {
		_, err := Read(c[0], []byte(c[1]), c[2])
		assert.ErrorContains(t, err, c[3])
	}
}

func FuzzText(f *testing.F) {
	f.Add("T\n,A,B\n,x,\"1,5\"\n")
	f.Add("sep=\"\nA;1.000,5e3%")
	f.Fuzz(func(t *testing.T, text string) {
		for _, name := range []string{"a.csv", "a.tsv"} {
			rows, _ := Read(name, []byte(text), "")
			for _, row := range rows {
				require.Len(t, row.Cells, len(rows[0].Cells))
			}
		}
	})
}

// BenchmarkRead reads 5,000 rows of 30 columns.
func BenchmarkRead(b *testing.B) {
	var text, sheet strings.Builder
	for row := range 5000 {
		sheet.WriteString("<row>")
		for column := range 30 {
			value := float64(row*column) / 4
			fmt.Fprint(&text, value, ",")
			fmt.Fprintf(&sheet, `<c r="%s%d" s="0"><v>%v</v></c>`, ColumnName(column+1), row+1, value)
		}
		text.WriteString("\n")
		sheet.WriteString("</row>")
	}
	for name, data := range map[string]string{"a.csv": text.String(), "a.xlsx": xlsx(b, sheet.String())} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				_, err := Read(name, []byte(data), "")
				require.NoError(b, err)
			}
		})
	}
}
