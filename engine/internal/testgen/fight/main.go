// Command fight prints the hashes of the golden fights on the catalog that it reads from standard input.
// The tests build it for other machines, which takes far less time than building themselves would.
package main

import (
	"io"
	"log"
	"os"

	"ledger/engine/internal/testgen"
)

func main() {
	text, err := io.ReadAll(os.Stdin)
	if err != nil {
		log.Fatal(err)
	}
	catalog, err := testgen.Load(string(text))
	if err != nil {
		log.Fatal(err)
	}
	testgen.WriteHashes(os.Stdout, catalog)
}
