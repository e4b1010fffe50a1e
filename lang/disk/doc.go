// Package disk gives lang the machine's files, and turns a list of files and folders into a list of files.
// It serves the command, the language server and the extension, and is not part of the promised API.
package disk
