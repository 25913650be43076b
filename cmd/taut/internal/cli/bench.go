package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/taut/taut/cmd/taut/benchfile"
	"github.com/taut/taut/cmd/taut/internal/bench"
	"github.com/taut/taut/internal/measure"
	"github.com/taut/taut/internal/measure/harness"
)

func init() { commands = append(commands, newBench) }

// benchmarkSlice is longer than a type's, since each turn of a benchmark is a new process, which starts cold.
const benchmarkSlice = 250 * time.Millisecond

func newBench() *cobra.Command {
	var opts bench.Options
	var format string
	cmd := &cobra.Command{
		Use:   "bench [packages | PACKAGE.Type]",
		Short: "Measure what taut would gain on your benchmarks, or on a type of yours",
		Long: `Measure what taut would gain on your benchmarks, or on a type of yours.
Run it inside your module, which it does not change.

Given packages, or no argument, it builds their Go benchmarks plainly and as taut build
does, runs the two in turns, and prints each ratio with its interval.

Given a type, it checks round trips, and then times encoding and decoding, on one core
and on all, in each format that the type supports. PACKAGE is an import path or a
relative one.

The exit code is 1 if taut's result is not that of the reference, or if a benchmark
fails only with taut.`,
		Example: `  taut bench ./...
  taut bench ./api --bench Decode
  taut bench example.com/shop/model.Order --data orders.jsonl --peers`,
		RunE: func(cmd *cobra.Command, args []string) error {
			ofType := slices.ContainsFunc(args, bench.NamesType)
			if err := cmp.Or(checkBenchArgs(cmd, args, ofType), checkBenchFlags(opts, format)); err != nil {
				return cmd.FlagErrorFunc()(cmd, err)
			}
			opts.Benchstat = format == "bench"
			opts.Columns, _, _ = term.GetSize(int(os.Stdout.Fd())) // 0 unless it is a terminal
			return runBench(cmd, func(ctx context.Context) error {
				if ofType {
					opts.Target, opts.Slice = args[0], cmp.Or(opts.Slice, measure.Slice)
					return bench.Run(ctx, opts, cmd.OutOrStdout(), cmd.ErrOrStderr())
				}
				opts.Slice = cmp.Or(opts.Slice, benchmarkSlice)
				return bench.RunPackages(ctx, args, opts, cmd.OutOrStdout(), cmd.ErrOrStderr())
			})
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&opts.Bench, "bench", ".", "run only the benchmarks that match this `regexp`, as in go test")
	flags.StringArrayVar(&opts.Data, "data", nil, "time the samples in this `file`, and not seeded values: one JSON value, a list, or JSON Lines")
	flags.Uint64Var(&opts.Seed, "seed", 1, "the `number` that chooses the seeded values, or among too many samples")
	flags.BoolVar(&opts.Peers, "peers", false, "also time goccy, sonic, jsoniter and dubbo-go-hessian2, which are downloaded")
	flags.StringSliceVar(&opts.Formats, "only", nil, "time only these `formats`: "+strings.Join(harness.Formats(), ", "))
	flags.IntVar(&opts.Rounds, "rounds", 10, "the `number` of turns for each library; more narrow the intervals")
	flags.DurationVar(&opts.Slice, "slice", 0, fmt.Sprintf("the `time` of a turn (default %v for a benchmark, %v for a type)", benchmarkSlice, measure.Slice))
	flags.IntVar(&opts.Procs, "procs", runtime.GOMAXPROCS(0), "the `number` of cores for benchmarks, or for a type's parallel rows, which 1 leaves out")
	flags.StringVar(&format, "format", "table", "the `form` of the output: table, or bench for benchstat")
	flags.StringVar(&opts.SVG, "svg", "", "also draw a chart in this `file`")
	flags.BoolVar(&opts.Flame, "flame", false, "then serve pprof's flame graph on loopback")
	return cmd
}

func checkBenchArgs(cmd *cobra.Command, args []string, ofType bool) error {
	switch {
	case ofType && len(args) > 1:
		return errors.New("name either packages, or one type, such as ./model.Order")
	case ofType && cmd.Flags().Changed("bench"):
		return errors.New("--bench is for packages, and not for a type")
	}
	for _, name := range []string{"data", "seed", "peers", "only", "flame"} {
		if !ofType && cmd.Flags().Changed(name) {
			return fmt.Errorf("--%s needs a type; name one, such as ./model.Order", name)
		}
	}
	return nil
}

func checkBenchFlags(opts bench.Options, format string) error {
	for _, name := range opts.Formats {
		if !slices.Contains(harness.Formats(), name) {
			return fmt.Errorf("--only: %q is not one of %s", name, strings.Join(harness.Formats(), ", "))
		}
	}
	switch {
	case slices.Contains(harness.Formats(), format):
		return fmt.Errorf("--format is table or bench; to time one format, write --only %s", format)
	case format != "table" && format != "bench":
		return fmt.Errorf("--format: %q is not table or bench", format)
	case opts.Rounds < benchfile.MinSamples:
		return fmt.Errorf("--rounds must be at least %d to give a confidence interval", benchfile.MinSamples)
	case opts.Slice < 0 || opts.Procs < 1:
		return errors.New("--slice and --procs must be positive")
	}
	return nil
}

func runBench(cmd *cobra.Command, run func(context.Context) error) error {
	// Catching these lets the temporary folder be removed.
	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	err := run(ctx)
	switch {
	case err != nil && ctx.Err() != nil:
		return context.Cause(ctx)
	case errors.Is(err, bench.ErrWrong), errors.Is(err, bench.ErrFails):
		_, _ = fmt.Fprintln(cmd.OutOrStdout(), err)
		return errFindings
	}
	return err
}
