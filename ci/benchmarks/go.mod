// A module of its own, so that the Lua baseline and the reader of profiles are no dependencies of Ledger's.
module ledger/ci/benchmarks

go 1.26.0

require (
	github.com/google/pprof v0.0.0-20261207092506-5fc685c84086
	ledger v0.0.0
)

require golang.org/x/text v0.41.0 // indirect

require (
	github.com/agnivade/levenshtein v1.2.2 // indirect
	github.com/fxamacker/cbor/v2 v2.10.0 // indirect
	github.com/holiman/uint256 v1.3.2 // indirect
	github.com/rivo/uniseg v0.4.7 // indirect
	github.com/x448/float16 v0.8.4 // indirect
	github.com/yuin/gopher-lua v1.1.2
	github.com/zeebo/xxh3 v1.2.1 // indirect
	golang.org/x/sys v0.47.0 // indirect
)

replace ledger => ../..
