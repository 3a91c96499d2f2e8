//go:build !js

package devserver

import (
	"crypto/sha256"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"net/http"
	"sync"

	"golang.org/x/net/websocket"

	"github.com/webmcpgo/webmcp-go/internal/cli/build"
)

// statusPath is a WebSocket, since a browser keeps only six other connections
// to a server, and each open tab would hold one.
const statusPath = "/.webmcp/status"

//go:embed reload.js
var reloadScript string

// addReloadScript appends reload.js to the site's loader, which reaches the back
// end's pages too and needs no change to their CSP. It returns the build's ID.
func addReloadScript(site *build.Site) (id string) {
	sum := sha256.New()
	for _, f := range site.Files {
		fmt.Fprintf(sum, "%q %d\n", f.Name, len(f.Content))
		sum.Write(f.Content)
	}
	id = fmt.Sprintf("%.8x", sum.Sum(nil))
	for i, f := range site.Files {
		if f.Name == build.LoaderName {
			site.Files[i].Content = fmt.Appendf(f.Content, "\n{\n%s\nwatchBuilds(%q, %q);\n}\n", reloadScript, statusPath, id)
		}
	}
	return id
}

// A status is the message sent to open pages.
type status struct {
	Build string `json:"build"`           // the ID of the build that is served
	Error string `json:"error,omitempty"` // why there is no newer one
}

// statusBroadcaster sends the status to each page when it connects, and after each build.
type statusBroadcaster struct {
	closed chan struct{}

	mu      sync.Mutex
	status  status
	changed chan struct{} // closed and replaced with each status
}

func newStatusBroadcaster() *statusBroadcaster {
	return &statusBroadcaster{closed: make(chan struct{}), changed: make(chan struct{})}
}

func (b *statusBroadcaster) close() { close(b.closed) }

func (b *statusBroadcaster) getStatus() (status, <-chan struct{}) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.status, b.changed
}

func (b *statusBroadcaster) publish(s status) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.status = s
	close(b.changed)
	b.changed = make(chan struct{})
}

func (b *statusBroadcaster) publishError(err error) {
	last, _ := b.getStatus()
	b.publish(status{Build: last.Build, Error: err.Error()})
}

func (b *statusBroadcaster) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	websocket.Server{Handshake: checkSameOrigin, Handler: b.streamStatus}.ServeHTTP(w, r)
}

// checkSameOrigin keeps compile errors, which quote the source, from other sites.
func checkSameOrigin(config *websocket.Config, r *http.Request) error {
	origin, err := websocket.Origin(config, r)
	if err != nil || origin == nil || origin.Host != r.Host {
		return errors.New("the Origin header names another origin")
	}
	return nil
}

func (b *statusBroadcaster) streamStatus(page *websocket.Conn) {
	disconnected := make(chan struct{})
	go func() {
		_, _ = io.Copy(io.Discard, page)
		close(disconnected)
	}()
	for {
		now, changed := b.getStatus()
		if err := websocket.JSON.Send(page, now); err != nil {
			return
		}
		select {
		case <-changed:
		case <-disconnected:
			return
		case <-b.closed:
			return
		}
	}
}
