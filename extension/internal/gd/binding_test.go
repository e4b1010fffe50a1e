package gd_test

import (
	"fmt"
	"os/exec"
	"regexp"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ledger/ci/godottest"
)

func run(t *testing.T, program string, args ...string) {
	t.Helper()
	out, err := exec.Command(program, args...).CombinedOutput()
	require.NoError(t, err, string(out))
}

// declareExtension writes NAME.gdextension, and returns its line in the list of extensions.
func declareExtension(project *godottest.Project, name, library, entry string) string {
	project.Write(name+".gdextension",
		fmt.Sprintf("[configuration]\nentry_symbol=%q\ncompatibility_minimum=\"4.6\"\n[libraries]\nsingle=%q\n", entry, library))
	return "res://" + name + ".gdextension\n"
}

// buildC builds testdata/NAME.c as an extension, and returns its line in the list of extensions.
func buildC(t *testing.T, project *godottest.Project, name string) string {
	run(t, compiler(t), "-shared", "-fPIC", "-O0", "-o", project.Path(name+".so"), "testdata/"+name+".c")
	return declareExtension(project, name, name+".so", "start")
}

func runProbe(t *testing.T, project *godottest.Project, layouts string) {
	project.Copy("extension/internal/gd/testdata/probe.gd", "probe.gd")
	expected := []string{
		"Probe.list: a must be int, not String",
		"Probe.fall: internal error, please report it: on purpose",
		"Probe.follow_nil: internal error, please report it: runtime error: invalid memory address",
	}
	// Only a verbose Godot reports the StringNames that were never released.
	result := project.Run("--headless", "--verbose", "-s", "probe.gd", "--", layouts).Clean(expected...)
	assert.Contains(t, result.Stdout, "finished")
	require.Len(t, result.Complaints(), len(expected))
	for i, line := range result.Complaints() {
		assert.Contains(t, line, expected[i])
	}
}

const extensionList = ".godot/extension_list.cfg"

func TestBindingInGodot(t *testing.T) {
	t.Parallel()
	library := t.TempDir() + "/probe.so"
	run(t, "go", "build", "-trimpath", "-buildmode=c-shared", "-o", library, "./testdata/probe")

	t.Run("this Godot", func(t *testing.T) {
		project := godottest.Empty(t)
		project.Write(extensionList, declareExtension(project, "probe", library, "gd_library_init"))
		runProbe(t, project, "known")
	})
	// The other cases need dlopen, or Linux's signals.
	if runtime.GOOS != "linux" {
		return
	}

	t.Run("a later Godot", func(t *testing.T) {
		project := godottest.Empty(t)
		project.Write(extensionList, buildC(t, project, "later_godot"))
		project.Env = append(project.Env, "LIBRARY="+library)
		runProbe(t, project, "unknown")

		for _, function := range []string{"classdb_construct_object3", "variant_call", "print_error"} {
			project.Env = append(project.Env, "LACKS="+function)
			assert.Contains(t, project.Run("--headless", "--quit").Stderr, fmt.Sprintf("no interface function %q", function))
		}
	})

	for _, crash := range []string{"segfault", "trap"} {
		t.Run("a "+crash+" in another extension keeps its backtrace", func(t *testing.T) {
			project := godottest.Empty(t)
			project.Env = append(project.Env, "CRASH="+crash)
			project.Write("idle.gd", "extends SceneTree\n")
			backtrace := func(extensions string) []string {
				project.Write(extensionList, extensions)
				out, err := project.Command("--headless", "--quit-after", "5", "-s", "idle.gd").CombinedOutput()
				require.Error(t, err, string(out))
				require.Contains(t, string(out), "END OF C++ BACKTRACE")
				return regexp.MustCompile(`(?m)^\[\d+\] .*$`).FindAllString(regexp.MustCompile(`0x[0-9a-f]+`).ReplaceAllString(string(out), ""), -1)
			}
			crasher := buildC(t, project, "crasher")
			alone := backtrace(crasher)
			require.Greater(t, len(alone), 4)
			assert.Equal(t, alone, backtrace(declareExtension(project, "probe", library, "gd_library_init")+crasher))
		})
	}
}
