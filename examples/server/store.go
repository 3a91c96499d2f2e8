//go:build !js

package main

import (
	"crypto/rand"
	"slices"
	"strings"
	"sync"
)

// A store stands in for the site's database.
type store struct {
	mu       sync.Mutex
	products []product
	orders   []order           // the first is number 1
	sessions map[string]string // the user of each session ID
	tokens   []*token
}

type product struct {
	ID      string `json:"id"`
	Name    string `json:"name"`
	Dollars int    `json:"dollars"`
}

type order struct {
	Number   int    `json:"number"`
	Product  string `json:"product"`
	Dollars  int    `json:"dollars"`
	Canceled bool   `json:"canceled"`

	user, key string
}

func newStore() *store {
	return &store{
		products: []product{{"mug", "Stoneware mug", 14}, {"cap", "Wool cap", 22}, {"pen", "Brass pen", 31}},
		sessions: map[string]string{},
	}
}

// searchProducts returns the products whose name contains every word of query.
func (s *store) searchProducts(query string) (found []product) {
	s.mu.Lock()
	defer s.mu.Unlock()
	words := strings.Fields(strings.ToLower(query))
	for _, p := range s.products {
		isMissing := func(word string) bool { return !strings.Contains(strings.ToLower(p.Name), word) }
		if !slices.ContainsFunc(words, isMissing) {
			found = append(found, p)
		}
	}
	return found
}

func (s *store) findProduct(id string) (product, bool) {
	return find(s.searchProducts(""), func(p product) bool { return p.ID == id })
}

func (s *store) listOrders(user string) []order {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(s.orders), func(o order) bool { return o.user != user })
}

func (s *store) findOrder(user string, number int) (order, bool) {
	return find(s.listOrders(user), func(o order) bool { return o.Number == number })
}

// placeOrder places one order for each key, whichever instance receives a resent request.
func (s *store) placeOrder(user string, p product, key string) order {
	s.mu.Lock()
	defer s.mu.Unlock()
	if earlier, found := find(s.orders, func(o order) bool { return o.user == user && o.key == key }); found {
		return earlier
	}
	placed := order{Number: len(s.orders) + 1, Product: p.Name, Dollars: p.Dollars, user: user, key: key}
	s.orders = append(s.orders, placed)
	return placed
}

func (s *store) cancelOrder(number int) order {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.orders[number-1].Canceled = true
	return s.orders[number-1]
}

func (s *store) startSession(user string) (session string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	session = rand.Text()
	s.sessions[session] = user
	return session
}

func (s *store) endSession(session string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.sessions, session)
	s.tokens = slices.DeleteFunc(s.tokens, func(t *token) bool { return t.session == session })
}

func (s *store) findSessionUser(session string) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.sessions[session]
}

func find[T any](items []T, matches func(T) bool) (item T, found bool) {
	index := slices.IndexFunc(items, matches)
	if index < 0 {
		return item, false
	}
	return items[index], true
}
