//go:build unix

package dropin

import (
	"os"
	"runtime"
	"slices"
	"syscall"
	"testing"
	"time"
)

// BenchmarkGenerator runs gen and controller-gen in turn, each into an empty
// directory, and reports medians. CPU time and peak memory take in the go
// command that both start. The metrics of controller-gen begin with "peer".
func BenchmarkGenerator(b *testing.B) {
	type input struct{ name, dir, path string }
	inputs := []input{{"synthetic", newModule(b, syntheticAPI()), "./..."}}
	for _, api := range realAPIs {
		inputs = append(inputs, input{api.name, ".", api.path})
	}
	for _, in := range inputs {
		b.Run(in.name+"/crd", func(b *testing.B) {
			compare(b, in.dir, []string{"crd", "paths=" + in.path}, nil)
		})
		b.Run(in.name+"/all", func(b *testing.B) {
			compare(b, in.dir, []string{"crd", "object", "paths=" + in.path}, []string{"validation", "expansion"})
		})
	}
}

func compare(b *testing.B, dir string, shared, oursOnly []string) {
	var theirs, ours samples
	// The first runs build the programs and fill the caches.
	new(samples).take(b, controllerGen, dir, shared)
	new(samples).take(b, gen, dir, shared)
	for b.Loop() {
		theirs.take(b, controllerGen, dir, shared)
		ours.take(b, gen, dir, slices.Concat(shared, oursOnly))
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(ours.wall)/median(theirs.wall), "wall-ratio")
	ours.report(b, "")
	theirs.report(b, "peer-")
}

type samples struct{ wall, cpu, peakMiB []float64 }

func (s *samples) take(b *testing.B, p program, dir string, args []string) {
	out := b.TempDir()
	defer os.RemoveAll(out)
	start := time.Now()
	state := p.run(b, dir, append(slices.Clone(args), "output:dir="+out)...).state
	s.wall = append(s.wall, time.Since(start).Seconds())
	s.cpu = append(s.cpu, (state.UserTime() + state.SystemTime()).Seconds())

	peakKiB := float64(state.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS == "darwin" {
		peakKiB /= 1024
	}
	s.peakMiB = append(s.peakMiB, peakKiB/1024)
}

func (s *samples) report(b *testing.B, prefix string) {
	b.ReportMetric(median(s.wall), prefix+"wall-s")
	b.ReportMetric(median(s.cpu), prefix+"cpu-s")
	b.ReportMetric(median(s.peakMiB), prefix+"peak-MiB")
}

func median(values []float64) float64 {
	return slices.Sorted(slices.Values(values))[len(values)/2]
}
