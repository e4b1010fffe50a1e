package check

import (
	slash "path"
	"slices"
	"strings"

	"ledger/lang/internal/syntax"
)

const (
	godotRoot   = "res://"
	projectFile = "project.godot"
	// maxProjectDepth is how many folders above a file of rules its Godot project may be.
	maxProjectDepth = 16
)

// iconFinder looks for icons by listing their folders, as a sheet may name thousands of icons in one folder.
type iconFinder struct {
	folders
	projects map[string]string // by the path of a file of rules
}

// projectOf returns the project.godot that res:// stands for the folder of, or "" if the file is in no Godot project.
func (f *iconFinder) projectOf(file string) string {
	project, known := f.projects[file]
	if known {
		return project
	}
	if len(f.in(godotRoot)) > 0 {
		project = godotRoot + projectFile
	}
	for depth := 0; project == "" && depth < maxProjectDepth; depth++ {
		if path := Join(file, strings.Repeat("../", depth)+projectFile); f.has(path) {
			project = path
		}
	}
	f.projects[file] = project
	return project
}

// has minds the letter case, as an exported game does.
func (f *iconFinder) has(path string) bool {
	_, name := slash.Split(path)
	return slices.Contains(f.in(path)[strings.ToLower(name)], name)
}

// checkIcon warns of an icon that the Godot project lacks. A word with no extension is a key of the game's own.
func (c *checker) checkIcon(icon *syntax.String) {
	inProject := strings.TrimPrefix(icon.Value, godotRoot)
	if icon.Source == nil || slash.Ext(inProject) == "" || slash.IsAbs(inProject) || anchor.MatchString(inProject) {
		return
	}
	project := c.icons.projectOf(icon.Source.Path)
	if project == "" {
		return
	}
	// An exported game has only the note of where an imported or converted file has gone.
	if path := Join(project, inProject); !c.icons.has(path) && !c.icons.has(path+".import") && !c.icons.has(path+".remap") {
		c.warnf(icon.Span, CodeMissingIcon, "the Godot project has no file %s, so no icon will be shown", quote(godotRoot+inProject))
	}
}
