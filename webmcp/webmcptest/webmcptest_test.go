package webmcptest_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/webmcp"
	"github.com/webmcpgo/webmcp-go/webmcp/fetch"
	"github.com/webmcpgo/webmcp-go/webmcp/webmcptest"
)

// A recordingTB is a test that records its failures.
type recordingTB struct {
	testing.TB
	failures, log string
}

func (*recordingTB) Helper()                             {}
func (s *recordingTB) Log(args ...any)                   { s.log += fmt.Sprintln(args...) }
func (*recordingTB) Context() context.Context            { return context.Background() }
func (s *recordingTB) Error(args ...any)                 { s.failures += fmt.Sprintln(args...) }
func (s *recordingTB) Errorf(format string, args ...any) { s.Error(fmt.Sprintf(format, args...)) }

type stock struct {
	Left int `json:"left" jsonschema:"minimum=0" jsonschema_description:"How many are left."`
}

var sell = webmcp.Tool{Name: "sell", Description: "Sells one.", Handler: webmcp.Func(func(_ context.Context, in stock) (stock, error) {
	return stock{in.Left - 1}, nil
})}

func Example() {
	var t testing.TB = &recordingTB{} // in a test, its *testing.T

	run := func(ctx context.Context, _ struct{}) (string, error) {
		if err := webmcp.Confirm(ctx, webmcp.Prompt{Title: "Refund the order?"}); err != nil {
			return "", err
		}
		return fetch.Post[string](ctx, "/api/refund", nil)
	}
	refund := webmcp.Tool{Name: "refund", Description: "Refunds the last order.", Handler: webmcp.Func(run)}
	t = webmcptest.WithBackend(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, `"refunded"`) }))
	for _, approve := range []bool{true, false} {
		fmt.Println(webmcptest.Call[string](webmcptest.WithAnswer(t, func(webmcp.Prompt) bool { return approve }), refund, nil))
	}
	// Output:
	// refunded <nil>
	//  The person declined. Do not try again unless they ask.
}

func TestCallValidatesTheResult(t *testing.T) {
	t.Parallel()
	s := &recordingTB{}
	out, err := webmcptest.Call[stock](s, sell, json.RawMessage(`{"left":"2"}`))
	require.NoError(t, err)
	assert.Equal(t, stock{1}, out)
	_, err = webmcptest.Call[stock](s, sell, stock{-1})
	require.EqualError(t, err, "left: must be at least 0, got -1")
	_, err = webmcptest.Call[stock](s, webmcp.Tool{Name: "a"}, nil)
	require.ErrorContains(t, err, "description is blank")
	assert.Empty(t, s.failures)

	_, err = webmcptest.Call[stock](s, sell, stock{0})
	require.NoError(t, err)
	assert.Contains(t, s.failures, "the result breaks its output schema:\nleft: must be at least 0, got -1")
}

func TestCallWarnsOfAResultTooLargeForAModel(t *testing.T) {
	t.Parallel()
	repeat := func(_ context.Context, in stock) (string, error) { return strings.Repeat("a", in.Left), nil }
	tool := webmcp.Tool{Name: "export", Description: "Exports it.", Handler: webmcp.Func(repeat)}
	for length, warns := range map[int]bool{1000: false, 200_000: true} {
		s := &recordingTB{}
		_, err := webmcptest.Call[string](s, tool, stock{length})
		require.NoError(t, err)
		assert.Equal(t, warns, strings.Contains(s.log, "too large for a model"))
		assert.Empty(t, s.failures)
	}
}

func TestCheckManifest(t *testing.T) {
	s, path := &recordingTB{}, filepath.Join(t.TempDir(), "tools.json")
	webmcptest.CheckManifest(s, path, sell)
	assert.Contains(t, s.failures, "WEBMCP_UPDATE=1")

	s = &recordingTB{}
	t.Setenv("WEBMCP_UPDATE", "1")
	webmcptest.CheckManifest(s, path, sell)
	t.Setenv("WEBMCP_UPDATE", "")
	webmcptest.CheckManifest(s, path, sell)
	assert.Empty(t, s.failures)

	changed := sell
	changed.Description = "Sells two."
	webmcptest.CheckManifest(s, path, changed)
	assert.Contains(t, s.failures, "-  \"description\": \"Sells one.\",\n+  \"description\": \"Sells two.\",")
}

func TestLint(t *testing.T) {
	t.Parallel()
	type tree struct {
		Note *string `json:"note" jsonschema:"nullable"`
		Kids []tree  `json:"kids"`
	}
	s := &recordingTB{}
	longDescription := webmcp.WithInput("kids", map[string]any{"description": strings.Repeat("d", 151)})
	verbose := webmcp.Tool{
		Name:        strings.Repeat("n", 31),
		Description: strings.Repeat("é", 501),
		Annotations: webmcp.Annotations{ReadOnlyHint: true, ConsequentialHint: true},
		Handler:     webmcp.Func(func(context.Context, tree) (int, error) { return 0, nil }, longDescription),
	}
	warnings := strings.Join(webmcptest.Lint(s, sell, verbose), "\n")
	for _, expected := range []string{
		"name has 31", "description has 501", "both read-only",
		"parameter note has alternatives", "parameter kids has 151", "kids[] uses $ref",
	} {
		assert.Contains(t, warnings, expected)
	}
	assert.NotContains(t, warnings, "sell")
	assert.Empty(t, s.failures)

	many := make([]webmcp.Tool, 101)
	for i := range many {
		many[i] = verbose
		many[i].Name = fmt.Sprint("t", i)
	}
	webmcptest.Lint(s, many...)
	assert.Contains(t, s.failures, "101 tools")
	assert.Contains(t, s.failures, "past 65536")
}
