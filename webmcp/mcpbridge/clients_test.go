//go:build clients && !js

package mcpbridge_test

import (
	"context"
	"encoding/json"
	"maps"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/webmcp"
	"github.com/webmcpgo/webmcp-go/webmcp/mcpbridge"
)

func node(t *testing.T, args ...string) *exec.Cmd {
	modules, err := filepath.Abs("../../.ci/node_modules")
	require.NoError(t, err)
	cmd := exec.CommandContext(t.Context(), "node", args...)
	cmd.Env, cmd.Stderr = append(cmd.Environ(), "NODE_PATH="+modules), t.Output()
	return cmd
}

// A clientCall is what the TypeScript client made of one call.
type clientCall struct {
	Fits   bool // the arguments fit the input schema, as the client's validator reads it
	Result json.RawMessage
}

// callFromTypeScript serves the tools, and calls each with its arguments.
func callFromTypeScript(t *testing.T, tools []webmcp.Tool, arguments map[string]json.RawMessage) (calls map[string]clientCall) {
	server := mcp.NewServer(&mcp.Implementation{Name: "test", Version: "0"}, nil)
	require.NoError(t, mcpbridge.AddTools(server, tools...))
	options := &mcp.StreamableHTTPOptions{Stateless: true}
	site := httptest.NewServer(mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, options))
	defer site.Close()
	text, err := json.Marshal(arguments)
	require.NoError(t, err)
	out, err := node(t, "testdata/client.cjs", site.URL, string(text)).Output()
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(out, &calls))
	require.Len(t, calls, len(tools))
	return calls
}

func TestClientsTypeScriptTakesOurSchemas(t *testing.T) {
	type form struct {
		Code    string        `json:"code" jsonschema:"pattern=(?i)^é[a-k]+\\z"`
		Phone   string        `json:"phone" jsonschema:"pattern=^[0-9]\\-[0-9]$"`
		Word    string        `json:"word" jsonschema:"pattern=^(?P<w>\\pL[[:digit:]]\\p{Greek})$"`
		Email   string        `json:"email" validate:"email"`
		Link    string        `json:"link" validate:"url"`
		Stay    time.Duration `json:"stay" validate:"required"`
		Account int64         `json:"account,string"`
		ByID    map[int8]bool `json:"by_id"`
	}
	const valid = `{"code":"ÉaK","phone":"1-2","word":"a1λ","email":"a@example.com","link":"https://example.com/","stay":"1h30m",` +
		`"account":"9007199254740993","by_id":{"-128":true}}`
	echo := webmcp.Func(func(_ context.Context, in form) (form, error) { return in, nil })
	tools := []webmcp.Tool{{Name: "echo", Description: "Return the arguments.", Handler: echo}}
	call := callFromTypeScript(t, tools, map[string]json.RawMessage{"echo": []byte(valid)})["echo"]
	assert.True(t, call.Fits)
	assert.JSONEq(t, valid, string(call.Result))
}

func TestClientsZodsToolsCrossTheBridge(t *testing.T) {
	arguments := map[string]json.RawMessage{}
	for name, valid := range map[string]string{
		"email":    `{"v":"a@example.com"}`,
		"strings":  `{"v":"123e4567-e89b-42d3-a456-426614174000","at":"2027-01-02T15:04:05Z","link":"https://example.com/","for":"P1D"}`,
		"password": `{"v":"ab-1"}`,
		"pair":     `{"v":[1,"a"]}`,
		"rest":     `{"v":["a",{"city":"Oslo"}],"other":{"city":"Rome"}}`,
		"reused":   `{"from":{"city":"Oslo"},"to":{"city":"Rome"}}`,
		"tree":     `{"v":{"kids":[{"kids":[]}]}}`,
		"union":    `{"v":{"kind":"a","n":1}}`,
		"record":   `{"v":{"a":1,"b":null}}`,
		"flagged":  `{"isError":false,"count":1}`,
	} {
		arguments["v3_"+name], arguments["v4_"+name] = []byte(valid), []byte(valid)
	}
	dial := func(context.Context) (mcp.Transport, error) {
		return &mcp.CommandTransport{Command: node(t, "testdata/zod-server.cjs")}, nil
	}
	tools, err := mcpbridge.Tools(t.Context(), dial, slices.Collect(maps.Keys(arguments))...)
	require.NoError(t, err)
	for name, call := range callFromTypeScript(t, tools, arguments) {
		expected := string(arguments[name])
		if name[3:] == "flagged" {
			expected = `{"result":` + expected + `}`
		}
		assert.JSONEq(t, expected, string(call.Result), name)
	}
}
