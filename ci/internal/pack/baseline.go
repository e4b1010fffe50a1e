package main

import (
	"debug/elf"
	"debug/macho"
	"debug/pe"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// A baseline is what the oldest supported version of a system provides. docs/platforms.md states the same versions.
type baseline struct {
	// version is glibc's version on Linux, and the system's version elsewhere. It is not checked for Android.
	version []int
	// libraries are patterns for those that every such system has.
	libraries []string
	read      func(file string) (requirements, error)
}

// requirements are what a library needs from the system that loads it.
type requirements struct {
	version   []int
	libraries []string
}

var baselines = map[string]baseline{
	"linux":   {[]int{2, 17}, []string{"libc.so.6", "libpthread.so.0", "libdl.so.2", "libresolv.so.2", "ld-linux-*"}, readELF},
	"android": {nil, []string{"libc.so", "libdl.so", "libm.so", "liblog.so"}, readELF},
	"windows": {[]int{10, 0}, []string{"kernel32.dll", "api-ms-win-crt-*.dll"}, readPE},
	"macos":   {[]int{12, 0}, []string{"libSystem.B.dylib", "libresolv.9.dylib", "CoreFoundation"}, readMachO},
}

// checkBaseline takes the system from the file's name, as in libledger.linux.arm64.so.
func checkBaseline(file string) error {
	_, rest, _ := strings.Cut(filepath.Base(file), ".")
	system, _, _ := strings.Cut(rest, ".")
	oldest, known := baselines[system]
	if !known {
		return errors.New("its name has no system in it")
	}
	required, err := oldest.read(file)
	if err != nil {
		return err
	}
	fmt.Printf("%s needs version %s, and %s\n", filepath.Base(file), formatVersion(required.version), strings.Join(required.libraries, " "))
	return oldest.satisfies(required)
}

func (f baseline) satisfies(required requirements) error {
	if slices.Compare(required.version, f.version) > 0 {
		return fmt.Errorf("it needs version %s, and a player may have only %s", formatVersion(required.version), formatVersion(f.version))
	}
	for _, library := range required.libraries {
		if !slices.ContainsFunc(f.libraries, func(pattern string) bool {
			matches, _ := path.Match(pattern, library)
			return matches
		}) {
			return fmt.Errorf("it needs %s, which a player may not have", library)
		}
	}
	return nil
}

func formatVersion(version []int) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(version), "[]"), " ", ".")
}

func (n *requirements) atLeast(version ...int) {
	if slices.Compare(version, n.version) > 0 {
		n.version = version
	}
}

func readELF(file string) (n requirements, err error) {
	library, err := elf.Open(file)
	if err != nil {
		return n, err
	}
	defer library.Close()
	versions, err := library.DynamicVersionNeeds()
	if err != nil {
		return n, err
	}
	for _, from := range versions {
		for _, need := range from.Needs {
			numbers, isGlibc := strings.CutPrefix(need.Dep, "GLIBC_")
			if !isGlibc {
				continue
			}
			var version []int
			for number := range strings.SplitSeq(numbers, ".") {
				part, err := strconv.Atoi(number)
				if err != nil {
					return n, fmt.Errorf("it needs %s, which an old glibc lacks", need.Dep)
				}
				version = append(version, part)
			}
			n.atLeast(version...)
		}
	}
	n.libraries, err = library.ImportedLibraries()
	return n, err
}

func readPE(file string) (n requirements, err error) {
	library, err := pe.Open(file)
	if err != nil {
		return n, err
	}
	defer library.Close()
	header, is64 := library.OptionalHeader.(*pe.OptionalHeader64)
	if !is64 {
		return n, errors.New("it is not a 64-bit library")
	}
	n.atLeast(int(header.MajorSubsystemVersion), int(header.MinorSubsystemVersion))
	// debug/pe lists no libraries, but gives each symbol as NAME:LIBRARY.
	symbols, err := library.ImportedSymbols()
	for _, symbol := range symbols {
		_, from, _ := strings.Cut(symbol, ":")
		n.libraries = append(n.libraries, strings.ToLower(from))
	}
	n.libraries = slices.Compact(slices.Sorted(slices.Values(n.libraries)))
	return n, err
}

func readMachO(file string) (n requirements, err error) {
	const buildVersion = 0x32 // LC_BUILD_VERSION, whose fourth word is the oldest system, as 0xMMMMmmpp
	universal, err := macho.OpenFat(file)
	if err != nil {
		return n, err
	}
	defer universal.Close()
	for _, library := range universal.Arches {
		for _, load := range library.Loads {
			if dylib, is := load.(*macho.Dylib); is {
				n.libraries = append(n.libraries, path.Base(dylib.Name))
			} else if raw := load.Raw(); library.ByteOrder.Uint32(raw) == buildVersion {
				oldest := library.ByteOrder.Uint32(raw[12:])
				n.atLeast(int(oldest>>16), int(oldest>>8&0xff))
			}
		}
	}
	n.libraries = slices.Compact(slices.Sorted(slices.Values(n.libraries)))
	return n, nil
}
