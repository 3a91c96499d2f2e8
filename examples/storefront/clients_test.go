//go:build e2e && clients && !js

package main_test

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/cli/browser"
)

// prepareClient returns Chrome's path and flags, for a client that starts it itself.
func prepareClient(t *testing.T) (ctx context.Context, modules, chrome string, flags []string) {
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	t.Cleanup(cancel)
	modules, err := filepath.Abs("../../.ci/node_modules")
	require.NoError(t, err)
	chrome, err = browser.Find()
	require.NoError(t, err)
	flags = []string{"--enable-features=WebMCP", "--disable-background-networking", "--disable-component-update", "--disable-quic"}
	if os.Geteuid() == 0 {
		flags = append(flags, "--no-sandbox")
	}
	return ctx, modules, chrome, flags
}

func TestClientsPuppeteer(t *testing.T) {
	ctx, modules, chrome, flags := prepareClient(t)
	node := exec.CommandContext(ctx, "node", append([]string{"testdata/puppeteer.cjs", chrome, serveShop(t)}, flags...)...)
	node.Env, node.Stderr = append(node.Environ(), "NODE_PATH="+modules), t.Output()
	out, err := node.Output()
	require.NoError(t, err)
	assert.JSONEq(t, `{"tools":10,"found":"everyday-mug","subtotal":4800,"rejected":"invalid_input","badge":"2"}`, string(out))
}

func TestClientsDevToolsMCP(t *testing.T) {
	ctx, modules, chrome, flags := prepareClient(t)
	args := []string{
		"--headless", "--isolated", "--no-usage-statistics", "--no-performance-crux",
		"--categoryExperimentalWebmcp", "--executablePath=" + chrome,
	}
	for _, flag := range flags {
		args = append(args, "--chromeArg="+flag)
	}
	server := exec.Command(filepath.Join(modules, ".bin", "chrome-devtools-mcp"), args...)
	server.Env = append(server.Environ(), "CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS=1")
	client := mcp.NewClient(&mcp.Implementation{Name: "test", Version: "0"}, nil)
	session, err := client.Connect(ctx, &mcp.CommandTransport{Command: server}, nil)
	require.NoError(t, err)
	defer session.Close()
	call := func(name string, arguments map[string]any) string {
		arguments["pageId"] = 1
		result, err := session.CallTool(ctx, &mcp.CallToolParams{Name: name, Arguments: arguments})
		require.NoError(t, err)
		text := result.Content[0].(*mcp.TextContent).Text
		require.False(t, result.IsError, text)
		return text
	}
	call("navigate_page", map[string]any{"url": serveShop(t)})
	list := call("list_webmcp_tools", map[string]any{})
	assert.Contains(t, list, "search_catalog")
	assert.Contains(t, list, "search_shop_policies_and_faqs")
	assert.Contains(t, call("execute_webmcp_tool", map[string]any{"toolName": "update_cart", "input": twoMugs}), "4800")
	assert.Contains(t, call("execute_webmcp_tool", map[string]any{"toolName": "search_catalog", "input": `{"qeury":"mug"}`}), "did you mean")
}
