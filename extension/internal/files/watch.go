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
	unsure bool // so lately written that it could be written again with the same stamp
}

// A stamp is the system's, since Godot's file times are whole seconds. A missing file has the zero stamp.
type stamp struct {
	modified time.Time
	size     int64
}

// coarsestClock is the longest that a file system's times stand still.
const coarsestClock = 2 * time.Second

var seed = maphash.MakeSeed()

func stampOf(disk string) stamp {
	about, err := os.Stat(disk)
	if err != nil {
		return stamp{}
	}
	return stamp{about.ModTime(), about.Size()}
}

func (s stamp) fresh() bool { return time.Since(s.modified).Abs() < coarsestClock }

// note stamps a file before it is read, so that a write during the read is still seen as a change.
func (w *Watch) note(name string) *watched {
	if w.seen[name] == nil {
		if w.seen == nil {
			w.seen = map[string]*watched{}
		}
		disk := gd.Singleton("ProjectSettings").Call("globalize_path", w.Resolve(name)).(string)
		now := stampOf(disk)
		w.seen[name] = &watched{disk: disk, stamp: now, unsure: now.fresh()}
	}
	return w.seen[name]
}

// Open is that of [FS].
func (w *Watch) Open(name string) (fs.File, error) { return open(w, name) }

// Stat is that of [FS].
func (w *Watch) Stat(name string) (fs.FileInfo, error) {
	w.note(name)
	return w.FS.Stat(name)
}

// ReadFile is that of [FS].
func (w *Watch) ReadFile(name string) ([]byte, error) {
	file := w.note(name)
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
		if now == file.stamp && (!file.unsure || !file.read) {
			continue
		}
		var sum uint64
		if file.read && now.size == file.stamp.size {
			fresh := now.fresh()
			data, err := w.FS.ReadFile(name)
			if sum = maphash.Bytes(seed, data); err == nil && sum == file.sum {
				file.stamp, file.unsure = now, fresh
				continue
			}
		}
		change ^= maphash.Comparable(seed, [3]any{name, now, sum})
	}
	return change
}
