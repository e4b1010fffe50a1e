module ledger

go 1.26

require (
	github.com/agnivade/levenshtein v1.2.2
	github.com/fxamacker/cbor/v2 v2.10.0
	github.com/holiman/uint256 v1.3.2
	github.com/rivo/uniseg v0.4.7
	github.com/stretchr/testify v1.12.1
	github.com/zeebo/xxh3 v1.2.1
	pgregory.net/rapid v1.3.0
)

require (
	github.com/x448/float16 v0.8.4 // indirect
	go.yaml.in/yaml/v3 v3.0.5 // indirect
	golang.org/x/sys v0.30.0 // indirect
)
