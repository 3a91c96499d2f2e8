//go:build !js

package fetchcases

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"strconv"
	"strings"
	"sync/atomic"
	"time"
)

// A Site is the back end of the cases.
type Site struct {
	// Requests counts what has reached the site.
	Requests atomic.Int32

	mux *http.ServeMux
}

// NewSite returns a Site. Its "/leave" redirects to elsewhere, another origin.
func NewSite(elsewhere string) *Site {
	mux := http.NewServeMux()
	mux.HandleFunc("/echo", describe)
	mux.HandleFunc("/echo/", describe)
	mux.Handle("/leave", http.RedirectHandler(elsewhere, http.StatusFound))
	mux.HandleFunc("/redirect/{status}/{to...}", func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, "/"+r.PathValue("to"), status(r))
	})
	mux.HandleFunc("/status/{status}", func(w http.ResponseWriter, r *http.Request) {
		maps.Copy(w.Header(), http.Header(r.URL.Query()))
		w.WriteHeader(status(r))
	})
	mux.HandleFunc("/key", func(w http.ResponseWriter, r *http.Request) { fmt.Fprintf(w, "%q", r.Header.Get("Idempotency-Key")) })
	mux.HandleFunc("/page", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<!doctype html><h1>Sign in</h1>") })
	mux.HandleFunc("/text", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "OK") })
	mux.HandleFunc("/fragment", func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(http.StatusCreated)
		fmt.Fprint(w, "\n<form>")
	})
	mux.HandleFunc("/called-html", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		fmt.Fprint(w, r.URL.Query().Get("body"))
	})
	mux.HandleFunc("/provenance", func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprintf(w, `"%s origin=%t referer=%t length=%d"`,
			r.Header.Get("Sec-Fetch-Site"), r.Header.Get("Origin") != "", r.Referer() != "", r.ContentLength)
	})
	mux.Handle("/count", counter())
	addFailures(mux)
	return &Site{mux: mux}
}

// ServeHTTP serves a case's request.
func (s *Site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.Requests.Add(1)
	s.mux.ServeHTTP(w, r)
}

func status(r *http.Request) int {
	code, _ := strconv.Atoi(r.PathValue("status"))
	return code
}

// describe responds with the request, as a JSON string.
func describe(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	parts := []string{r.Method, r.RequestURI, r.Header.Get("Content-Type"), string(body)}
	if token := r.Header.Get("X-Token"); token != "" {
		parts = append(parts, fmt.Sprintf("token=%q", token))
	}
	_ = json.NewEncoder(w).Encode(strings.Join(strings.Fields(strings.Join(parts, " ")), " "))
}

// counter changes with each request, under a Last-Modified that does not.
func counter() http.HandlerFunc {
	var count atomic.Int32
	return func(w http.ResponseWriter, r *http.Request) {
		modified := time.Date(2020, time.January, 1, 0, 0, 0, 0, time.UTC)
		http.ServeContent(w, r, "count.json", modified, strings.NewReader(fmt.Sprint(count.Add(1))))
	}
}

func addFailures(mux *http.ServeMux) {
	arrived := make(chan struct{}, 1)
	mux.HandleFunc("/slow/", func(_ http.ResponseWriter, r *http.Request) {
		arrived <- struct{}{}
		<-r.Context().Done()
	})
	mux.HandleFunc("/await-slow", func(_ http.ResponseWriter, r *http.Request) {
		select {
		case <-arrived:
		case <-r.Context().Done():
		}
	})
	mux.HandleFunc("/drop", func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	mux.HandleFunc("/break-off", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `{"saved":`)
		_ = http.NewResponseController(w).Flush()
		panic(http.ErrAbortHandler)
	})
}
