package files

import (
	"hash/maphash"
	"io/fs"
	"os"
	"time"

	"ledger/extension/internal/gd"
)

// A Watch is an [FS] that remembers what was asked of it, missing files included.
type Watch struct {
	FS
	seen map[string]*watched
}

type watched struct {
	disk   string // the system's path for it, where a packed file is not found and so never changes
	stamp  stamp
	read   bool
	sum    uint64
	recent bool // written so recently that another write could leave the same stamp
}

// A stamp comes from the operating system, since Godot's file times are whole seconds. A missing file has the zero stamp.
type stamp struct {
	modified time.Time
	size     int64
}

// timeResolution is the worst resolution of a file system's times.
const timeResolution = 2 * time.Second

var seed = maphash.MakeSeed()

func stampOf(disk string) stamp {
	stat, err := os.Stat(disk)
	if err != nil {
		return stamp{}
	}
	return stamp{stat.ModTime(), stat.Size()}
}

func (s stamp) isRecent() bool { return time.Since(s.modified).Abs() < timeResolution }

// record stamps a file before it is read, so that a write during the read is still seen as a change.
func (w *Watch) record(name string) *watched {
	if w.seen[name] == nil {
		if w.seen == nil {
			w.seen = map[string]*watched{}
		}
		disk := gd.Singleton("ProjectSettings").Call("globalize_path", w.Resolve(name)).(string)
		now := stampOf(disk)
		w.seen[name] = &watched{disk: disk, stamp: now, recent: now.isRecent()}
	}
	return w.seen[name]
}

// Open is [FS.Open], and records the file.
func (w *Watch) Open(name string) (fs.File, error) { return open(w, name) }

// Stat is [FS.Stat], and records the file.
func (w *Watch) Stat(name string) (fs.FileInfo, error) {
	w.record(name)
	return w.FS.Stat(name)
}

// ReadFile is [FS.ReadFile], and records the file.
func (w *Watch) ReadFile(name string) ([]byte, error) {
	file := w.record(name)
	data, err := w.FS.ReadFile(name)
	file.read, file.sum = err == nil, maphash.Bytes(seed, data)
	return data, err
}

// Change returns 0 while every file is as it was read, and else a number that differs for each state of the files. A
// caller that gets the same number twice, a moment apart, knows that it has not caught an editor halfway through a save.
func (w *Watch) Change() uint64 {
	var change uint64
	for name, file := range w.seen {
		now := stampOf(file.disk)
		if now == file.stamp && (!file.recent || !file.read) {
			continue
		}
		var sum uint64
		if file.read && now.size == file.stamp.size {
			isRecent := now.isRecent()
			data, err := w.FS.ReadFile(name)
			if sum = maphash.Bytes(seed, data); err == nil && sum == file.sum {
				file.stamp, file.recent = now, isRecent
				continue
			}
		}
		change ^= maphash.Comparable(seed, [3]any{name, now, sum})
	}
	return change
}
