//go:build e2e && unix

package cluster_test

import (
	"context"
	"database/sql"
	"fmt"
	"io"
	"log"
	"log/slog"
	"net"
	"net/http"
	"os"
	"syscall"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/webmcpgo/webmcp-go/internal/testkit/e2e"
	"github.com/webmcpgo/webmcp-go/webmcp"
	"github.com/webmcpgo/webmcp-go/webmcp/mcpbridge"
	"github.com/webmcpgo/webmcp-go/webmcp/remote"
	"github.com/webmcpgo/webmcp-go/webmcp/remote/sqlstore"
)

// With these variables set, the test binary is one instance of the site.
const (
	databaseVariable = "WEBMCP_CLUSTER_DATABASE"
	versionVariable  = "WEBMCP_CLUSTER_VERSION"
	ledgerVariable   = "WEBMCP_CLUSTER_LEDGER"
)

func TestMain(m *testing.M) {
	if os.Getenv(databaseVariable) != "" {
		log.Fatal(serveInstance())
	}
	e2e.Main(m)
}

type purchase struct {
	// Key is unique to the purchase. Buyer is the user whom the client acts for.
	Key   string `json:"key"`
	Buyer string `json:"buyer"`
	// Crash makes the instance die between the charge and the response.
	Crash bool `json:"crash,omitempty"`
}

type userKey struct{}

func getUser(r *http.Request) string {
	if cookie, err := r.Cookie("user"); err == nil {
		return cookie.Value
	}
	return ""
}

// serveInstance prints its address, and serves until its standard input closes. It appends
// each charge to the ledger, a file that neither a crash nor the database can roll back.
func serveInstance() error {
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin)
		os.Exit(0)
	}()
	ledger, err := os.OpenFile(os.Getenv(ledgerVariable), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	buy := func(ctx context.Context, in purchase) (string, error) {
		if err := webmcp.Confirm(ctx, webmcp.Prompt{Title: "Pay $31?", Message: in.Key}); err != nil {
			return "", err
		}
		fmt.Fprintln(ledger, in.Key, in.Buyer, ctx.Value(userKey{}))
		if in.Crash {
			_ = syscall.Kill(os.Getpid(), syscall.SIGKILL)
			select {}
		}
		return in.Key, nil
	}
	handler, err := remote.NewHandler(webmcp.Tool{Name: "buy", Description: "Buys. " + os.Getenv(versionVariable), Handler: webmcp.Func(buy)})
	if err != nil {
		return err
	}
	db, err := sql.Open("pgx", os.Getenv(databaseVariable))
	if err != nil {
		return err
	}
	db.SetMaxOpenConns(8)
	db.SetMaxIdleConns(8)
	handler.Store, err = sqlstore.New(context.Background(), db)
	if err != nil {
		return err
	}
	handler.User = getUser
	handler.Allow = func(r *http.Request, _ webmcp.Tool) bool { return getUser(r) != "" }
	handler.Logger = slog.New(slog.DiscardHandler)
	mux := http.NewServeMux()
	mux.Handle("/tools", handler)
	mux.Handle("/mcp", mcpbridge.NewHandler(handler, &mcp.Implementation{Name: "shop"}))
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	fmt.Println(listener.Addr())
	return http.Serve(listener, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		mux.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), userKey{}, getUser(r))))
	}))
}
