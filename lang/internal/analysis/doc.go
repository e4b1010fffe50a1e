// Package analysis answers an editor's questions about a set of files, some of
// which may be unsaved or half typed. The language server and the Godot tab
// both reach it through lang.Workspace.
//
// What a name means comes from the checker's index, and what may be typed at a
// place comes from the parser, so neither is described a second time here.
package analysis
