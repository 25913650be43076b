package dialect

import "github.com/taut/taut/internal/kernel/model"

const v1Name, v2Name = "v1", "v2"

// The methods by which a type encodes or decodes itself in any dialect.
const (
	Marshalers   = model.MarshalJSON | model.MarshalJSONTo | model.MarshalText | model.AppendText
	Unmarshalers = model.UnmarshalJSON | model.UnmarshalJSONFrom | model.UnmarshalText
)

// Format is what generated JSON code depends on. That code leaves to the plan all
// in which the dialects differ, so it has a fingerprint for each.
var Format = &model.Format{
	Name:     "json",
	Revision: 4,
	Methods:  Marshalers | model.IsZero,
	Dialects: []string{v1Name, v2Name},
	Dialect:  name,
}
