//go:build !js

package remote_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"net/http"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/webmcpgo/webmcp-go/webmcp"
	"github.com/webmcpgo/webmcp-go/webmcp/remote"
)

const sessionChanged = "Pay $0? Your session changed while you were being asked. Check who is signed in."

func ExampleHandler_user() {
	handler, err := remote.NewHandler(double)
	if err != nil {
		log.Fatal(err)
	}
	// The site's proxy authenticates each request, and sets this header.
	handler.User = func(r *http.Request) string { return r.Header.Get("X-Forwarded-User") }
	http.Handle("/tools", handler)
}

func TestChangedCredentialsAskAgain(t *testing.T) {
	for _, c := range [][3]string{
		{"Cookie", "user=a; theme=dark", "user=b; theme=dark"},
		{"Cookie", "", "user=b"},
		{"Cookie", "user=a", ""},
		{"Cookie", `session={"user":"a"}`, `session={"user":"b"}`},
		{"Authorization", "Bearer a", "Bearer b"},
	} {
		var shop checkout
		p := openTab(t, shop.newHandler(t), c[0]+": "+c[1])
		prompt := p.post()
		p.header.Set(c[0], c[2])
		prompt = p.approve(prompt)
		assert.Equal(t, sessionChanged, prompt.String(), c)
		p.header.Set(c[0], c[1]+"x")
		prompt = p.approve(prompt)
		assert.Equal(t, sessionChanged, prompt.String(), "a second change asks again")
		assert.Empty(t, shop.charges)
		assert.Equal(t, "order 1", p.approve(prompt).String())
	}
}

func TestDeclineHoldsAcrossAChangeOfSession(t *testing.T) {
	p := openTab(t, new(checkout).newHandler(t), "Cookie: user=a")
	prompt := p.post()
	p.header.Set("Cookie", "user=b")
	assert.Equal(t, "declined", p.answer(prompt, "declined").String())
}

// rotateCookie sets the cookie "tick" to a new value in each response: before next, or when its header is written.
func rotateCookie(next http.Handler, late bool) http.Handler {
	tick := 0
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		tick++
		rotate := sync.OnceFunc(func() { http.SetCookie(w, &http.Cookie{Name: "tick", Value: fmt.Sprint(tick)}) })
		if !late {
			rotate()
		}
		next.ServeHTTP(sessionWriter{w, rotate}, r)
	})
}

func TestRotatingCookieNeedsNoSecondApproval(t *testing.T) {
	for _, late := range []bool{false, true} {
		for user, expected := range map[string]string{"a": "order 1", "b": sessionChanged} {
			p := openTab(t, rotateCookie(new(checkout).newHandler(t), late), "Cookie: user=a; tick=0")
			prompt := p.post()
			p.header.Set("Cookie", prompt.SetCookies[0]+"; user="+user)
			assert.Equal(t, expected, p.approve(prompt).String())
		}
	}
}

func TestCookieThatAProxyRotatesDoesNotLoop(t *testing.T) {
	for lastUser, expected := range map[string]string{"a": "order 1", "b": sessionChanged} {
		p := openTab(t, new(checkout).newHandler(t), "Cookie: user=a; tick=0")
		r := p.post()
		for tick, user := range []string{"a", "a", lastUser} {
			p.header.Set("Cookie", fmt.Sprintf("user=%s; tick=%d", user, tick+1))
			r = p.approve(r)
		}
		assert.Equal(t, expected, r.String())
	}
}

func TestAuthorizationNeverCountsAsRotating(t *testing.T) {
	p := openTab(t, new(checkout).newHandler(t), "Authorization: Bearer first")
	prompt := p.post()
	for n := range 5 {
		p.header.Set("Authorization", fmt.Sprint("Bearer ", n))
		prompt = p.approve(prompt)
		assert.Equal(t, sessionChanged, prompt.String())
	}
}

func TestDeletedCookieNeverCountsAsRotating(t *testing.T) {
	p := openTab(t, new(checkout).newHandler(t), "Cookie: user=a")
	prompt := p.post()
	for _, cookie := range []string{"user=b", "user=c", "", "user=d"} {
		p.header.Set("Cookie", cookie)
		prompt = p.approve(prompt)
		assert.Equal(t, sessionChanged, prompt.String(), cookie)
	}
}

