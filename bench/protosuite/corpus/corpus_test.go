package corpus

import (
	"bytes"
	"testing"

	"google.golang.org/protobuf/proto"
)

func TestCases(t *testing.T) {
	sizes := map[string][2]int{
		"request": {375, 375}, "request_chinese": {375, 375}, "traces": {26_000, 28_000}, "tiny": {20, 20},
	}
	for _, c := range Cases() {
		t.Run(c.Name, func(t *testing.T) {
			data, err := c.Load()
			if err != nil {
				t.Fatal(err)
			}
			t.Logf("%d bytes", len(data))
			if want, ok := sizes[c.Name]; ok && (len(data) < want[0] || len(data) > want[1]) {
				t.Errorf("the message has %d bytes, want %d to %d", len(data), want[0], want[1])
			}
			if again, err := c.Load(); err != nil || !bytes.Equal(again, data) {
				t.Errorf("a second Load gave another message (error %v)", err)
			}
			for _, m := range []proto.Message{c.Plain(), c.Plugin()} {
				err := proto.UnmarshalOptions{DiscardUnknown: true}.Unmarshal(data, m)
				if err != nil || proto.Size(m) != len(data) {
					t.Errorf("%T does not know every field (error %v)", m, err)
				}
			}
		})
	}
}
