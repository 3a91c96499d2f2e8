//go:build e2e && !js

package devtools

import (
	"io"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/cli/browser"
)

func TestTheProtocolLogShowsTheToolsOfAnAgent(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `<script>document.modelContext.registerTool({name: "echo", description: "Echo.", execute: (a) => a})</script>`)
	}))
	defer server.Close()
	tab, err := Launch(t.Context(), browser.Options{})
	require.NoError(t, err)
	defer tab.Close()
	agent, err := NewAgent(tab)
	require.NoError(t, err)
	require.NoError(t, chromedp.Run(tab, chromedp.Navigate(server.URL)))
	require.Eventually(t, func() bool { return len(agent.Tools()) == 1 }, time.Minute, 10*time.Millisecond)

	_, isRecorded := tab.Value(toolIDsKey{}).(*toolIDs).byTool.Load(frameTool{agent.Tools()[0].FrameID, "echo"})
	assert.True(t, isRecorded)
	invocation, err := agent.Start("echo", `{"a":1}`)
	require.NoError(t, err)
	result, err := invocation.Result()
	require.NoError(t, err)
	assert.JSONEq(t, `{"a":1}`, string(result))
}
