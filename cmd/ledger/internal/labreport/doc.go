// Package labreport lays out a [lab.Report]: as text for a terminal, as CSV, and as one HTML page that needs no
// network. The text and the page show the same tables.
package labreport
