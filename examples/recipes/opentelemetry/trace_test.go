//go:build !js

package opentelemetry_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/otel/attribute"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/sdk/trace/tracetest"

	"github.com/webmcpgo/webmcp-go/examples/recipes/opentelemetry"
	"github.com/webmcpgo/webmcp-go/webmcp"
	"github.com/webmcpgo/webmcp-go/webmcp/remote"
)

func TestEachCallHasASpan(t *testing.T) {
	type order struct {
		Confirm bool `json:"confirm,omitempty"`
	}
	buy := webmcp.Tool{Name: "buy", Description: "Buys.", Handler: webmcp.Func(func(ctx context.Context, in order) (bool, error) {
		if in.Confirm {
			return true, webmcp.Confirm(ctx, webmcp.Prompt{Title: "Pay?"})
		}
		return true, nil
	})}
	recorder := tracetest.NewSpanRecorder()
	tracer := sdktrace.NewTracerProvider(sdktrace.WithSpanProcessor(recorder)).Tracer("shop")
	handler, err := remote.NewHandler(webmcp.Use(opentelemetry.TraceCalls(tracer), buy)...)
	require.NoError(t, err)
	handler.Allow = func(r *http.Request, _ webmcp.Tool) bool { return !r.URL.Query().Has("guest") }

	for _, c := range []struct{ query, arguments, expected string }{
		{"", `{}`, "Unset rejected=false code= events=0"},
		{"", `{"confirm":true}`, "Unset rejected=false code= events=1"},
		{"", `{"colour":1}`, "Error rejected=true code=invalid_input events=0"},
		{"&guest", `{}`, "Error rejected=true code=unavailable events=0"},
		{"&webmcp-definition=old", `{}`, "Error rejected=true code=unavailable events=0"},
	} {
		recorder.Reset()
		r := httptest.NewRequest("POST", "/?tool=buy"+c.query, strings.NewReader(c.arguments))
		r.Header.Set("Content-Type", "application/json")
		handler.ServeHTTP(httptest.NewRecorder(), r)

		require.Len(t, recorder.Ended(), 1, c)
		span := recorder.Ended()[0]
		attributes := attribute.NewSet(span.Attributes()...)
		rejected, _ := attributes.Value("webmcp.rejected")
		code, _ := attributes.Value("error.type")
		callID, _ := attributes.Value("gen_ai.tool.call.id")
		const format = "%v rejected=%v code=%s events=%d"
		assert.Equal(t, c.expected, fmt.Sprintf(format, span.Status().Code, rejected.AsBool(), code.AsString(), len(span.Events())))
		assert.NotEmpty(t, callID.AsString())
	}
}
