package main

import (
	"archive/zip"
	"debug/macho"
	"encoding/binary"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestBaselines(t *testing.T) {
	for _, c := range []struct {
		system   string
		required requirements
		refusal  string
	}{
		{"linux", requirements{[]int{2, 17}, []string{"libc.so.6", "ld-linux-aarch64.so.1"}}, ""},
		{"linux", requirements{[]int{2, 3, 4}, nil}, ""},
		{"linux", requirements{[]int{2, 34}, nil}, "needs version 2.34, and a player may have only 2.17"},
		{"windows", requirements{nil, []string{"kernel32.dll", "api-ms-win-crt-heap-l1-1-0.dll"}}, ""},
		{"windows", requirements{nil, []string{"libwinpthread-1.dll"}}, "needs libwinpthread-1.dll"},
	} {
		if err := baselines[c.system].satisfies(c.required); c.refusal == "" {
			assert.NoError(t, err)
		} else {
			assert.ErrorContains(t, err, c.refusal)
		}
	}
}

func TestALibraryThatNeedsANewerGlibcIsRefused(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux's compiler links against glibc")
	}
	library := filepath.Join(t.TempDir(), "libledger.linux.x86_64.so")
	compile := exec.Command("cc", "-shared", "-fPIC", "-xc", "-o", library, "-")
	compile.Stdin = strings.NewReader("#include <sys/random.h>\nlong f(void *p) { return getrandom(p, 1, 0); }")
	require.NoError(t, compile.Run())
	assert.ErrorContains(t, checkBaseline(library), "needs version 2.25")
}

func TestAUniversalLibraryIsHeldToItsNewestPart(t *testing.T) {
	folder := t.TempDir()
	thin := func(cpu macho.Cpu, oldest uint32) string {
		header := []uint32{macho.Magic64, uint32(cpu), 0, uint32(macho.TypeDylib), 1, 24, 0, 0, 0x32, 24, 1, oldest, oldest, 0}
		data, err := binary.Append(nil, binary.LittleEndian, header)
		require.NoError(t, err)
		file := filepath.Join(folder, cpu.String())
		require.NoError(t, os.WriteFile(file, data, 0o644))
		return file
	}
	library := filepath.Join(folder, "libledger.macos.dylib")
	require.NoError(t, writeUniversal(library, []string{thin(macho.CpuAmd64, 0x0c0000), thin(macho.CpuArm64, 0x0d0100)}))
	assert.ErrorContains(t, checkBaseline(library), "needs version 13.1")
}

func TestTheZipNamesOnlyTheLibrariesThatItHas(t *testing.T) {
	t.Chdir("../../..")
	// Any Go program will do for a library, and this test is one.
	program, err := os.ReadFile(os.Args[0])
	require.NoError(t, err)
	library, out := filepath.Join(t.TempDir(), "libledger.linux.arm64.so"), filepath.Join(t.TempDir(), "addon.zip")
	require.NoError(t, os.WriteFile(library, program, 0o644))
	require.NoError(t, zipAddon(out, []string{library}))

	zipped, err := zip.OpenReader(out)
	require.NoError(t, err)
	defer zipped.Close()
	libraries, err := fs.Glob(zipped, addon+"/bin/*")
	require.NoError(t, err)
	assert.Equal(t, []string{addon + "/bin/libledger.linux.arm64.so"}, libraries)
	entries, err := fs.ReadFile(zipped, addon+"/ledger.gdextension")
	require.NoError(t, err)
	assert.Contains(t, string(entries), `"bin/libledger.linux.arm64.so"`)
	assert.Equal(t, 1, strings.Count(string(entries), `"bin/`))
}

func TestLicences(t *testing.T) {
	module := t.TempDir()
	_, err := licencesIn(module)
	assert.ErrorContains(t, err, "no licence")

	require.NoError(t, os.CopyFS(module, fstest.MapFS{
		"LICENSE": {Data: []byte("own")}, "fonts/OFL.txt": {Data: []byte("font")}, "inner/LICENSE": {Data: []byte("own")},
		"license.go": {Data: []byte("code")}, "testdata/COPYING": {Data: []byte("unused")},
	}))
	texts, err := licencesIn(module)
	require.NoError(t, err)
	assert.Equal(t, "own\nfont", string(texts))
}
