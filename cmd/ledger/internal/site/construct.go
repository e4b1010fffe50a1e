package site

import (
	"cmp"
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
		c.Example = exampleLine(cells[4]).Code
		c.About, _ = renderComment(c.about)
		all = append(all, c)
	}
	return all
}

// exampleLine highlights a line in the kind of block where most of its words are keywords.
func exampleLine(example string) *line {
	best := &line{}
	for _, above := range []string{"", "archetype A\n  ", "effect A\n  ", "ability A\n  ", "effect A\n  before Damage of holder\n    ", "setup\n  "} {
		lines := fragmentLines(above+example, strings.HasPrefix(above, "setup"))
		if l := lines[len(lines)-1]; len(l.words) > len(best.words) {
			best = l
		}
	}
	return best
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

// linkConstructs points each construct at its heading in the manual's language.md or the pages under it, if there is one.
func (b *builder) linkConstructs() {
	sections := map[string]link{}
	for _, c := range slices.Backward(b.Chapters) {
		if c.Top().source == "language.md" {
			for _, h := range slices.Backward(c.headings) {
				sections[h.Text] = linkTo(c.file, h.Anchor)
			}
		}
	}
	for _, c := range b.Constructs {
		own := linkTo("constructs.html", c.Anchor)
		b.entries = append(b.entries, searchEntry{Title: c.Name, Kind: "construct", Text: c.about, URL: own})
		c.Reference, c.InManual = cmp.Or(sections[c.heading], own), sections[c.heading] != ""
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
