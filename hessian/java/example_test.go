package java_test

import (
	"errors"
	"fmt"
	"io"
	"log"
	"math/big"
	"time"

	"github.com/taut/taut/hessian"
	"github.com/taut/taut/hessian/java"
)

type Invoice struct {
	Total  java.BigDecimal
	Serial *big.Int
	Issued java.ZonedDateTime
	Tags   java.Set[string]
}

func (Invoice) JavaClassName() string { return "com.example.Invoice" }

func Example() {
	data, err := hessian.Marshal(Invoice{
		Total:  java.NewBigDecimal(big.NewInt(1250), 2),
		Serial: new(big.Int).Lsh(big.NewInt(1), 70),
		Issued: java.ZonedDateTimeOf(time.Date(2024, 2, 29, 9, 30, 0, 0, time.UTC)),
		Tags:   java.Set[string]{"paid"},
	})
	if err != nil {
		log.Fatal(err)
	}

	var invoice Invoice
	if err := hessian.Unmarshal(data, &invoice); err != nil {
		log.Fatal(err)
	}
	fmt.Println(invoice.Total, invoice.Serial, invoice.Issued.Time(), invoice.Tags)
	// Output: 12.50 1180591620717411303424 2024-02-29 09:30:00 +0000 UTC [paid]
}

func ExampleThrowable() {
	data, err := hessian.Marshal(java.NewThrowable(fmt.Errorf("loading the order: %w", io.EOF)))
	if err != nil {
		log.Fatal(err)
	}

	var thrown error
	if err := hessian.Unmarshal(data, &thrown); err != nil {
		log.Fatal(err)
	}
	if t, ok := errors.AsType[*java.Throwable](thrown); ok {
		fmt.Print(t.Trace())
	}
	// Output:
	// java.lang.RuntimeException: loading the order: EOF
	// Caused by: java.lang.RuntimeException: EOF
}

func ExampleArray() {
	for _, v := range []any{map[string][]int32{"ids": {7}}, map[string]java.Array[int32]{"ids": {7}}} {
		data, err := hessian.Marshal(v)
		fmt.Printf("%q %v\n", data, err)
	}
	// Output:
	// "H\x03idsy\x97Z" <nil>
	// "H\x03idsq\x04[int\x97Z" <nil>
}
