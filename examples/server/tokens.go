//go:build !js

package main

import (
	"crypto/rand"
	"crypto/subtle"
	"net/http"
	"slices"
	"time"
)

// A token lets an MCP client act as a user, until it is revoked or the session that created it ends.
type token struct {
	ID      string // public, unlike Secret
	Secret  string
	Created time.Time

	session  string
	revealed bool // Secret has been shown
}

func (s *store) createToken(session string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.tokens = append(s.tokens, &token{ID: rand.Text()[:8], Secret: rand.Text(), Created: time.Now().UTC(), session: session})
}

// listTokens returns the tokens of session's user. A secret is in only one result, for the session that created it.
func (s *store) listTokens(session string) (list []token) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, t := range s.tokens {
		if !s.isOwner(session, t) {
			continue
		}
		entry := token{ID: t.ID, Created: t.Created}
		if t.session == session && !t.revealed {
			entry.Secret = t.Secret
			t.revealed = true
		}
		list = append(list, entry)
	}
	return list
}

func (s *store) revokeToken(session, id string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.tokens = slices.DeleteFunc(s.tokens, func(t *token) bool { return t.ID == id && s.isOwner(session, t) })
}

// isOwner reports whether session belongs to t's user. The caller holds s.mu.
func (s *store) isOwner(session string, t *token) bool {
	return s.sessions[session] != "" && s.sessions[session] == s.sessions[t.session]
}

// findTokenUser returns "" for an unknown secret.
func (s *store) findTokenUser(secret string) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	t, found := find(s.tokens, func(t *token) bool { return subtle.ConstantTimeCompare([]byte(t.Secret), []byte(secret)) == 1 })
	if !found {
		return ""
	}
	return s.sessions[t.session]
}

func (p pages) showTokens(w http.ResponseWriter, r *http.Request) {
	render(w, r, view{Page: "connect", Title: "MCP clients", Content: p.store.listTokens(readSession(r))})
}

// createToken redirects, so that Back and reloading create no second token.
func (p pages) createToken(w http.ResponseWriter, r *http.Request) {
	p.store.createToken(readSession(r))
	http.Redirect(w, r, "/connect", http.StatusSeeOther)
}

func (p pages) revokeToken(w http.ResponseWriter, r *http.Request) {
	p.store.revokeToken(readSession(r), r.PostFormValue("id"))
	http.Redirect(w, r, "/connect", http.StatusSeeOther)
}
