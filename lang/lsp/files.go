package lsp

import (
	"errors"
	"io/fs"
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"ledger/lang/disk"
)

// regular is the disk without its pipes and devices, which could block the server or eat its input.
type regular struct{ disk.FS }

func (r regular) Stat(name string) (fs.FileInfo, error) {
	info, err := r.FS.Stat(name)
	if err == nil && !info.IsDir() && !info.Mode().IsRegular() {
		return nil, errors.New("it is not a regular file")
	}
	return info, err
}

// pathOf gives a slash path for a file's URI. Any other URI, such as that of a
// buffer never saved, stands for itself.
func pathOf(uri string) string {
	u, err := url.Parse(uri)
	switch {
	case err != nil || u.Scheme != "file":
		return uri
	case u.Host != "" && u.Host != "localhost":
		return "//" + u.Host + path.Clean(u.Path)
	case len(u.Path) > 2 && u.Path[2] == ':': // clients differ on the case of a drive
		return strings.ToUpper(u.Path[1:2]) + path.Clean(u.Path[2:])
	}
	return path.Clean(u.Path)
}

// uriOf spells an open file as its client did.
func (s *server) uriOf(file string) string {
	if b := s.buffers[file]; b != nil {
		return b.uri
	}
	u := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(file, "/")}
	if share, ok := strings.CutPrefix(file, "//"); ok {
		u.Host, u.Path, _ = strings.Cut(share, "/")
	}
	return u.String()
}

// mostEntries bounds the search of a folder that is no project, such as a home.
const mostEntries = 200_000

// findFiles lists the files under the client's folders, and beside each open file.
func (s *server) findFiles() {
	var files []string
	entries := 0
	search := func(root string, deep bool) {
		// The separator makes a folder that is a link be followed.
		root = filepath.FromSlash(root + "/")
		_ = filepath.WalkDir(root, func(name string, entry fs.DirEntry, _ error) error { // what cannot be read holds no files
			switch entries++; {
			case entries > mostEntries:
				return fs.SkipAll
			case entry == nil || name == root:
			case entry.IsDir() && (!deep || entry.Name()[0] == '.' || entry.Name() == "node_modules"):
				return fs.SkipDir
			case filepath.Ext(name) == ".ledger" || filepath.Ext(name) == ".play":
				files = append(files, filepath.ToSlash(name))
			}
			return nil
		})
	}
	for file, b := range s.buffers {
		if file != b.uri {
			search(path.Dir(file), false)
		}
	}
	for _, folder := range s.folders {
		search(folder, true)
	}
	s.workspace.SetFiles(files...)
	s.wake()
}

// buffer is a file that the client has open.
type buffer struct {
	uri, text string
	version   int32
	answered  bool // diagnostics have been sent for this version
}

func (s *server) didOpen(_ *glsp.Context, params *protocol.DidOpenTextDocumentParams) error {
	d := params.TextDocument
	file := pathOf(d.URI)
	s.buffers[file] = &buffer{uri: d.URI, text: d.Text, version: d.Version}
	s.workspace.Edit(file, d.Text)
	s.findFiles()
	s.runPlays(file)
	return nil
}

func (s *server) didChange(_ *glsp.Context, params *protocol.DidChangeTextDocumentParams) error {
	file := pathOf(params.TextDocument.URI)
	b := s.buffers[file]
	if b == nil {
		return nil
	}
	for _, change := range params.ContentChanges {
		switch change := change.(type) {
		case protocol.TextDocumentContentChangeEventWhole:
			b.text = change.Text
		case protocol.TextDocumentContentChangeEvent:
			start, end := offsetOf(b.text, change.Range.Start), offsetOf(b.text, change.Range.End)
			b.text = b.text[:min(start, end)] + change.Text + b.text[max(start, end):]
		}
	}
	b.version, b.answered = params.TextDocument.Version, false
	s.workspace.Edit(file, b.text)
	s.wake()
	return nil
}

func (s *server) didSave(_ *glsp.Context, params *protocol.DidSaveTextDocumentParams) error {
	s.findFiles()
	s.runPlaysOf(pathOf(params.TextDocument.URI))
	return nil
}

func (s *server) didClose(_ *glsp.Context, params *protocol.DidCloseTextDocumentParams) error {
	file := pathOf(params.TextDocument.URI)
	if _, open := s.buffers[file]; open && file == params.TextDocument.URI {
		s.send(protocol.PublishDiagnosticsParams{URI: file, Diagnostics: []protocol.Diagnostic{}})
		delete(s.published, file)
	}
	delete(s.buffers, file)
	s.workspace.Close(file)
	s.wake()
	return nil
}

func (s *server) didChangeFiles(*glsp.Context, *protocol.DidChangeWatchedFilesParams) error {
	s.findFiles()
	return nil
}

func (s *server) didChangeFolders(_ *glsp.Context, params *protocol.DidChangeWorkspaceFoldersParams) error {
	for _, folder := range params.Event.Removed {
		s.folders = slices.DeleteFunc(s.folders, func(known string) bool { return known == pathOf(folder.URI) })
	}
	for _, folder := range params.Event.Added {
		s.folders = append(s.folders, pathOf(folder.URI))
	}
	s.findFiles()
	return nil
}
