// Command merge joins CPU profiles into one that names no file of the machine that made them.
//
// usage: merge PROFILE... > MERGED
package main

import (
	"log"
	"os"

	"github.com/google/pprof/profile"
)

func main() {
	if err := merge(os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}

func merge(paths []string) error {
	var profiles []*profile.Profile
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		one, err := profile.ParseData(data)
		if err != nil {
			return err
		}
		one.Mapping = nil
		for _, location := range one.Location {
			location.Mapping, location.Address = nil, 0
		}
		one.RemoveLabel("timed")
		profiles = append(profiles, one)
	}
	merged, err := profile.Merge(profiles)
	if err != nil {
		return err
	}
	return merged.Write(os.Stdout)
}
