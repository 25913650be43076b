// Package corpus holds the Protobuf messages that are measured, and each
// library's Go type for them. The messages are the same in every run.
package corpus

import (
	gogotypes "github.com/gogo/protobuf/types"
	vtstructpb "github.com/planetscale/vtprotobuf/types/known/structpb"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	_ "github.com/taut/taut/bench/generated" // says what to run if generated code is missing
	"github.com/taut/taut/bench/protosuite/pb/gogopb"
	"github.com/taut/taut/bench/protosuite/pb/opaquepb"
	"github.com/taut/taut/bench/protosuite/pb/opaquetautpb"
	"github.com/taut/taut/bench/protosuite/pb/plainpb"
	"github.com/taut/taut/bench/protosuite/pb/tautpb"
	"github.com/taut/taut/internal/measure/fake"
)

// A Case is a message and the Go types that it is decoded into.
type Case struct {
	Name  string
	Extra bool // outside the headline set
	Batch bool // of many sub-messages, as an arena is meant for
	Types
	build func(*fake.Faker) proto.Message
}

// Load builds the message anew, and returns its encoding.
func (c Case) Load() ([]byte, error) {
	return proto.MarshalOptions{Deterministic: true}.Marshal(c.build(fake.New()))
}

// Cases returns the headline cases, then the extra ones.
func Cases() []Case {
	request := typesOf[plainpb.Request, tautpb.Request, gogopb.Request]()
	nested := typesOf[plainpb.Workload, tautpb.Workload, gogopb.Workload]()
	return []Case{
		{Name: "request", build: newRequest, Types: request},
		{Name: "request_chinese", build: newChineseRequest, Types: request},
		{Name: "traces", Batch: true, build: newTraces, Types: typesOf[plainpb.TracesData, tautpb.TracesData, gogopb.TracesData]()},
		{Name: "series", Batch: true, build: newSeriesBatch, Types: typesOf[plainpb.SeriesBatch, tautpb.SeriesBatch, gogopb.SeriesBatch]()},
		{Name: "nested", Batch: true, build: newWorkload, Types: nested},
		{Name: "packed", build: newColumns, Types: typesOf[plainpb.Columns, tautpb.Columns, gogopb.Columns]()},
		{Name: "descriptors", Batch: true, build: newDescriptorSet, Types: typesOf[plainpb.FileDescriptorSet, tautpb.FileDescriptorSet, gogopb.FileDescriptorSet]()},

		{Name: "tiny", Extra: true, build: newAck, Types: typesOf[plainpb.Ack, tautpb.Ack, gogopb.Ack]()},
		{Name: "logs", Extra: true, Batch: true, build: newLogs, Types: typesOf[plainpb.LogsData, tautpb.LogsData, gogopb.LogsData]()},
		{Name: "metrics", Extra: true, Batch: true, build: newMetrics, Types: Types{ // gogo has no optional fields in proto3
			Plain: newMessage[plainpb.MetricsData](), Plugin: newMessage[tautpb.MetricsData](), VTType: newVT[plainpb.MetricsData](),
		}},
		{Name: "sparse", Extra: true, build: newSparse, Types: Types{
			Plain: newMessage[plainpb.Sparse](), Plugin: newMessage[tautpb.Sparse](), VTType: newVT[plainpb.Sparse](),
		}},
		{Name: "structpb", Extra: true, build: newStruct, Types: Types{
			Plain: newMessage[structpb.Struct](), Plugin: newMessage[tautpb.Struct](),
			VTType: newVT[vtstructpb.Struct](), Gogo: newGogo[gogotypes.Struct](),
		}},
		{Name: "bytes", Extra: true, build: newUpload, Types: typesOf[plainpb.Upload, tautpb.Upload, gogopb.Upload]()},
		// vtprotobuf and gogo have no opaque API, so they keep their open types.
		{Name: "nested_opaque", Extra: true, build: newWorkload, Types: Types{
			Plain: newMessage[opaquepb.Workload](), Plugin: newMessage[opaquetautpb.Workload](), VTType: nested.VTType, Gogo: nested.Gogo,
		}},
	}
}