func TestEveryPromptWarnsWhileACookieIsIgnored(t *testing.T) {
	confirmFirst := func(ctx context.Context, req webmcp.Request, next webmcp.Next) (json.RawMessage, error) {
		if err := webmcp.Confirm(ctx, webmcp.Prompt{Title: "Accept the terms?"}); err != nil {
			return nil, err
		}
		return next(ctx, req)
	}
	p := openTab(t, new(checkout).newHandler(t, confirmFirst), "Cookie: tick=0")
	prompt := p.post()
	for tick := range 3 {
		p.header.Set("Cookie", fmt.Sprint("tick=", tick+1))
		prompt = p.approve(prompt)
	}
	assert.Equal(t, sessionChanged, prompt.String())
	p.header.Set("Cookie", "tick=4")
	assert.Equal(t, "order 1", p.approve(prompt).String())
}

func TestUserBindsTheListAndTheApproval(t *testing.T) {
	var shop checkout
	handler := shop.newHandler(t)
	handler.User = getUser
	for _, users := range [][2]string{{"a", "b"}, {"", "b"}, {"a", ""}} {
		p := openTab(t, handler, "X-User: "+users[0])
		prompt := p.post()
		p.header.Set("X-User", users[1])
		assert.Equal(t, "unavailable not_run", p.post().String(), "a call from the old list")
		assert.Equal(t, "unavailable not_run", p.approve(prompt).String())
		p.query.Del("webmcp-definition")
		assert.Equal(t, "unavailable not_run", p.approve(prompt).String(), "a plain client")
	}
	assert.Empty(t, shop.charges)

	p := openTab(t, handler, "X-User: a", "Cookie: analytics=1")
	prompt := p.post()
	p.header.Set("Cookie", "analytics=2")
	assert.Equal(t, "order 1", p.approve(prompt).String(), "cookies do not matter")
	p.header.Set("X-User", "b")
	assert.Equal(t, "unavailable unknown", p.post().String(), "a resend after a change of user")
}

func TestApprovalIsForOneCallID(t *testing.T) {
	var shop checkout
	p := openTab(t, shop.newHandler(t), "Cookie: user=a")
	assert.Equal(t, "order 1", p.approve(p.post()).String())
	assert.Equal(t, "order 1", p.post().String())
	p.query.Set("webmcp-id", "fedcba9876543210")
	assert.Equal(t, "invalid_input not_run", p.post().String())
	p.query.Del("webmcp-id")
	assert.Equal(t, "invalid_input not_run", p.post().String())
	assert.Len(t, shop.charges, 1)

	p.query.Del("webmcp-state")
	assert.Equal(t, "order 2", p.approve(p.post()).String(), "a client that sends no ID")
	assert.Equal(t, "order 2", p.post().String())
}

func TestApprovalExpires(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var shop checkout
		p := openTab(t, shop.newHandler(t), "Cookie: user=a")
		prompt := p.post()
		time.Sleep(6 * time.Minute)
		prompt = p.approve(prompt)
		assert.Equal(t, "Pay $0?", prompt.String())
		assert.Equal(t, "order 1", p.approve(prompt).String())
		for range 30 {
			time.Sleep(time.Minute)
			p.post()
		}
		assert.Len(t, shop.charges, 1, "the record outlives the approval")
	})
}

func TestUsersWithOneIDRunSeparately(t *testing.T) {
	for _, header := range []string{"Cookie: user=", "X-User: "} {
		handler, runs := newCountingHandler(t)
		if header == "X-User: " {
			handler.User = getUser
		}
		for range 2 {
			assert.Equal(t, "0123456789abcdef 1", openTab(t, handler, header+"a").post().String())
			assert.Equal(t, "0123456789abcdef 2", openTab(t, handler, header+"b").post().String())
		}
		assert.EqualValues(t, 2, runs.Load())
	}
}

func TestNoReplayWithoutProofOfIdentity(t *testing.T) {
	handler, _ := newCountingHandler(t)
	handler.Allow = func(r *http.Request, _ webmcp.Tool) bool { return getUser(r) == "a" }
	p := openTab(t, handler, "X-User: a")
	assert.Equal(t, "0123456789abcdef 1", p.post().String())
	p.header.Set("X-User", "b")
	assert.Equal(t, "unavailable unknown", p.post().String())
}

func TestURLFromALogGivesNobodyTheResult(t *testing.T) {
	for _, getID := range []func(*http.Request) string{nil, getUser} {
		var shop checkout
		handler := shop.newHandler(t)
		handler.User = getID
		p := openTab(t, handler, "Cookie: user=a")
		assert.Equal(t, "order 1", p.approve(p.post()).String())
		p.header.Set("Cookie", "user=b")
		assert.Equal(t, "unavailable unknown", p.post().String())
		assert.Equal(t, []string{"a"}, shop.charges)
	}
}
