package gd_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ledger/ci/godottest"
)

var (
	ourEnum     = regexp.MustCompile(`(?s)enum \{ // (\w+)\n(.*?)\};`)
	ourConstant = regexp.MustCompile(`GD_(\w+) = (\d+)`)
	ourStruct   = regexp.MustCompile(`(?s)typedef struct \{ // (\w+)\n(.*?)\} (\w+);`)
	ourField    = regexp.MustCompile(`(?m)^\t[^(\n]*?[ *](\w+);|^\t.*?\(\*(\w+)\)`)
	ourNumbers  = regexp.MustCompile(`(\tX\(\w+), (\d), (\d),`)
	ourFunction = regexp.MustCompile(`\tX\((\w+), ([^,]+), (.*)\)`)
)

// assertions turns each declaration of interface.h into C that compiles only if Godot's header agrees with it.
func assertions(t *testing.T, ours, theirs string) string {
	number := "$2" // Of each numbered function, the one that this Godot would be asked for is checked.
	if strings.Contains(theirs, "@name classdb_construct_object3") {
		number, ours = "$3", strings.Replace(ours, "CreationInfo5", "CreationInfo6", 1)
	}
	var checks strings.Builder
	check := func(format string, args ...any) {
		fmt.Fprintf(&checks, "_Static_assert(%s, %[1]q);\n", fmt.Sprintf(format, args...))
	}
	for _, enum := range ourEnum.FindAllStringSubmatch(ours, -1) {
		for _, constant := range ourConstant.FindAllStringSubmatch(enum[2], -1) {
			check("%s%s == %s", enum[1], constant[1], constant[2])
		}
	}
	for _, s := range ourStruct.FindAllStringSubmatch(ours, -1) {
		real, fields, name := s[1], s[2], s[3]
		// Our name now stands for Godot's struct, so that the signatures which mention it can be compared.
		ours = strings.Replace(ours, s[0], fmt.Sprintf("typedef %s %s; struct our_%[2]s {\n%s};", real, name, fields), 1)
		check("sizeof(%s) == sizeof(struct our_%s)", real, name)
		found := ourField.FindAllStringSubmatch(fields, -1)
		require.Len(t, found, strings.Count(fields, ";"))
		for _, field := range found {
			check("offsetof(%s, %s) == offsetof(struct our_%s, %[2]s)", real, field[1]+field[2], name)
			check("__builtin_types_compatible_p(__typeof__(((%s *)0)->%s), __typeof__(((struct our_%s *)0)->%[2]s))", real, field[1]+field[2], name)
		}
	}
	declarations := ourNumbers.ReplaceAllString(ours, "${1}"+number+",")
	functions := ourFunction.FindAllStringSubmatch(declarations, -1)
	require.Len(t, functions, strings.Count(ours, "\tX("))
	for _, f := range functions {
		entry := regexp.MustCompile(`(?s)@name ` + f[1] + `\n(.*?)\*/\s*typedef .*?\(\*(\w+)\)`).FindStringSubmatch(theirs)
		require.NotNil(t, entry, "Godot has no %s", f[1])
		assert.NotContains(t, entry[1], "@deprecated", f[1])
		check("__builtin_types_compatible_p(%s, %s (*)(%s))", entry[2], f[2], f[3])
	}
	return theirs + ours + checks.String()
}

func compiler(t *testing.T) string {
	cc, err := exec.Command("go", "env", "CC").Output()
	require.NoError(t, err)
	return strings.TrimSpace(string(cc))
}

func compile(t *testing.T, source string) (string, error) {
	cmd := exec.Command(compiler(t), "-fsyntax-only", "-w", "-x", "c", "-")
	cmd.Stdin = strings.NewReader(source)
	out, err := cmd.CombinedOutput()
	return string(out), err
}

func TestDeclarationsMatchGodots(t *testing.T) {
	t.Parallel()
	project := godottest.Empty(t)
	project.Run("--headless", "--dump-gdextension-interface").Clean()
	theirs, err := os.ReadFile(project.Path("gdextension_interface.h"))
	require.NoError(t, err)
	ours, err := os.ReadFile("interface.h")
	require.NoError(t, err)

	out, err := compile(t, assertions(t, string(ours), string(theirs)))
	require.NoError(t, err, out)

	for right, wrong := range map[string]string{
		"GD_VECTOR3 = 9":                      "GD_VECTOR3 = 10",
		"uint32_t hint;":                      "int32_t hint;",
		"X(object_get_instance_id, uint64_t,": "X(object_get_instance_id, uint32_t,",
	} {
		out, _ := compile(t, assertions(t, strings.Replace(string(ours), right, wrong, 1), string(theirs)))
		assert.Contains(t, strings.ToLower(out), "static assertion failed", "the check let %q through", wrong)
	}
}

// Go's collector follows a pointer that C returns, even when the caller drops it. One that points just past the end of
// a Go slice keeps a free object alive, and that ends the game, too rarely for a test to provoke.
func TestGoIsHandedNoPointerByAResult(t *testing.T) {
	header, err := os.ReadFile("bridge.h")
	require.NoError(t, err)
	sources, err := filepath.Glob("*.go")
	require.NoError(t, err)
	calls := 0
	for _, path := range sources {
		source, err := os.ReadFile(path)
		require.NoError(t, err)
		for _, call := range regexp.MustCompile(`\bC\.(gd_\w+)\(`).FindAllSubmatch(source, -1) {
			calls++
			assert.NotContains(t, string(header), "*"+string(call[1])+"(", "%s calls a function that returns a pointer", path)
		}
	}
	require.NotZero(t, calls)
}
