package testgen

import (
	"slices"
	"strings"

	"pgregory.net/rapid"
)

// A writer writes lines from random choices.
//
// Rapid decides how many parts each list has (the members of an effect, the statements of a block), and draws a seed
// for each part. The small choices inside a part come from that seed. This has two reasons. Rapid can delete a part
// and leave the others as they were. And rapid favours small numbers, which would make most choices the first one.
type writer struct {
	RNG
	t      *rapid.T
	text   *strings.Builder
	indent int
}

// drawSeed draws twice, because one draw would often repeat a small number.
func drawSeed(t *rapid.T) uint64 {
	return rapid.Uint64().Draw(t, "seed") ^ rapid.Uint64().Draw(t, "seed")*0x9e3779b97f4a7c15
}

// parts calls write from least to most times. The text must be valid with any of these parts left out.
// The average is halfway between least and most, but no more than 5 above least.
func (w *writer) parts(least, most int, write func()) {
	outer, t, listSeed := w.RNG, w.t, w.stream.Uint64()
	part := rapid.Custom(func(t *rapid.T) struct{} {
		w.RNG, w.t = NewRNG(listSeed+rapid.Uint64().Draw(t, "seed")), t
		write()
		return struct{}{}
	})
	rapid.SliceOfN(part, least, most).Draw(t, "parts")
	w.RNG, w.t = outer, t
}

// sometimes writes a part one time in n, where n is at least 3.
func (w *writer) sometimes(n int, write func()) {
	// Rapid gives a list of at most one part its part one time in 3.
	if w.Below(n) < 3 {
		w.parts(0, 1, write)
	}
}

// once returns a function that writes a line, unless it has already written a line with the same key.
func (w *writer) once() func(key string, text ...string) {
	written := map[string]bool{}
	return func(key string, text ...string) {
		if !written[key] {
			written[key] = true
			w.line(text...)
		}
	}
}

// line writes a line, unless it is empty.
func (w *writer) line(text ...string) {
	if line := strings.Join(text, ""); line != "" {
		w.text.WriteString(strings.Repeat("  ", w.indent) + line + "\n")
	}
}

func (w *writer) indented(write func()) {
	w.indent++
	write()
	w.indent--
}

// prefix returns the first few names: at least least.
func (w *writer) prefix(names []string, least int) []string {
	return names[:least+w.Below(len(names)-least+1)]
}

// of picks a name from some lists.
func (w *writer) of(lists ...[]string) string { return w.pick(slices.Concat(lists...)...) }

// maybe returns some text one time in n.
func (w *writer) maybe(n int, text ...string) string {
	if w.oneIn(n) {
		return strings.Join(text, "")
	}
	return ""
}

func (w *writer) shuffled(names []string) string {
	var all []string
	for _, name := range names {
		all = slices.Insert(all, w.Below(len(all)+1), name)
	}
	return strings.Join(all, " ")
}
