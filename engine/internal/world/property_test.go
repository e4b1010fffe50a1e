package world_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"ledger/engine"
	"ledger/engine/internal/testgen"
	"ledger/internal/num"
	"ledger/lang"
)

var properties = map[string]func(*run){
	"saving changes nothing":                     saving,
	"reloading the same catalog changes nothing": reloadingTheSame,
	"refusals and reads change nothing":          asking,
	"receipts and notices change nothing":        watching,
	"a rollback undoes all":                      rollingBack,
	"receipts add up":                            addingUp,
	"caches are current":                         caching,
	"nothing leaks":                              emptying,
	"any reload leaves a whole world":            reloadingAnother,
}

func TestProperties(t *testing.T) {
	for name, property := range properties {
		t.Run(name, func(t *testing.T) { check(t, property) })
	}
}

func saving(r *run) {
	r.twins(func(h *testgen.Host) {
		if r.Below(3) == 0 {
			r.reopen(h)
		}
	})
}

func reloadingTheSame(r *run) {
	again := r.load(r.text)
	r.twins(func(h *testgen.Host) {
		if r.Below(3) == 0 {
			report, err := h.Reload(again)
			require.NoError(r, err)
			require.Zero(r, report)
		}
	})
}

func numbers(h *testgen.Host) []*engine.Name {
	return slices.Concat(h.Names(lang.KindStat), h.Names(lang.KindPool))
}

func asking(r *run) {
	r.twins(func(h *testgen.Host) {
		s := r.Step()
		a, ability, target := h.Pick(s.Actor), h.Ability(s), h.Target(s)
		answer, err := h.CanAct(a, ability, target)
		require.NoError(r, err)
		if answer.Refused() {
			again, err := h.Act(a, ability, target)
			require.NoError(r, err)
			require.Equal(r, answer, again)
		}
		_, err = h.Preview(a, ability, target)
		require.NoError(r, err)
		for _, name := range numbers(h) {
			if r.Below(4) == 0 {
				receipt, err := h.Explain(a, name)
				require.NoError(r, err)
				value, err := h.Read(a, name)
				require.NoError(r, err)
				require.Equal(r, value, receipt.Value, "%v", receipt)
			}
		}
		_, errPools := h.Pools(a)
		_, errEffects := h.Effects(a)
		require.NoError(r, errors.Join(errPools, errEffects))
	})
}

func watching(r *run) {
	r.twins(func(h *testgen.Host) {
		h.KeepReceipts(r.Below(8) * 10)
		h.Listen(^engine.NoticeKind(0))
	})
}

func rollingBack(r *run) {
	var snapshot engine.Snapshot
	r.twins(func(h *testgen.Host) {
		if r.Below(6) > 0 {
			return
		}
		h.Snapshot(&snapshot)
		var ends [2][]byte
		seed, length := uint64(r.Below(1<<30)), r.Below(12)
		for i := range ends {
			dice := testgen.NewDice(seed)
			for range length {
				h.Do(dice.Step())
			}
			ends[i] = h.Save()
			require.NoError(r, h.Rollback(&snapshot))
		}
		r.requireSame(ends[0], ends[1])
	})
}

func addingUp(r *run) {
	h := r.host()
	h.KeepReceipts(1000)
	r.steps(h, func() {
		for _, event := range h.TakeReceipts() {
			if event.Before != nil {
				r.requireSum(event, h)
			}
		}
	})
}

// requireSum follows the portions of an event from rule to rule, to what landed.
func (r *run) requireSum(event *engine.Receipt, h *testgen.Host) {
	portions := event.Before
	for _, line := range event.Lines {
		switch {
		case line.Kind == engine.ReceiptMore:
			return
		case line.Kind == engine.ReceiptRule && line.Before != nil:
			require.Equal(r, portions, line.Before, event)
			if portions = line.After; line.Reason != "" {
				require.Equal(r, line.Before, line.After, event)
			}
		case line.Kind == engine.ReceiptLanded:
			require.Equal(r, portions, line.Before, event)
			var sum engine.Number
			for _, portion := range portions {
				require.GreaterOrEqual(r, portion.Value, engine.Number(0), event)
				sum, _ = num.Add(sum, portion.Value)
			}
			if isWhole(h, line.Name) {
				sum = num.Cut(sum)
			}
			require.Equal(r, sum, line.Value+line.Excess, event)
			require.GreaterOrEqual(r, min(line.Value, line.Excess), engine.Number(0), event)
			require.Equal(r, event.Value, line.Value, event)
			require.Equal(r, event.After, portions, event)
			return
		}
	}
	require.Zero(r, event.Value, event)
}

func isWhole(h *testgen.Host, pool string) bool {
	return inner(h).Running().Pools[slices.Index(h.Catalog().Names(lang.KindPool), pool)].Whole
}

func caching(r *run) {
	h := r.host()
	r.steps(h, func() {
		if r.Below(2) == 0 {
			r.requireCurrent(h)
		}
	})
}

// requireCurrent reads every stat and limit of a world, and works each out again in a copy that has nothing cached.
func (r *run) requireCurrent(h *testgen.Host) {
	bare := *h
	r.reopen(&bare)
	for _, a := range h.Actors() {
		inner(&bare).ForgetCaches()
		for _, stat := range slices.Backward(h.Names(lang.KindStat)) {
			cached, _ := h.Read(a, stat)
			if fresh, _ := bare.Read(a, stat); fresh != cached {
				require.Failf(r, "a stale stat", "%v of %d is %v, and should be %v", stat, a, cached, fresh)
			}
		}
		pools, _ := h.Pools(a)
		for _, p := range pools {
			low, high := inner(&bare).FreshLimits(a, p.Pool)
			if want := (engine.PoolState{Pool: p.Pool, Amount: min(max(p.Amount, low), high), Min: low, Max: high}); want != p {
				require.Failf(r, "a stale pool", "%d has %v, and should have %v", a, p, want)
			}
		}
	}
}

func emptying(r *run) {
	h := r.host()
	r.steps(h, func() {})
	// With no room, the waits that are left can make no more.
	require.NoError(r, h.SetLimits(engine.Limits{Actors: 1, Instances: 1}))
	for range 200 {
		for actors := h.Actors(); len(actors) > 0; actors = h.Actors() {
			require.NoError(r, h.Destroy(actors[0]))
		}
		if inner(h).Stored()["waits"] == 0 {
			require.Empty(r, inner(h).Stored())
			return
		}
		require.NoError(r, h.Advance(100))
	}
	require.True(r, r.wild, "only a wild catalog has waits that are so long")
}

func reloadingAnother(r *run) {
	h := r.host()
	catalogs := []*lang.Catalog{h.Catalog(), r.load(testgen.Catalog(uint64(r.Below(1<<30)), r.wild))}
	r.steps(h, func() {
		if r.Below(15) > 0 {
			return
		}
		slices.Reverse(catalogs)
		before := h.Save()
		if _, err := h.Reload(catalogs[0]); err != nil {
			require.ErrorContains(r, err, "has no archetype")
			require.Equal(r, before, h.Save())
		}
		require.Empty(r, inner(h).InHand())
		r.requireCurrent(h)
		migrated := h.Save()
		r.reopen(h)
		r.requireSame(migrated, h.Save())
	})
}
