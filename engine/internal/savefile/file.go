package savefile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"github.com/fxamacker/cbor/v2"
	"github.com/zeebo/xxh3"
)

// Version is the version of the format that Encode writes.
const Version = 2

// A file is the magic, the version, the payload's length, the payload, and a checksum of all that came before.
const (
	magic       = "LEDGER\x00\x1a"
	headerSize  = len(magic) + 4 + 8
	trailerSize = 8
)

// Why a save is refused.
var (
	ErrNotASave  = errors.New("this is not a Ledger save")
	ErrTruncated = errors.New("the save is cut short")
	ErrAltered   = errors.New("the save has been altered")
	ErrNewer     = errors.New("the save is from a newer version of Ledger")
	ErrTooLarge  = errors.New("the save is past a limit of the world")
)

// The options are constants, so making the modes cannot fail.
var (
	encoding, _ = cbor.EncOptions{}.EncMode()
	decoding, _ = cbor.DecOptions{
		MaxArrayElements:  math.MaxInt32,
		DupMapKey:         cbor.DupMapKeyEnforcedAPF,
		IndefLength:       cbor.IndefLengthForbidden,
		TagsMd:            cbor.TagsForbidden,
		ExtraReturnErrors: cbor.ExtraDecErrorUnknownField,
	}.DecMode()
)

func payload(s *State) []byte {
	// A State holds nothing that CBOR cannot.
	encoded, _ := encoding.Marshal(s)
	return encoded
}

// Encode returns the bytes of a save.
func Encode(s *State) []byte { return Seal(payload(s)) }

// Seal wraps a payload in its header and checksum.
func Seal(payload []byte) []byte {
	file := append(make([]byte, 0, headerSize+len(payload)+trailerSize), magic...)
	file = binary.LittleEndian.AppendUint32(file, Version)
	file = binary.LittleEndian.AppendUint64(file, uint64(len(payload)))
	file = append(file, payload...)
	return binary.LittleEndian.AppendUint64(file, xxh3.Hash(file))
}

// Decode reads a save. It checks the bytes, and leaves it to the world to check what they say.
func Decode(file []byte) (*State, error) {
	known := min(len(file), len(magic))
	if len(file) == 0 || !bytes.Equal(file[:known], []byte(magic)[:known]) {
		return nil, ErrNotASave
	}
	if len(file) < headerSize+trailerSize {
		return nil, ErrTruncated
	}
	version, length := binary.LittleEndian.Uint32(file[len(magic):]), binary.LittleEndian.Uint64(file[len(magic)+4:])
	end := len(file) - trailerSize
	intact := binary.LittleEndian.Uint64(file[end:]) == xxh3.Hash(file[:end])
	switch held := uint64(end - headerSize); {
	case version > Version && !intact:
		return nil, fmt.Errorf("%w, or else %w: it claims version %d, and its checksum does not match", ErrAltered, ErrNewer, version)
	case version > Version:
		return nil, fmt.Errorf("%w: its format is version %d, and this one reads up to %d", ErrNewer, version, Version)
	case length > held:
		return nil, fmt.Errorf("%w: %d bytes are missing", ErrTruncated, length-held)
	case length < held || version == 0 || !intact:
		return nil, fmt.Errorf("%w: its checksum does not match", ErrAltered)
	}
	if scan := (scanner{file[headerSize:end]}); !scan.skip(stateOutline) {
		return nil, fmt.Errorf("%w: no world could have written its layout", ErrAltered)
	}
	s := &State{BeforeKeys: version == 1}
	if err := decoding.Unmarshal(file[headerSize:end], s); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrAltered, err)
	}
	return s, nil
}

// Hash returns the hash of a state, which neither its keys nor a comment in its catalog can move.
func Hash(s State) uint64 {
	s.Digest, s.Keys = 0, nil
	return xxh3.Hash(payload(&s))
}
