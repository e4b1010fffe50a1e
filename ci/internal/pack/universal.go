package main

import (
	"bytes"
	"debug/macho"
	"encoding/binary"
	"fmt"
	"os"
)

// writeUniversal does the work of Apple's lipo, which only macOS has: a table of contents, then each library whole.
func writeUniversal(out string, libraries []string) error {
	const pageBits = 14
	const page = 1 << pageBits
	table := []uint32{macho.MagicFat, uint32(len(libraries))}
	joined := make([]byte, page)
	for _, name := range libraries {
		data, err := os.ReadFile(name)
		if err != nil {
			return err
		}
		library, err := macho.NewFile(bytes.NewReader(data))
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		joined = append(joined, make([]byte, -len(joined)&(page-1))...)
		table = append(table, uint32(library.Cpu), library.SubCpu, uint32(len(joined)), uint32(len(data)), pageBits)
		joined = append(joined, data...)
	}
	if _, err := binary.Encode(joined, binary.BigEndian, table); err != nil {
		return err
	}
	return os.WriteFile(out, joined, 0o755)
}
