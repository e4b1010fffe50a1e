package check

import (
	"maps"
	slash "path"
	"path/filepath"
	"slices"
	"strings"

	"ledger/lang/internal/diag"
	"ledger/lang/internal/syntax"
)

// nearbyFiles knows what is declared in the files that lie beside a catalog's and that it does not use.
type nearbyFiles struct {
	folders
	peek     func(path string) string
	declared map[string][]nearbyName // nil until an unknown name needs it
}

type nearbyName struct {
	kind Kind
	path string
}

// The most that is read for advice.
const (
	maxNearbyFiles = 200
	maxNearbyBytes = 2 << 20
)

func (n *nearbyFiles) read(used []string) {
	n.declared = map[string][]nearbyName{}
	seen, visited, files, bytes := map[string]bool{}, map[string]bool{}, 0, 0
	for _, path := range used {
		seen[path] = true
	}
	for _, beside := range used {
		if visited[slash.Dir(beside)] {
			continue
		}
		visited[slash.Dir(beside)] = true
		for _, name := range slices.Sorted(slices.Values(slices.Concat(slices.Collect(maps.Values(n.in(beside)))...))) {
			path := Join(beside, name)
			if seen[path] || !strings.HasSuffix(name, ".ledger") {
				continue
			}
			text := n.peek(path)
			if files, bytes = files+1, bytes+len(text); files > maxNearbyFiles || bytes > maxNearbyBytes {
				return
			}
			for _, decl := range syntax.ParseCatalog(path, text).Decls {
				kind, names := syntax.Declared(decl)
				for _, name := range names {
					n.declared[name.Text] = append(n.declared[name.Text], nearbyName{KindNamed(kind), path})
				}
			}
		}
	}
}

// adviseUse adds to the error for an unknown name, if a nearby file declares the name as one of some kinds.
func (c *checker) adviseUse(p problem, n *syntax.Name, kinds Kind) {
	// The "file" of an Override is its own text.
	if p.Diagnostic == nil || c.nearby.peek == nil || strings.Contains(n.Source.Path, "=") || c.tableOfSource[n.Source] != nil {
		return
	}
	from := n.Source.Path
	if c.nearby.declared == nil {
		c.nearby.read(append([]string{from}, c.out.Files...))
	}
	i := slices.IndexFunc(c.nearby.declared[n.Text], func(found nearbyName) bool { return found.kind&kinds != 0 })
	if i < 0 {
		return
	}
	found := c.nearby.declared[n.Text][i]
	relative, err := filepath.Rel(slash.Dir(from), slash.Clean(found.path))
	if err != nil {
		return
	}
	line := "use " + filepath.ToSlash(relative)
	if syntax.IsPlay(from) {
		line = "catalog " + filepath.ToSlash(relative)
	}
	p.note(Span{}, "the %s %s is declared in %s, which is not part of this catalog: add %s", found.kind, quote(n.Text), quote(slash.Base(found.path)), quote(line))
	if p.Fix == nil && !strings.ContainsAny(relative, ` #,"`) {
		p.offer(lineAtTop(n.Source, line))
	}
}

// lineAtTop returns the edit that puts a line at the top of a file.
func lineAtTop(file *diag.Source, line string) *edit {
	start := int(file.Line(1).Start)
	return &edit{file.Span(start, start), line + syntax.LineBreak(file.Text)}
}
