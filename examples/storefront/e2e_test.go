//go:build e2e && !js

package main_test

import (
	"encoding/json"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/cli/browser"
	"github.com/webmcpgo/webmcp-go/internal/testkit/devtools"
	"github.com/webmcpgo/webmcp-go/internal/testkit/e2e"
	"github.com/webmcpgo/webmcp-go/internal/testkit/hosttest"
	"github.com/webmcpgo/webmcp-go/wasm_exec"
)

func TestMain(m *testing.M) { e2e.Main(m) }

func serveShop(t *testing.T) string {
	return e2e.Serve(t, wasm_exec.Handler{FS: e2e.Files(e2e.Build(t, "."))})
}

// A shopper is an agent outside the page, which lists the tools between calls.
type shopper struct {
	*e2e.Page
	t           *testing.T
	agent       *devtools.Agent
	toolList    string // as of the last call
	listChanges int
}

// newBlankShopper returns a shopper whose tab is still blank.
func newBlankShopper(t *testing.T) *shopper {
	s := &shopper{Page: e2e.NewPage(t), t: t}
	var err error
	s.agent, err = devtools.NewAgent(s.Tab)
	require.NoError(t, err)
	s.Do(desktop)
	return s
}

func newShopper(t *testing.T) *shopper { return newBlankShopper(t).openShop(serveShop(t)) }

func (s *shopper) openShop(url string) *shopper {
	s.Open(url)
	waitForText(s.Page, "#panel summary", " tools")
	s.Until(`!document.querySelector("#panel summary").textContent.includes(" 0 tools")`)
	return s
}

var (
	desktop = chromedp.EmulateViewport(1280, 800)
	phone   = chromedp.EmulateViewport(375, 740, chromedp.EmulateMobile, chromedp.EmulateTouch)
)

func (s *shopper) toolNames() (names []string) {
	for _, tool := range s.agent.Tools() {
		names = append(names, tool.Name)
	}
	return names
}

func (s *shopper) startCall(name, arguments string) *devtools.Invocation {
	s.t.Helper()
	var list []any
	for _, tool := range s.agent.Tools() {
		list = append(list, tool.Name, tool.Description, tool.InputSchema)
	}
	encoded, _ := json.Marshal(list)
	if string(encoded) != s.toolList {
		s.toolList, s.listChanges = string(encoded), s.listChanges+1
	}
	invocation, err := s.agent.Start(name, arguments)
	require.NoError(s.t, err)
	return invocation
}

func (s *shopper) waitForResult(invocation *devtools.Invocation) string {
	s.t.Helper()
	result, err := invocation.Result()
	require.NoError(s.t, err)
	return string(result)
}

func (s *shopper) call(name, arguments string) string {
	s.t.Helper()
	return s.waitForResult(s.startCall(name, arguments))
}

func (s *shopper) failureCode(result string) string {
	s.t.Helper()
	code, _ := e2e.Failure(s.t, result)
	return code
}

func getText(p *e2e.Page, selector string) string {
	return p.JS(`document.querySelector(%s)?.textContent`, selector)
}

func waitForText(p *e2e.Page, selector, expected string) {
	p.Until(`document.querySelector(%s)?.textContent.includes(%s)`, selector, expected)
}

const (
	twoMugs    = `{"lines":[{"variant_id":"everyday-mug-moss","quantity":2}]}`
	threeLines = `{"lines":[{"variant_id":"everyday-mug-moss","quantity":1},
		{"variant_id":"camp-mug-sky","quantity":1},{"variant_id":"espresso-cup-ink","quantity":1}]}`
	expectedTotal = `{"expected_total":5400}`
)

func (s *shopper) fillCheckout() *shopper {
	s.call("update_cart", twoMugs)
	s.call("proceed_to_checkout", `{}`)
	s.call("update_checkout", `{"name":"Test Buyer","email":"buyer@example.com",
		"street":"1 Test Street","city":"Portland","postal_code":"97201","country":"US"}`)
	s.call("select_payment_method", `{"method":"wallet"}`)
	require.Contains(s.t, s.call("fill_payment_form", `{"wallet_email":"buyer@example.com"}`), `"ready"`)
	return s
}

func (s *shopper) startPayment() *devtools.Invocation {
	invocation := s.startCall("complete_checkout", expectedTotal)
	s.Until(`document.querySelector("dialog[open]")`)
	return invocation
}

func (s *shopper) orderCount() string {
	return s.JS(`JSON.parse(localStorage.storefront).Orders?.length ?? 0`)
}

// cartVariantIDs returns the saved variants, once the user's last action has taken effect.
func (s *shopper) cartVariantIDs() string {
	s.call("get_cart", `{}`)
	return s.JS(`JSON.parse(localStorage.storefront).Cart.map((item) => item.variant_id).join(" ")`)
}

