package replica_test

import _ "embed"

//go:embed testdata/party.ledger
var partyText string
