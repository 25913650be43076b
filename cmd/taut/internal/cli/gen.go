package cli

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/taut/taut/cmd/taut/internal/gen"
)

func init() { commands = append(commands, newGen) }

func newGen() *cobra.Command {
	var check bool
	var tags []string
	cmd := &cobra.Command{
		Use:   "gen [packages]",
		Short: "Generate JSON and Hessian encoders for marked types",
		Long: `Write taut_gen.go in each package, for the types whose doc comment has one of

  //taut:generate json
  //taut:generate hessian
  //taut:generate json,hessian

and for the types that they reach. Call sites do not change. If a type changes
later, its code is passed over until you generate again, and results stay right.

Without arguments it takes the package in the current folder.`,
		Example: `  taut gen ./...
  taut gen --check ./...

  //go:generate go tool taut gen`,
		RunE: func(cmd *cobra.Command, patterns []string) error {
			results, err := gen.Load(cmd.Context(), "", tags, patterns...)
			var outcome error
			for _, result := range results {
				switch {
				case result.IsCurrent():
				case check:
					outcome = errFindings
					_, _ = fmt.Fprintln(cmd.OutOrStdout(), staleReport(result))
				default:
					err = errors.Join(err, result.Write())
				}
			}
			return cmp.Or(err, outcome)
		},
	}
	cmd.Flags().BoolVar(&check, "check", false, "write nothing; name the stale types, and exit with 1 if a file would change")
	cmd.Flags().StringSliceVar(&tags, "tags", nil, "build tags that the packages need to compile")
	return cmd
}

func staleReport(result *gen.Result) string {
	switch {
	case len(result.Stale) > 0:
		return strings.Join(result.Stale, "\n")
	case result.IsWanted():
		return result.Path + ": differs from what taut gen writes now"
	}
	return result.Path + ": no type needs it any more"
}
