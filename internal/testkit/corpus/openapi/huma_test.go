//go:build e2e && !js

package openapi_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"sync"
	"testing"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humachi"
	"github.com/go-chi/chi/v5"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/testkit/e2e"
	"github.com/webmcpgo/webmcp-go/internal/testkit/e2e/dialogsuite"
	"github.com/webmcpgo/webmcp-go/webmcp"
	"github.com/webmcpgo/webmcp-go/webmcp/mcpbridge"
	"github.com/webmcpgo/webmcp-go/webmcp/openapi"
	"github.com/webmcpgo/webmcp-go/webmcp/remote"
)

func TestMain(m *testing.M) { e2e.Main(m) }

type order struct {
	ID       int    `json:"id" readOnly:"true"`
	Product  string `json:"product" minLength:"2"`
	Quantity int    `json:"quantity,omitempty" minimum:"1" default:"1"`
	Card     string `json:"card,omitempty" writeOnly:"true"`
	User     string `json:"-"`
}

// A shop is an ordinary huma service, which knows nothing of tools.
type shop struct {
	mu              sync.Mutex
	sessions        map[string]string // the user, by cookie value or bearer token
	orders          []order
	idempotencyKeys []string
}

type userKey struct{}

func (s *shop) authenticate(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		token := r.Header.Get("Authorization")
		if cookie, err := r.Cookie("session"); err == nil {
			token = cookie.Value
		}
		s.mu.Lock()
		user := s.sessions[token]
		s.mu.Unlock()
		if user == "" {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), userKey{}, user)))
	})
}

func (s *shop) listOrders(ctx context.Context, _ *struct{}) (*struct{ Body []order }, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	isOthers := func(o order) bool { return o.User != ctx.Value(userKey{}) }
	return &struct{ Body []order }{slices.DeleteFunc(slices.Clone(s.orders), isOthers)}, nil
}

type createInput struct {
	Key  string `header:"Idempotency-Key" required:"true"`
	Body order
}

func (s *shop) createOrder(ctx context.Context, in *createInput) (*struct{ Body order }, error) {
	switch in.Body.Product {
	case "unicorn":
		return nil, huma.Error422UnprocessableEntity("validation failed", &huma.ErrorDetail{Location: "body.product", Message: "not in stock"})
	case "crash":
		return nil, errors.New("database password is hunter2")
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.idempotencyKeys = append(s.idempotencyKeys, in.Key)
	in.Body.ID, in.Body.User = len(s.idempotencyKeys), ctx.Value(userKey{}).(string)
	s.orders = append(s.orders, in.Body)
	return &struct{ Body order }{in.Body}, nil
}

type cancelInput struct {
	ID int `path:"id"`
}

func (s *shop) cancelOrder(ctx context.Context, in *cancelInput) (*struct{}, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	index := slices.IndexFunc(s.orders, func(o order) bool { return o.ID == in.ID && o.User == ctx.Value(userKey{}) })
	if index < 0 {
		return nil, huma.Error404NotFound("You have no such order.")
	}
	s.orders = slices.Delete(s.orders, index, index+1)
	return nil, nil
}

func confirmConsequential(ctx context.Context, req webmcp.Request, next webmcp.Next) (json.RawMessage, error) {
	if req.Annotations.ConsequentialHint && req.Refusal == nil {
		if err := webmcp.Confirm(ctx, webmcp.Prompt{Title: "Cancel this order?", Message: string(req.Arguments)}); err != nil {
			return nil, err
		}
	}
	return next(ctx, req)
}

// serveShop serves the API, the page's tools and MCP from one chi router, and returns its origin.
func serveShop(t *testing.T) (*shop, string) {
	s := &shop{sessions: map[string]string{"ada-cookie": "ada", "Bearer ada-token": "ada", "Bearer grace-token": "grace"}}
	router := chi.NewRouter()
	var document []byte
	router.Route("/api", func(r chi.Router) {
		r.Use(http.NewCrossOriginProtection().Handler, s.authenticate)
		config := huma.DefaultConfig("Shop", "1")
		config.Servers = []*huma.Server{{URL: "https://shop.example/api"}}
		api := humachi.New(r, config)
		huma.Register(api, huma.Operation{OperationID: "listOrders", Method: "GET", Path: "/orders"}, s.listOrders)
		huma.Register(api, huma.Operation{OperationID: "createOrder", Method: "POST", Path: "/orders"}, s.createOrder)
		huma.Register(api, huma.Operation{OperationID: "cancelOrder", Method: "DELETE", Path: "/orders/{id}"}, s.cancelOrder)
		var err error
		document, err = api.OpenAPI().YAML()
		require.NoError(t, err)
	})
	tools, err := openapi.Tools(document, router, "listOrders", "createOrder", "DELETE /orders/{id}")
	require.NoError(t, err)
	handler, err := remote.NewHandler(webmcp.Use(confirmConsequential, tools...)...)
	require.NoError(t, err)
	router.Mount("/tools", handler)
	router.Handle("/mcp", mcpbridge.NewHandler(handler, &mcp.Implementation{Name: "shop", Version: "1"}))
	router.Get("/", func(w http.ResponseWriter, _ *http.Request) {
		http.SetCookie(w, &http.Cookie{Name: "session", Value: "ada-cookie", HttpOnly: true})
		fmt.Fprint(w, `<!doctype html><title>Shop</title><body><script src="/tools?script"></script>`)
	})
	return s, e2e.Serve(t, router)
}

const newOrder = `{"product":"cap","card":"4242"}`

func TestAnAgentInChromiumUsesAHumaAPI(t *testing.T) {
	t.Parallel()
	s, origin := serveShop(t)
	p := e2e.NewPage(t).Open(origin)
	p.Until(`(await names()).join() === "cancelOrder,createOrder,listOrders"`)
	person := dialogsuite.At(t, p)

	assert.JSONEq(t, `{"result":[]}`, p.JS(`run("listOrders")`))
	assert.JSONEq(t, `{"id":1,"product":"cap","quantity":1}`, p.JS(`run("createOrder", %s)`, newOrder))
	assert.JSONEq(t, `{"result":[{"id":1,"product":"cap","quantity":1}]}`, p.JS(`run("listOrders")`))

	code, text := e2e.Failure(t, p.JS(`run("createOrder", '{"product":"unicorn"}')`))
	assert.Equal(t, webmcp.CodeInvalidInput, code)
	assert.Contains(t, text, "\nproduct: not in stock")
	code, text = e2e.Failure(t, p.JS(`run("createOrder", '{"product":"crash"}')`))
	assert.Equal(t, webmcp.CodeInternal, code)
	assert.NotContains(t, text, "hunter2")

	cancel := func(button string) string {
		p.JS(`void (globalThis.outcome = run("cancelOrder", '{"id":1}'))`)
		p.Until(`$("-title")?.textContent === "Cancel this order?"`)
		person.ClickOn(button, dialogsuite.Late, 1)
		return p.JS(`outcome`)
	}
	code, _ = e2e.Failure(t, cancel("-decline"))
	assert.Equal(t, webmcp.CodeDeclined, code)
	assert.Contains(t, p.JS(`run("listOrders")`), "cap")
	assert.JSONEq(t, `{}`, cancel("-approve"))
	assert.JSONEq(t, `{"result":[]}`, p.JS(`run("listOrders")`))

	s.mu.Lock()
	assert.Len(t, s.idempotencyKeys, 1)
	clear(s.sessions)
	s.mu.Unlock()
	_, text = e2e.Failure(t, p.JS(`run("listOrders")`))
	assert.Contains(t, text, "ask the person to sign in")
}

type bearerTransport string

func (token bearerTransport) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.Header.Set("Authorization", "Bearer "+string(token))
	return http.DefaultTransport.RoundTrip(r)
}

