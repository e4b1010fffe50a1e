package lsp_test

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/sourcegraph/jsonrpc2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ledger/lang"
	"ledger/lang/lsp"
)

type object = map[string]any

type message struct {
	Method string
	Result json.RawMessage
	Error  *jsonrpc2.Error
	Params struct {
		URI         string
		Version     int
		Message     string
		Diagnostics []struct{ Message string }
	}
}

// peer speaks the protocol byte by byte, to send what no real client would.
type peer struct {
	testing.TB
	to     io.WriteCloser
	from   chan message
	ended  chan error
	folder string
}

func start(t testing.TB, options lsp.Options, files map[string]string) *peer {
	serverIn, to := io.Pipe()
	from, serverOut := io.Pipe()
	p := &peer{t, to, make(chan message, 1000), make(chan error, 1), t.TempDir()}
	for name, text := range files {
		require.NoError(t, os.WriteFile(filepath.Join(p.folder, name), []byte(text), 0o644))
	}
	go func() { p.ended <- lsp.Serve(serverIn, serverOut, options) }()
	go func() {
		for in := bufio.NewReader(from); ; {
			var m message
			if (jsonrpc2.VSCodeObjectCodec{}).ReadObject(in, &m) != nil {
				return
			}
			p.from <- m
		}
	}()
	t.Cleanup(func() { to.Close(); from.Close() })
	assert.EqualValues(t, -32002, p.ask("textDocument/hover", object{}).Error.Code)
	require.Nil(t, p.ask("initialize", object{"rootUri": p.uri("")}).Error)
	p.tell("initialized", object{})
	return p
}

func (p *peer) uri(name string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(filepath.Join(p.folder, name)), "/")}).String()
}

func (p *peer) send(m object) { require.NoError(p, jsonrpc2.VSCodeObjectCodec{}.WriteObject(p.to, m)) }

func (p *peer) tell(method string, params any) { p.send(object{"method": method, "params": params}) }

func (p *peer) await(wanted func(message) bool) message {
	for patience := time.After(time.Minute); ; {
		select {
		case m := <-p.from:
			if wanted(m) {
				return m
			}
		case <-patience:
			p.Fatal("the server has fallen silent")
		}
	}
}

func isAnswer(m message) bool { return m.Method == "" }

func (p *peer) ask(method string, params any) message {
	p.send(object{"id": 1, "method": method, "params": params})
	return p.await(isAnswer)
}

func (p *peer) open(name, text string) {
	p.tell("textDocument/didOpen", object{"textDocument": object{"uri": p.uri(name), "version": 0, "text": text}})
}

// insert types text, and returns the diagnostics for that edit.
func (p *peer) insert(name string, version, line, character int, text string) []struct{ Message string } {
	at := object{"line": line, "character": character}
	p.tell("textDocument/didChange", object{
		"textDocument":   object{"uri": p.uri(name), "version": version},
		"contentChanges": []object{{"range": object{"start": at, "end": at}, "text": text}},
	})
	return p.await(func(m message) bool { return m.Params.URI == p.uri(name) && m.Params.Version == version }).Params.Diagnostics
}

func TestMalformedMessagesDoNotEndTheServer(t *testing.T) {
	p := start(t, lsp.Options{}, nil)
	for _, body := range []string{`{"id": 1, "meth`, `[]`, `7`, `{}`, `[{"id":1,"method":"a"}]`, `{"id":{},"method":"a"}`, "\xff\x00",
		`{"id":1,"method":"nothing"}`, `{"id":1,"method":"textDocument/hover"}`, `{"id":1,"method":"textDocument/rename","params":null}`,
		`{"id":1,"method":"textDocument/hover","params":{"position":{"line":-1}}}`,
	} {
		fmt.Fprintf(p.to, "stray\r\n\r\nContent-Length: x\r\n\r\nlost bodyContent-Length: %d\r\n\r\n%s", len(body), body)
		assert.NotNil(t, p.await(isAnswer).Error, body)
	}
	p.tell("textDocument/didChange", object{"textDocument": object{"uri": "%zz"}, "contentChanges": []object{{"text": ""}}})
	p.open("a.ledger", "stat A\n")
	assert.Contains(t, p.insert("a.ledger", 1, 4_000_000_000, 99, "stat A")[0].Message, "`A`", "an edit past the end lands at the end")
	for _, method := range strings.Fields("hover completion definition references documentSymbol foldingRange formatting codeAction semanticTokens/full") {
		for _, uri := range []string{p.uri("a.ledger"), p.uri("missing.play"), p.uri(""), "untitled:1", ""} {
			assert.Nil(t, p.ask("textDocument/"+method, object{
				"textDocument": object{"uri": uri}, "position": object{"line": 1 << 31, "character": 1 << 31},
			}).Error, method)
		}
	}
	assert.Nil(t, p.ask("shutdown", nil).Error)
	p.tell("exit", nil)
	assert.NoError(t, <-p.ended)
}

