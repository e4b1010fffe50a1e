package engine_test

import (
	"bytes"
	"encoding/binary"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ledger/engine"
	"ledger/engine/internal/savefile"
)

func bytesAllocated(do func()) float64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	do()
	runtime.ReadMemStats(&after)
	return float64(after.TotalAlloc - before.TotalAlloc)
}

const (
	craftedItems = 20_000
	plainCatalog = "archetype A\neffect E\n  stacks each\nability W\n  let n = 1\n  wait 1s\n    apply E to holder\n"
)

// costOfOpening returns the bytes that restoring or importing a file allocates, whichever is more, for each of its own.
func costOfOpening(t *testing.T, file []byte) float64 {
	restorer, importer := newRig(t, plainCatalog), newRig(t, plainCatalog)
	return max(bytesAllocated(func() { _, _ = restorer.Restore(file) }),
		bytesAllocated(func() { _, _, _ = importer.ImportActors(file) })) / float64(len(file))
}

// withList returns a save that starts in some way, and ends with a long list of one item.
func withList(start, item string) []byte {
	payload := binary.BigEndian.AppendUint32([]byte(start+"\x9a"), craftedItems)
	return savefile.Seal(append(payload, bytes.Repeat([]byte(item), craftedItems)...))
}

// The starts of some payloads, up to the key of a list.
const (
	inState    = "\xa2\x02\x01"
	inActor    = inState + "\x04\x81\xa3\x01\x01\x02\x60"
	inInstance = inActor + "\x07\x81\xa4\x01\x60\x03\x01\x0a\x01"
)

func TestAListOfEmptyRecordsIsRefusedBeforeItTakesMemory(t *testing.T) {
	for _, start := range []string{inState + "\x04", inState + "\x05", inState + "\x0a", inActor + "\x07", inActor + "\x08", inInstance + "\x05"} {
		for _, item := range []string{"\xa0", "\xf6", "\x00", "\x80"} {
			assert.Less(t, costOfOpening(t, withList(start, item)), 1.0, "%x %x", start, item)
		}
	}
}

// For its size, the costliest honest file is one of actors that hold nothing.
func TestACraftedFileTakesNoMoreMemoryThanAnHonestOne(t *testing.T) {
	r := newRig(t, plainCatalog)
	for range craftedItems {
		r.make("A")
	}
	t.Run("save", func(t *testing.T) { compareWithCrafted(t, r.Save()) })
	t.Run("export", func(t *testing.T) { compareWithCrafted(t, r.export(r.Actors()...)) })
}

func compareWithCrafted(t *testing.T, bareActors []byte) {
	honest := costOfOpening(t, bareActors)
	crafted := map[string][]byte{
		"actors":     withList(inState+"\x04", "\xa2\x01\x00\x02\x60"),
		"waits":      withList(inState+"\x05", "\xa5\x01\x60\x03\x00\x04\x00\x0a\xa0\x0d\x00"),
		"archetypes": withList(inState+"\x0a", "\xa1\x01\x60"),
		"instances":  withList(inActor+"\x07", "\xa3\x01\x60\x03\x00\x0a\x00"),
		"everies":    withList(inInstance+"\x06", "\xa0"),
		"a pile":     withList(inActor+"\x0a\x81\xa2\x01\x60\x02", "\x01"),
	}
	// These pass every check, and so are built.
	for name, add := range map[string]func(s *savefile.State, id int64, name string){
		"gone actors": func(s *savefile.State, id int64, _ string) {
			s.Ghosts = append(s.Ghosts, savefile.Ghost{ID: id, Side: 1})
		},
		"keys": func(s *savefile.State, id int64, name string) {
			s.Keys = append(s.Keys, savefile.Key{Actor: id, Key: name})
		},
		"unknown bases": func(s *savefile.State, _ int64, name string) {
			s.Actors[0].Bases = append(s.Actors[0].Bases, savefile.Number{Name: name})
		},
		"unknown piles": func(s *savefile.State, _ int64, _ string) {
			s.Actors[0].Piles = append(s.Actors[0].Piles, savefile.Pile{Name: "P", Actors: []int64{}})
		},
		"archetypes with no actors": func(s *savefile.State, _ int64, _ string) {
			s.Archetypes = append(s.Archetypes, savefile.Archetype{Name: "A"})
		},
		"edited instances": func(s *savefile.State, id int64, _ string) {
			s.Actors[0].Instances = append(s.Actors[0].Instances, savefile.Instance{Effect: "E", Stacks: 1, Seq: id})
		},
	} {
		s := ok(savefile.Decode(bareActors))
		s.Digest, s.Actors, s.LastID, s.Seq = 0, s.Actors[:1], 2*craftedItems, 2*craftedItems
		for i := range int64(craftedItems) {
			add(s, i+2, strconv.FormatInt(36*36*36+i, 36))
		}
		crafted[name] = savefile.Encode(s)
	}
	for name, file := range crafted {
		cost := costOfOpening(t, file)
		t.Logf("%s: %.0f, against %.0f", name, cost, honest)
		assert.LessOrEqual(t, cost, honest, name)
	}
}

func TestAReportHasAtMostAThousandLinesAndACountOfTheRest(t *testing.T) {
	r := newRig(t, plainCatalog)
	r.make("A")
	s := ok(savefile.Decode(r.Save()))
	for i := range 1500 {
		s.Actors[0].Bases = append(s.Actors[0].Bases, savefile.Number{Name: strconv.Itoa(10_000 + i)})
	}
	report, err := r.Restore(savefile.Encode(s))
	require.NoError(t, err)
	assert.Equal(t, []string{"others, past the first 1000 lines (500)"}, report.Losses[1000:])
	assert.Equal(t, []engine.Actor{1}, r.Actors())
}

func TestASaveWhoseActorsWouldPassTheLimitOnMemoryIsRefused(t *testing.T) {
	small := newRig(t, "archetype A\n")
	for range 30_000 {
		small.make("A")
	}
	var links strings.Builder
	for i := range 1000 {
		links.WriteString("link l" + strconv.Itoa(i) + "\n")
	}
	large := newRig(t, "archetype A\n"+links.String())
	_, err := large.Restore(small.Save())
	require.ErrorIs(t, err, engine.ErrSaveTooLarge)
	require.ErrorContains(t, err, "limit on memory")
	_, _, err = large.ImportActors(ok(small.ExportActors(small.Actors())))
	require.ErrorIs(t, err, engine.ErrSaveTooLarge)
	assert.Empty(t, large.Actors())
}
