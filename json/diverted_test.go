package json_test

import (
	"testing"

	"github.com/taut/taut/internal/switchover/switchtest"
)

// These tests also log the calls of users' methods, so a second call fails them.
func TestDivertedCallsChangeNothing(t *testing.T) {
	defer func(all int) { thinning = all }(thinning)
	thinning = 8
	switchtest.InBothModes(t, "Marshal", TestRandomEncoding)
	switchtest.InBothModes(t, "MarshalIndent", TestRandomMarshalIndent)
	switchtest.InBothModes(t, "Unmarshal", TestRandomDecoding)
	switchtest.InBothModes(t, "Encoder", TestRandomEncoder)
	switchtest.InBothModes(t, "Decoder", TestRandomDecoder)
	switchtest.InBothModes(t, "Format", TestRandomFormat)
}
