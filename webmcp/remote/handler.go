//go:build !js

package remote

import (
	"log/slog"
	"mime"
	"net/http"

	"github.com/webmcpgo/webmcp-go/internal/server"
	"github.com/webmcpgo/webmcp-go/webmcp"
)

// A Handler serves tools over HTTP. A tool's context is the request's, so it has
// whatever the site's middleware put there. Set its fields before it serves.
//
// The Handler trusts nothing of the page: it checks arguments itself, takes at
// most 4 MiB, and rejects cross-origin requests. It sends only the message of a
// [*webmcp.Error]; any other error may hold secrets, so it is logged instead.
//
// A request that a browser or a proxy sends again gets the first run's result and
// cookies, from the Store. The Handler holds nothing else between requests.
//
// mcpbridge.NewHandler serves the same Handler over MCP.
type Handler struct {
	// Allow decides which tools a request may list and call. If nil, all are allowed.
	//
	// The request has the visitor's cookies and the query of the page's tag. The
	// visitor can change the query, so it may narrow the list, but proves nothing.
	// After each call of a tool without ReadOnlyHint, the page asks for the list again.
	Allow func(r *http.Request, tool webmcp.Tool) bool

	// User returns the ID of the request's signed-in user, or "" if there is none. An
	// approval, a recorded result and the page's list each belong to one user.
	//
	// If User is nil or returns "", the identity is the request's Authorization header and
	// cookies, and a change of any of them under a dialog makes the Handler ask again. Set
	// User if the identity is in another header, or if cookies change often.
	User func(r *http.Request) string

	// Store holds the records of calls. If nil, they are kept in memory, which is right for
	// one instance. While the Store fails, only read-only tools run.
	Store Store

	// Logger gets the errors that are not sent. If nil, it is [slog.Default].
	Logger *slog.Logger

	serverRef
}

type serverRef = server.Ref

// NewHandler returns a Handler for the tools, or their definition errors. It is
// left out of GOOS=js builds, to keep net/http out of the download.
func NewHandler(tools ...webmcp.Tool) (*Handler, error) {
	prepared, err := server.PrepareTools(tools)
	if err != nil {
		return nil, err
	}
	h := &Handler{}
	getPolicy := func() server.Policy {
		return server.Policy{Allow: h.Allow, User: h.User, Store: h.Store, Logger: h.Logger}
	}
	h.serverRef = server.NewRef(server.NewDispatcher(prepared, getPolicy))
	return h, nil
}

// AddTrustedOrigin lets pages at an origin such as "https://shop.example" use
// the tools. The site must also answer them with CORS headers, and their script
// tags need crossorigin="use-credentials".
func (h *Handler) AddTrustedOrigin(origin string) error {
	return server.Of(h).Origins.AddTrustedOrigin(origin)
}

// ServeHTTP sends the script or the list of tools for GET, and calls a tool for POST.
func (h *Handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Cache-Control", "no-store")
	header.Set("X-Content-Type-Options", "nosniff")
	// Over plain HTTP, the request of another site's script tag does not show where it is from.
	header.Set("Cross-Origin-Resource-Policy", "same-origin")
	asPost := *r
	asPost.Method = http.MethodPost // Check accepts every GET
	mediaType, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type"))
	switch {
	case server.Of(h).Origins.Check(&asPost) != nil:
		http.Error(w, "cross-origin request rejected", http.StatusForbidden)
	case r.Method == http.MethodGet || r.Method == http.MethodHead:
		h.serveList(w, r)
	case r.Method != http.MethodPost:
		header.Set("Allow", "GET, HEAD, POST")
		http.Error(w, "method not allowed", http.StatusMethodNotAllowed)
	case mediaType != "application/json": // which no HTML form can send
		http.Error(w, "send the arguments as application/json", http.StatusUnsupportedMediaType)
	default:
		h.serveCall(w, r)
	}
}

func writeJSON(w http.ResponseWriter, body []byte) {
	w.Header().Set("Content-Type", "application/json")
	_, _ = w.Write(body) // a client that has gone needs no response
}
