package gotypes

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/taut/taut/cmd/taut/internal/convert/hessianform"
)

func must[T any](v T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return v
	}
}

// echoMain decodes standard input with the types of the package that its argument names, and writes it again.
const echoMain = `package main

import (
	"io"
	"log"
	"os"

	"github.com/taut/taut/hessian"
%s)

func echo[T any](register func()) {
	register()
	in, out := hessian.NewDecoder(os.Stdin), hessian.NewEncoder(os.Stdout)
	for {
		var v T
		err := in.Decode(&v)
		if err == io.EOF {
			return
		} else if err == nil {
			err = out.Encode(v)
		}
		if err != nil {
			log.Fatal(err)
		}
	}
}

func main() {
	switch os.Args[1] {
%s	}
}
`

// echoAll returns each input after a program has read and written it with the types for it.
func echoAll(t *testing.T, inputs map[string][]byte) map[string][]byte {
	t.Helper()
	if testing.Short() {
		t.Skip("runs the go command")
	}
	dir := t.TempDir()
	save := func(name, text string) {
		path := filepath.Join(dir, name)
		must(0, os.MkdirAll(filepath.Dir(path), 0o700))(t)
		must(0, os.WriteFile(path, []byte(text), 0o600))(t)
	}
	var imports, cases strings.Builder
	sources, packages := map[string]string{}, map[string]string{}
	for name, data := range inputs {
		source := string(must(Write(must(hessianform.ToJSON(data))(t), "model"))(t))
		if sources[name] = source; packages[source] == "" {
			pkg := fmt.Sprint("p", len(packages))
			packages[source] = pkg
			// The packages know the same classes, so each may register only in its own run.
			if !strings.Contains(source, "\nfunc init() {\n") {
				source += "\nfunc init() {\n}\n"
			}
			save(pkg+"/types.go", strings.Replace(source, "\nfunc init() {\n", "\nfunc RegisterAll() {\n", 1))
			fmt.Fprintf(&imports, "%s \"echo/%[1]s\"\n", pkg)
			fmt.Fprintf(&cases, "case %q: echo[%[1]s.Message](%[1]s.RegisterAll)\n", pkg)
		}
	}
	root := must(filepath.Abs("../../../../.."))(t)
	save("main.go", fmt.Sprintf(echoMain, &imports, &cases))
	save("go.mod", "module echo\n\ngo 1.26.0\n")
	save("go.work", fmt.Sprintf("go 1.26.0\n\nuse .\nuse %q\n", root))
	build := exec.Command("go", "build", "-o", "echo.exe")
	build.Dir, build.Env = dir, append(os.Environ(), "GOWORK="+filepath.Join(dir, "go.work"), "GOFLAGS=")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	echoes := map[string][]byte{}
	for name, data := range inputs {
		var log bytes.Buffer
		run := exec.Command(filepath.Join(dir, "echo.exe"), packages[sources[name]])
		run.Stdin, run.Stderr = bytes.NewReader(data), &log
		if out, err := run.Output(); err != nil {
			t.Errorf("%s: %v: %s\n%s", name, err, &log, sources[name])
		} else {
			echoes[name] = out
		}
	}
	return echoes
}

// TestEchoForJava is Go's part of interop/convert.sh. Each line of the file is a name and hex, which it replaces.
func TestEchoForJava(t *testing.T) {
	path := os.Getenv("TAUT_CONVERT_CASES")
	if path == "" {
		t.Skip("is run by interop/convert.sh")
	}
	inputs := map[string][]byte{}
	for line := range strings.Lines(string(must(os.ReadFile(path))(t))) {
		name, digits, _ := strings.Cut(strings.TrimSpace(line), " ")
		inputs[name] = must(hex.DecodeString(digits))(t)
	}
	var out bytes.Buffer
	for name, echo := range echoAll(t, inputs) {
		fmt.Fprintf(&out, "%s %x\n", name, echo)
	}
	must(0, os.WriteFile(path, out.Bytes(), 0o600))(t)
}
