package corpus

import (
	"google.golang.org/protobuf/proto"

	"github.com/taut/taut/bench/protosuite/pb/plainpb"
	"github.com/taut/taut/internal/measure/fake"
)

// newColumns returns 500 rows. Its varints differ in length within a column,
// so that a branch predictor has no easy time.
func newColumns(f *fake.Faker) proto.Message {
	c := new(plainpb.Columns)
	for range 500 {
		c.Ids = append(c.Ids, 1e6+f.Int64N(1<<(24+f.IntN(20))))
		c.Counts = append(c.Counts, uint32(f.Skewed(5e4)))
		c.Deltas = append(c.Deltas, int32(f.NormFloat64()*100))
		c.Scores = append(c.Scores, f.Float64())
		c.Embedding = append(c.Embedding, float32(f.NormFloat64()))
		c.Hashes = append(c.Hashes, f.Uint64())
		c.Flags = append(c.Flags, f.IntN(4) == 0)
	}
	return c
}
