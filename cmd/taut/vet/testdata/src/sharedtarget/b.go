package sharedtarget

import (
	"context"
	"encoding/json"
	"testing"
)

type codec interface{ Unmarshal([]byte, any) error }

type message interface{ ProtoReflect() }

func (u *user) ProtoReflect() {}

func unmarshalProto(data []byte, m message) error         { return nil }
func unmarshalWith(data []byte, v any, opts ...int) error { return nil }
func decodeOne(data []byte, c codec) error                { return c.Unmarshal(data, new(user)) }
func decodeNext(ctx context.Context) error                { return nil }

func forms(b *testing.B, data []byte, c codec, ctx context.Context) {
	var value user
	b.RunParallel(func(pb *testing.PB) {
		alias, own := &value, value
		for pb.Next() {
			c.Unmarshal(data, &value)      // want `all decode into value`
			unmarshalProto(data, &value)   // want `all decode into value`
			unmarshalWith(data, &value, 1) // want `all decode into value`
			json.Unmarshal(data, alias)    // want `all decode into value`
			json.Unmarshal(data, &own)
			decodeOne(data, c)
			decodeNext(ctx)
		}
	})
}
