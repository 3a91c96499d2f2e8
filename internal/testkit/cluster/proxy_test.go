//go:build e2e && unix

package cluster_test

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
)

// A cluster is three instances behind a proxy that routes at random and injects faults.
type cluster struct {
	t           *testing.T
	environment []string
	instances   [3]atomic.Pointer[instance]
	transport   http.Transport

	mu     sync.Mutex
	random *rand.Rand

	dropCount, resendCount, userSwitchCount atomic.Int64
}

type instance struct {
	address string
	stop    func()
}

// deploy replaces instance index with a process of the given version, and kills the old process.
func (c *cluster) deploy(index int, version string) {
	cmd := exec.Command(os.Args[0])
	cmd.Env = append(append(os.Environ(), c.environment...), versionVariable+"="+version)
	cmd.Stderr = os.Stderr
	stdin, _ := cmd.StdinPipe()
	stdout, _ := cmd.StdoutPipe()
	if !assert.NoError(c.t, cmd.Start()) {
		return
	}
	stop := sync.OnceFunc(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		stdin.Close()
	})
	c.t.Cleanup(stop)
	address, err := bufio.NewReader(stdout).ReadString('\n')
	assert.NoError(c.t, err)
	if old := c.instances[index].Swap(&instance{strings.TrimSpace(address), stop}); old != nil {
		old.stop()
	}
}

func (c *cluster) getRandom(n int) int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.random.IntN(n)
}

func (c *cluster) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.URL.Path == "/" {
		http.SetCookie(w, &http.Cookie{Name: "user", Value: r.URL.Query().Get("user")})
		fmt.Fprint(w, `<!doctype html><link rel="icon" href="data:,"><body><script src="/tools?script" async></script>`)
		return
	}
	body, _ := io.ReadAll(r.Body)
	fault := -1
	if isApproval := r.URL.Query().Has("webmcp-state") || bytes.Contains(body, []byte("requestState")); isApproval {
		fault = c.getRandom(40)
	}
	switch fault {
	case 0, 1, 2: // the client's connection drops after the run; Chromium then resends by itself
		c.dropCount.Add(1)
		c.forward(r, body)
		panic(http.ErrAbortHandler)
	case 3, 4: // the proxy loses the response, and resends
		c.resendCount.Add(1)
		c.forward(r, body)
	case 5: // the same, concurrently
		c.resendCount.Add(1)
		go c.forward(r, body)
	case 6: // the session expires before the resend
		c.forward(r, body)
		r.Header.Del("Cookie")
	case 7: // another user signs in before the resend
		c.forward(r, body)
		fallthrough
	case 8: // another user signs in under the dialog
		c.userSwitchCount.Add(1)
		r.Header.Set("Cookie", "user=other")
	}
	response := c.forward(r, body)
	if response == nil {
		http.Error(w, "no instance responded", http.StatusBadGateway)
		return
	}
	maps.Copy(w.Header(), response.header)
	w.WriteHeader(response.status)
	_, _ = w.Write(response.body)
}

type upstreamResponse struct {
	status int
	header http.Header
	body   []byte
}

// forward sends a request to a random instance, and to the next ones while they fail. It keeps the public Host.
func (c *cluster) forward(r *http.Request, body []byte) *upstreamResponse {
	first := c.getRandom(len(c.instances))
	for i := range c.instances {
		address := c.instances[(first+i)%len(c.instances)].Load().address
		upstream, _ := http.NewRequest(r.Method, "http://"+address+r.RequestURI, bytes.NewReader(body))
		upstream.Header, upstream.Host = r.Header.Clone(), "shop.example"
		response, err := c.transport.RoundTrip(upstream)
		if err != nil {
			continue
		}
		responseBody, err := io.ReadAll(response.Body)
		response.Body.Close()
		if err == nil {
			return &upstreamResponse{response.StatusCode, response.Header, responseBody}
		}
	}
	return nil
}
