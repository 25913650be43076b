package sharedtarget

import (
	"encoding/json"
	"sync"
	"testing"
)

type user struct{ Name string }

func (u *user) UnmarshalVT(data []byte) error { return nil }

func shared(b *testing.B, data []byte, decoder *json.Decoder) {
	var value user
	pointer := new(user)
	b.RunParallel(func(pb *testing.PB) {
		for pb.Next() {
			json.Unmarshal(data, &value) // want `all decode into value`
			decoder.Decode(pointer)      // want `all decode into pointer`
			value.UnmarshalVT(data)      // want `all decode into value`
			json.Marshal(&value)
		}
	})
}

func apart(b *testing.B, data []byte, slots []user, next func() int) {
	b.RunParallel(func(pb *testing.PB) {
		var own user
		slot := next()
		for pb.Next() {
			json.Unmarshal(data, &own)
			json.Unmarshal(data, new(user))
			json.Unmarshal(data, &slots[slot])
		}
	})
	var mu sync.Mutex
	var guarded user
	b.RunParallel(func(pb *testing.PB) {
		mu.Lock()
		json.Unmarshal(data, &guarded)
		mu.Unlock()
	})
}
