package flatmap_test

import (
	"fmt"

	"github.com/taut/taut/flatmap"
)

func Example() {
	type account struct{ ID, Balance int64 } // no pointers, so nothing to scan

	accounts := flatmap.New[account](1000)
	accounts.Set("ada@example.com", account{ID: 1, Balance: 250})
	accounts.Set("bob@example.com", account{ID: 2})
	ada, ok := accounts.Get("ada@example.com")

	fmt.Println(ada, ok)
	for email, a := range accounts.All() {
		if a.Balance == 0 {
			accounts.Delete(email)
		}
	}
	fmt.Println(accounts.Len())
	// Output:
	// {1 250} true
	// 1
}
