//go:build !js

package fetch_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/webmcpgo/webmcp-go/internal/testkit/fetchcases"
	"github.com/webmcpgo/webmcp-go/webmcp/webmcptest"
)

// The end-to-end tests run the same cases in a browser.
func TestCasesUnderWithBackend(t *testing.T) {
	t.Parallel()
	site := fetchcases.NewSite("https://other.example/")
	for _, c := range fetchcases.All {
		t.Run(c.Name, func(t *testing.T) {
			site.Requests.Store(0)
			assert.Equal(t, c.Expected, c.Run(webmcptest.WithBackend(t, site).Context()))
			assert.Equal(t, c.IsRejected(), site.Requests.Load() == 0)
		})
	}
}
