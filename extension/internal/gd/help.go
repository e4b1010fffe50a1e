package gd

import (
	"encoding/xml"
	"strings"
)

// The elements of a page of Godot's class reference.
type (
	classHelp struct {
		XMLName     xml.Name     `xml:"class"`
		Name        string       `xml:"name,attr"`
		Inherits    string       `xml:"inherits,attr"`
		Brief       text         `xml:"brief_description"`
		Description text         `xml:"description"`
		Methods     []methodHelp `xml:"methods>method"`
		Members     []valueHelp  `xml:"members>member"`
		Signals     []methodHelp `xml:"signals>signal"`
		Constants   []valueHelp  `xml:"constants>constant"`
	}
	methodHelp struct {
		Name        string      `xml:"name,attr"`
		Qualifiers  string      `xml:"qualifiers,attr,omitempty"`
		Result      *valueHelp  `xml:"return"`
		Params      []valueHelp `xml:"param"`
		Description text        `xml:"description"`
	}
	valueHelp struct {
		Index   *int   `xml:"index,attr"`
		Name    string `xml:"name,attr,omitempty"`
		Type    string `xml:"type,attr,omitempty"`
		Enum    string `xml:"enum,attr,omitempty"`
		Default string `xml:"default,attr,omitempty"`
		Value   *int64 `xml:"value,attr"`
		Setter  string `xml:"setter,attr,omitempty"`
		Getter  string `xml:"getter,attr,omitempty"`
		Text    string `xml:",chardata"`
	}
	text struct {
		Text string `xml:",chardata"`
	}
)

// HelpPages returns the page of each declared class, in the XML that the editor's help reads.
func HelpPages() []string {
	var pages []string
	for _, c := range classes {
		page, err := xml.Marshal(c.page())
		if err != nil {
			panic(err)
		}
		pages = append(pages, string(page))
	}
	return pages
}

func (c *class) page() classHelp {
	brief, _, _ := strings.Cut(c.help, "\n\n")
	page := classHelp{Name: c.name, Inherits: c.parent, Brief: joinLines(brief), Description: joinLines(c.help)}
	for _, m := range c.methods {
		if !m.hidden {
			help, result := m.page(m.help), param{kind: m.result}.page()
			help.Result = &result
			if m.static {
				help.Qualifiers = "static"
			}
			page.Methods = append(page.Methods, help)
		}
	}
	for _, p := range c.properties {
		help := p.page()
		help.Setter, help.Getter, help.Text = "set_"+p.name, "get_"+p.name, joinLines(p.help).Text
		page.Members = append(page.Members, help)
	}
	for _, s := range c.signals {
		page.Signals = append(page.Signals, s.page(s.help))
	}
	for _, k := range c.constants {
		page.Constants = append(page.Constants, valueHelp{Name: k.Name, Value: &k.value, Enum: k.enum, Text: joinLines(k.Help).Text})
	}
	return page
}

func (s signature) page(help string) methodHelp {
	page := methodHelp{Name: s.name, Description: joinLines(help)}
	for i, p := range s.params {
		help := p.page()
		help.Index = &i
		page.Params = append(page.Params, help)
	}
	return page
}

func (p param) page() valueHelp {
	page := valueHelp{Name: p.name, Type: p.written, Default: p.defaultText}
	switch {
	case p.written == "Array[Dictionary]":
		page.Type = "Dictionary[]"
	case p.t == TypeInt && p.class != "":
		page.Type, page.Enum = "int", p.class
	}
	return page
}

// joinLines joins the lines of each paragraph, since Godot starts a new one at every line. A [codeblock] keeps its lines.
func joinLines(help string) text {
	paragraphs := strings.Split(help, "\n\n")
	for i, paragraph := range paragraphs {
		if !strings.HasPrefix(paragraph, "[codeblock") {
			paragraphs[i] = strings.Join(strings.Fields(paragraph), " ")
		}
	}
	return text{strings.Join(paragraphs, "\n")}
}
