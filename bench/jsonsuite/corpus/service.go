package corpus

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/taut/taut/internal/measure/fake"
)

// request is the body of a typical call: 9 fields in 450 bytes.
type request struct {
	RequestID string   `json:"request_id"`
	UserID    int64    `json:"user_id"`
	Email     string   `json:"email"`
	Action    string   `json:"action"`
	Amount    float64  `json:"amount"`
	DryRun    bool     `json:"dry_run"`
	Tags      []string `json:"tags"`
	UserAgent string   `json:"user_agent"`
	Comment   string   `json:"comment"`
}

func newRequest(f *fake.Faker) request {
	return request{
		RequestID: f.UUID(),
		UserID:    48213377,
		Email:     "maria.fernandez@example.com",
		Action:    "orders.create",
		Amount:    1249.95,
		Tags:      []string{"web", "checkout", "eu-west-1", "returning"},
		UserAgent: "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/126.0.0.0 Safari/537.36",
		Comment:   "Please leave the parcel with the neighbour at number 12 if nobody answers the doorbell by six o'clock.",
	}
}

func newStringMap(f *fake.Faker) map[string]string {
	m := map[string]string{}
	for len(m) < 100 {
		m[f.Word()+fake.Pick(f, ".", "_", "-")+f.Word()] = fake.Pick(f, f.Word(), f.Words(2, 9), f.UUID(), f.Path(), f.Email())
	}
	return m
}

// recordPage is a page of an API's list call.
type recordPage struct {
	Items []record `json:"items"`
	Total int      `json:"total"`
	Next  *string  `json:"next"`
}

type record struct {
	ID        int64      `json:"id"`
	UUID      string     `json:"uuid"`
	Name      string     `json:"name"`
	Email     string     `json:"email"`
	Status    string     `json:"status"`
	Verified  bool       `json:"verified"`
	Balance   float64    `json:"balance"`
	Bio       *string    `json:"bio"`
	ManagerID *int64     `json:"manager_id"`
	Address   *address   `json:"address"`
	Roles     []string   `json:"roles"`
	Orders    []*order   `json:"orders"`
	CreatedAt time.Time  `json:"created_at"`
	UpdatedAt time.Time  `json:"updated_at"`
	DeletedAt *time.Time `json:"deleted_at,omitempty"`
}

type address struct {
	Street   string  `json:"street"`
	City     string  `json:"city"`
	Postcode string  `json:"postcode"`
	Country  string  `json:"country"`
	Lat      float64 `json:"lat"`
	Lon      float64 `json:"lon"`
}

type order struct {
	SKU      string    `json:"sku"`
	Quantity int       `json:"quantity"`
	Price    float64   `json:"price"`
	PlacedAt time.Time `json:"placed_at"`
}

func newRecordPage(f *fake.Faker) recordPage {
	items := fake.List(f, 300, 300, func() record {
		return record{
			ID:        1e6 + f.Int64N(9e7),
			UUID:      f.UUID(),
			Name:      f.Name(),
			Email:     f.Email(),
			Status:    fake.Pick(f, "active", "active", "pending", "suspended"),
			Verified:  fake.Maybe(f, 0.7, true),
			Balance:   f.Price(),
			Bio:       fake.Maybe(f, 0.5, new(f.Words(3, 30))),
			ManagerID: fake.Maybe(f, 0.6, new(1e6+f.Int64N(9e7))),
			Address:   fake.Maybe(f, 0.8, newAddress(f)),
			Roles:     fake.List(f, 0, 3, f.Word),
			Orders: fake.List(f, 0, 4, func() *order {
				return &order{"SKU-" + f.Hex(6), f.Skewed(30), f.Price(), f.Instant(time.Second)}
			}),
			CreatedAt: f.Instant(time.Second),
			UpdatedAt: f.Instant(time.Microsecond),
			DeletedAt: fake.Maybe(f, 0.1, new(f.Instant(time.Second))),
		}
	})
	return recordPage{Items: items, Total: 18250, Next: new("https://api.example.com/users?limit=300&after=" + f.Hex(24))}
}

func newAddress(f *fake.Faker) *address {
	return &address{
		Street:   fmt.Sprintf("%d %s %s", f.Skewed(3000), f.LastName(), fake.Pick(f, "Street", "Road", "Avenue")),
		City:     fake.Pick(f, "Austin", "Berlin", "Lagos", "Manchester", "San Francisco", "São Paulo", "Seoul"),
		Postcode: fmt.Sprintf("%05d", f.IntN(1e5)),
		Country:  fake.Pick(f, "US", "DE", "NG", "GB", "BR", "KR"),
		Lat:      float64(f.IntN(180e6)-90e6) / 1e6,
		Lon:      float64(f.IntN(360e6)-180e6) / 1e6,
	}
}

// logLine is one entry in a batch of structured logs.
type logLine struct {
	Time     time.Time `json:"time"`
	Level    string    `json:"level"`
	Caller   string    `json:"caller"`
	Message  string    `json:"msg"`
	TraceID  string    `json:"trace_id"`
	Method   string    `json:"method"`
	Path     string    `json:"path"`
	Status   int       `json:"status"`
	Bytes    int       `json:"bytes"`
	Duration float64   `json:"duration_ms"`
	Error    string    `json:"error,omitempty"`
}

func newLogLines(f *fake.Faker) []logLine {
	return fake.List(f, 500, 500, func() logLine {
		line := logLine{
			Time:     f.Instant(time.Nanosecond),
			Level:    fake.Pick(f, "info", "info", "info", "debug", "warn"),
			Caller:   f.Word() + "/" + f.Word() + ".go:" + strconv.Itoa(f.Skewed(900)),
			Message:  f.Words(2, 16) + fake.Maybe(f, 0.2, fmt.Sprintf(" %s=%q", f.Word(), f.Words(1, 3))),
			TraceID:  f.Hex(32),
			Method:   fake.Pick(f, "GET", "GET", "POST", "PUT", "DELETE"),
			Path:     f.Path() + fake.Maybe(f, 0.2, "?page=2&sort="+f.Word()),
			Status:   fake.Pick(f, 200, 200, 200, 201, 204, 404),
			Bytes:    f.Skewed(1e6),
			Duration: float64(f.Skewed(5e6)) / 1e3,
		}
		if f.IntN(12) == 0 {
			line.Level, line.Status, line.Error = "error", 500, f.Words(3, 8)
			var stack strings.Builder
			for range 2 + f.IntN(6) {
				fmt.Fprintf(&stack, "\nmain.(*%s).%s\n\t/app/%s.go:%d", f.Word(), f.Word(), f.Word(), f.Skewed(900))
			}
			line.Error += stack.String()
		}
		return line
	})
}
