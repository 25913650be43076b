package corpus

import (
	"encoding/hex"
	"fmt"
	"math"
	"net/netip"
	"strconv"
	"time"

	"github.com/taut/taut/internal/measure/fake"
)

// payment is a record whose fields encode and decode themselves.
type payment struct {
	ID      paymentID  `json:"id"`
	Amount  cents      `json:"amount"`
	Fee     *cents     `json:"fee"`
	Created unixTime   `json:"created"`
	Client  netip.Addr `json:"client"`
	Memo    string     `json:"memo"`
}

func newPayments(f *fake.Faker) []payment {
	octet := func() byte { return byte(f.Uint32()) }
	return fake.List(f, 300, 300, func() payment {
		return payment{
			ID:      paymentID(fake.List(f, 16, 16, octet)),
			Amount:  cents(f.Skewed(1e7)),
			Fee:     fake.Maybe(f, 0.5, new(cents(f.Skewed(1e3)))),
			Created: unixTime{f.Instant(time.Second)},
			Client:  netip.AddrFrom4([4]byte{10, octet(), octet(), octet()}),
			Memo:    f.Words(0, 6),
		}
	})
}

type paymentID [16]byte

// MarshalText writes the ID in hexadecimal.
func (id paymentID) MarshalText() ([]byte, error) { return hex.AppendEncode(nil, id[:]), nil }

// UnmarshalText reads what MarshalText writes.
func (id *paymentID) UnmarshalText(text []byte) error {
	if len(text) != hex.EncodedLen(len(id)) {
		return fmt.Errorf("payment ID %q has the wrong length", text)
	}
	_, err := hex.Decode(id[:], text)
	return err
}

type cents int64

// MarshalJSON writes the amount as a number with two decimals.
func (c cents) MarshalJSON() ([]byte, error) {
	text := strconv.AppendInt(make([]byte, 0, 16), int64(c/100), 10)
	return append(text, '.', byte('0'+c/10%10), byte('0'+c%10)), nil
}

// UnmarshalJSON reads what MarshalJSON writes.
func (c *cents) UnmarshalJSON(text []byte) error {
	amount, err := strconv.ParseFloat(string(text), 64)
	*c = cents(math.Round(amount * 100))
	return err
}

type unixTime struct{ at time.Time }

// MarshalJSON writes the seconds since 1970.
func (t unixTime) MarshalJSON() ([]byte, error) { return strconv.AppendInt(nil, t.at.Unix(), 10), nil }

// UnmarshalJSON reads what MarshalJSON writes.
func (t *unixTime) UnmarshalJSON(text []byte) error {
	seconds, err := strconv.ParseInt(string(text), 10, 64)
	t.at = time.Unix(seconds, 0).UTC()
	return err
}
