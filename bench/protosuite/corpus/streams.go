package corpus

import (
	"google.golang.org/protobuf/proto"

	"github.com/taut/taut/bench/protosuite/pb/gogopb"
	"github.com/taut/taut/bench/protosuite/pb/plainpb"
	"github.com/taut/taut/bench/protosuite/pb/tautpb"
	"github.com/taut/taut/internal/measure/fake"
)

// A Stream is small messages of one type that all differ, as those of a service do. One
// message that repeats flatters whatever learns from the last call, the processor included.
type Stream struct {
	Name string
	Types
	build func(*fake.Faker) []proto.Message
}

// Load builds the messages anew, and returns their encodings.
func (s Stream) Load() ([][]byte, error) {
	messages := s.build(fake.New())
	all := make([][]byte, 0, len(messages))
	for _, m := range messages {
		data, err := proto.MarshalOptions{Deterministic: true}.Marshal(m)
		if err != nil {
			return nil, err
		}
		all = append(all, data)
	}
	return all, nil
}

// Streams returns the elements of some batches, as messages of their own.
func Streams() []Stream {
	return []Stream{
		{"each_span", typesOf[plainpb.Span, tautpb.Span, gogopb.Span](), eachSpan},
		{"each_series", typesOf[plainpb.Series, tautpb.Series, gogopb.Series](), eachSeries},
		{"each_log", typesOf[plainpb.LogRecord, tautpb.LogRecord, gogopb.LogRecord](), eachLog},
	}
}

func eachSpan(f *fake.Faker) (all []proto.Message) {
	for _, resource := range newTraces(f).(*plainpb.TracesData).ResourceSpans {
		for _, scope := range resource.ScopeSpans {
			all = appendEach(all, scope.Spans)
		}
	}
	return all
}

func eachSeries(f *fake.Faker) []proto.Message {
	return appendEach(nil, newSeriesBatch(f).(*plainpb.SeriesBatch).Series)
}

func eachLog(f *fake.Faker) (all []proto.Message) {
	for _, resource := range newLogs(f).(*plainpb.LogsData).ResourceLogs {
		for _, scope := range resource.ScopeLogs {
			all = appendEach(all, scope.LogRecords)
		}
	}
	return all
}

func appendEach[M proto.Message](all []proto.Message, list []M) []proto.Message {
	for _, m := range list {
		all = append(all, m)
	}
	return all
}
