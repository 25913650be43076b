package corpus

import (
	"time"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/anypb"
	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/fieldmaskpb"
	"google.golang.org/protobuf/types/known/timestamppb"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/taut/taut/internal/measure/fake"
	"github.com/taut/taut/internal/testkit/testpb/forjson"
)

// WellKnown returns a case of the types that have a JSON of their own. It has only the plain Go type.
func WellKnown() Case {
	return Case{Name: "well_known", Extra: true, build: newEvents, Types: Types{Plain: newMessage[forjson.Known]()}}
}

func newEvents(f *fake.Faker) proto.Message {
	return &forjson.Known{Children: fake.List(f, 50, 50, func() *forjson.Known {
		detail, err := anypb.New(newAck(f))
		if err != nil {
			panic(err)
		}
		return &forjson.Known{
			Any:         detail,
			Timestamp:   timestamppb.New(time.UnixMicro(1.7e15 + f.Int64N(1e14))),
			Duration:    durationpb.New(time.Duration(f.Skewed(1e5)) * time.Millisecond),
			Mask:        &fieldmaskpb.FieldMask{Paths: []string{"display_name", "owner.email"}},
			Int64Value:  wrapperspb.Int64(f.Int64N(1e9)),
			StringValue: wrapperspb.String(f.Name()),
		}
	})}
}
