package gentest

import (
	"reflect"
	"slices"
	"strings"

	"github.com/taut/taut/internal/hessian/plan"
	"github.com/taut/taut/internal/testkit/hessiantest"
)

// maker makes model values that suit a plan, but for one in noise.
type maker struct {
	*hessiantest.Gen
	noise int
	made  map[*plan.Plan][]any // what a reference may name
}

func (m *maker) value(pl *plan.Plan, depth int) any {
	switch {
	case m.OneIn(20):
		return nil
	case m.OneIn(m.noise):
		return m.Graph(1)
	}
	switch pl.Decode {
	case plan.Bool:
		return m.OneIn(2)
	case plan.Int32, plan.Int64, plan.Integer:
		return m.integer(pl)
	case plan.Float32, plan.Float64:
		return hessiantest.Pick[any](m.Gen, m.NormFloat64(), float64(m.IntN(1e6))/100, float64(m.IntN(300)), int32(m.IntN(9)))
	case plan.String, plan.Custom:
		return hessiantest.Pick(m.Gen, m.Text(), strings.Repeat("taut", 10)[m.IntN(41):], strings.Repeat("a", m.IntN(32))+"é")
	case plan.Bytes:
		return make([]byte, m.IntN(2))
	case plan.Time:
		return m.Date()
	case plan.Any:
		return m.Scalar()
	case plan.IntEnum, plan.StringEnum:
		return &hessiantest.Object{Class: pl.Class.Name, Names: []string{"name"}, Values: []any{"A"}}
	case plan.Pointer:
		return m.value(pl.Elem, depth)
	case plan.Slice, plan.Array, plan.Map, plan.Struct:
		return m.container(pl, depth)
	}
	return nil
}

// integer returns one that fits pl, or at times one that is as likely not to.
func (m *maker) integer(pl *plan.Plan) any {
	v := m.Long()
	if !m.OneIn(m.noise) {
		if v >>= 64 - 8*pl.Size; v < 0 && reflect.Zero(pl.Type).CanUint() {
			v = ^v
		}
	}
	if int64(int32(v)) == v && m.OneIn(2) {
		return int32(v)
	}
	return v
}

func (m *maker) container(pl *plan.Plan, depth int) any {
	if made := m.made[pl]; len(made) > 0 && m.OneIn(4) {
		return hessiantest.Pick(m.Gen, made...)
	}
	if depth == 0 {
		return nil
	}
	switch pl.Decode {
	case plan.Struct:
		o := &hessiantest.Object{Class: pl.Class.Name, Names: m.names(pl)}
		m.made[pl] = append(m.made[pl], o)
		for _, name := range o.Names {
			if f := pl.Field(name); f != nil {
				o.Values = append(o.Values, m.value(f.Plan, depth-1))
			} else {
				o.Values = append(o.Values, m.Scalar())
			}
		}
		return o
	case plan.Map:
		entries := new(hessiantest.Map)
		for range m.IntN(2) {
			entries.Entries = append(entries.Entries, hessiantest.Entry{Key: m.value(pl.Key, 0), Value: m.value(pl.Elem, depth-1)})
		}
		m.made[pl] = append(m.made[pl], entries)
		return entries
	}
	list, most := new(hessiantest.List), 3
	if pl.Decode == plan.Array {
		most = pl.Type.Len()
	}
	m.made[pl] = append(m.made[pl], list)
	for range m.IntN(most + 1) {
		list.Items = append(list.Items, m.value(pl.Elem, depth-1))
	}
	return list
}

// names returns the fields of a class: those of pl, or others in order or number.
func (m *maker) names(pl *plan.Plan) []string {
	names := slices.Clone(pl.Class.Fields)
	for len(names) > 0 && m.OneIn(2) {
		at, other := m.IntN(len(names)), hessiantest.Pick(m.Gen, names...)
		switch m.IntN(4) {
		case 0:
			slices.Reverse(names)
		case 1:
			names = append(names[at:], names[:at]...)
		case 2:
			names = slices.Delete(names, at, at+1)
		default:
			names = slices.Insert(names, at, hessiantest.Pick(m.Gen, "unknown", other, strings.ToLower(other)))
		}
	}
	return names
}
