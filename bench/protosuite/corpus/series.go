package corpus

import (
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/taut/taut/bench/protosuite/pb/plainpb"
	"github.com/taut/taut/internal/measure/fake"
)

// newSeriesBatch returns 100 series, most of them with one sample.
func newSeriesBatch(f *fake.Faker) proto.Message {
	scraped := f.Instant(time.Millisecond).UnixMilli()
	return &plainpb.SeriesBatch{Series: fake.List(f, 100, 100, func() *plainpb.Series {
		series := &plainpb.Series{Labels: newLabels(f)}
		value := fake.Pick(f, 0, float64(f.Skewed(1e9)), float64(f.Skewed(1e4)), f.ExpFloat64())
		for i := range fake.Pick[int64](f, 1, 1, 1, 2, 4) {
			series.Samples = append(series.Samples, &plainpb.Sample{Value: value, UnixMillis: scraped + 15000*i})
			value += float64(f.IntN(20))
		}
		return series
	})}
}

func newLabels(f *fake.Faker) []*plainpb.Label {
	job := joined(f, "-", 1, 2)
	var labels []*plainpb.Label
	add := func(chance float64, name, value string) {
		if f.Float64() < chance {
			labels = append(labels, &plainpb.Label{Name: name, Value: value})
		}
	}
	add(1, "__name__", joined(f, "_", 2, 4)+fake.Pick(f, "_total", "_bytes", "_seconds_bucket"))
	add(0.4, "code", fake.Pick(f, "200", "404", "500"))
	add(0.4, "handler", "/api/"+joined(f, "/", 1, 3))
	add(1, "instance", address(f)+":9090")
	add(1, "job", job)
	add(0.3, "le", fake.Pick(f, "0.005", "0.25", "1", "10", "+Inf"))
	add(0.9, "namespace", f.Word())
	add(0.8, "pod", podName(f, job))
	add(0.7, "region", region(f))
	return labels
}
