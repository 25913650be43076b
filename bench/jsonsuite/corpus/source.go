package corpus

// sourceTree is the type of golang_source, the history of a source tree.
// Its fields are in alphabetical order, which the document's keys are not.
type sourceTree struct {
	Tree     *sourceNode `json:"tree"`
	Username string      `json:"username"`
}

type sourceNode struct {
	CLWeight float64      `json:"cl_weight"`
	Kids     []sourceNode `json:"kids"`
	MaxT     int64        `json:"max_t"`
	MeanT    int64        `json:"mean_t"`
	MinT     int64        `json:"min_t"`
	Name     string       `json:"name"`
	Touches  int          `json:"touches"`
}
