package lsp

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"
	"sync"

	"github.com/sourcegraph/jsonrpc2"
)

// largestMessage leaves room for the largest file, escaped.
const largestMessage = 128 << 20

// wire frames messages. The stock framing closes the connection at the first
// message that it cannot read; this one answers it with an error and reads on.
type wire struct {
	in  *bufio.Reader
	out io.Writer
	mu  sync.Mutex
}

func (w *wire) Close() error { return nil }

func (w *wire) WriteObject(message any) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	return jsonrpc2.VSCodeObjectCodec{}.WriteObject(w.out, message)
}

func (w *wire) ReadObject(message any) error {
	for {
		length, err := w.header()
		if err != nil {
			return err
		}
		body, err := io.ReadAll(io.LimitReader(w.in, length))
		if err != nil {
			return err
		}
		if err = json.Unmarshal(body, message); err == nil {
			return nil
		}
		refusal := jsonrpc2.Error{Code: jsonrpc2.CodeParseError, Message: fmt.Sprint("cannot read the message: ", err)}
		if json.Valid(body) {
			refusal.Code = jsonrpc2.CodeInvalidRequest
		}
		if err := w.WriteObject(map[string]any{"jsonrpc": "2.0", "id": nil, "error": refusal}); err != nil {
			return err
		}
	}
}

// header reads up to the next body. It finds the length anywhere on a line, so
// that it catches up again after a body whose length was wrong or missing.
func (w *wire) header() (length int64, err error) {
	const field = "content-length:"
	for {
		line, err := w.in.ReadString('\n')
		if err != nil {
			return 0, err
		}
		line = strings.ToLower(strings.TrimSpace(line))
		if at := strings.LastIndex(line, field); at >= 0 {
			length, _ = strconv.ParseInt(strings.TrimSpace(line[at+len(field):]), 10, 64)
		} else if line == "" && length > 0 && length <= largestMessage {
			return length, nil
		}
	}
}
