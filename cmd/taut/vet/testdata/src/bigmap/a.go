package bigmap

type point struct{ x, y [2]float32 }

var (
	scores   = make(map[string]int64, 1_000_000) // want `scores is presized to 1000000 entries.*New\[int64\] of .*/flatmap`
	late     map[string]point                    // want `late is presized to 4194304 entries.*New\[point\]`
	returned = load()                            // want `returned is presized to 2000000`

	small    = make(map[string]int64, 999_999)
	pointers = make(map[string]struct{ name string }, 1e7)
	intKeys  = make(map[int]int, 1e7)
)

func init() { late = make(map[string]point, 1<<22) }

func load() map[string]bool {
	m := make(map[string]bool, 2e6)
	return m
}
