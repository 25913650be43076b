package corpus

import (
	"fmt"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/taut/taut/bench/protosuite/pb/plainpb"
	"github.com/taut/taut/internal/measure/fake"
)

// newTraces returns a batch such as a collector receives: the spans of three
// services, with attributes named by OpenTelemetry's conventions.
func newTraces(f *fake.Faker) proto.Message {
	start := f.Instant(time.Nanosecond)
	scope := func(name string, describe func(*fake.Faker, *plainpb.Span)) *plainpb.ScopeSpans {
		return &plainpb.ScopeSpans{
			Scope: &plainpb.InstrumentationScope{Name: "example.com/instrumentation/" + name, Version: "0.53.0"},
			Spans: fake.List(f, 7, 12, func() *plainpb.Span {
				span := newSpan(f, start)
				describe(f, span)
				return span
			}),
		}
	}
	return &plainpb.TracesData{ResourceSpans: fake.List(f, 3, 3, func() *plainpb.ResourceSpans {
		return &plainpb.ResourceSpans{
			Resource:   newResource(f),
			ScopeSpans: []*plainpb.ScopeSpans{scope("http", describeRequest), scope("sql", describeQuery), scope("jobs", describeJob)},
			SchemaUrl:  "https://opentelemetry.io/schemas/1.26.0",
		}
	})}
}

func newResource(f *fake.Faker) *plainpb.Resource {
	service := f.Word() + "-api"
	return &plainpb.Resource{Attributes: []*plainpb.KeyValue{
		attribute("service.name", service),
		attribute("service.version", version(f)),
		attribute("service.instance.id", f.UUID()),
		attribute("k8s.pod.name", podName(f, service)),
		attribute("cloud.region", region(f)),
		attribute("process.pid", f.Skewed(6e4)),
		attribute("process.command_args", []string{"/app/" + service, "--config", "/etc/app/config.yaml"}),
		attribute("telemetry.sdk.language", "go"),
	}}
}

func newSpan(f *fake.Faker, batchStart time.Time) *plainpb.Span {
	start := uint64(batchStart.UnixNano() + f.Int64N(5e9))
	span := &plainpb.Span{
		TraceId:           randomBytes(f, 16),
		SpanId:            randomBytes(f, 8),
		ParentSpanId:      fake.Maybe(f, 0.8, randomBytes(f, 8)),
		Flags:             0x101,
		StartTimeUnixNano: start,
		EndTimeUnixNano:   start + 5e4 + uint64(f.Skewed(2e9)),
		Status:            new(plainpb.Status),
	}
	if f.IntN(10) == 0 {
		span.Status = &plainpb.Status{Code: plainpb.Status_STATUS_CODE_ERROR, Message: f.Words(2, 6)}
		span.Events = []*plainpb.Span_Event{{
			TimeUnixNano: span.EndTimeUnixNano,
			Name:         "exception",
			Attributes:   []*plainpb.KeyValue{attribute("exception.type", "*net.OpError"), attribute("exception.message", f.Words(5, 25))},
		}}
	}
	return span
}

func describeRequest(f *fake.Faker, span *plainpb.Span) {
	method, route := fake.Pick(f, "GET", "GET", "POST", "DELETE"), "/v1/"+f.Word()+"/{id}"
	span.Name, span.Kind = method+" "+route, plainpb.Span_SPAN_KIND_SERVER
	span.Attributes = []*plainpb.KeyValue{
		attribute("http.request.method", method),
		attribute("http.route", route),
		attribute("url.path", f.Path()),
		attribute("http.response.status_code", fake.Pick(f, 200, 200, 200, 204, 404, 503)),
		attribute("http.response.body.size", f.Skewed(1e6)),
		attribute("client.address", address(f)),
		attribute("url.scheme", "https"),
		attribute("user_agent.original", f.Word()+"-client/"+version(f)),
	}[:5+f.IntN(4)]
}

func describeQuery(f *fake.Faker, span *plainpb.Span) {
	table := f.Word()
	span.Name, span.Kind = "SELECT "+table, plainpb.Span_SPAN_KIND_CLIENT
	span.Attributes = []*plainpb.KeyValue{
		attribute("db.system", "postgresql"),
		attribute("db.query.text", fmt.Sprintf("SELECT %s FROM %s WHERE %s_id = $1", joined(f, ", ", 1, 12), table, f.Word())),
		attribute("server.address", address(f)),
		attribute("server.port", 5432),
		attribute("db.namespace", f.Word()),
	}[:3+f.IntN(3)]
}

func describeJob(f *fake.Faker, span *plainpb.Span) {
	span.Name, span.Kind = joined(f, ".", 1, 3), plainpb.Span_SPAN_KIND_INTERNAL
	span.Attributes = []*plainpb.KeyValue{
		attribute("job.id", f.UUID()),
		attribute("cache.hit", f.IntN(2) == 0),
		attribute("order.total", f.Price()),
		attribute("retry.count", f.IntN(4)),
	}[:1+f.IntN(4)]
	if f.IntN(5) == 0 {
		span.Links = []*plainpb.Span_Link{{TraceId: randomBytes(f, 16), SpanId: randomBytes(f, 8)}}
	}
}

func attribute(key string, value any) *plainpb.KeyValue {
	return &plainpb.KeyValue{Key: key, Value: anyValue(value)}
}

func anyValue(value any) *plainpb.AnyValue {
	switch v := value.(type) {
	case string:
		return &plainpb.AnyValue{Value: &plainpb.AnyValue_StringValue{StringValue: v}}
	case int:
		return &plainpb.AnyValue{Value: &plainpb.AnyValue_IntValue{IntValue: int64(v)}}
	case bool:
		return &plainpb.AnyValue{Value: &plainpb.AnyValue_BoolValue{BoolValue: v}}
	case float64:
		return &plainpb.AnyValue{Value: &plainpb.AnyValue_DoubleValue{DoubleValue: v}}
	case []string:
		array := new(plainpb.ArrayValue)
		for _, s := range v {
			array.Values = append(array.Values, anyValue(s))
		}
		return &plainpb.AnyValue{Value: &plainpb.AnyValue_ArrayValue{ArrayValue: array}}
	}
	panic(fmt.Sprintf("no attribute holds a %T", value))
}
