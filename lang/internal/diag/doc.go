// Package diag holds source text, places in it, and the one diagnostic type
// that the command, the language server and the editor all show.
//
// It imports no other package of Ledger. Each phase declares its own codes:
// L1xx are the parser's, and the rest are the checker's.
package diag
