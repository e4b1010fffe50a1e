package engine_test

import (
	"encoding/json"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"ledger/engine"
)

func TestNumbers(t *testing.T) {
	const largest = "9223372036854.775807"
	for i, c := range []struct {
		got  engine.Number
		want string
	}{
		{engine.Int(10), "10"},
		{engine.Int(-3), "-3"},
		{engine.Int(9_223_372_036_854), "9223372036854"},
		{engine.Int(9_223_372_036_855), largest},
		{engine.Int(math.MinInt64), "-" + largest},
		{engine.Percent(25), "0.25"},
		{engine.Percent(-150), "-1.5"},
		{engine.Percent(922_337_203_685_477), "9223372036854.77"},
		{engine.Percent(math.MaxInt64), largest},
		{engine.Percent(math.MinInt64), "-" + largest},
		{engine.Int(40).Mul(engine.Percent(25)), "10"},
		{engine.Int(3_000_000).Mul(engine.Int(3_000_000)), "9000000000000"},
		{engine.MaxNumber.Mul(engine.Int(-2)), "-" + largest},
		{engine.Number(math.MinInt64).Mul(engine.Int(-1)), largest},
		{engine.Int(1).Div(engine.Int(8)), "0.125"},
		{engine.Int(1).Div(0), "0"},
		{engine.MaxNumber.Div(engine.Percent(50)), largest},
	} {
		assert.Equal(t, c.want, c.got.String(), "case %d", i)
	}
	assert.EqualValues(t, -2, engine.Percent(-299).Int())
}

func TestMulAndDivRoundAsTheRulesDo(t *testing.T) {
	r := newRig(t, "stat X\nstat Y\nstat Product default X * Y\nstat Quotient default X / Y\narchetype A\n")
	rapid.Check(t, func(t *rapid.T) {
		x, y := engine.Number(rapid.Int64().Draw(t, "x")), engine.Number(rapid.Int64().Draw(t, "y"))
		a := r.make("A", engine.Value{Name: named("X"), Number: x}, engine.Value{Name: named("Y"), Number: y})
		require.Equal(t, r.read(a, "Product"), x.Mul(y).String())
		require.Equal(t, r.read(a, "Quotient"), x.Div(y).String())
	})
}

func TestANumberKeepsEveryDigitInJSON(t *testing.T) {
	numbers := []engine.Number{engine.MaxNumber, -1, engine.Int(7)}
	text := ok(json.Marshal(numbers))
	assert.Equal(t, "[9223372036854.775807,-0.000001,7]", string(text))
	var back []engine.Number
	require.NoError(t, json.Unmarshal(text, &back))
	assert.Equal(t, numbers, back)
}
