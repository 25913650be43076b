// The tests of package proto see only its exported API, and take their expected
// results from protobuf-go. They run twice: with the code that
// protoc-gen-go-taut wrote for their schemas, and in a second process without it.
//
// Three environment variables change a run:
//
//	TAUT_PROTO_ROUNDS     multiplies the number of random rounds
//	TAUT_PROTO_SEED       is the first seed; set it to a failure's seed to start there
//	TAUT_PROTO_GENERATED  set to 1 or 0, runs only with or without generated code
package proto_test

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"github.com/taut/taut/internal/proto/layout"
)

const generatedVariable = "TAUT_PROTO_GENERATED"

// generated reports whether this process uses generated code.
var generated = os.Getenv(generatedVariable) != "0"

func TestMain(m *testing.M) {
	flag.Parse()
	if !generated {
		layout.Generated.Clear()
	}
	given := func(name string) bool { return flag.Lookup(name).Value.String() != "" }
	if os.Getenv(generatedVariable) != "" || given("test.fuzz") || given("test.list") {
		os.Exit(m.Run())
	}

	var output bytes.Buffer
	second, err := startWithoutGeneratedCode(&output)
	if err != nil {
		log.Fatal(err)
	}
	status := m.Run()
	if err = second.Wait(); err != nil {
		status = 1
	}
	if err != nil || testing.Verbose() {
		fmt.Printf("With %s=0:\n%s", generatedVariable, &output)
	}
	os.Exit(status)
}

// startWithoutGeneratedCode starts this program again, on the same tests.
func startWithoutGeneratedCode(output *bytes.Buffer) (*exec.Cmd, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	args := []string{self}
	for _, name := range []string{"run", "skip", "short", "v", "count", "timeout", "failfast", "shuffle"} {
		args = append(args, fmt.Sprintf("-test.%s=%v", name, flag.Lookup("test."+name).Value))
	}
	start := func(args []string) (*exec.Cmd, error) {
		cmd := exec.Command(args[0], args[1:]...)
		cmd.Env, cmd.Stdout, cmd.Stderr = append(os.Environ(), generatedVariable+"=0"), output, output
		return cmd, cmd.Start()
	}
	cmd, err := start(args)
	if errors.Is(err, syscall.ENOEXEC) {
		// The kernel cannot run this program, so an emulator is running it.
		emulator := "qemu-" + strings.NewReplacer("arm64", "aarch64", "amd64", "x86_64", "386", "i386").Replace(runtime.GOARCH)
		return start(append([]string{emulator}, args...))
	}
	return cmd, err
}
