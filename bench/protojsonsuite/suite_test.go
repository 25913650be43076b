package protojsonsuite

import (
	"fmt"
	"strings"
	"testing"

	"github.com/taut/taut/bench/protosuite/pb/plainpb"
	"github.com/taut/taut/internal/proto/layout"
	"github.com/taut/taut/protojson"
)

func TestResultsAreRightAndNothingIsHandedOver(t *testing.T) {
	for _, op := range New().Operations {
		for _, row := range op.Rows {
			t.Run(op.Name+"/"+row.Name, func(t *testing.T) {
				entries, err := row.Load()
				if err != nil || len(entries) != len(libraries) {
					t.Fatalf("%d entries, %v", len(entries), err)
				}
				before := layout.HandOvers()
				for _, e := range entries {
					if err := e.Verify(); err != nil {
						t.Errorf("%s: %v", e.Contender, err)
					}
				}
				if n := layout.HandOvers() - before; n != 0 {
					t.Errorf("%d hand-overs to protobuf-go", n)
				}
			})
		}
	}
}

// No schema of the root module is as wide as this one.
func TestDuplicatesAmongHundredsOfFields(t *testing.T) {
	m := new(plainpb.Sparse)
	fields := m.ProtoReflect().Descriptor().Fields()
	var members []string
	for i := range fields.Len() {
		members = append(members, fmt.Sprintf("%q:null", fields.Get(i).JSONName()))
	}
	all := strings.Join(members, ",")
	if err := protojson.Unmarshal([]byte("{"+all+"}"), m); err != nil {
		t.Fatal(err)
	}
	for _, member := range members {
		if protojson.Unmarshal([]byte("{"+all+","+member+"}"), m) == nil {
			t.Errorf("a second %s passes", member)
		}
	}
}