func TestAnMCPClientUsesAHumaAPI(t *testing.T) {
	t.Parallel()
	_, origin := serveShop(t)
	approve := false
	client := mcp.NewClient(&mcp.Implementation{Name: "test", Version: "1"}, &mcp.ClientOptions{
		ElicitationHandler: func(context.Context, *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
			return &mcp.ElicitResult{Action: "accept", Content: map[string]any{"approve": approve}}, nil
		},
	})
	connect := func(token bearerTransport) *mcp.ClientSession {
		transport := &mcp.StreamableClientTransport{Endpoint: origin + "/mcp", HTTPClient: &http.Client{Transport: token}}
		session, err := client.Connect(t.Context(), transport, nil)
		require.NoError(t, err)
		t.Cleanup(func() { _ = session.Close() })
		return session
	}
	callTool := func(session *mcp.ClientSession, name, arguments string) string {
		result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: name, Arguments: json.RawMessage(arguments)})
		require.NoError(t, err)
		return result.Content[0].(*mcp.TextContent).Text
	}
	ada, grace := connect("ada-token"), connect("grace-token")
	list, err := ada.ListTools(t.Context(), nil)
	require.NoError(t, err)
	assert.Len(t, list.Tools, 3)

	assert.JSONEq(t, `{"id":1,"product":"cap","quantity":1}`, callTool(ada, "createOrder", newOrder))
	assert.JSONEq(t, `{"result":[]}`, callTool(grace, "listOrders", `{}`))
	assert.Contains(t, callTool(ada, "cancelOrder", `{"id":1}`), "declined")
	approve = true
	assert.Contains(t, callTool(grace, "cancelOrder", `{"id":1}`), "You have no such order.")
	assert.Contains(t, callTool(ada, "listOrders", `{}`), "cap")
	assert.JSONEq(t, `{}`, callTool(ada, "cancelOrder", `{"id":1}`))
	assert.JSONEq(t, `{"result":[]}`, callTool(ada, "listOrders", `{}`))
	assert.Contains(t, callTool(connect("expired"), "listOrders", `{}`), "sign in")
}
