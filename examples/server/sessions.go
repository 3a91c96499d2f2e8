//go:build !js

package main

import (
	"context"
	"net/http"
	"strings"
)

// This file stands in for a site's own sessions: any name signs in, with no password.

const sessionCookie = "session"

type userKey struct{}

// userFromContext returns the name of the signed-in user, or "".
func userFromContext(ctx context.Context) string {
	user, _ := ctx.Value(userKey{}).(string)
	return user
}

// readSession returns the value of the session cookie, or "".
func readSession(r *http.Request) string {
	cookie, err := r.Cookie(sessionCookie)
	if err != nil {
		return ""
	}
	return cookie.Value
}

// withUser identifies a browser by its cookie, and an MCP client by its bearer token.
func withUser(s *store, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		user := s.findSessionUser(readSession(r))
		if secret, isBearer := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer "); isBearer {
			user = s.findTokenUser(secret)
		}
		next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), userKey{}, user)))
	})
}

// requireUser answers an MCP client without a valid token with 401.
func requireUser(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if userFromContext(r.Context()) == "" {
			w.Header().Set("WWW-Authenticate", "Bearer")
			http.Error(w, "sign in on the site, create a token at /connect, and send it as a bearer token", http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r)
	})
}

// requireSignIn redirects a browser without a session to the sign-in page.
func (p pages) requireSignIn(page http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if p.store.findSessionUser(readSession(r)) == "" {
			http.Redirect(w, r, "/sign-in?reason=session", http.StatusSeeOther)
			return
		}
		page(w, r)
	}
}

var signInMessages = map[string]string{
	"session": "Your session has ended, or you have not signed in yet.",
	"name":    "Enter a name that is not only spaces.",
}

func (p pages) showSignIn(w http.ResponseWriter, r *http.Request) {
	render(w, r, view{Page: "sign-in", Title: "Sign in", Alert: signInMessages[r.FormValue("reason")]})
}

func (p pages) signIn(w http.ResponseWriter, r *http.Request) {
	name := strings.TrimSpace(r.PostFormValue("name"))
	if name == "" {
		http.Redirect(w, r, "/sign-in?reason=name", http.StatusSeeOther)
		return
	}
	p.store.endSession(readSession(r))
	session := p.store.startSession(name)
	http.SetCookie(w, &http.Cookie{
		Name: sessionCookie, Value: session, Path: "/", HttpOnly: true, SameSite: http.SameSiteLaxMode,
		Secure: r.TLS != nil, // behind a proxy that terminates TLS, make it true
	})
	http.Redirect(w, r, "/", http.StatusSeeOther)
}

func (p pages) signOut(w http.ResponseWriter, r *http.Request) {
	p.store.endSession(readSession(r))
	http.SetCookie(w, &http.Cookie{Name: sessionCookie, Path: "/", MaxAge: -1})
	http.Redirect(w, r, "/", http.StatusSeeOther)
}
