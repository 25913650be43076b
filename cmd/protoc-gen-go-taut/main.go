// Protoc-gen-go-taut is a plugin for protoc and buf. Beside each file of
// protoc-gen-go it writes a *_taut.pb.go, with which taut's proto package runs faster.
package main

import (
	"flag"
	"fmt"
	"io"
	"os"
	"runtime/debug"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/pluginpb"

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
	if flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	if err := serve(); err != nil {
		fmt.Fprintln(os.Stderr, "protoc-gen-go-taut:", err)
		os.Exit(1)
	}
}

// serve answers the request on standard input.
func serve() error {
	in, err := io.ReadAll(os.Stdin)
	if err != nil {
		return err
	}
	request := new(pluginpb.CodeGeneratorRequest)
	if err := proto.Unmarshal(in, request); err != nil {
		return err
	}
	response, err := generate.Respond(request)
	if err != nil {
		return err
	}
	out, err := proto.Marshal(response)
	if err != nil {
		return err
	}
	_, err = os.Stdout.Write(out)
	return err
}
