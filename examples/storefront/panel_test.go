//go:build e2e && !js

package main_test

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
)

func TestTheAgentPanelCallsATool(t *testing.T) {
	t.Parallel()
	s := newShopper(t)
	waitForText(s.Page, "#panel summary", "10 tools")
	s.Click("#panel summary")
	assert.Contains(t, getText(s.Page, "#panel .hints"), "read-only")
	assert.Contains(t, getText(s.Page, "#panel pre"), "max_price")
	s.Click("#panel button")
	waitForText(s.Page, ".outcome", "everyday-mug")
	assert.Contains(t, getText(s.Page, ".calls"), `search_catalog {"query":"mug","sort":"featured","limit":5,"page":1}ok`, "with defaults")
}

func TestPanelResetsItsFormForEachTool(t *testing.T) {
	t.Parallel()
	s := newShopper(t)
	s.Click("#panel summary")
	choose := func(tool string) {
		s.JS(`document.querySelector("[name=tool]").blur()`) // which ends the last search of its options
		s.Do(chromedp.Focus("[name=tool]", chromedp.ByQuery), chromedp.KeyEvent(tool))
		s.Until(`document.querySelector("#panel form").dataset.key === %s`, tool)
	}
	assertFormIsReset := func() {
		t.Helper()
		assert.Equal(t, "{}", s.JS(`document.querySelector("[name=arguments]").value`))
		assert.Empty(t, getText(s.Page, ".outcome"))
	}
	choose("show_variant")
	s.retype("[name=arguments]", `{"variant_id":"zeppelin"}`)
	s.Click("#panel button")
	waitForText(s.Page, ".outcome", "not_found: There is no variant")
	assert.Contains(t, getText(s.Page, ".calls"), "not_found: ")

	choose("proceed_to_checkout")
	assertFormIsReset()
	s.call("update_cart", twoMugs)
	s.Click("#panel button")
	waitForText(s.Page, "#panel summary", "7 tools")
	waitForText(s.Page, ".calls li", "proceed_to_checkout {}ok")
	assertFormIsReset()
}

func TestThePanelCountsEveryCall(t *testing.T) {
	t.Parallel()
	s := newShopper(t)
	s.JS(`Promise.all(Array.from({length: 52}, () => run("get_cart")))`)
	assert.Contains(t, getText(s.Page, "#panel summary"), "52 calls")
}

func TestPanelDoesNotOverlapTheShop(t *testing.T) {
	t.Parallel()
	s := newShopper(t).openCart(threeLines)
	overlaps := `((a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom)(
		panel.firstChild.getBoundingClientRect(), shop.getBoundingClientRect())`
	for _, screen := range []chromedp.Action{desktop, chromedp.EmulateViewport(900, 700), phone} {
		s.Do(screen)
		for range 2 {
			s.Click("#panel summary")
			assert.Equal(t, "false", s.JS(overlaps), "at a width of %s", s.JS(`innerWidth`))
		}
	}
}
