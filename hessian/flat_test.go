package hessian_test

import (
	"bytes"
	"errors"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/taut/taut/hessian"
	"github.com/taut/taut/internal/testkit/hessiantest"
)

// Unmarshal and Marshal have a path of their own for one object of scalars, and streams do not.
func TestObjectOfScalarsAgreesWithStreams(t *testing.T) {
	forSeeds(t, 1000, func(g *hessiantest.Gen) error {
		text := func() any {
			return strings.Repeat(hessiantest.Pick(g, "a", "a", "中", "😀"), g.IntN(hessiantest.Pick(g, 3, 40, 150)))
		}
		o := objectOf("t.Scalars", "iD", g.Long()>>g.IntN(64), "name", text(), "count", g.IntN(1e6), "label", text(), "ratio", g.NormFloat64(), "on", true, "at", g.Date())
		if g.OneIn(2) {
			o.Values[g.IntN(len(o.Values))] = hessiantest.Pick(g, nil, g.Scalar(), any(int32(7)))
		}
		data := hessiantest.Pick(g, g.Write, hessiantest.Write)(o)
		typ := reflect.TypeFor[scalars]()
		return errors.Join(checkInput(data, typ), checkInput(data, typ), checkInput(g.Damage(data), typ),
			checkInput(data[:g.IntN(len(data))], typ), checkInput(append(data, 'N'), typ))
	})
	v := scalars{1, "a", "中", 2, 0.5, true, time.UnixMilli(3)}
	var streamed bytes.Buffer
	must(t, hessian.NewEncoder(&streamed).Encode(v))
	checkEncode(t, v, streamed.Bytes())
	checkEncode(t, &v, streamed.Bytes())
	checkEncode(t, (*scalars)(nil), []byte("N"))
	checkUnencodable(t, &scalars{Label: "\xff"}, "label")
}

func TestObjectOfScalarsReplacesItsTarget(t *testing.T) {
	for range 2 { // the class is known the second time
		got := scalars{Name: "old", Count: 1}
		must(t, hessian.Unmarshal(wire(objectOf("t.Scalars", "name", nil, "on", true)), &got))
		if got != (scalars{On: true}) {
			t.Errorf("got %+v", got)
		}
	}
}
