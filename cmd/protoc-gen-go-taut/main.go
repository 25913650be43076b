// Protoc-gen-go-taut is a plugin for protoc and buf. Beside each file of
// protoc-gen-go it writes a *_taut.pb.go, with which taut's proto package runs faster.
package main

import (
	"flag"
	"fmt"
	"os"
	"runtime/debug"

	"google.golang.org/protobuf/compiler/protogen"

	"github.com/taut/taut/internal/proto/generate"
)

const usage = `protoc-gen-go-taut is run by protoc or buf, beside protoc-gen-go and with the same options:

  protoc --go_out=. --go_opt=paths=source_relative \\
         --go-taut_out=. --go-taut_opt=paths=source_relative service.proto

It takes paths=, module=, M, default_api_level= and apilevelM. --version prints its version.
`

func main() {
	version := flag.Bool("version", false, "")
	flag.Usage = func() { fmt.Fprint(os.Stderr, usage) }
	flag.Parse()
	if info, ok := debug.ReadBuildInfo(); ok && *version {
		fmt.Println("protoc-gen-go-taut", info.Main.Version)
		return
	}
	protogen.Options{ParamFunc: func(name, _ string) error {
		return fmt.Errorf("unknown option %q", name)
	}}.Run(generate.Run)
}
