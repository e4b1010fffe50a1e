// Package lsp serves a [lang.Workspace] over the Language Server Protocol.
//
// It only translates: every answer comes from lang. It does not import engine,
// so what needs a world, such as running plays, is handed in through [Options].
package lsp
