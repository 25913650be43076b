package encode

import (
	"testing"

	"google.golang.org/protobuf/encoding/protowire"

	"github.com/taut/taut/internal/proto/layout"
)

// assumptions are the constants that generated code has built in, or counts on.
type assumptions struct {
	maxRun, slack, shortText int
	shortestTag, longestTag  Tag
}

// byRevision is a record: add to it, and change no line. Users' code of that revision exists.
var byRevision = map[int]assumptions{
	1: {maxRun: 12, slack: 384, shortText: 127, shortestTag: 0x0800000000000001, longestTag: 0x0ffffffffd000005},
	2: {maxRun: 12, slack: 384, shortText: 32, shortestTag: 0x0800000000000001, longestTag: 0x0ffffffffd000005},
	3: {maxRun: 12, slack: 384, shortText: 32, shortestTag: 0x0800000000000001, longestTag: 0x0ffffffffd000005},
}

var longestTag = protowire.EncodeTag(protowire.MaxValidNumber, protowire.Fixed32Type)

func TestRevisionRisesWithTheConstants(t *testing.T) {
	got := assumptions{MaxRun, slack, shortText, TagOf(protowire.EncodeTag(1, protowire.VarintType)), TagOf(longestTag)}
	if want := byRevision[layout.Revision]; got != want {
		t.Errorf("code of revision %d assumes %+v, but now it is %+v: raise layout.Revision, add a line above and run go generate",
			layout.Revision, want, got)
	}
}

// Generated code may write all this after one check for room.
func TestSlackHoldsAStringAndARunOfNumbers(t *testing.T) {
	const word = 8 // which a store may reach beyond the output
	number := protowire.SizeVarint(longestTag) + protowire.SizeVarint(1<<63)
	if need := shortText + number + MaxRun*number + word; need > slack {
		t.Errorf("slack is %d bytes, but %d may be written", slack, need)
	}
}
