//go:build e2e && unix

package cluster_test

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/testkit/e2e"
	"github.com/webmcpgo/webmcp-go/internal/testkit/e2e/dialogsuite"
)

// The test goes on until both clients together have approved minApprovalCount purchases, and every event has happened.
const (
	minApprovalCount        = 1000
	minBrowserApprovalCount = 150
	mcpClientCount          = 4
)

// A report is what the agent was told of a purchase: "ok", an outcome, or "" if no result arrived.
type report struct{ key, outcome string }

// A workload makes purchases, and collects their reports.
type workload struct {
	url                                 string
	purchaseCount                       atomic.Int64
	approvalCount, browserApprovalCount atomic.Int64
	crashRequested                      [2]atomic.Bool // for the browser, and for MCP
	done                                atomic.Bool
	mu                                  sync.Mutex
	reports                             []report
}

func (w *workload) newPurchase(buyer string, crashRequested *atomic.Bool) purchase {
	p := purchase{Key: fmt.Sprint(buyer, "-", w.purchaseCount.Add(1)), Buyer: buyer, Crash: crashRequested.Swap(false)}
	if p.Crash {
		p.Key += "-crash"
	}
	return p
}

func (w *workload) record(t *testing.T, p purchase, resultJSON []byte) {
	var result struct{ Result, Code, Outcome string }
	assert.NoError(t, json.Unmarshal(resultJSON, &result))
	switch {
	case result.Result != "":
		assert.Equal(t, p.Key, result.Result, "a result belongs to its own call")
		result.Outcome = "ok"
	case result.Code != "":
		assert.NotEmpty(t, result.Outcome, "%s", resultJSON)
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.reports = append(w.reports, report{p.Key, result.Outcome})
}

func (w *workload) buyInChromium(t *testing.T) {
	// Each page lasts for a batch, since the harness limits the life of a tab.
	page := e2e.NewPage(t).Open(w.url + "/?user=ada")
	page.Until(`(await names()).length`)
	user := dialogsuite.At(t, page)
	for range 25 {
		if w.done.Load() {
			return
		}
		p := w.newPurchase("ada", &w.crashRequested[0])
		const start = `void (globalThis.settled = false, globalThis.result = until(async () => (await names()).length)
			.then(() => run("buy", JSON.stringify(%s))).finally(() => settled = true))`
		page.JS(start, p)
		if page.JS(`until(() => settled || $()).then(() => settled)`) == "false" {
			user.ClickOn("-approve", dialogsuite.Late, 1)
			w.approvalCount.Add(1)
			w.browserApprovalCount.Add(1)
		}
		w.record(t, p, []byte(page.JS(`result`)))
	}
}

type cookieTransport string

func (cookie cookieTransport) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.Header.Set("Cookie", string(cookie))
	return http.DefaultTransport.RoundTrip(r)
}

func (w *workload) buyOverMCP(t *testing.T, buyer string) {
	approve := func(context.Context, *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
		w.approvalCount.Add(1)
		return &mcp.ElicitResult{Action: "accept", Content: map[string]any{"approve": true}}, nil
	}
	client := mcp.NewClient(&mcp.Implementation{Name: "agent"}, &mcp.ClientOptions{ElicitationHandler: approve})
	for !w.done.Load() {
		httpClient := &http.Client{Transport: cookieTransport("user=" + buyer)}
		session, err := client.Connect(t.Context(), &mcp.StreamableClientTransport{Endpoint: w.url + "/mcp", HTTPClient: httpClient}, nil)
		if err != nil {
			continue
		}
		for err == nil && !w.done.Load() {
			// MCP is faster, and would otherwise finish before the browser has met each event.
			if w.approvalCount.Load() > (w.browserApprovalCount.Load()+1)*minApprovalCount/minBrowserApprovalCount {
				time.Sleep(5 * time.Millisecond)
				continue
			}
			p := w.newPurchase(buyer, &w.crashRequested[1])
			var result *mcp.CallToolResult
			resultJSON := []byte("{}")
			if result, err = session.CallTool(t.Context(), &mcp.CallToolParams{Name: "buy", Arguments: p}); err == nil {
				resultJSON, _ = json.Marshal(result.StructuredContent)
			}
			w.record(t, p, resultJSON)
		}
		session.Close()
	}
}

