package engine_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"os"
	"reflect"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/zeebo/xxh3"

	"ledger/engine"
	"ledger/engine/internal/savefile"
)

// The sample was written by version 1 of the format, and every later release must open it. Never write it again.
// A new version gets a folder of its own.
func sample(t testing.TB) (catalog string, save []byte) {
	save, err := os.ReadFile("testdata/v1/sample.save")
	require.NoError(t, err)
	return fileText(t, "testdata/v1/sample.ledger"), save
}

func restoredSample(t testing.TB) (rig, []byte) {
	catalog, save := sample(t)
	r := newRig(t, catalog)
	require.Equal(t, engine.Report{BeforeKeys: true}, ok(r.Restore(save)))
	return r, save
}

func TestTheSampleOfVersion1Opens(t *testing.T) {
	r, save := restoredSample(t)
	assert.Nil(t, ok(engine.Diff(save, r.Save())))
	const smith, ally, fallen, card = 1, 2, 3, 4
	assert.Equal(t, []engine.Actor{smith, ally, fallen, card}, r.Actors())
	assert.EqualValues(t, 3, r.Tick())
	assert.Equal(t, "14", r.read(smith, "Skill"))
	assert.Equal(t, "0.25", r.read(smith, "Ward.Ember"))
	assert.EqualValues(t, smith, ok(r.Link(ally, named("crew"))))
	assert.Equal(t, []engine.Actor{card}, ok(r.Pile(smith, named("Pocket"))))
	assert.True(t, ok(r.KnockedOut(fallen)))

	// Every timer, cast and wait in it adds to Tally as it runs out, and one of them draws.
	require.NoError(t, r.Raise(named("Dawn"), smith, 0))
	r.advance(100)
	assert.Equal(t, "1523161.668378", r.read(smith, "Tally"))
	assert.False(t, ok(r.KnockedOut(fallen)))
	assert.Empty(t, r.faults())
}

// fieldsSet says, for each field of the save format, whether a save has it set anywhere.
func fieldsSet(save *savefile.State) map[string]bool {
	set := map[string]bool{}
	var visit func(reflect.Value)
	visit = func(v reflect.Value) {
		switch v.Kind() {
		case reflect.Pointer:
			visit(v.Elem())
		case reflect.Slice:
			for i := range v.Len() {
				visit(v.Index(i))
			}
		case reflect.Struct:
			for i := range v.NumField() {
				name := v.Type().Name() + "." + v.Type().Field(i).Name
				set[name] = set[name] || !v.Field(i).IsZero()
				visit(v.Field(i))
			}
		}
	}
	visit(reflect.ValueOf(save))
	return set
}

// sample2 returns the save or the export that version 2 of the format wrote, under the catalog of version 1's sample.
// Never write them again.
func sample2(t testing.TB, name string) []byte {
	file, err := os.ReadFile("testdata/v2/" + name)
	require.NoError(t, err)
	return file
}

func TestTheSaveOfVersion2Opens(t *testing.T) {
	r, old := restoredSample(t)
	r.advance(9)
	require.Zero(t, ok(r.Restore(sample2(t, "sample.save"))))
	assert.Nil(t, ok(engine.Diff(old, r.Save())), "it is the sample of version 1, with keys")
	assert.EqualValues(t, 1, r.FindActor("smith"))
	assert.EqualValues(t, 2, r.FindActor("Level/Händ"))
	assert.True(t, r.KeyDied("lost"))
}

func TestTheExportOfVersion2Opens(t *testing.T) {
	catalog, _ := sample(t)
	r := newRig(t, catalog)
	captain := r.makeKeyed("Hand", "smith")
	ally := r.take(sample2(t, "ally.export"))[2]
	assert.Equal(t, ally, r.FindActor("Level/Händ"))
	assert.Equal(t, captain, ok(r.Link(ally, named("crew"))))
	assert.Equal(t, "4", r.read(ally, "Skill"))
}

