//go:build !js

// Package mcpserver serves the tools of an open page to an MCP client, for "webmcp mcp".
// It passes arguments and results through unchanged: the page validates them.
package mcpserver

import (
	"context"
	"strings"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/webmcpgo/webmcp-go/internal/call/envelope"
	"github.com/webmcpgo/webmcp-go/internal/cli/inspect"
	"github.com/webmcpgo/webmcp-go/internal/server/mcphints"
	"github.com/webmcpgo/webmcp-go/webmcp"
)

// pollInterval is how often the page's list is read. No event covers every change:
// removing a frame fires none, and some hosts have no events at all.
const pollInterval = 250 * time.Millisecond

// A Server is an MCP server for one page. It can run before it has the page,
// since clients allow only seconds for the handshake, and a build may take longer.
type Server struct {
	*mcp.Server
	log func(line string)

	opened chan struct{} // closed once page is set and its tools are added
	page   *inspect.Page

	mu          sync.Mutex        // held during a refresh, so that an older list never follows a newer one
	definitions map[string]string // the JSON of each served tool, by name
}

// New returns a server that has no page yet. It calls log for a tool whose schemas it cannot read.
func New(version string, log func(line string)) *Server {
	s := &Server{log: log, opened: make(chan struct{})}
	s.Server = mcp.NewServer(&mcp.Implementation{Name: "webmcp", Version: version}, &mcp.ServerOptions{
		Instructions: "These are the tools of a web page that is open in a browser. The list changes as the page does.",
		Capabilities: &mcp.ServerCapabilities{Tools: &mcp.ToolCapabilities{ListChanged: true}}, // even while there are none
	})
	s.AddReceivingMiddleware(s.waitForPage)
	return s
}

// waitForPage delays the requests about tools until the page is open.
func (s *Server) waitForPage(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
		if strings.HasPrefix(method, "tools/") {
			select {
			case <-s.opened:
			case <-ctx.Done():
				return nil, context.Cause(ctx)
			}
		}
		return next(ctx, method, req)
	}
}

// SyncTools serves the page's current tools until ctx ends.
func (s *Server) SyncTools(ctx context.Context, page *inspect.Page) {
	s.page = page
	s.refreshTools(ctx)
	close(s.opened)
	for ctx.Err() == nil {
		time.Sleep(pollInterval)
		s.refreshTools(ctx)
	}
}

func (s *Server) refreshTools(ctx context.Context) {
	s.mu.Lock()
	defer s.mu.Unlock()
	tools, _ := s.page.ListTools(ctx) // a page that may not list its tools has none
	if ctx.Err() != nil {
		return
	}
	definitions := map[string]string{}
	for _, tool := range tools {
		if definitions[tool.Name] != "" { // a frame's tool of the same name
			continue
		}
		definitions[tool.Name] = string(tool.JSON())
		if definitions[tool.Name] != s.definitions[tool.Name] {
			s.addTool(tool)
		}
	}
	for name := range s.definitions {
		if definitions[name] == "" {
			s.RemoveTools(name)
		}
	}
	s.definitions = definitions
}

func (s *Server) addTool(tool inspect.Tool) {
	if tool.ParseError != nil {
		s.log(tool.ParseError.Error() + "; it is served without its schemas")
	}
	served := &mcp.Tool{
		Name:         tool.Name,
		Title:        tool.Title,
		Description:  tool.Description,
		InputSchema:  convertInputSchema(tool.InputSchema),
		OutputSchema: convertOutputSchema(tool.OutputSchema),
	}
	mcphints.Write(served, webmcp.Annotations(tool.Hints))
	s.AddTool(served, func(ctx context.Context, req *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		arguments, err := envelope.Arguments(req.Params.Arguments)
		if err != nil {
			failure := envelope.NewFailure(webmcp.CodeInvalidInput, err.Error(), envelope.NotRun)
			return convertResult(inspect.Outcome{Text: string(failure.JSON())}, false), nil
		}
		outcome, failure := s.page.Call(ctx, tool, arguments)
		s.refreshTools(ctx) // so that the client's next list is the one after the call
		if failure != nil {
			outcome.Text = string(failure.JSON())
		}
		return convertResult(outcome, served.OutputSchema != nil), nil
	})
}
