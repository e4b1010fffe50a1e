//go:build pictures

package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"ledger/ci/godottest"
)

// Makes docs/images/editor.png and debugger.png again: go test ./extension -tags pictures -run Pictures
func TestPictures(t *testing.T) {
	t.Parallel()
	project := drivenEditor(t)
	project.Copy("godot_project/demo", "demo")
	demo, err := os.ReadFile(filepath.Join(godottest.Root(), "godot_project", "project.godot"))
	require.NoError(t, err)
	project.Write("project.godot", string(demo)+strings.ReplaceAll(drivenProject, "--headless", "--headless -- --autoplay"))
	project.Env = append(project.Env, "PICTURES="+filepath.Join(godottest.Root(), "docs", "images"))
	driveEditor(t, project, nil, "pictures").Clean("V-Sync")
}

// Makes docs/images/fireball.png again.
func TestPicturesOfTheFireball(t *testing.T) {
	t.Parallel()
	project, _ := projectOfPage(t, "fireball")
	project.Under = []string{filepath.Join(godottest.Root(), "ci", "xvfb")}
	project.Run("--rendering-driver", "opengl3", "--audio-driver", "Dummy", "--fixed-fps", "60", "--quit-after", "1200", "-s", "player.gd",
		"--", filepath.Join(godottest.Root(), "docs", "images", "fireball.png")).Clean("V-Sync")
}