func (s *shopper) openCart(lines string) *shopper {
	s.call("update_cart", lines)
	s.Click(".cart-link")
	waitForText(s.Page, "h1", "Your cart")
	return s
}

func (s *shopper) focusedName() string {
	return s.JS(`document.activeElement.ariaLabel ?? document.activeElement.id`)
}

// retype replaces a field's text by keys, and stays in the field.
func (s *shopper) retype(selector, text string) {
	s.Do(chromedp.Focus(selector, chromedp.ByQuery))
	s.Do(chromedp.KeyEvent("a", chromedp.KeyModifiers(input.ModifierCtrl)), chromedp.KeyEvent("\b"+text))
}

type point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// findCenter scrolls an element into view, and returns its center.
func (s *shopper) findCenter(selector string) (at point) {
	s.JS(`document.querySelector(%s).scrollIntoView({block: "nearest"})`, selector)
	const center = `((box) => ({x: box.x + box.width / 2, y: box.y + box.height / 2}))(document.querySelector(%s).getBoundingClientRect())`
	require.NoError(s.t, s.Eval(&at, center, selector))
	return at
}

// dispatchInput sends trusted input with a time stamp, so that intervals hold on a
// loaded machine. chromedp's own commands round the stamp to a second.
func (s *shopper) dispatchInput(command string, when time.Time, event map[string]any) {
	event["timestamp"] = float64(when.UnixMilli()) / 1000
	require.NoError(s.t, cdp.Execute(s.Commands(), command, event, nil))
}

// clickAt makes the nth click of a series.
func (s *shopper) clickAt(at point, nth int64, when time.Time) {
	for _, kind := range []input.MouseType{input.MousePressed, input.MouseReleased} {
		event := map[string]any{"type": kind, "x": at.X, "y": at.Y, "button": "left", "clickCount": nth}
		s.dispatchInput(input.CommandDispatchMouseEvent, when, event)
	}
}

func (s *shopper) tapAt(at point, when time.Time) {
	s.dispatchInput(input.CommandDispatchTouchEvent, when, map[string]any{"type": input.TouchStart, "touchPoints": []point{at}})
	s.dispatchInput(input.CommandDispatchTouchEvent, when, map[string]any{"type": input.TouchEnd, "touchPoints": []point{}})
}

// freezeClock stops performance.now at a time after every delay that has started, and returns that time.
func (s *shopper) freezeClock() time.Time {
	when := afterReviewDelay()
	s.JS(`void (performance.now = () => %s - performance.timeOrigin)`, when.UnixMilli())
	return when
}

// afterReviewDelay returns a time stamp at which Pay accepts a click.
func afterReviewDelay() time.Time { return time.Now().Add(5 * time.Second) }

func (s *shopper) clickPay() { s.clickAt(s.findCenter("[name=pay]"), 1, afterReviewDelay()) }

// An otherTab is a second window on the same shop, with the same storage.
type otherTab struct {
	*browser.Tab
	t *testing.T
}

func (s *shopper) openOtherTab() otherTab {
	info, err := target.GetTargetInfo().Do(s.Commands())
	require.NoError(s.t, err)
	chrome := cdp.WithExecutor(s, chromedp.FromContext(s).Browser)
	id, err := target.CreateTarget("about:blank").WithBrowserContextID(info.BrowserContextID).WithNewWindow(true).Do(chrome)
	require.NoError(s.t, err)
	ctx, closeTab := chromedp.NewContext(s, chromedp.WithTargetID(id))
	s.t.Cleanup(closeTab)
	tab := &browser.Tab{Context: ctx, Close: closeTab}
	require.NoError(s.t, chromedp.Run(tab))
	require.NoError(s.t, tab.Inject(hosttest.Helpers))
	require.NoError(s.t, chromedp.Run(tab, chromedp.Navigate(s.JS(`location.origin`))))
	require.NoError(s.t, tab.Eval(nil, `until(() => document.querySelector("#panel summary")?.textContent.includes("10 tools"))`))
	return otherTab{tab, s.t}
}

func (o otherTab) call(name, arguments string) {
	o.t.Helper()
	var result string
	require.NoError(o.t, o.Eval(&result, `run(%s, %s).then(JSON.stringify)`, name, arguments))
	require.NotContains(o.t, result, "isError")
}

// isUncovered reports whether the center of an element is on screen, with nothing over it.
func (s *shopper) isUncovered(selector string) bool {
	return s.JS(`((element, box = element.getBoundingClientRect()) =>
		element.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2)))(document.querySelector(%s))`,
		selector) == "true"
}
