package cli

import (
	"errors"
	"fmt"
	"go/token"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/google/renameio/v2/maybe"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/taut/taut/cmd/taut/internal/convert"
	"github.com/taut/taut/cmd/taut/internal/convert/protoform"
)

func init() { commands = append(commands, newConvert) }

// standardStream is the name of a file that stands for standard input or output.
const standardStream = "-"

var (
	inputFormats  = []string{string(convert.JSON), string(convert.Hessian), string(convert.Proto)}
	outputFormats = append(slices.Clip(inputFormats), string(convert.Go))
)

const defaultPackage = "model"

type convertFlags struct {
	from, to, output string
	goPackage        string
	hex, base64      bool
	schema           protoform.Sources
}

func newConvert() *cobra.Command {
	var f convertFlags
	cmd := &cobra.Command{
		Use:   "convert --from FORMAT --to FORMAT [FILE]",
		Short: "Turn JSON, Hessian and Protobuf into one another",
		Long: `Turn JSON, Hessian and Protobuf into one another, from FILE or standard input.

Hessian keeps its classes, longs, dates, binary and references through JSON and back,
and captured Dubbo frames and gRPC bodies are recognised. Protobuf without a schema
shows field numbers. --from hessian --to go prints the Go types for a message.`,
		Example: `  taut convert --from hessian --to json capture.bin
  taut convert --from hessian --to go --package shop -o types.go capture.bin
  echo 08 96 01 | taut convert --from proto --to json --hex
  taut convert --from json --to proto --proto shop.proto --message Order -o order.bin order.json`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return f.run(cmd, append(args, standardStream)[0]) },
	}
	flags := cmd.Flags()
	flags.StringVar(&f.from, "from", "", "the `format` of the input: json, hessian or proto")
	flags.StringVar(&f.to, "to", "", "the `format` of the output: one of those, or go")
	flags.StringVar(&f.goPackage, "package", defaultPackage, "the `name` of the package, for --to go")
	flags.StringVarP(&f.output, "output", "o", standardStream, "write to this `file`, which an error leaves as it was")
	flags.BoolVar(&f.hex, "hex", false, "read and write Hessian and Protobuf as hex; also reads hex dumps and lists of bytes")
	flags.BoolVar(&f.base64, "base64", false, "read and write Hessian and Protobuf as base64")
	flags.StringArrayVar(&f.schema.Protos, "proto", nil, "a .proto `file` of the schema (may be repeated)")
	flags.StringArrayVarP(&f.schema.ImportPaths, "import-path", "I", nil, "a `folder` to look for imports in (may be repeated)")
	flags.StringArrayVar(&f.schema.DescriptorSets, "descriptor-set", nil, "a `file` from protoc -o or buf build (may be repeated)")
	flags.StringVar(&f.schema.Message, "message", "", "the `name` of the message, with or without its package")
	for name, formats := range map[string][]string{"from": inputFormats, "to": outputFormats} {
		cobra.CheckErr(cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(formats, cobra.ShellCompDirectiveNoFileComp)))
	}
	return cmd
}

func (f *convertFlags) run(cmd *cobra.Command, path string) error {
	c, err := f.conversion()
	if err != nil {
		return err
	}
	if err := f.checkOutput(c); err != nil {
		return err
	}
	if c.Schema, err = protoform.Load(cmd.Context(), f.schema); err != nil {
		return err
	}
	var data []byte
	if path == standardStream {
		path = "standard input"
		data, err = io.ReadAll(cmd.InOrStdin())
	} else {
		data, err = os.ReadFile(path)
	}
	if err != nil {
		return err
	}
	data, trailers, err := c.Run(data)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	for _, trailer := range trailers {
		cmd.PrintErrf("gRPC-Web trailer: %q\n", trailer)
	}
	if f.output == standardStream {
		_, err = cmd.OutOrStdout().Write(data)
		return err
	}
	if err := maybe.WriteFile(f.output, data, 0o666); err != nil {
		return fmt.Errorf("cannot write %s: %w", f.output, err) // err names a temporary file
	}
	return nil
}

func (f *convertFlags) conversion() (convert.Conversion, error) {
	c := convert.Conversion{From: convert.Format(f.from), To: convert.Format(f.to), Package: f.goPackage}
	hasSchema := len(f.schema.Protos)+len(f.schema.DescriptorSets)+len(f.schema.Message) > 0
	switch {
	case c.From == convert.Go || c.To == convert.Go && c.From != convert.Hessian:
		return c, errors.New("go is only for --from hessian --to go")
	case !slices.Contains(inputFormats, f.from) || !slices.Contains(outputFormats, f.to):
		return c, fmt.Errorf("--from and --to must each be one of %s, but are %q and %q", strings.Join(outputFormats, ", "), f.from, f.to)
	case c.To != convert.Go && f.goPackage != defaultPackage:
		return c, errors.New("--package is for --to go")
	case !token.IsIdentifier(f.goPackage) || f.goPackage == "_":
		return c, fmt.Errorf("%q cannot be the name of a Go package", f.goPackage)
	case hasSchema && c.From != convert.Proto && c.To != convert.Proto:
		return c, errors.New("a schema is for --from proto or --to proto")
	case f.output == "":
		return c, errors.New("-o needs the name of a file")
	case f.hex && f.base64:
		return c, errors.New("give --hex or --base64, but not both")
	case (f.hex || f.base64) && c.From == convert.JSON && c.To == convert.JSON:
		return c, errors.New("--hex and --base64 are for hessian and proto")
	case f.hex:
		c.Spelling = convert.Hex
	case f.base64:
		c.Spelling = convert.Base64
	}
	return c, nil
}

func (f *convertFlags) checkOutput(c convert.Conversion) error {
	if f.output == standardStream {
		if c.WritesBinary() && term.IsTerminal(int(os.Stdout.Fd())) {
			return errors.New("the output is binary, and would garble the terminal; use --hex, --base64, -o FILE or a pipe")
		}
	} else if info, err := os.Lstat(f.output); err == nil && !info.Mode().IsRegular() {
		// Writing atomically would put a file in the place of the link or device.
		return fmt.Errorf("%s is not a regular file; to write through it, redirect the output", f.output)
	}
	return nil
}
