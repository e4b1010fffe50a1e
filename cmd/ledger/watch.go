package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"

	"ledger/engine/play/harness"
	"ledger/lang/disk"
)

// debounceDelay is how long to wait after the last change before a run, because editors save in several steps.
const debounceDelay = 60 * time.Millisecond

var errChanged = errors.New("a file changed")

// A watcher reports when the files of a run change. It watches their folders, because many editors save by replacing
// the file.
type watcher struct {
	*fsnotify.Watcher
	changed chan struct{}
	files   sync.Map // the absolute path of every file that a run has read or looked for
}

// watch calls run, and calls it again after each change, until ctx ends. A change cancels the current run, so that the
// user can fix a runaway play. Each run passes the files that it reads to loaded.
func watch(ctx context.Context, con *console, paths []string, run func(ctx context.Context, loaded func([]string)) error) error {
	system, err := fsnotify.NewWatcher()
	if err != nil {
		return fmt.Errorf("cannot watch files: %w", err)
	}
	defer system.Close()
	w := &watcher{Watcher: system, changed: make(chan struct{}, 1)}
	go w.listen()
	for ctx.Err() == nil {
		w.addFolders(con, paths)
		round, end := context.WithCancelCause(ctx)
		go func() {
			select {
			case <-w.changed:
				end(errChanged)
			case <-round.Done():
			}
		}()
		if err := run(round, func(files []string) { w.addFiles(con, files) }); err != nil {
			end(err)
			return err
		}
		if round.Err() == nil {
			con.err.Say(harness.Plain, "watching for changes; Ctrl+C stops")
		}
		<-round.Done()
		end(nil)
		w.debounce()
		con.err.Say(harness.Plain, "")
	}
	return nil
}

func (w *watcher) debounce() {
	for {
		select {
		case <-w.changed:
		case <-time.After(debounceDelay):
			return
		}
	}
}

// addFolders watches the folders that were named, at every depth, for new files.
func (w *watcher) addFolders(con *console, paths []string) {
	for _, path := range paths {
		if !isFolder(path) {
			continue
		}
		w.add(con, path)
		// The run reports a folder that cannot be read.
		_ = disk.Walk(con.files, filepath.ToSlash(path), func(name string, entry fs.DirEntry) {
			if entry.IsDir() {
				w.add(con, name)
			}
		})
	}
}

func (w *watcher) addFiles(con *console, files []string) {
	for _, name := range files {
		names := []string{name}
		if target, err := filepath.EvalSymlinks(name); err == nil {
			names = append(names, target)
		}
		for _, name := range names {
			if path, err := filepath.Abs(name); err == nil {
				w.files.Store(path, true)
				w.add(con, filepath.Dir(path))
			}
		}
	}
}

// add watches a folder. If the folder is missing, it watches the nearest parent that exists.
func (w *watcher) add(con *console, folder string) {
	path, err := filepath.Abs(folder)
	if err == nil {
		for !isFolder(path) && path != filepath.Dir(path) {
			path = filepath.Dir(path)
		}
		w.files.Store(path, true)
		err = w.Add(path)
	}
	if err != nil {
		con.err.Say(harness.Warning, "%v", fileError("watch", folder, err))
	}
}

func (w *watcher) listen() {
	for {
		select {
		case event, open := <-w.Events:
			if !open {
				return
			}
			if !w.isRelevant(event) {
				continue
			}
		case _, open := <-w.Errors:
			// Events may have been lost, so an error counts as a change.
			if !open {
				return
			}
		}
		select {
		case w.changed <- struct{}{}:
		default:
		}
	}
}

func (w *watcher) isRelevant(event fsnotify.Event) bool {
	if _, known := w.files.Load(event.Name); known && !isFolder(event.Name) {
		return event.Op != fsnotify.Chmod
	}
	hidden := filepath.Base(event.Name)[0] == '.'
	return !hidden && event.Has(fsnotify.Create) && (isSource(event.Name) || isFolder(event.Name))
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
