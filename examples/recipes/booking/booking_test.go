package booking

import (
	"io"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/webmcp"
	"github.com/webmcpgo/webmcp-go/webmcp/webmcptest"
)

// withResponse returns a visitor whose back end always sends that response.
func withResponse(t *testing.T, status int, body string) testing.TB {
	return webmcptest.WithBackend(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}))
}

func TestOnlyTheReasonsOfA422ReachTheAgent(t *testing.T) {
	const reasons = `{"errors":[{"field":"date","message":"we are closed on Mondays"}],"trace":"secret"}`
	cases := map[string]struct {
		status              int
		body, code, message string
	}{
		"reasons":       {422, reasons, "rejected", "date: we are closed on Mondays\nNothing was booked. Correct these and call again."},
		"another shape": {422, `{"trace":"secret"}`, webmcp.CodeToolError, "POST /api/bookings: status 422"},
		"a crash": {
			500, reasons, webmcp.CodeToolError,
			"POST /api/bookings: status 500. The action may have taken place; check before repeating it.",
		},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			_, err := webmcptest.Call[Booking](withResponse(t, c.status, c.body), Tool, Request{Date: "2027-03-01", Guests: 2})
			var failure *webmcp.Error
			require.ErrorAs(t, err, &failure)
			assert.Equal(t, c.code, failure.Code)
			assert.Equal(t, c.message, failure.Message)
		})
	}
}

func TestASuccessfulBooking(t *testing.T) {
	webmcptest.CheckManifest(t, "tools.json", Tool)
	booking, err := webmcptest.Call[Booking](withResponse(t, 201, `{"reference":"B7"}`), Tool, Request{Date: "2027-03-05", Guests: 4})
	require.NoError(t, err)
	assert.Equal(t, "B7", booking.Reference)
}
