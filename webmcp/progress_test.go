package webmcp_test

import (
	"context"
	"math"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/call/caller"
	"github.com/webmcpgo/webmcp-go/webmcp"
)

// collectProgress runs fn as a handler on a fake clock, and returns the Done of each report that was sent.
func collectProgress(t *testing.T, fn func(context.Context)) (sent []float64) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		ctx := caller.With(t.Context(), caller.Caller{Progress: func(p caller.Progress) { sent = append(sent, p.Done) }})
		_, err := tool("work", func(ctx context.Context, _ none) (none, error) {
			fn(ctx)
			return none{}, nil
		}).Call(ctx, nil)
		require.NoError(t, err)
		time.Sleep(time.Minute)
	})
	return sent
}

func TestProgressIsRateLimited(t *testing.T) {
	assert.Equal(t, []float64{1, 500, 1000}, collectProgress(t, func(ctx context.Context) {
		for done := 1.0; done <= 2000; done++ {
			webmcp.ReportProgress(ctx, done, 1000, "")
			if done == 500 {
				time.Sleep(150 * time.Millisecond)
			}
		}
	}), "the first, the latest when the interval ends, the one that completes, and none after the result")
}

func TestProgressIgnoresNonFiniteNumbersAndMissingListeners(t *testing.T) {
	webmcp.ReportProgress(t.Context(), 1, 2, "")
	assert.Empty(t, collectProgress(t, func(ctx context.Context) {
		webmcp.ReportProgress(ctx, math.NaN(), 1, "")
		webmcp.ReportProgress(ctx, 1, math.Inf(1), "")
	}))
}
