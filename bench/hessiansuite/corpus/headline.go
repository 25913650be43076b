package corpus

import (
	"fmt"
	"strconv"
	"time"

	"github.com/taut/taut/internal/measure/fake"
)

// Mixed has a field of each common kind.
//
//taut:generate hessian
type Mixed struct {
	Count   int
	Label   string
	At      time.Time
	Serial  int64
	Samples []float64
	Extra   map[string]any
}

// JavaClassName names the class of a Mixed.
func (Mixed) JavaClassName() string { return Package + "Mixed" }

// newMixed returns a Mixed whose map holds a copy of it. The copy shares its slice,
// which is therefore written as a reference. In the map that slice is a List.
func newMixed(f *fake.Faker) *Mixed {
	m := Mixed{Count: 412, Label: "gateway", At: instant(f), Serial: 7_204_118_395, Samples: []float64{4, 0.25, 17.5}}
	m.Extra = map[string]any{"count": m.Count, "samples": m.Samples, "copy": m}
	return &m
}

// Request is the argument of a typical call.
//
//taut:generate hessian
type Request struct {
	RequestID string `hessian:"requestId"`
	UserID    int64  `hessian:"userId"`
	Region    string
	Query     string
	Page      int32
	PageSize  int32
	MaxPrice  float64
	InStock   bool
	SentAt    time.Time
}

// JavaClassName names the class of a Request.
func (Request) JavaClassName() string { return Package + "Request" }

func newRequest(f *fake.Faker) *Request {
	return &Request{
		RequestID: f.UUID(), UserID: f.Int64N(1e10), Region: "cn-hangzhou", Query: f.Words(3, 3),
		Page: 3, PageSize: 50, MaxPrice: f.Price(), InStock: true, SentAt: instant(f),
	}
}

// Order is a purchase.
//
//taut:generate hessian
type Order struct {
	ID         int64 `hessian:"id"`
	Number     string
	Status     string
	PlacedAt   time.Time
	Total      float64
	Paid       bool
	Address    *Address
	Items      []*Item
	Attributes map[string]string
}

// JavaClassName names the class of an Order.
func (Order) JavaClassName() string { return Package + "Order" }

// Item is a line of an Order.
type Item struct {
	ID       int64  `hessian:"id"`
	SKU      string `hessian:"sku"`
	Title    string
	Quantity int32
	Price    float64
	Gift     bool
}

// JavaClassName names the class of an Item.
func (Item) JavaClassName() string { return Package + "Item" }

// Address is where an Order goes, or a User lives.
type Address struct {
	City     string
	Street   string
	Postcode string
}

// JavaClassName names the class of an Address.
func (Address) JavaClassName() string { return Package + "Address" }

func newOrder(f *fake.Faker) *Order {
	return &Order{
		ID: f.Int64N(1e12), Number: f.Hex(20), Status: "PAID", PlacedAt: instant(f), Total: f.Price(), Paid: true,
		Address: &Address{City: "Bristol", Street: "12 Harbour Road", Postcode: "BS1 5TY"},
		Items: fake.List(f, 20, 20, func() *Item {
			return &Item{
				ID: f.Int64N(1e9), SKU: "SKU-" + f.Hex(8), Title: f.Words(2, 5),
				Quantity: int32(f.Skewed(20)), Price: f.Price(), Gift: f.IntN(5) == 0,
			}
		}),
		Attributes: map[string]string{"channel": "mobile", "coupon": f.Hex(10), "carrier": f.Word()},
	}
}

// UserPage is the result of a search.
//
//taut:generate hessian
type UserPage struct {
	Total int32
	Users []*User
}

// JavaClassName names the class of a UserPage.
func (UserPage) JavaClassName() string { return Package + "UserPage" }

// User is an account, described in Chinese.
type User struct {
	ID        int64 `hessian:"id"`
	Name      string
	Email     string
	Age       int32
	Active    bool
	Balance   float64
	CreatedAt time.Time
	Bio       string
	Tags      []string
	Address   *Address
}

// JavaClassName names the class of a User.
func (User) JavaClassName() string { return Package + "User" }

func newUserPage(f *fake.Faker) *UserPage {
	return &UserPage{Total: 48_213, Users: fake.List(f, 1000, 1000, func() *User { return newUser(f) })}
}

func newUser(f *fake.Faker) *User {
	return &User{
		ID: f.Int64N(1e10), Name: chineseName(f), Email: f.Email(), Age: 18 + f.Int32N(60), Active: f.IntN(10) > 0,
		Balance: f.Price(), CreatedAt: instant(f), Bio: chineseSentence(f),
		Tags: fake.List(f, 1, 3, func() string { return chineseWord(f) }),
		Address: &Address{
			City:     fake.Pick(f, "北京", "上海", "杭州", "深圳", "成都", "哈尔滨"),
			Street:   fmt.Sprintf("%s路%d号", chineseWord(f), f.Skewed(1e3)),
			Postcode: strconv.Itoa(100_000 + f.IntN(800_000)),
		},
	}
}
