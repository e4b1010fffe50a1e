package main

import (
	"encoding/xml"
	"strings"

	"ledger/engine/play/harness"
	"ledger/lang"
)

type junitCounts struct {
	Tests    int `xml:"tests,attr"`
	Failures int `xml:"failures,attr"`
	Errors   int `xml:"errors,attr"`
}

type junitSuites struct {
	XMLName xml.Name `xml:"testsuites"`
	junitCounts
	Suites []*junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name string `xml:"name,attr"`
	junitCounts
	Cases []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	File    string        `xml:"file,attr,omitempty"`
	Line    int           `xml:"line,attr,omitempty"`
	Failure *junitProblem `xml:"failure"`
	Error   *junitProblem `xml:"error"`
}

type junitProblem struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// add puts a case in its file's suite. Cases arrive grouped by file, so only the last suite can match.
func (all *junitSuites) add(c junitCase) {
	if len(all.Suites) == 0 || all.Suites[len(all.Suites)-1].Name != c.Class {
		all.Suites = append(all.Suites, &junitSuite{Name: c.Class})
	}
	suite := all.Suites[len(all.Suites)-1]
	suite.Cases = append(suite.Cases, c)
	for _, counts := range []*junitCounts{&all.junitCounts, &suite.junitCounts} {
		counts.Tests++
		if c.Failure != nil {
			counts.Failures++
		}
		if c.Error != nil {
			counts.Errors++
		}
	}
}

// writeJUnit writes a case for each play and each error. If the run failed for another reason, it adds a failing case.
func writeJUnit(path string, report *harness.Report) error {
	var all junitSuites
	for _, d := range report.Diagnostics {
		if d.Severity == lang.SeverityError {
			all.add(junitCase{Name: d.Place.String(), Class: d.File, File: d.File, Line: d.Start.Line, Error: &junitProblem{d.Message, d.Render()}})
		}
	}
	for _, result := range report.Results {
		c := junitCase{Name: result.Title, Class: result.File, File: result.File, Line: result.Line}
		if !result.Passed() {
			var texts []string
			for _, failure := range result.Failures {
				texts = append(texts, failure.String())
			}
			c.Failure = &junitProblem{result.Failures[0].Message, strings.Join(texts, "\n")}
		}
		all.add(c)
	}
	if report.Code() != exitOK && all.Failures+all.Errors == 0 {
		all.add(junitCase{Name: "the run", Class: "ledger", Error: &junitProblem{Message: report.Summary}})
	}
	text, err := xml.MarshalIndent(all, "", "  ")
	if err != nil {
		return err
	}
	return writeOutput(path, xml.Header+string(text)+"\n")
}