func TestASavedShotOfVersion2Opens(t *testing.T) {
	r := newRig(t, fileText(t, "testdata/v2/shots.ledger"))
	require.Zero(t, ok(r.Restore(sample2(t, "shots.save"))))
	const archer, aim, pierced, shot = 1, 2, 3, 4
	assert.False(t, ok(r.Hit(shot, pierced)), "the shot has hit that actor already")
	flight, _ := r.Flight(shot)
	from, toward := engine.Point{0, engine.One}, engine.Point{engine.Int(20), engine.One}
	assert.Equal(t, engine.Flight{Source: archer, From: from, Toward: toward, Speed: engine.Int(10)}, flight)
	r.advance(18)
	assert.Equal(t, "88", r.read(aim, "Life"), "the frozen archer is still inspired")
	assert.EqualValues(t, 10, ok(r.Abilities(archer))[0].Remaining)
}

func TestSavedNamesOfVersion2Open(t *testing.T) {
	r := newRig(t, fileText(t, "testdata/v2/names.ledger"))
	require.Zero(t, ok(r.Restore(sample2(t, "names.save"))))
	const clerk, debtor = 1, 2
	assert.Equal(t, "Thrift", ok(r.Slot(clerk, named("Vow"))))
	r.advance(int64(r.Rate()))
	assert.Equal(t, "4", r.read(debtor, "Debt"))
	assert.Equal(t, "17", r.read(clerk, "Coin"))
	assert.True(t, ok(r.Has(clerk, named("Thrift"))))
}

// The keeper has gained 0.75 and lost 0.5, and has a vigil with 4s or one dawn of its source left.
func TestSavedLifetimesOfVersion2Open(t *testing.T) {
	const keeper, source = 1, 2
	open := func() rig {
		r := newRig(t, fileText(t, "testdata/v2/lifetimes.ledger"))
		require.Zero(t, ok(r.Restore(sample2(t, "lifetimes.save"))))
		return r
	}
	r, quarter := open(), engine.Int(1)/4
	assert.Equal(t, engine.Int(1), ok(r.Gain(keeper, 0, named("Oil"), quarter, engine.EventOptions{})))
	assert.Zero(t, ok(r.Lose(keeper, 0, named("Oil"), quarter, engine.EventOptions{})))
	assert.Equal(t, engine.Int(1), ok(r.Lose(keeper, 0, named("Oil"), quarter, engine.EventOptions{})))
	r.advance(39)
	assert.True(t, r.has(keeper, "Vigil"))
	r.advance(1)
	assert.False(t, r.has(keeper, "Vigil"))

	r = open()
	require.NoError(t, r.Raise(named("Dawn"), source, 0))
	assert.False(t, r.has(keeper, "Vigil"))
}

func TestTheSamplesHoldEveryField(t *testing.T) {
	_, save := sample(t)
	set := map[string]bool{}
	files := [][]byte{save}
	for _, name := range []string{"sample.save", "ally.export", "names.save", "shots.save", "lifetimes.save"} {
		files = append(files, sample2(t, name))
	}
	for _, file := range files {
		for field, isSet := range fieldsSet(ok(savefile.Decode(file))) {
			set[field] = set[field] || isSet
		}
	}
	assert.Empty(t, missing(set))
}

// requireRefused checks that a save is refused for one of the given reasons, and that the world is unchanged.
func (r rig) requireRefused(save []byte, reasons ...error) {
	before := r.Save()
	_, err := r.Restore(save)
	require.Error(r.t, err)
	require.True(r.t, slices.ContainsFunc(reasons, func(reason error) bool { return errors.Is(err, reason) }), err)
	require.Equal(r.t, before, r.Save())
}

// The offsets in a save's header.
const (
	versionAt = 8
	lengthAt  = 12
	payloadAt = 20
)

func payloadOf(save []byte) []byte { return save[payloadAt : len(save)-8] }

func TestACutSaveIsRefused(t *testing.T) {
	r, save := restoredSample(t)
	r.advance(1)
	for length := 1; length < len(save); length++ {
		r.requireRefused(save[:length], engine.ErrCutSave)
	}
}

