package jsongen

import (
	"testing"

	"github.com/taut/taut/internal/json/dialect"
	"github.com/taut/taut/internal/json/encode"
)

// assumptions are the constants from which the generator works out where to check for room.
type assumptions struct{ leeway, maxBounded int }

// byRevision is a record: add to it, and change no line. Users' code of that revision exists.
var byRevision = map[int]assumptions{
	3: {leeway: 256, maxBounded: 64},
	4: {leeway: 256, maxBounded: 64},
}

func TestRevisionRisesWithTheConstants(t *testing.T) {
	revision, got := dialect.Format.Revision, assumptions{encode.Leeway, encode.MaxBounded}
	if want := byRevision[revision]; got != want {
		t.Errorf("code of revision %d assumes %+v, but now it is %+v: raise the revision in package dialect, add a line above and run go generate",
			revision, want, got)
	}
}
