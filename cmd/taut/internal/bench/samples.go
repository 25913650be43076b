package bench

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/taut/taut/cmd/taut/internal/textfile"
	"github.com/taut/taut/internal/measure/harness"
)

// readSamples returns the JSON values in the files. It refuses bad syntax at once, since a build takes a while.
func readSamples(paths []string) (all []harness.Sample, err error) {
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		samples, err := splitValues(data)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		for _, s := range samples {
			if len(paths) > 1 {
				s.Place = strings.TrimSuffix(path+", "+s.Place, ", ")
			}
			all = append(all, s)
		}
	}
	return all, nil
}

// splitValues returns the values that follow each other in a file, such as those of JSON Lines.
func splitValues(data []byte) ([]harness.Sample, error) {
	text, err := textfile.Decode(data)
	if err != nil {
		return nil, err
	}
	var samples []harness.Sample
	stream, line := json.NewDecoder(bytes.NewReader(text)), 1
	for end := 0; len(samples) == 0 || len(bytes.TrimLeft(text[end:], " \t\r\n")) > 0; {
		var value json.RawMessage
		if err := stream.Decode(&value); err != nil {
			// Unlike a Decoder, Unmarshal also says where a value is cut off.
			if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(text[end:], &value)); ok {
				err = textfile.At(text, end+max(0, int(syntax.Offset)-1), syntax)
			}
			return nil, err
		}
		next := int(stream.InputOffset())
		line += bytes.Count(text[end:next-len(value)], []byte("\n"))
		samples = append(samples, harness.Sample{Text: value, Place: fmt.Sprint("line ", line)})
		line, end = line+bytes.Count(value, []byte("\n")), next
	}
	if len(samples) == 1 {
		samples[0].Place = ""
	}
	return samples, nil
}