func TestAnAlteredSaveIsRefused(t *testing.T) {
	r, save := restoredSample(t)
	r.advance(1)
	for at := range save {
		altered := bytes.Clone(save)
		altered[at] ^= 1 << (at % 8)
		switch {
		case at < versionAt:
			r.requireRefused(altered, engine.ErrForeignSave)
		case at >= lengthAt && at < payloadAt:
			r.requireRefused(altered, engine.ErrAlteredSave, engine.ErrCutSave)
		default:
			r.requireRefused(altered, engine.ErrAlteredSave)
		}
	}
	r.requireRefused(append(bytes.Clone(save), '\n'), engine.ErrAlteredSave)
}

func TestAForeignOrNewerSaveIsRefused(t *testing.T) {
	r, save := restoredSample(t)
	catalog, _ := sample(t)
	for _, foreign := range []string{"", "{}", catalog, "\x89PNG\r\n\x1a\n", string(make([]byte, 4096))} {
		r.requireRefused([]byte(foreign), engine.ErrForeignSave)
	}
	newer := bytes.Clone(save[:len(save)-8])
	binary.LittleEndian.PutUint32(newer[versionAt:], savefile.Version+1)
	r.requireRefused(binary.LittleEndian.AppendUint64(newer, xxh3.Hash(newer)), engine.ErrNewerSave)
}

func TestAFalseLengthInASaveAllocatesLittle(t *testing.T) {
	r, save := restoredSample(t)
	huge := bytes.Clone(save)
	binary.LittleEndian.PutUint64(huge[lengthAt:], 1<<40)
	for name, crafted := range map[string][]byte{
		"the payload":  huge,
		"the actors":   savefile.Seal([]byte("\xa1\x04\x9a\x7f\xff\xff\xf0")),
		"the draws":    savefile.Seal([]byte("\xa1\x07\x5b\x00\x00\x01\x00\x00\x00\x00\x00")),
		"a name":       savefile.Seal([]byte("\xa1\x04\x81\xa1\x02\x7a\x7f\xff\xff\xf0")),
		"the fields":   savefile.Seal([]byte("\xb9\xff\xff")),
		"nested lists": savefile.Seal(append([]byte("\xa1\x04"), bytes.Repeat([]byte{0x81}, 1<<20)...)),
	} {
		assert.Less(t, bytesAllocated(func() { r.requireRefused(crafted, engine.ErrCutSave, engine.ErrAlteredSave) }), float64(1<<20), name)
	}
}

func TestASavePastTheHostsLimitsIsRefused(t *testing.T) {
	for limits, message := range map[engine.Limits]string{{Actors: 3, Instances: 99}: "3 living actors", {Actors: 9, Instances: 5}: "5 instances"} {
		r, save := restoredSample(t)
		require.NoError(t, r.SetLimits(limits))
		_, err := r.Restore(save)
		assert.ErrorContains(t, err, message)
	}
}

func TestDiff(t *testing.T) {
	for want, change := range map[string]func(rig) error{
		"actor 2 (Hand), pool Life: 50 against 7":            func(r rig) error { return r.Write(2, named("Life"), 7*engine.One) },
		"actor 2 (Hand), base Skill: absent against there":   func(r rig) error { return r.Write(2, named("Skill"), 0) },
		"actor 2 (Hand), link crew: 1 against 3":             func(r rig) error { return r.SetLink(2, named("crew"), 3) },
		"actor 1 (Smith), place: [1 2 0] against [1 2 3]":    func(r rig) error { return r.Move(1, engine.Point{engine.One, 2 * engine.One, 3 * engine.One}) },
		"actor 6 (Card): absent against there":               func(r rig) error { _, err := r.Make(named("Card")); return err },
		"actor 1 (Smith), effect Scorch stacks: 2 against 3": func(r rig) error { _, err := r.Apply(named("Scorch"), 1, 1); return err },
		"tick: 3 against 4":                                  func(r rig) error { return r.Advance(1) },
	} {
		r, save := restoredSample(t)
		require.NoError(t, change(r))
		assert.Equal(t, want, ok(engine.Diff(save, r.Save())).String())
	}
	_, save := sample(t)
	_, err := engine.Diff(save, save[:30])
	assert.ErrorIs(t, err, engine.ErrCutSave)
	assert.ErrorContains(t, err, "the second save")
}
