package main

import (
	"errors"
	"fmt"
	"os"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "pack:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	switch {
	case len(args) >= 2 && args[0] == "floor":
		for _, library := range args[1:] {
			if err := checkBaseline(library); err != nil {
				return fmt.Errorf("%s: %w", library, err)
			}
		}
		return nil
	case len(args) >= 3 && args[0] == "universal":
		return writeUniversal(args[1], args[2:])
	case len(args) >= 3 && args[0] == "addon":
		return zipAddon(args[1], args[2:])
	case len(args) == 3 && args[0] == "command":
		return zipCommand(args[1], args[2])
	case len(args) == 3 && args[0] == "playground":
		return writePlayground(args[1], args[2])
	}
	return errors.New("wrong usage: see `go doc ./ci/internal/pack`")
}
