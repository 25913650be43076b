package capacity

import "sync"

type user struct {
	id   int
	name string
}

func nilSlice(users []user) []string {
	var names []string // want `names grows step by step`
	// The comment stays with its loop.
	for _, u := range users {
		names = append(names, u.name)
	}
	return names
}

func emptySlice(ages map[string]int) []any {
	pairs := []any{} // want `pairs grows`
	for name, age := range ages {
		pairs = append(pairs, name, age)
	}
	return pairs
}

func index(users []user) map[int]user {
	byID := make(map[int]user) // want `byID grows`
	for i := 0; i < len(users); i++ {
		byID[users[i].id] = users[i]
	}
	return byID
}

func counted(n int) []int {
	squares := make([]int, 0) // want `squares grows`
	for i := range n {
		squares = append(squares, i*i)
	}
	return squares
}

type store struct {
	sync.Mutex
	users []user
	ids   map[int]bool
}

func withoutFix(s *store, list func() []user, n int, read func() int) {
	locked := []user{} // want `locked grows`
	s.Lock()
	for _, u := range s.users {
		locked = append(locked, u)
	}
	var called []int // want `called grows`
	for _, u := range list() {
		called = append(called, u.id)
	}
	var declared []int // want `declared grows`
	for range n {
		declared = append(declared, read())
	}
	var shadowed []user // want `shadowed grows`
	user := s.users[0]
	for range s.users {
		shadowed = append(shadowed, user)
	}
}

func unknownLength(users []user, ch chan int, text string, limit int) {
	var filtered, skipped, received, runes, spread, few, limited []int
	for _, u := range users {
		if u.id > 0 {
			filtered = append(filtered, u.id)
		}
	}
	for _, u := range users {
		if u.id == 0 {
			continue
		}
		skipped = append(skipped, u.id)
	}
	for n := range ch {
		received = append(received, n)
	}
	for i := range text {
		runes = append(runes, i)
	}
	for range users {
		spread = append(spread, runes...)
	}
	for i := range 3 {
		few = append(few, i)
	}
	for i := range limit {
		if i == len(text) {
			return
		}
		limited = append(limited, i)
	}
	names, groups := map[string]bool{}, map[string][]user{}
	for _, u := range users {
		names[u.name] = true
		groups[u.name] = append(groups[u.name], u)
	}
}

func result(users []user) (ids []int) { // want `ids grows`
	for _, u := range users {
		ids = append(ids, u.id)
	}
	return
}

func resultThatMayStayNil(users []user) (ids []int) { // want `ids grows`
	for _, u := range users {
		if u.id < 0 {
			return
		}
		ids = append(ids, u.id)
	}
	return
}

func (s *store) field(from, other *store) {
	s.users = []user{} // want `s.users grows`
	for id := range from.ids {
		s.users = append(s.users, user{id: id})
	}
	s.ids = map[int]bool{}
	for _, u := range s.users {
		other.ids[u.id] = u.id > 0
	}
}
