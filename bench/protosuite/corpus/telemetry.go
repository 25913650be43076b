package corpus

import (
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/taut/taut/bench/protosuite/pb/plainpb"
	"github.com/taut/taut/internal/measure/fake"
)

// newLogs returns a batch of OpenTelemetry's log records.
func newLogs(f *fake.Faker) proto.Message {
	now := uint64(f.Instant(time.Nanosecond).UnixNano())
	record := func() *plainpb.LogRecord {
		now += uint64(f.Skewed(1e8))
		return &plainpb.LogRecord{
			TimeUnixNano: now, ObservedTimeUnixNano: now + 4000,
			SeverityNumber: plainpb.SeverityNumber_SEVERITY_NUMBER_INFO, SeverityText: "INFO",
			Body:       attribute("", f.Words(4, 40)).Value,
			Attributes: []*plainpb.KeyValue{attribute("code.file.path", f.Path()), attribute("code.line.number", f.Skewed(900))},
			TraceId:    fake.Maybe(f, 0.6, randomBytes(f, 16)), SpanId: fake.Maybe(f, 0.6, randomBytes(f, 8)),
		}
	}
	return &plainpb.LogsData{ResourceLogs: fake.List(f, 2, 2, func() *plainpb.ResourceLogs {
		return &plainpb.ResourceLogs{Resource: newResource(f), ScopeLogs: []*plainpb.ScopeLogs{{LogRecords: fake.List(f, 100, 150, record)}}}
	})}
}

// newMetrics returns a batch of OpenTelemetry's sums and histograms.
func newMetrics(f *fake.Faker) proto.Message {
	now := uint64(f.Instant(time.Nanosecond).UnixNano())
	labels := func() []*plainpb.KeyValue {
		return []*plainpb.KeyValue{attribute("http.route", f.Path()), attribute("http.response.status_code", fake.Pick(f, 200, 200, 404, 503))}
	}
	number := func() *plainpb.NumberDataPoint {
		return &plainpb.NumberDataPoint{
			Attributes: labels(), StartTimeUnixNano: now - 6e10, TimeUnixNano: now,
			Value: &plainpb.NumberDataPoint_AsInt{AsInt: int64(f.Skewed(1e7))},
		}
	}
	histogram := func() *plainpb.HistogramDataPoint {
		return &plainpb.HistogramDataPoint{
			Attributes: labels(), StartTimeUnixNano: now - 6e10, TimeUnixNano: now,
			Count: uint64(f.Skewed(1e5)), Sum: new(f.Price()), Min: new(0.001), Max: new(f.Price()),
			ExplicitBounds: []float64{0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10},
			BucketCounts:   fake.List(f, 12, 12, func() uint64 { return uint64(f.Skewed(1e4)) }),
		}
	}
	metric := func() *plainpb.Metric {
		m := &plainpb.Metric{Name: f.Word() + "." + f.Word(), Description: f.Words(3, 9), Unit: "s"}
		if f.IntN(3) == 0 {
			m.Data = &plainpb.Metric_Histogram{Histogram: &plainpb.Histogram{DataPoints: fake.List(f, 1, 8, histogram)}}
		} else {
			m.Data = &plainpb.Metric_Sum{Sum: &plainpb.Sum{IsMonotonic: true, DataPoints: fake.List(f, 1, 8, number)}}
		}
		return m
	}
	return &plainpb.MetricsData{ResourceMetrics: []*plainpb.ResourceMetrics{{
		Resource: newResource(f), ScopeMetrics: []*plainpb.ScopeMetrics{{Metrics: fake.List(f, 60, 60, metric)}},
	}}}
}
