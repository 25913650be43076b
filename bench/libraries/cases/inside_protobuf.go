package cases

import (
	"bytes"
	"errors"
	"io"
	"slices"

	"github.com/aws/aws-lambda-go/events"
	metrics "github.com/prometheus/client_model/go"
	"github.com/prometheus/common/expfmt"
	common "go.opentelemetry.io/proto/otlp/common/v1"
	trace "go.opentelemetry.io/proto/otlp/trace/v1"
	"google.golang.org/grpc/encoding"
	grpcproto "google.golang.org/grpc/encoding/proto"
	"google.golang.org/grpc/mem"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/anypb"
	"google.golang.org/protobuf/types/known/structpb"
)

var insideProtobuf = []Row{
	inside("grpc/send", sendSpans),
	inside("grpc/receive", receiveSpans),
	inside("anypb/pack", packSpan),
	inside("anypb/unpack", unpackSpan),
	inside("expfmt/export", exportMetrics),
	inside("expfmt/scrape", scrapeMetrics),
	inside("structpb", decodeStruct),
}

// spans returns a batch such as OpenTelemetry's exporter sends. Its module has
// no test data, so these are spans of the API gateway's request.
func spans(n int) (*trace.ScopeSpans, error) {
	var request events.APIGatewayProxyRequest
	err := gatewayRequest.decode(&request)
	text := func(key, value string) *common.KeyValue {
		return &common.KeyValue{Key: key, Value: &common.AnyValue{Value: &common.AnyValue_StringValue{StringValue: value}}}
	}
	batch := &trace.ScopeSpans{Scope: &common.InstrumentationScope{Name: "net/http", Version: "1.0.0"}}
	for i := range n {
		start := uint64(logTime.UnixNano()) + uint64(i)*1e6
		span := &trace.Span{
			TraceId: bytes.Repeat([]byte{byte(i)}, 16), SpanId: bytes.Repeat([]byte{byte(i)}, 8),
			Name: request.HTTPMethod + " " + request.Resource, Kind: trace.Span_SPAN_KIND_SERVER,
			StartTimeUnixNano: start, EndTimeUnixNano: start + 5e5,
			Status: &trace.Status{Code: trace.Status_STATUS_CODE_OK},
			Attributes: []*common.KeyValue{
				text("http.request.method", request.HTTPMethod),
				text("url.path", request.Path),
				text("client.address", request.RequestContext.Identity.SourceIP),
				text("user_agent.original", request.RequestContext.Identity.UserAgent),
				{Key: "http.response.status_code", Value: &common.AnyValue{Value: &common.AnyValue_IntValue{IntValue: 200}}},
			},
		}
		batch.Spans = append(batch.Spans, span)
	}
	return batch, err
}

const batchSize = 50

// sendSpans calls gRPC's codec, and copies its pooled buffer out as the transport does.
func sendSpans() (func() ([]byte, error), error) {
	batch, err := spans(batchSize)
	codec := encoding.GetCodecV2(grpcproto.Name)
	var frame []byte
	return func() ([]byte, error) {
		buffers, err := codec.Marshal(batch)
		defer buffers.Free()
		frame = slices.Grow(frame[:0], buffers.Len())[:buffers.Len()]
		buffers.CopyTo(frame)
		return frame, err
	}, err
}

func receiveSpans() (func() (proto.Message, error), error) {
	batch, batchErr := spans(batchSize)
	data, err := proto.Marshal(batch)
	codec := encoding.GetCodecV2(grpcproto.Name)
	frame := mem.BufferSlice{mem.SliceBuffer(data)}
	return func() (proto.Message, error) {
		m := new(trace.ScopeSpans)
		return m, codec.Unmarshal(frame, m)
	}, errors.Join(batchErr, err)
}

func packSpan() (func() (proto.Message, error), error) {
	batch, err := spans(1)
	return func() (proto.Message, error) { return anypb.New(batch.Spans[0]) }, err
}

func unpackSpan() (func() (proto.Message, error), error) {
	batch, batchErr := spans(1)
	packed, err := anypb.New(batch.Spans[0])
	return packed.UnmarshalNew, errors.Join(batchErr, err)
}

var (
	scrape       = file(prometheusModule, "expfmt/testdata/protobuf")
	scrapeFormat = expfmt.NewFormat(expfmt.TypeProtoDelim)
)

func readFamilies(data []byte) (list []*metrics.MetricFamily, err error) {
	decoder := expfmt.NewDecoder(bytes.NewReader(data), scrapeFormat)
	for {
		family := new(metrics.MetricFamily)
		if err := decoder.Decode(family); errors.Is(err, io.EOF) {
			return list, nil
		} else if err != nil {
			return nil, err
		}
		list = append(list, family)
	}
}

// exportMetrics writes what a Prometheus exporter serves, through protodelim.
func exportMetrics() (func() ([]byte, error), error) {
	data, readErr := scrape.read()
	families, err := readFamilies(data)
	var body bytes.Buffer
	return func() ([]byte, error) {
		body.Reset()
		encoder := expfmt.NewEncoder(&body, scrapeFormat)
		for _, family := range families {
			if err := encoder.Encode(family); err != nil {
				return nil, err
			}
		}
		return body.Bytes(), nil
	}, errors.Join(readErr, err)
}

func scrapeMetrics() (func() ([]*metrics.MetricFamily, error), error) {
	data, err := scrape.read()
	return func() ([]*metrics.MetricFamily, error) { return readFamilies(data) }, err
}

// decodeStruct reaches protojson.
func decodeStruct() (func() (proto.Message, error), error) {
	data, err := gatewayRequest.read()
	return func() (proto.Message, error) {
		s := new(structpb.Struct)
		return s, s.UnmarshalJSON(data)
	}, err
}
