package corpus

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"

	"github.com/klauspost/compress/zstd"
)

// document returns the case of a real document that comes with Go.
func document[T any](name string) Case {
	return Case{Name: name, Load: func() ([]byte, error) { return readDocument(name) }, NewTarget: newTarget[T]}
}

var goroot = sync.OnceValues(func() (string, error) {
	out, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return "", fmt.Errorf("go env GOROOT: %w", err)
	}
	return strings.TrimSpace(string(out)), nil
})

func readDocument(name string) ([]byte, error) {
	root, err := goroot()
	if err != nil {
		return nil, err
	}
	packed, err := os.ReadFile(filepath.Join(root, "src/encoding/json/internal/jsontest/testdata", name+".json.zst"))
	if err != nil {
		return nil, err
	}
	r, err := zstd.NewReader(bytes.NewReader(packed), zstd.WithDecoderConcurrency(1))
	if err != nil {
		return nil, err
	}
	defer r.Close()
	return io.ReadAll(r)
}
