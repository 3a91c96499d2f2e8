//go:build !js

package devserver

import (
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/net/websocket"
)

const pageOrigin = "http://127.0.0.1:8080"

func newTestProxy(t *testing.T, backend *httptest.Server, log func(string)) http.Handler {
	origin, err := url.Parse(backend.URL)
	require.NoError(t, err)
	return newProxy(origin, log)
}

func TestEachSideOfTheProxySeesItsOwnOrigin(t *testing.T) {
	t.Parallel()
	var seen *http.Request
	backend := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		seen = r
		w.Header().Add("Set-Cookie", "session=1; Domain=shop.example; HttpOnly")
		http.Redirect(w, r, "http://"+r.Host+"/orders?a=1", http.StatusSeeOther)
	}))
	defer backend.Close()
	post := func(origin string) http.Header {
		r := httptest.NewRequest("POST", pageOrigin+"/a%2Fb?x=1;y=2", nil)
		r.Header.Set("Origin", origin)
		r.Header.Set("Referer", origin+"/login")
		w := httptest.NewRecorder()
		newTestProxy(t, backend, nil).ServeHTTP(w, r)
		return w.Header()
	}

	header := post(pageOrigin)
	assert.Equal(t, "/a%2Fb?x=1;y=2", seen.RequestURI)
	assert.Equal(t, backend.URL, seen.Header.Get("Origin"))
	assert.Equal(t, backend.URL+"/login", seen.Referer())
	assert.Equal(t, pageOrigin+"/orders?a=1", header.Get("Location"))
	assert.Equal(t, "session=1; HttpOnly", header.Get("Set-Cookie"))

	for _, other := range []string{"https://other.example", pageOrigin + "1"} {
		post(other)
		assert.Equal(t, other, seen.Header.Get("Origin"))
	}
}

func TestAProxyErrorNamesTheBackend(t *testing.T) {
	t.Parallel()
	backend := httptest.NewServer(nil)
	backend.Close()
	var logged string
	w := httptest.NewRecorder()
	newTestProxy(t, backend, func(line string) { logged = line }).ServeHTTP(w, httptest.NewRequest("GET", pageOrigin, nil))
	assert.Equal(t, http.StatusBadGateway, w.Code)
	assert.Contains(t, w.Body.String(), backend.URL)
	assert.Contains(t, logged, backend.URL)
}

func TestOnlySameOriginPagesReceiveTheStatus(t *testing.T) {
	t.Parallel()
	pages := newStatusBroadcaster()
	pages.publish(status{Build: "a"})
	server := httptest.NewServer(pages)
	defer server.Close()
	address := strings.Replace(server.URL, "http", "ws", 1)

	_, err := websocket.Dial(address, "", "https://other.example")
	assert.Error(t, err)
	page, err := websocket.Dial(address, "", server.URL)
	require.NoError(t, err)
	defer page.Close()
	var received status
	require.NoError(t, websocket.JSON.Receive(page, &received))
	assert.Equal(t, status{Build: "a"}, received)
}
