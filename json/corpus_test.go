package json_test

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	std "encoding/json"
	"errors"
	"io"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/taut/taut/json"
)

// TestCorpus runs the parsing files of JSONTestSuite (github.com/nst/JSONTestSuite).
func TestCorpus(t *testing.T) {
	dir := os.Getenv("TAUT_JSON_CORPUS")
	if dir == "" {
		t.Skip("TAUT_JSON_CORPUS is not set")
	}
	packed, err := os.ReadFile(filepath.Join(dir, "jsontestsuite.tar.gz"))
	must(t, err)
	unpacked, err := gzip.NewReader(bytes.NewReader(packed))
	must(t, err)
	archive, files := tar.NewReader(unpacked), 0
	for {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			break
		}
		must(t, err)
		name := path.Base(header.Name)
		if path.Ext(name) != ".json" {
			continue
		}
		doc, err := io.ReadAll(archive)
		must(t, err)
		files++
		t.Run(name, func(t *testing.T) {
			if valid := json.Valid(doc); !strings.HasPrefix(name, "i_") && valid != strings.HasPrefix(name, "y_") {
				t.Errorf("Valid = %t", valid)
			}
			must(t, errors.Join(
				checkUnmarshal(doc, zero[any], zero[std.RawMessage], zero[[]string], zero[[]float64], zero[[]int64], zero[Box]),
				checkUnmarshal(`{"skipped":`+string(doc)+`}`, zero[Box]),
				checkFormat(doc, "", ""),
				checkMarshal(std.RawMessage(doc)),
				checkStream(script{data: doc, cuts: []int{len(doc) / 2}, steps: decodeSteps(3)}),
				checkStream(script{data: doc, steps: strings.Repeat("TO", 12)}),
			))
		})
	}
	if files == 0 {
		t.Error("the archive holds no JSON files")
	}
}
