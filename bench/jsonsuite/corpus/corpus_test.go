package corpus

import (
	"bytes"
	"encoding/json"
	"reflect"
	"testing"
)

func TestCases(t *testing.T) {
	sizes := map[string]int{"request": 450, "tiny": 20}
	for _, c := range Cases() {
		t.Run(c.Name, func(t *testing.T) {
			data, err := c.Load()
			if err != nil {
				t.Fatal(err)
			}
			t.Logf("%d bytes", len(data))
			if want, ok := sizes[c.Name]; ok && len(data) != want {
				t.Errorf("the document has %d bytes, want %d", len(data), want)
			}
			if again, err := c.Load(); err != nil || !bytes.Equal(again, data) {
				t.Errorf("a second Load gave another document (error %v)", err)
			}

			decoder := json.NewDecoder(bytes.NewReader(data))
			decoder.DisallowUnknownFields()
			target := c.NewTarget()
			if c.Each {
				target = reflect.New(reflect.SliceOf(reflect.TypeOf(target))).Interface()
			}
			err = decoder.Decode(target)
			if hasUnknownKeys := c.Name == "shuffled" || c.Name == "skipped" || c.Name == "each_product"; (err != nil) != hasUnknownKeys {
				t.Errorf("decoding with unknown keys refused: error %v", err)
			}
		})
	}
}
