package corpus

import (
	"strconv"
	"strings"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/taut/taut/bench/protosuite/pb/plainpb"
	"github.com/taut/taut/internal/measure/fake"
)

func newWorkload(f *fake.Faker) proto.Message {
	return &plainpb.Workload{
		Metadata: newMetadata(f),
		Replicas: 12,
		Selector: newLabelMap(f, 2),
		Template: &plainpb.Template{
			Metadata:     newMetadata(f),
			Containers:   fake.List(f, 3, 3, func() *plainpb.Container { return newContainer(f) }),
			NodeSelector: map[string]string{"example.com/region": region(f), "example.com/arch": "amd64"},
			Account:      joined(f, "-", 2, 2),
		},
		Conditions: fake.List(f, 3, 3, func() *plainpb.Condition {
			return &plainpb.Condition{Kind: f.Word(), Met: f.IntN(4) > 0, Changed: newInstant(f), Detail: f.Words(3, 14)}
		}),
	}
}

func newMetadata(f *fake.Faker) *plainpb.Metadata {
	annotations := map[string]string{}
	for len(annotations) < 5 {
		annotations[f.Word()+".example.com/"+joined(f, "-", 1, 3)] = fake.Pick(f, "true", f.Hex(64), f.Email(), f.Words(4, 30))
	}
	return &plainpb.Metadata{
		Name:        joined(f, "-", 2, 3),
		Namespace:   f.Word(),
		Uid:         f.UUID(),
		Generation:  int64(f.Skewed(1e3)),
		Created:     newInstant(f),
		Labels:      newLabelMap(f, 6+f.IntN(6)),
		Annotations: annotations,
	}
}

func newLabelMap(f *fake.Faker, size int) map[string]string {
	labels := map[string]string{}
	for len(labels) < size {
		labels[fake.Pick(f, "", "app.example.com/")+f.Word()] = fake.Pick(f, joined(f, "-", 1, 3), version(f), f.Hex(10))
	}
	return labels
}

func newInstant(f *fake.Faker) *plainpb.Instant {
	t := f.Instant(time.Microsecond)
	return &plainpb.Instant{Seconds: t.Unix(), Nanos: int32(t.Nanosecond())}
}

func newContainer(f *fake.Faker) *plainpb.Container {
	resources := func() map[string]string {
		return map[string]string{"cpu": strconv.Itoa(50*f.Skewed(80)) + "m", "memory": strconv.Itoa(64*f.Skewed(64)) + "Mi"}
	}
	return &plainpb.Container{
		Name:  f.Word(),
		Image: "registry.example.com/" + joined(f, "/", 2, 3) + ":" + version(f),
		Args:  fake.List(f, 1, 6, func() string { return "--" + joined(f, "-", 1, 3) + "=" + f.Word() }),
		Env:   fake.List(f, 3, 10, func() *plainpb.Variable { return newVariable(f) }),
		Ports: fake.List(f, 1, 3, func() *plainpb.Port {
			return &plainpb.Port{Name: f.Word(), Number: 80 + int32(f.Skewed(6e4)), Protocol: plainpb.Port_PROTOCOL_TCP}
		}),
		Quota:    &plainpb.Quota{Requests: resources(), Limits: resources()},
		ReadOnly: f.IntN(2) == 0,
	}
}

func newVariable(f *fake.Faker) *plainpb.Variable {
	v := &plainpb.Variable{Name: strings.ToUpper(joined(f, "_", 1, 3))}
	if f.IntN(4) == 0 {
		v.Source = &plainpb.Variable_Secret{Secret: &plainpb.SecretKey{Name: joined(f, "-", 2, 2), Key: f.Word()}}
	} else {
		v.Source = &plainpb.Variable_Literal{Literal: fake.Pick(f, f.Word(), address(f), "https://example.com"+f.Path())}
	}
	return v
}
