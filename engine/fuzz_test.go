package engine_test

import (
	"reflect"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"ledger/engine"
	"ledger/engine/internal/savefile"
	"ledger/engine/internal/testgen"
)

// Run these with -fuzzminimizetime 1x: the seeds are long, and shrinking each new input would take all the time.

// exercise makes some random calls on a world, and then checks that the world still saves and opens.
func exercise(t *testing.T, h *testgen.Host, calls int) {
	rng := testgen.NewRNG(1)
	for range calls {
		h.Do(rng.Call())
		// A step that runs into a limit can take a second, so one such step is enough.
		if slices.ContainsFunc(h.Faults(), func(f *engine.Fault) bool { return f.Limit }) {
			break
		}
	}
	rig{h.World, t}.requireWhole()
}

// saveFields lists the numbers, flags and names of a save, in order.
func saveFields(v reflect.Value, all []reflect.Value) []reflect.Value {
	switch v.Kind() {
	case reflect.Pointer:
		if !v.IsNil() {
			return saveFields(v.Elem(), all)
		}
	case reflect.Struct:
		for i := range v.NumField() {
			all = saveFields(v.Field(i), all)
		}
	case reflect.Slice, reflect.Array:
		for i := range v.Len() {
			all = saveFields(v.Index(i), all)
		}
	default:
		return append(all, v)
	}
	return all
}

// editFields changes the fields of a save. Each edit is four bytes: which field (two), how, and to what. A fuzzer's
// edits to the payload itself seldom leave it well formed.
func editFields(s *savefile.State, edits []byte) {
	all := saveFields(reflect.ValueOf(s), nil)
	for ; len(edits) >= 4; edits = edits[4:] {
		at, how, to := int(edits[0])<<8|int(edits[1]), edits[2], edits[3]
		switch field, other := all[at%len(all)], all[(at+int(to))%len(all)]; {
		case how%4 == 0:
			field.SetZero()
		case how%4 == 1 && other.Type() == field.Type(), field.Kind() == reflect.String && other.Type() == field.Type():
			field.Set(other)
		case field.Kind() == reflect.Bool:
			field.SetBool(!field.Bool())
		case field.CanInt() && how%4 == 2:
			field.SetInt(int64(int8(to)))
		case field.CanInt():
			field.SetInt(int64(int8(to))<<(how/4) - int64(to%2))
		}
	}
}

// FuzzRestore takes its bytes in one of three ways: as a save, as a payload that is given a good checksum, and as
// edits to the fields of the sample.
func FuzzRestore(f *testing.F) {
	text, save := sample(f)
	catalog := mustLoad(f, text)
	f.Add(save, uint8(0))
	f.Add(payloadOf(save), uint8(1))
	rng := testgen.NewRNG(1)
	for range 300 {
		f.Add([]byte{byte(rng.Below(256)), byte(rng.Below(256)), byte(rng.Below(256)), byte(rng.Below(256))}, uint8(2))
	}
	f.Fuzz(func(t *testing.T, file []byte, way uint8) {
		switch way {
		case 0:
		case 1:
			file = savefile.Seal(file)
		default:
			edited := ok(savefile.Decode(save))
			editFields(edited, file)
			file = savefile.Encode(edited)
		}
		h := testgen.NewHost(catalog, 1)
		before := h.Hash()
		if _, err := h.Restore(file); err != nil {
			require.Equal(t, before, h.Hash())
			return
		}
		exercise(t, h, 0)
		require.NoError(t, h.Advance(12))
		exercise(t, h, 15)
	})
}

// FuzzRun runs whatever passes the checker.
func FuzzRun(f *testing.F) {
	text, _ := sample(f)
	for _, seed := range []string{text, village, arenaText(f), testgen.Catalog(1, true), testgen.Catalog(2, true), testgen.Catalog(3, false)} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if catalog, err := testgen.Load(text); err == nil {
			h := testgen.NewHost(catalog, 1)
			h.Extreme = true
			h.KeepReceipts(len(text) % 2)
			exercise(t, h, 60)
		}
	})
}
