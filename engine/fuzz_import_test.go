package engine_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"ledger/engine/internal/savefile"
	"ledger/engine/internal/testgen"
)

// FuzzImport is FuzzRestore for exports, which it adds to a busy world. Odd ways import under edited rules.
func FuzzImport(f *testing.F) {
	text, save := sample(f)
	from, _ := restoredSample(f)
	require.NoError(f, from.SetKey(1, "smith"))
	require.NoError(f, from.SetKey(3, "fallen"))
	export := from.export(1, 2)
	renamed, _ := renameEverything(strings.Replace(text, "archetype Card", "removed archetype Card", 1))
	catalogs := [...]rig{newRig(f, text), newRig(f, renamed)}

	f.Add(export, uint8(0))
	f.Add(payloadOf(export), uint8(3))
	rng := testgen.NewRNG(2)
	for i := range 300 {
		f.Add([]byte{byte(rng.Below(256)), byte(rng.Below(256)), byte(rng.Below(256)), byte(rng.Below(256))}, uint8(4+i%2))
	}
	f.Fuzz(func(t *testing.T, file []byte, way uint8) {
		switch way / 2 {
		case 0:
		case 1:
			file = savefile.Seal(file)
		default:
			edited := ok(savefile.Decode(export))
			editFields(edited, file)
			file = savefile.Encode(edited)
		}
		h := testgen.NewHost(catalogs[way%2].Catalog(), 1)
		ok(h.Restore(save))
		require.NoError(t, h.SetKey(2, "fallen"))
		before := h.Save()
		if _, _, err := h.ImportActors(file); err != nil {
			require.Equal(t, before, h.Save())
			return
		}
		exercise(t, h, 0)
		require.NoError(t, h.Advance(12))
		exercise(t, h, 15)
	})
}
