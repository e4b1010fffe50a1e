package site

import (
	_ "embed" // for the table of constructs
	"html/template"
	"regexp"
	"slices"
	"strings"
)

// The table has a line for each construct: its topic, its name, its heading in the manual, a pattern, an example
// and what it does. The pattern is tried on a line's keywords, joined by spaces, so a name or a comment never counts.
//
//go:embed constructs.txt
var constructTable string

// A construct is a part of the language that a recipe may use.
type construct struct {
	Topic, Name, Anchor string
	Example, About      template.HTML
	Recipes             []*recipe
	// Reference is the target of the construct's chip: its section in the manual, or else the site's own reference
	// page.
	Reference link
	InManual  bool

	pattern        *regexp.Regexp
	heading, about string
}

func readConstructs() (all []*construct) {
	for row := range strings.Lines(constructTable) {
		cells := strings.Split(strings.TrimSpace(row), " ¦ ")
		c := &construct{Topic: cells[0], Name: cells[1], Anchor: slug(cells[1]), heading: cells[2], about: cells[5]}
		c.pattern = regexp.MustCompile(`\b(?:` + cells[3] + `)\b`)
		c.Example = highlightFragment(cells[4], c.Topic == "Plays")
		c.About, _ = renderComment(c.about)
		all = append(all, c)
	}
	return all
}

// addConstructs adds to a recipe the constructs that some lines use.
func (b *builder) addConstructs(r *recipe, lines []*line) {
	var phrases []string
	for _, l := range lines {
		phrases = append(phrases, strings.Join(l.words, " "))
	}
	slices.Sort(phrases)
	phrases = slices.Compact(phrases)
	for _, c := range b.Constructs {
		if !slices.Contains(r.Constructs, c) && slices.ContainsFunc(phrases, c.pattern.MatchString) {
			r.Constructs, c.Recipes = append(r.Constructs, c), append(c.Recipes, r)
		}
	}
}

// linkConstructs points each construct at its heading in the manual's language.md, if there is one.
func (b *builder) linkConstructs() {
	var language *chapter
	if i := slices.IndexFunc(b.Chapters, func(c *chapter) bool { return c.source == "language.md" }); i >= 0 {
		language = b.Chapters[i]
	}
	for _, c := range b.Constructs {
		c.Reference = linkTo("constructs.html", c.Anchor)
		b.entries = append(b.entries, searchEntry{Title: c.Name, Kind: "construct", Text: c.about, URL: c.Reference})
		if language == nil {
			continue
		}
		if i := slices.IndexFunc(language.headings, func(h heading) bool { return h.Text == c.heading }); i >= 0 {
			c.Reference, c.InManual = linkTo(language.file, language.headings[i].Anchor), true
		}
	}
}

// Topics returns the constructs of each topic.
func (b *builder) Topics() [][]*construct {
	return groupConsecutive(b.Constructs, func(c *construct) string { return c.Topic })
}

// groupConsecutive splits a list wherever the key changes.
func groupConsecutive[T any](list []T, key func(T) string) (groups [][]T) {
	for i, item := range list {
		if i == 0 || key(item) != key(list[i-1]) {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], item)
	}
	return groups
}

func (b *builder) topicHeadings() (headings []heading) {
	for _, constructs := range b.Topics() {
		headings = append(headings, heading{constructs[0].Topic, "topic-" + constructs[0].Topic})
	}
	return headings
}
