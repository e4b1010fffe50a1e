package browser

import (
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/launcher"
	"github.com/go-rod/rod/lib/proto"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	repoRoot = "../../../.."
	// markupTitle is a title that would end a script, and make an element, if it were not kept as text.
	markupTitle = `</script><b id=injected>=1+1`
)

var chromium *rod.Browser

func TestMain(m *testing.M) {
	find := exec.Command("bash", repoRoot+"/ci/chromium")
	find.Stderr = os.Stderr
	program, err := find.Output()
	var address string
	// The launcher makes a new, empty profile. It is given the program, so it downloads none.
	start := launcher.New().Bin(strings.TrimSpace(string(program))).Leakless(false).NoSandbox(os.Geteuid() == 0).
		Set("disable-gpu").Set("disable-quic").Set("no-first-run").Set("disable-background-networking").
		Set("disable-component-update").Set("disable-sync").Set("host-resolver-rules", "MAP * ~NOTFOUND")
	if err == nil {
		address, err = start.Launch()
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "these tests need Chromium:", err)
		os.Exit(1)
	}
	defer start.Cleanup()
	defer start.Kill()
	chromium = rod.New().ControlURL(address).MustConnect()
	m.Run()
}

// A tab is an open page. Rod's Must methods fail its test.
type tab struct {
	*rod.Page
	t *testing.T
}

// open shows a file, and fails the test if a script throws, or the page asks for anything but a file that is there.
func open(t *testing.T, file string) tab {
	t.Helper()
	page := chromium.MustPage().Timeout(2 * time.Minute).WithPanic(func(cause any) { t.Fatal(cause) })
	var lock sync.Mutex
	var problems []string
	report := func(text string) {
		lock.Lock()
		defer lock.Unlock()
		problems = append(problems, text)
	}
	go page.EachEvent(
		func(e *proto.RuntimeExceptionThrown) {
			report(fmt.Sprint(e.ExceptionDetails.Text, e.ExceptionDetails.Exception))
		},
		func(e *proto.NetworkLoadingFailed) { report(e.ErrorText) },
		func(e *proto.NetworkRequestWillBeSent) {
			if scheme, _, _ := strings.Cut(e.Request.URL, ":"); scheme != "file" && scheme != "data" && scheme != "blob" {
				report("it asked for " + e.Request.URL)
			}
		})()
	t.Cleanup(func() {
		assert.NoError(t, page.Close())
		lock.Lock()
		defer lock.Unlock()
		assert.Empty(t, problems)
	})
	page.MustSetViewport(1200, 800, 1, false).MustNavigate((&url.URL{Scheme: "file", Path: file}).String()).MustWaitLoad()
	return tab{page, t}
}

func (p tab) text(selector string) string { return p.MustElement(selector).MustText() }

func (p tab) count(selector string) int { return len(p.MustElements(selector)) }

func (p tab) isVisible(selector string) bool {
	return p.MustElement(selector).MustEval(`() => this.checkVisibility()`).Bool()
}

func (p tab) style(selector, property string) string {
	return p.MustElement(selector).MustEval(`name => getComputedStyle(this)[name]`, property).Str()
}

// follow does something that leads to another page, and waits for that page.
func (p tab) follow(act func()) {
	loaded := p.WaitEvent(&proto.PageLoadEventFired{})
	act()
	loaded()
}

func (p tab) setSystemTheme(scheme string) {
	require.NoError(p.t, proto.EmulationSetEmulatedMedia{Features: []*proto.EmulationMediaFeature{{Name: "prefers-color-scheme", Value: scheme}}}.Call(p))
}

// assertFitsScreens checks that the page needs no scrolling sideways, on a desk or on a phone.
func (p tab) assertFitsScreens(name string) {
	for _, screen := range []struct {
		width  int
		scheme string
	}{{360, "dark"}, {1200, "light"}} {
		p.MustSetViewport(screen.width, 800, 1, false).MustEval(`() => scrollTo(0, 0)`)
		p.setSystemTheme(screen.scheme)
		assert.LessOrEqual(p.t, p.MustEval(`() => document.documentElement.scrollWidth`).Int(), screen.width, name)
		if folder := os.Getenv("LEDGER_SCREENSHOTS"); folder != "" {
			shoot := p.MustScreenshotFullPage
			if p.count("dialog[open]") > 0 {
				shoot = p.MustScreenshot
			}
			shoot(filepath.Join(folder, fmt.Sprintf("%s-%d.png", name, screen.width)))
		}
	}
}

// assertFollowsTheme checks that a colour follows the system's theme, and then the button.
func (p tab) assertFollowsTheme(selector, property string) {
	p.setSystemTheme("light")
	light := p.style(selector, property)
	p.setSystemTheme("dark")
	assert.NotEqual(p.t, light, p.style(selector, property))
	p.MustElement("#theme").MustClick()
	assert.Equal(p.t, light, p.style(selector, property))
}

// clearStoredTheme drops the choice of theme, which would outlast the test.
func (p tab) clearStoredTheme() { p.MustEval(`() => localStorage.clear()`) }

func write(t *testing.T, folder, name, text string) string {
	t.Helper()
	name = filepath.Join(folder, name)
	require.NoError(t, os.WriteFile(name, []byte(text), 0o666))
	return name
}
