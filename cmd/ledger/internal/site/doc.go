// Package site makes a static site of a folder of catalogs and plays, and of a folder of Markdown pages.
// docs/site.md is its manual.
//
// [Build] reads, plays and renders in memory, and [Site.Write] alone touches the output folder. Every link is
// relative and every script is a plain one, so the site works from file://.
package site
