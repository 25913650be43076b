package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/taut/taut/cmd/taut/internal/vet/check"
	"github.com/taut/taut/cmd/taut/internal/vet/cost"
	"github.com/taut/taut/cmd/taut/internal/vet/driver"
	"github.com/taut/taut/cmd/taut/internal/workspace"
	"github.com/taut/taut/cmd/taut/vet"
	"github.com/taut/taut/json"
)

func init() { commands = append(commands, newVet) }

type vetFlags struct {
	driver.Options
	fix, diff, json bool
	profile         string
	minPercent      float64
}

func newVet() *cobra.Command {
	var flags vetFlags
	cmd := &cobra.Command{
		Use:   "vet [packages]",
		Short: "Find needless allocation and misused pools",
		Long: `Find needless allocation and misused pools. It prints file:line:col: message,
and exits with 1 if it finds anything. Without arguments it takes the package in
the current folder. It honours //nolint, and skips generated files.

It shows the faults, and the waste that is in a loop or a handler. With --profile it
opens with the codecs' share and what reaches it, and shows the waste that costs
most; without arguments it then takes ./...

Checks:` + checkList(),
		Example: `  taut vet ./...
  taut vet --profile http://localhost:6060
  taut vet --all --diff ./...
  taut vet --profile cpu.pprof --fix ./...
  go vet -vettool=$(which taut) ./...`,
		RunE: flags.run,
	}
	cmd.Flags().BoolVar(&flags.fix, "fix", false, "apply the fixes, and print the findings that remain")
	cmd.Flags().BoolVar(&flags.diff, "diff", false, "print the fixes as a patch, and change nothing")
	cmd.Flags().BoolVar(&flags.json, "json", false, "print the findings as JSON")
	cmd.Flags().StringVar(&flags.profile, "profile", "", "go by the CPU or heap profile in this `file`, or at the URL of a pprof handler")
	cmd.Flags().BoolVar(&flags.All, "all", false, "also show the waste that is in no loop or handler, or is cold in the profile")
	cmd.Flags().Float64Var(&flags.minPercent, "min-share", 0.5, "with --profile, hide what takes less than this `PERCENT`")
	cmd.Flags().StringSliceVar(&flags.Checks, "checks", nil, "run only these checks")
	cmd.Flags().StringSliceVar(&flags.Tags, "tags", nil, "build tags that the packages need to compile")
	cmd.MarkFlagsMutuallyExclusive("diff", "json")
	return cmd
}

func checkList() string {
	var list strings.Builder
	for _, a := range vet.Analyzers() {
		fmt.Fprintf(&list, "\n  %-14s%s", a.Name, strings.TrimPrefix(a.Doc, "report "))
	}
	return list.String()
}

func (f *vetFlags) run(cmd *cobra.Command, patterns []string) (err error) {
	if !(0 <= f.minPercent && f.minPercent <= 100) {
		return errors.New("--min-share is a percentage, from 0 to 100")
	}
	f.Patterns, f.MinShare = patterns, f.minPercent/100
	if cmd.Flags().Changed("profile") {
		if f.Profile, err = cost.Read(cmd.Context(), f.profile, cmd.ErrOrStderr()); err != nil {
			return err
		}
		if len(patterns) == 0 {
			f.Patterns = []string{"./..."} // A profile is of a whole program.
		}
	}
	analyze := driver.Run
	if f.fix || f.diff {
		analyze = driver.Fix
	}
	report, err := analyze(cmd.Context(), f.Options)
	if err != nil {
		return err
	}
	found := len(report.Findings) > 0
	if f.diff {
		found = found || len(report.Changes) > 0
	} else if f.fix {
		if err := report.Changes.Write(); err != nil {
			return err
		}
		cmd.PrintErrf("files fixed: %d\n", len(report.Changes))
	}
	if err = f.print(cmd, report); found {
		return cmp.Or(err, errFindings)
	}
	return err
}

func (f *vetFlags) print(cmd *cobra.Command, report *driver.Report) (err error) {
	switch {
	case f.diff:
		_, err = io.WriteString(cmd.OutOrStdout(), report.Changes.Diff())
		if n := len(report.Findings); n > 0 {
			cmd.PrintErrf("findings that the patch leaves: %d\n", n)
		}
	case f.json:
		encoder := json.NewEncoder(cmd.OutOrStdout())
		encoder.SetIndent("", "  ")
		err = encoder.Encode(report)
	default:
		_, err = io.WriteString(cmd.OutOrStdout(), report.Text())
	}
	cmd.PrintErr(report.Notes())
	return err
}

// serveGoVet is the tool of go vet -vettool. It exits.
func serveGoVet(args []string) {
	if args[0] == "-V=full" { // go vet asks this before any package, and shows the error
		env, err := workspace.ReadEnv(context.Background())
		if err == nil {
			err = env.CheckOwnVersion()
		}
		if err != nil {
			fmt.Fprintln(os.Stderr, "taut vet:", err)
			os.Exit(exitFailure)
		}
	}
	analyzers := vet.Analyzers()
	if slices.Contains(args, "-all") { // unitchecker takes that flag, and ignores it.
		check.ReportAll(analyzers)
	}
	unitchecker.Main(analyzers...)
}

// calledByGoVet recognizes the three ways in which go vet and go fix run a
// tool: for its version, for its flags, and with flags and a package's .cfg file.
func calledByGoVet(args []string) bool {
	if len(args) == 0 {
		return false
	}
	isConfig := strings.HasSuffix(args[len(args)-1], ".cfg") && (len(args) == 1 || strings.HasPrefix(args[0], "-"))
	return isConfig || slices.Equal(args, []string{"-V=full"}) || slices.Equal(args, []string{"-flags"})
}
