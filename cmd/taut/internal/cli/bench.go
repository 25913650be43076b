package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/taut/taut/cmd/taut/benchfile"
	"github.com/taut/taut/cmd/taut/internal/bench"
	"github.com/taut/taut/internal/measure"
	"github.com/taut/taut/internal/measure/harness"
)

func init() { commands = append(commands, newBench) }

func newBench() *cobra.Command {
	var opts bench.Options
	var format string
	cmd := &cobra.Command{
		Use:   "bench PACKAGE.Type",
		Short: "Measure what taut would gain on a type of yours",
		Long: `Measure what taut would gain on a type of yours.

Run it inside your module, which it does not change. PACKAGE is an import path
or a relative one. It checks round trips, and then times encoding and decoding,
on one core and on all, in each format that the type supports.

The exit code is 1 if taut's result is not that of the reference.`,
		Example: `  taut bench ./model.Order
  taut bench example.com/shop/model.Order --data order.json --peers`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := checkBenchFlags(opts, format, args); err != nil {
				return cmd.FlagErrorFunc()(cmd, err)
			}
			opts.Target, opts.Benchstat = args[0], format == "bench"
			opts.Columns, _, _ = term.GetSize(int(os.Stdout.Fd())) // 0 unless it is a terminal
			return runBench(cmd, opts)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&opts.Data, "data", "", "time the value in this JSON `file`, and not seeded values")
	flags.Uint64Var(&opts.Seed, "seed", 1, "the `number` that chooses the seeded values")
	flags.BoolVar(&opts.Peers, "peers", false, "also time goccy, sonic, jsoniter and dubbo-go-hessian2, which are downloaded")
	flags.StringSliceVar(&opts.Formats, "only", nil, "time only these `formats`: "+strings.Join(harness.Formats(), ", "))
	flags.IntVar(&opts.Rounds, "rounds", 10, "the `number` of turns for each library; more narrow the intervals")
	flags.DurationVar(&opts.Slice, "slice", measure.Slice, "the CPU `time` of a turn")
	flags.IntVar(&opts.Procs, "procs", runtime.GOMAXPROCS(0), "the `number` of cores in the parallel rows; 1 leaves them out")
	flags.StringVar(&format, "format", "table", "the `form` of the output: table, or bench for benchstat")
	flags.StringVar(&opts.SVG, "svg", "", "also draw a chart in this `file`")
	flags.BoolVar(&opts.Flame, "flame", false, "then serve pprof's flame graph on loopback")
	return cmd
}

func checkBenchFlags(opts bench.Options, format string, args []string) error {
	for _, name := range opts.Formats {
		if !slices.Contains(harness.Formats(), name) {
			return fmt.Errorf("--only: %q is not one of %s", name, strings.Join(harness.Formats(), ", "))
		}
	}
	switch {
	case len(args) != 1:
		return errors.New("name one type, such as ./model.Order")
	case slices.Contains(harness.Formats(), format):
		return fmt.Errorf("--format is table or bench; to time one format, write --only %s", format)
	case format != "table" && format != "bench":
		return fmt.Errorf("--format: %q is not table or bench", format)
	case opts.Rounds < benchfile.MinSamples:
		return fmt.Errorf("--rounds must be at least %d to give a confidence interval", benchfile.MinSamples)
	case opts.Slice <= 0 || opts.Procs < 1:
		return errors.New("--slice and --procs must be positive")
	}
	return nil
}

func runBench(cmd *cobra.Command, opts bench.Options) error {
	// Catching these lets the temporary folder be removed.
	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	err := bench.Run(ctx, opts, cmd.OutOrStdout(), cmd.ErrOrStderr())
	switch {
	case err != nil && ctx.Err() != nil:
		return context.Cause(ctx)
	case errors.Is(err, bench.ErrWrong):
		_, _ = fmt.Fprintln(cmd.OutOrStdout(), err)
		return errFindings
	}
	return err
}
