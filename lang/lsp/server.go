package lsp

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/sourcegraph/jsonrpc2"
	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"ledger/lang"
)

// Options hand a server what lang cannot do by itself. Each may be left out.
type Options struct {
	Version string
	// Stats is [lang.Workspace.Stats].
	Stats func(catalog *lang.Catalog, archetype string) string
	// Run runs a file's plays, on a goroutine of its own, and stops soon after ctx ends.
	Run func(ctx context.Context, plays *lang.Plays) []Outcome
}

// Outcome is how one line of a play file went: an expect, or another step that failed.
type Outcome struct {
	Line             int // from 1
	Failed           bool
	Message, Receipt string
}

// codeNotInitialized is the protocol's error for a request before `initialize`.
const codeNotInitialized = -32002

type server struct {
	Options
	ctx     context.Context
	handler protocol.Handler
	stop    func()
	changed chan struct{} // wakes the publisher
	slots   chan struct{} // one for each file whose plays are running

	// mu guards all below. Nothing holds it while a play runs.
	mu            sync.Mutex
	conn          *jsonrpc2.Conn
	workspace     *lang.Workspace
	folders       []string
	buffers       map[string]*buffer
	runs          map[string]*run
	published     map[string][]protocol.Diagnostic
	watches       bool // the client can tell us of changes on disk
	confirmsEdits bool // the client can ask before it makes a part of an edit
	plainHovers   bool // the client lists the formats that it takes, and Markdown is not among them
	shutDown      bool
}