func TestRenameOffersWas(t *testing.T) {
	p := start(t, lsp.Options{}, map[string]string{"a.ledger": "archetype Rat\n"})
	rename := object{"textDocument": object{"uri": p.uri("a.ledger")}, "position": object{"line": 0, "character": 11}, "newName": "Mouse"}
	p.send(object{"id": 1, "method": "textDocument/rename", "params": rename})
	p.await(func(m message) bool { return strings.Contains(m.Params.Message, "`Mouse was Rat`") })
	assert.NotContains(t, string(p.await(isAnswer).Result), " was Rat")

	can := object{"workspace": object{"workspaceEdit": object{"changeAnnotationSupport": object{}}}}
	require.Nil(t, p.ask("initialize", object{"rootUri": p.uri(""), "capabilities": can}).Error)
	edit := string(p.ask("textDocument/rename", rename).Result)
	assert.Contains(t, edit, `"newText":" was Rat","annotationId":"was"`)
	assert.Contains(t, edit, `"needsConfirmation":true`)
}

func TestAChangeOnDiskIsSeen(t *testing.T) {
	p := start(t, lsp.Options{}, map[string]string{"a.ledger": "stat\n"})
	p.await(func(m message) bool { return len(m.Params.Diagnostics) == 1 })
	require.NoError(t, os.Remove(filepath.Join(p.folder, "a.ledger")))
	p.tell("workspace/didChangeWatchedFiles", object{})
	assert.Empty(t, p.await(func(m message) bool { return m.Params.URI == p.uri("a.ledger") }).Params.Diagnostics)
}

func TestAClientThatTakesNoMarkdown(t *testing.T) {
	p := start(t, lsp.Options{}, map[string]string{"a.ledger": "# Half *or* more.\nconst Share = 1\n"})
	hover := object{"textDocument": object{"uri": p.uri("a.ledger")}, "position": object{"line": 1, "character": 7}}
	assert.Contains(t, string(p.ask("textDocument/hover", hover).Result), "```ledger")
	can := object{"textDocument": object{"hover": object{"contentFormat": []string{"plaintext"}}}}
	require.Nil(t, p.ask("initialize", object{"rootUri": p.uri(""), "capabilities": can}).Error)
	assert.Contains(t, string(p.ask("textDocument/hover", hover).Result), `{"kind":"plaintext","value":"const Share = 1\n\nHalf *or* more."}`)
}

func TestAPlayThatHangsOrPanicsBlocksNothing(t *testing.T) {
	const text = "catalog a.ledger\nplay \"p\"\n  expect 1 = 1\n"
	started := make(chan bool, 2)
	p := start(t, lsp.Options{Run: func(ctx context.Context, _ *lang.Plays) []lsp.Outcome {
		started <- true
		<-ctx.Done()
		if t.Context().Err() == nil {
			panic("cancelled")
		}
		return nil
	}}, map[string]string{"a.ledger": "stat A\n"})
	p.open("a.play", text)
	<-started
	assert.Len(t, p.insert("a.play", 1, 3, 0, "  oops\n"), 1)
	p.tell("textDocument/didSave", object{"textDocument": object{"uri": p.uri("a.play")}})
	p.await(func(m message) bool { return strings.Contains(m.Params.Message, "cancelled") })
	assert.Nil(t, p.ask("shutdown", nil).Error)
}

const (
	prelude = "portions Slash Frost\nstat Might default 1\nstat Ward by type\npool Life max 100\npool Coin\ndamage Life\nlink crew\nallegiance crew\n"
	// recipe is 25 lines, with @ for its number.
	recipe = `# Recipe @.
stat Power@ default 10 + Might
tags Spell@

ability Bolt@
  tags Spell@
  target one enemy within 10
  cost Coin 5
  cooldown 2s
  deal 4 * holder.Power@ Frost + 2 Slash to target
  apply Burn@ to target with size = 3

effect Burn@
  lasts 4s
  keep size = source.Power@ / 10
  Power@ - 5%
  every 1s
    deal size to holder
  before Damage of holder having Spell@ when holder.Life > 10
    scale 1 - min(holder.Ward, 0.75)

archetype Mage@
  base Power@ 12
  full Life
  grants Bolt@
`
)

// BenchmarkDiagnostics times an edit, from the client's message to the diagnostics that answer it.
func BenchmarkDiagnostics(b *testing.B) {
	for _, lines := range []int{10_000, 100_000} {
		for _, perFile := range []int{lines, 500} {
			b.Run(fmt.Sprintf("lines=%d/files=%d", lines, lines/perFile), func(b *testing.B) {
				files, texts := map[string]string{"game.ledger": prelude}, make([][]string, lines/perFile)
				for n := range lines / 25 {
					texts[n*25/perFile] = append(texts[n*25/perFile], strings.ReplaceAll(recipe, "@", fmt.Sprint(n)))
				}
				for n, text := range texts {
					files[fmt.Sprint(n, ".ledger")] = strings.Join(text, "")
					files["game.ledger"] += fmt.Sprint("use ", n, ".ledger\n")
				}
				p := start(b, lsp.Options{}, files)
				p.open("0.ledger", files["0.ledger"])
				require.Len(b, p.insert("0.ledger", 1, 0, 0, "const Typo = Missing\n"), 1)
				for version := 2; b.Loop(); version++ {
					require.Len(b, p.insert("0.ledger", version, perFile/2+1, 0, fmt.Sprint("const Edit", version, " = 1\n")), 1)
				}
			})
		}
	}
}
