package lab

import (
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"ledger/lang/disk"
)

// BenchmarkCores runs the cookbook's duel on one core and on two by turns, so that both meet the same noise, and
// reports how many times as many fights two cores run. With one core the collector has no other to hide on.
func BenchmarkCores(b *testing.B) {
	const runs = 5000
	if runtime.NumCPU() < 2 {
		b.Skip("there is only one core")
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	study, err := Plan(disk.FS{}, []string{"../../../../content/cookbook/lab/duel.play"}, Options{Runs: runs, FirstSeed: 1})
	require.NoError(b, err)
	var took [2]time.Duration
	for b.Loop() {
		for i := range took {
			study.Workers = i + 1
			runtime.GOMAXPROCS(study.Workers)
			start := time.Now()
			report, err := study.Run(b.Context())
			took[i] += time.Since(start)
			require.NoError(b, err)
			require.True(b, report.Passed)
		}
	}
	b.ReportMetric(float64(runs*b.N)/took[0].Seconds(), "fights/s@1")
	b.ReportMetric(float64(runs*b.N)/took[1].Seconds(), "fights/s@2")
	b.ReportMetric(took[0].Seconds()/took[1].Seconds(), "x-one-core")
}