// Serve answers one client until it says `exit` or its input ends. It fails if
// the client leaves without a `shutdown`, as the protocol asks.
func Serve(in io.Reader, out io.Writer, options Options) error {
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	s := &server{
		Options: options, ctx: ctx, stop: stop, changed: make(chan struct{}, 1), slots: make(chan struct{}, runsAtOnce),
		workspace: lang.NewWorkspace(regular{}), buffers: map[string]*buffer{}, runs: map[string]*run{},
		published: map[string][]protocol.Diagnostic{},
	}
	s.workspace.Stats = options.Stats
	s.route()
	s.mu.Lock()
	s.conn = jsonrpc2.NewConn(ctx, &wire{in: bufio.NewReader(in), out: out}, jsonrpc2.HandlerWithError(s.handle).SuppressErrClosed())
	s.mu.Unlock()
	defer s.conn.Close()
	go s.publishChanges()
	select {
	case <-ctx.Done():
	case <-s.conn.DisconnectNotify():
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.shutDown {
		return errors.New("the client left without a shutdown request")
	}
	return nil
}

func (s *server) route() {
	s.handler = protocol.Handler{
		Initialize:  s.initialize,
		Initialized: s.initialized,
		Shutdown:    func(*glsp.Context) error { s.shutDown = true; return nil },

		TextDocumentDidOpen:                s.didOpen,
		TextDocumentDidChange:              s.didChange,
		TextDocumentDidSave:                s.didSave,
		TextDocumentDidClose:               s.didClose,
		WorkspaceDidChangeWatchedFiles:     s.didChangeFiles,
		WorkspaceDidChangeWorkspaceFolders: s.didChangeFolders,

		TextDocumentCodeAction:         s.codeAction,
		TextDocumentCompletion:         s.completion,
		TextDocumentHover:              s.hover,
		TextDocumentDefinition:         s.definition,
		TextDocumentReferences:         s.references,
		TextDocumentRename:             s.rename,
		TextDocumentFormatting:         s.formatting,
		TextDocumentDocumentSymbol:     s.documentSymbols,
		WorkspaceSymbol:                s.workspaceSymbols,
		TextDocumentFoldingRange:       s.folds,
		TextDocumentSemanticTokensFull: s.semanticTokens,
	}
}

// handle stands in for glsp's own server, which ends the process on a panic and misses an `exit` after `shutdown`.
func (s *server) handle(_ context.Context, _ *jsonrpc2.Conn, request *jsonrpc2.Request) (result any, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	defer func() {
		if cause := recover(); cause != nil {
			err = &jsonrpc2.Error{Code: jsonrpc2.CodeInternalError, Message: fmt.Sprintf("a fault in Ledger, at %s: %v", request.Method, cause)}
		}
	}()
	refuse := func(code int64, message string) (any, error) {
		if request.Notif {
			return nil, nil
		}
		return nil, &jsonrpc2.Error{Code: code, Message: message}
	}
	switch {
	case request.Method == protocol.MethodExit:
		s.stop()
		return nil, nil
	case s.shutDown:
		return refuse(jsonrpc2.CodeInvalidRequest, "the server has been shut down")
	case !s.handler.IsInitialized() && request.Method != protocol.MethodInitialize:
		return refuse(codeNotInitialized, "the server has not been initialized")
	}
	call := glsp.Context{Method: request.Method}
	if request.Params != nil {
		call.Params = *request.Params
	}
	result, known, readable, err := s.handler.Handle(&call)
	switch {
	case !known:
		return refuse(jsonrpc2.CodeMethodNotFound, "there is no method "+request.Method)
	case !readable:
		return refuse(jsonrpc2.CodeInvalidParams, fmt.Sprint("cannot read the parameters: ", err))
	case err != nil:
		const requestFailed = -32803
		return refuse(requestFailed, err.Error())
	}
	return result, nil
}

// report tells the user of a panic on a goroutine of ours, which would otherwise end the server.
func (s *server) report() {
	if cause := recover(); cause != nil {
		s.notify(protocol.ServerWindowShowMessage, protocol.ShowMessageParams{
			Type: protocol.MessageTypeError, Message: fmt.Sprint("a fault in Ledger: ", cause),
		})
	}
}

// notify ignores failure: a client that cannot be written to is about to be seen leaving.
func (s *server) notify(method string, params any) { _ = s.conn.Notify(s.ctx, method, params) }

func (s *server) initialize(call *glsp.Context, params *protocol.InitializeParams) (any, error) {
	s.folders = nil
	for _, folder := range params.WorkspaceFolders {
		s.folders = append(s.folders, pathOf(folder.URI))
	}
	if d := params.Capabilities.TextDocument; d != nil && d.Hover != nil && len(d.Hover.ContentFormat) > 0 {
		s.plainHovers = !slices.Contains(d.Hover.ContentFormat, protocol.MarkupKindMarkdown)
	}
	if len(s.folders) == 0 && params.RootURI != nil {
		s.folders = []string{pathOf(*params.RootURI)}
	}
	if w := params.Capabilities.Workspace; w != nil && w.DidChangeWatchedFiles != nil {
		s.watches = w.DidChangeWatchedFiles.DynamicRegistration != nil && *w.DidChangeWatchedFiles.DynamicRegistration
	}
	// glsp's own type cannot tell this capability from its absence.
	var raw struct {
		Capabilities struct {
			Workspace struct {
				WorkspaceEdit struct{ ChangeAnnotationSupport any }
			}
		}
	}
	s.confirmsEdits = json.Unmarshal(call.Params, &raw) == nil && raw.Capabilities.Workspace.WorkspaceEdit.ChangeAnnotationSupport != nil
	can := s.handler.CreateServerCapabilities()
	can.CompletionProvider.TriggerCharacters = []string{"."}
	can.SemanticTokensProvider = protocol.SemanticTokensOptions{Legend: legend, Full: true}
	can.Workspace = &protocol.ServerCapabilitiesWorkspace{WorkspaceFolders: &protocol.WorkspaceFoldersServerCapabilities{
		Supported: new(true), ChangeNotifications: &protocol.BoolOrString{Value: true},
	}}
	return protocol.InitializeResult{Capabilities: can, ServerInfo: &protocol.InitializeResultServerInfo{Name: "ledger", Version: &s.Version}}, nil
}

func (s *server) initialized(*glsp.Context, *protocol.InitializedParams) error {
	s.findFiles()
	if !s.watches {
		return nil
	}
	// Waiting for the answer here would stop the loop that reads it.
	_, err := s.conn.DispatchCall(s.ctx, protocol.ServerClientRegisterCapability, protocol.RegistrationParams{
		Registrations: []protocol.Registration{{
			ID: "files", Method: protocol.MethodWorkspaceDidChangeWatchedFiles,
			RegisterOptions: protocol.DidChangeWatchedFilesRegistrationOptions{
				Watchers: []protocol.FileSystemWatcher{{GlobPattern: "**/*.{ledger,play,csv,tsv,xlsx}"}},
			},
		}},
	})
	return err
}
