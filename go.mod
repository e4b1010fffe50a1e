module ledger

go 1.26

require (
	github.com/agnivade/levenshtein v1.2.2 // indirect
	github.com/rivo/uniseg v0.4.7 // indirect
)