func TestEachApprovedPurchaseRunsAtMostOnce(t *testing.T) {
	t.Parallel()
	database := startPostgres(t)
	ledgerPath := filepath.Join(t.TempDir(), "ledger")
	c := &cluster{t: t, random: rand.New(rand.NewPCG(1, 2))}
	c.environment = []string{databaseVariable + "=" + database.URL, ledgerVariable + "=" + ledgerPath}
	c.transport.MaxIdleConnsPerHost = 16
	deployAll := func(version string) {
		for i := range c.instances {
			c.deploy(i, version)
		}
	}
	deployAll("v1")
	w := &workload{url: e2e.Serve(t, c)}
	readLedger := func() string {
		ledger, err := os.ReadFile(ledgerPath)
		assert.NoError(t, err)
		return string(ledger)
	}
	waitUntil := func(condition func() bool) {
		for deadline := time.Now().Add(3 * time.Minute); !condition() && !w.done.Load(); time.Sleep(5 * time.Millisecond) {
			if time.Now().After(deadline) {
				t.Error("the workload stalled")
				w.done.Store(true)
			}
		}
	}
	waitForApprovals := func(count int64) { waitUntil(func() bool { return w.approvalCount.Load() >= count }) }
	crashDuringCall := func(requested *atomic.Bool) {
		crashCount := strings.Count(readLedger(), "-crash")
		waitUntil(func() bool { // an injected fault may keep a purchase from running, so it is requested until one has
			crashed := strings.Count(readLedger(), "-crash") > crashCount
			requested.Store(!crashed)
			return crashed
		})
	}

	var group sync.WaitGroup
	defer group.Wait()
	defer w.done.Store(true)
	for i := range mcpClientCount {
		group.Go(func() { w.buyOverMCP(t, fmt.Sprint("agent", i)) })
	}
	group.Go(func() {
		defer w.done.Store(true)
		for i := range w.crashRequested {
			waitForApprovals(int64(150 * (i + 1)))
			crashDuringCall(&w.crashRequested[i])
			deployAll("v1")
		}
		waitForApprovals(450)
		assert.NoError(t, database.Restart())
		for i := range c.instances {
			waitForApprovals(int64(600 + 100*i))
			c.deploy(i, "v2")
		}
		waitForApprovals(minApprovalCount)
		waitUntil(func() bool { return w.browserApprovalCount.Load() >= minBrowserApprovalCount })
	})
	for !w.done.Load() && !t.Failed() {
		t.Run("Chromium", w.buyInChromium)
	}
	w.done.Store(true)
	group.Wait()

	runCounts := map[string]int{}
	for line := range strings.Lines(readLedger()) {
		fields := strings.Fields(line)
		runCounts[fields[0]]++
		assert.Equal(t, fields[1], fields[2], "purchase %s ran for another user", fields[0])
	}
	outcomeCounts := map[string]int{}
	for _, r := range w.reports {
		outcomeCounts[r.outcome]++
		switch runCount := runCounts[r.key]; r.outcome {
		case "ok":
			assert.Equal(t, 1, runCount, r)
		case "not_run":
			assert.Zero(t, runCount, r)
		default:
			assert.LessOrEqual(t, runCount, 1, r)
		}
	}
	t.Logf("%d approvals, %d in Chromium; %d runs; reports %v; %d dropped responses, %d proxy resends, %d changes of user",
		w.approvalCount.Load(), w.browserApprovalCount.Load(), len(runCounts), outcomeCounts,
		c.dropCount.Load(), c.resendCount.Load(), c.userSwitchCount.Load())
	require.GreaterOrEqual(t, w.approvalCount.Load(), int64(minApprovalCount))
	assert.Greater(t, outcomeCounts["ok"], minApprovalCount/2)
	assert.Positive(t, outcomeCounts["not_run"])
	assert.Positive(t, outcomeCounts["unknown"])
}
