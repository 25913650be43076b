// Command cgo passes the pointer-free parts of decoded values to C. The runtime refuses
// one that lies in the same allocation as a pointer.
package main

// static int first(void *p) { return *(unsigned char *)p; }
import "C"

import (
	"fmt"
	"log"
	"os"
	"unsafe"

	"google.golang.org/protobuf/types/descriptorpb"

	"github.com/taut/taut/hessian"
	"github.com/taut/taut/internal/testkit/testpb"
	"github.com/taut/taut/internal/testkit/testpb/pb3"
	"github.com/taut/taut/json"
	"github.com/taut/taut/proto"
	"github.com/taut/taut/protojson"
)

type point struct{ X, Y float64 }

type query struct {
	Vector []float32
	Tags   []string
	Limit  *int32
	Data   []byte
	Origin *point
	Path   []point
}

type pointers = []unsafe.Pointer

func text(s string) unsafe.Pointer { return unsafe.Pointer(unsafe.StringData(s)) }

func first[T any](list []T) unsafe.Pointer { return unsafe.Pointer(&list[0]) }

func ofQuery(q *query) pointers {
	return pointers{first(q.Vector), text(q.Tags[0]), unsafe.Pointer(q.Limit), first(q.Data), unsafe.Pointer(q.Origin), first(q.Path)}
}

func ofRecord(r *pb3.Record) pointers {
	return pointers{first(r.Scores), text(r.Name), unsafe.Pointer(r.Rank), first(r.Token)}
}

func ofLocation(l *descriptorpb.SourceCodeInfo_Location) pointers {
	return pointers{first(l.Path), text(*l.LeadingComments)}
}

var failed bool

// pass decodes often, since a codec may learn from its first calls. V is any, or proto.Message.
func pass[T, V any](codec string, marshal func(V) ([]byte, error), unmarshal func([]byte, V) error, source *T, parts func(*T) pointers) {
	defer func() {
		if r := recover(); r != nil {
			fmt.Printf("%s, %T: %v\n", codec, source, r)
			failed = true
		}
	}()
	data, err := marshal(any(source).(V))
	must(err)
	for range 300 {
		v := new(T)
		must(unmarshal(data, any(v).(V)))
		for _, p := range parts(v) {
			C.first(p)
		}
	}
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func main() {
	q := &query{[]float32{1, 2, 3, 4}, []string{"a tag"}, new(int32(5)), []byte("data"), &point{1, 2}, []point{{3, 4}}}
	pass("json", json.Marshal, json.Unmarshal, q, ofQuery)
	pass("hessian", hessian.Marshal, hessian.Unmarshal, q, ofQuery)

	// A Record has generated code, and a Location has none.
	location := &descriptorpb.SourceCodeInfo_Location{Path: []int32{1, 2, 3, 4}, LeadingComments: new("text"), LeadingDetachedComments: []string{"a"}}
	pass("proto", proto.Marshal, proto.Unmarshal, testpb.Record(1), ofRecord)
	pass("proto", proto.Marshal, proto.Unmarshal, location, ofLocation)
	pass("protojson", protojson.Marshal, protojson.Unmarshal, testpb.Record(1), ofRecord)
	if failed {
		os.Exit(1)
	}
}
