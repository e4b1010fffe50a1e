package godottest

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// A Project is a Godot project in a folder that goes when its test ends.
type Project struct {
	// Dir is the project's folder.
	Dir string
	// Timeout bounds each run of Godot.
	Timeout time.Duration
	// Env is added to Godot's environment. It starts out moving user:// and the editor's settings to a scratch folder.
	Env []string
	// Under is a command that Godot is started by, such as xvfb-run -a.
	Under []string

	t testing.TB
}

// Root returns the checkout's top folder.
var Root = sync.OnceValue(func() string {
	module, err := exec.Command("go", "env", "GOMOD").Output()
	if err != nil {
		panic(fmt.Sprintf("finding the module: %v", err))
	}
	return filepath.Dir(strings.TrimSpace(string(module)))
})

// The first run of ci/godot may fetch it, which no test's time limit should count.
var fetched = sync.OnceValue(func() error { return script("godot", "--headless", "--version") })

var built = sync.OnceValue(func() error { return script("build", "extension") })

func script(name string, args ...string) error {
	if out, err := exec.Command("bash", append([]string{filepath.Join(Root(), "ci", name)}, args...)...).CombinedOutput(); err != nil {
		return fmt.Errorf("ci/%s: %w\n%s", name, err, out)
	}
	return nil
}

// Empty makes a project with nothing in it.
func Empty(t testing.TB) *Project {
	t.Helper()
	require.NoError(t, fetched())
	home := t.TempDir()
	p := &Project{Dir: t.TempDir(), Timeout: 2 * time.Minute, t: t}
	p.Env = []string{"XDG_DATA_HOME=" + filepath.Join(home, "data"), "XDG_CONFIG_HOME=" + filepath.Join(home, "config")}
	p.Write("project.godot", "config_version=5\n\n[application]\nconfig/name=\"Scratch\"\n\n[debug]\ngdscript/warnings/untyped_declaration=2\n")
	return p
}

// New makes a project with addons/ledger in it, and its extension loaded without an import. A script that names
// another by its class_name needs [Project.Import] first.
func New(t testing.TB) *Project {
	t.Helper()
	require.NoError(t, built())
	p := Empty(t)
	p.Copy("godot_project/addons/ledger", "addons/ledger")
	p.Write(".godot/extension_list.cfg", "res://addons/ledger/ledger.gdextension\n")
	return p
}

// UseEmptyCache starts the editor as on a new machine, where it must build its help first.
func (p *Project) UseEmptyCache() {
	home, err := os.UserHomeDir()
	require.NoError(p.t, err)
	tools := cmp.Or(os.Getenv("LEDGER_CACHE"), filepath.Join(cmp.Or(os.Getenv("XDG_CACHE_HOME"), filepath.Join(home, ".cache")), "ledger"))
	p.Env = append(p.Env, "LEDGER_CACHE="+tools, "XDG_CACHE_HOME="+p.t.TempDir())
}

// Path returns the full path of a file of the project.
func (p *Project) Path(name string) string { return filepath.Join(p.Dir, filepath.FromSlash(name)) }

// Write writes a file of the project, and makes its folders.
func (p *Project) Write(name, text string) {
	p.t.Helper()
	require.NoError(p.t, os.MkdirAll(filepath.Dir(p.Path(name)), 0o755))
	require.NoError(p.t, os.WriteFile(p.Path(name), []byte(text), 0o644))
}

// Copy copies a file or folder, absolute or named from the checkout's top, over what the project has at that name.
func (p *Project) Copy(from, name string) {
	p.t.Helper()
	if !filepath.IsAbs(from) {
		from = filepath.Join(Root(), from)
	}
	require.NoError(p.t, filepath.WalkDir(from, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() {
			if entry.Name() == ".godot" {
				return fs.SkipDir
			}
			return nil
		}
		data, err := os.ReadFile(path)
		p.Write(name+strings.TrimPrefix(path, from), string(data))
		return err
	}))
}
