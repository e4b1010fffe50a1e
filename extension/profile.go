//go:build profile

package main

import (
	"log"
	"os"
	"runtime/pprof"

	"ledger/extension/internal/gd"
)

// This file is only in the build that ci/profile makes. It writes a profile of the whole run to a file.
func init() {
	file, err := os.Create(os.Getenv("LEDGER_PROFILE"))
	if err == nil {
		err = pprof.StartCPUProfile(file)
	}
	if err != nil {
		log.Fatal(err)
	}
	gd.AtExit(pprof.StopCPUProfile)
}
