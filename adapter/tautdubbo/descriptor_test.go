package tautdubbo

import (
	"math/big"
	"testing"
	"time"

	"dubbo.apache.org/dubbo-go/v3/protocol/dubbo/impl"
	stock "github.com/apache/dubbo-go-hessian2"
	"github.com/apache/dubbo-go-hessian2/java8_time"
	"github.com/apache/dubbo-go-hessian2/java_util"
	gost "github.com/dubbogo/gost/math/big"

	"github.com/taut/taut/adapter/tautdubbo/internal/shop"
	"github.com/taut/taut/hessian"
	"github.com/taut/taut/hessian/java"
)

// circle is passed to a parameter that is declared as its superclass.
type circle struct{}

func (circle) JavaClassName() string { return "t.Circle" }
func (circle) JavaParamName() string { return "t.Shape" }

type color string

func TestDescriptorsMatchStock(t *testing.T) {
	args := []any{
		nil, true, byte(1), int8(1), int16(1), uint16(1), int32(1), 1, int64(1), float32(1), 1.0, "", time.Time{},
		new(int32), new(int64), new(float64),
		[]byte{}, []int32{}, []string{}, []any{}, []stock.Object{}, []*shop.Item{}, []Point{}, map[string]int{}, map[any]any{},
		Point{}, &Point{}, (*shop.Item)(nil), shop.Paid, &shop.HashSet{}, circle{}, struct{ X int }{}, &gost.Decimal{},
	}
	want, err := impl.GetArgsTypeList(args)
	if err != nil {
		t.Fatal(err)
	}
	if got, err := describe(args); got != want || err != nil {
		t.Errorf("got  %s, %v\nwant %s", got, err, want)
	}
	if n, ok := countDescriptors(want); n != len(args) || !ok {
		t.Errorf("counted %d, %v; want %d", n, ok, len(args))
	}
}

func TestDescriptorsBeyondStock(t *testing.T) {
	hessian.Register[color]("t.Color")
	for _, test := range []struct {
		arg  any
		want string
	}{
		{color("RED"), "Lt/Color;"},
		{&Denied{}, "Lt/Denied;"},
		{hessian.Object{Class: "t.Outer$Inner"}, "Lt/Outer$Inner;"},
		{&hessian.Object{Class: "t.P"}, "Lt/P;"},
		{(*hessian.Object)(nil), "Ljava/lang/Object;"},
		{java.Enum{Class: "t.E"}, "Lt/E;"},
		{new(any("text")), "Ljava/lang/Object;"},
		{new(bool), "Ljava/lang/Boolean;"},
		{(*string)(nil), "Ljava/lang/String;"},
		{new(time.Time), "Ljava/util/Date;"},
		{stock.Rune('a'), "C"},
		{new(stock.Rune), "Ljava/lang/Character;"},
		{java.List[int64]{}, "Ljava/util/List;"},
		{java.List[Point]{}, "Ljava/util/List;"},
		{map[int32]struct{}{}, "Ljava/util/Set;"},
		{java.Array[*Point]{}, "[Lt/Point;"},
		{java.Array[[]string]{}, "[[Ljava/lang/String;"},
		{java.Array[[]int32]{}, "[[I"},
		{java.Array[any]{}, "[Ljava/lang/Object;"},
		{[]time.Time{}, "[Ljava/util/Date;"},
		{big.NewInt(1), "Ljava/math/BigInteger;"},
		{java.UUID{}, "Ljava/util/UUID;"},
		{java.ZonedDateTime{}, "Ljava/time/ZonedDateTime;"},
		{java.Set[string]{}, "Ljava/util/Set;"},
		{java.EnumSet[color]{}, "Ljava/util/Set;"},
		{java8_time.LocalDate{}, "Ljava/time/LocalDate;"},
		{java_util.LocaleHandle{}, "Ljava/util/Locale;"},
		{&stock.IntegerArray{}, "[Ljava/lang/Integer;"},
	} {
		if got, err := describe([]any{test.arg}); got != test.want || err != nil {
			t.Errorf("%T: got %s, %v; want %s", test.arg, got, err, test.want)
		}
	}
	_, err := describe([]any{1, func() {}})
	wantError(t, err, "argument 2", "func()")
}

func TestMalformedDescriptors(t *testing.T) {
	for _, s := range []string{"[", "I[[", "Lt/P", "X", "I;"} {
		if n, ok := countDescriptors(s); ok {
			t.Errorf("%q has %d parameters", s, n)
		}
	}
}
