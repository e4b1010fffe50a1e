package wire

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"

	"github.com/fxamacker/cbor/v2"

	"ledger/internal/ir"
	"ledger/internal/num"
)

// ErrBad is wrapped by the error for any bytes that are refused.
var ErrBad = errors.New("the packet is refused")

// Refuse returns the error for bytes that are refused.
func Refuse(why string, args ...any) error {
	return fmt.Errorf("%w: "+why, append([]any{ErrBad}, args...)...)
}

// A Packet goes from a server to one client.
type Packet struct {
	// Number counts a feed's packets from 0.
	Number int64 `cbor:"1,keyasint,omitempty"`
	Tick   int64 `cbor:"2,keyasint,omitempty"`
	// Whole is set if the Body holds all that the client may see, and not the changes since the last packet.
	Whole *Whole `cbor:"3,keyasint,omitempty"`
	// Body is shared by the clients that have the same view: see [Codec.EncodeBody].
	Body []byte `cbor:"4,keyasint,omitempty"`
	// Places is set if the feed sends every move.
	Places bool `cbor:"5,keyasint,omitempty"`
	// Control lists the actors that the client now controls, and negated those that it no longer does.
	Control []int64  `cbor:"6,keyasint,omitempty"`
	Answers []Answer `cbor:"7,keyasint,omitempty"`
}

// Whole is in a feed's first packet, and in the first after a restore or a reload.
type Whole struct {
	Format uint32 `cbor:"1,keyasint"`
	// Feed is random. It seeds the checksums of the feed's other packets and of its client's requests.
	Feed     uint32 `cbor:"2,keyasint"`
	Digest   uint64 `cbor:"3,keyasint"`
	Restored bool   `cbor:"4,keyasint,omitempty"`
	// Source is set after a reload.
	Source *ir.Sources `cbor:"5,keyasint,omitempty"`
}

// An Answer says how a request went. The packet's notices from From to below To are those that the request caused.
type Answer struct {
	_                         struct{} `cbor:",toarray"`
	Number, Outcome, From, To int64
}

// A Request asks the server to use an ability.
type Request struct {
	// Number counts a client's requests from 1.
	Number  int64       `cbor:"1,keyasint"`
	Actor   int64       `cbor:"2,keyasint"`
	Ability string      `cbor:"3,keyasint"`
	Target  int64       `cbor:"4,keyasint,omitempty"`
	Point   *[3]num.Num `cbor:"5,keyasint,omitempty"`
	Inputs  []Input     `cbor:"6,keyasint,omitempty"`
}

// An Input is something that an ability asks for: a number or an actor.
type Input struct {
	_      struct{} `cbor:",toarray"`
	Name   string
	Number num.Num
	Actor  int64
}

// MaxRequest is the most bytes that a request may have.
const MaxRequest = 1024

// The options are constants, so making the mode cannot fail.
var decoding, _ = cbor.DecOptions{
	MaxArrayElements:  1 << 20,
	DupMapKey:         cbor.DupMapKeyEnforcedAPF,
	IndefLength:       cbor.IndefLengthForbidden,
	TagsMd:            cbor.TagsForbidden,
	ExtraReturnErrors: cbor.ExtraDecErrorUnknownField,
}.DecMode()

// Encode returns the bytes of a Packet or a Request. A feed's first packet has the seed 0.
func Encode(message any, seed uint32) []byte {
	payload, _ := cbor.Marshal(message) // Neither holds what CBOR cannot.
	return Seal(payload, seed)
}

// Seal appends a payload's checksum.
func Seal(payload []byte, seed uint32) []byte {
	return binary.LittleEndian.AppendUint32(payload, crc32.Update(seed, crc32.IEEETable, payload))
}

// Sealed reports whether some bytes end in their checksum.
func Sealed(data []byte, seed uint32) bool {
	end := len(data) - crc32.Size
	return end > 0 && binary.LittleEndian.Uint32(data[end:]) == crc32.Update(seed, crc32.IEEETable, data[:end])
}

// Decode undoes Encode, for bytes that are Sealed.
func Decode(data []byte, message any) error {
	if err := decoding.Unmarshal(data[:len(data)-crc32.Size], message); err != nil {
		return Refuse("no world of this release of Ledger could have written it (%v)", err)
	}
	return nil
}
