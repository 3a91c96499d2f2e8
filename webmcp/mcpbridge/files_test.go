//go:build !js

package mcpbridge_test

import (
	"context"
	"encoding/json"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/webmcp"
	"github.com/webmcpgo/webmcp-go/webmcp/mcpbridge"
	"github.com/webmcpgo/webmcp-go/webmcp/remote"
)

type fileList struct {
	Files []webmcp.File `json:"files"`
}

var echoFiles = webmcp.Tool{Name: "echo", Description: "Returns its files.", Handler: webmcp.Func(
	func(_ context.Context, in fileList) (fileList, error) { return in, nil })}

const fileArguments = `{"files":["data:image/png;name=a.png;base64,AAE=","data:text/csv;name=b%20c.csv,x","data:,"]}`

func TestFilesBecomeImagesAndResources(t *testing.T) {
	server := newServer()
	require.NoError(t, mcpbridge.AddTools(server, echoFiles))
	_, _, dialDirect := serveMCP(t, echoFiles)
	_, _, dialBridged := serveMCP(t, bridge(t, mcpbridge.Local(server), "echo"))
	for name, dial := range map[string]mcpbridge.Dialer{
		"AddTools": newPipeDialer(server), "NewHandler": dialDirect(""), "bridged": dialBridged(""),
	} {
		params := &mcp.CallToolParams{Name: "echo", Arguments: json.RawMessage(fileArguments)}
		result, err := connect(t, dial, "", nil).CallTool(t.Context(), params)
		require.NoError(t, err, name)
		require.Len(t, result.Content, 4, name)
		assert.Contains(t, result.Content[0].(*mcp.TextContent).Text, `"size":2`, name)
		image := result.Content[1].(*mcp.ImageContent)
		assert.Equal(t, "image/png \x00\x01", image.MIMEType+" "+string(image.Data), name)
		resource := result.Content[2].(*mcp.EmbeddedResource).Resource
		assert.Equal(t, &mcp.ResourceContents{URI: "attachment:///1/b%20c.csv", MIMEType: "text/csv", Blob: []byte("x")}, resource, name)
		empty, err := json.Marshal(result.Content[3])
		require.NoError(t, err)
		assert.Contains(t, string(empty), `"blob":""`, name)
	}
}

func TestFilesAreSentAndReplayedOverHTTP(t *testing.T) {
	handler, err := remote.NewHandler(echoFiles)
	require.NoError(t, err)
	for range 2 {
		r := httptest.NewRequest("POST", "/?tool=echo&webmcp-id=0123456789abcdef", strings.NewReader(fileArguments))
		r.Header.Set("Content-Type", "application/json")
		w := httptest.NewRecorder()
		handler.ServeHTTP(w, r)
		assert.Contains(t, w.Body.String(), `"files":[{"path":["files","0"],"url":"data:image/png;name=a.png;base64,AAE="},`)
	}
}
