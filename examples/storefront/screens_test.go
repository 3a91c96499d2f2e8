//go:build e2e && !js

package main_test

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var screenshots = flag.String("screenshots", "", "a `directory` in which to save screenshots of the shop")

func (s *shopper) saveScreenshot(name string) {
	if *screenshots == "" {
		return
	}
	_, screen, _ := strings.Cut(s.t.Name(), "/")
	for _, scheme := range []string{"dark", "light"} {
		var png []byte
		s.Do(emulation.SetEmulatedMedia().WithFeatures([]*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}))
		s.Do(emulation.SetScrollbarsHidden(true))
		s.JS(`task(200)`) // the illustrations load with no event
		s.Do(chromedp.CaptureScreenshot(&png))
		require.NoError(s.t, os.WriteFile(filepath.Join(*screenshots, name+"-"+screen+"-"+scheme+".png"), png, 0o666))
	}
}

// The screenshot named panel-desktop-light is the README's.
func TestNoScreenOverflows(t *testing.T) {
	t.Parallel()
	for name, screen := range map[string]chromedp.Action{"desktop": desktop, "phone": phone} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newBlankShopper(t)
			s.Do(screen)
			s.openShop(serveShop(t))
			width := s.JS(`document.documentElement.clientWidth`)
			check := func(name string) {
				assert.Equal(t, "true", s.JS(`document.documentElement.scrollWidth <= Math.max(%s, document.documentElement.clientWidth)`, width), name)
				s.saveScreenshot(name)
			}
			open := func(fragment, heading, name string) {
				s.JS(`location.hash = %s`, fragment)
				waitForText(s.Page, "h1", heading)
				check(name)
			}
			check("home")
			s.call("search_catalog", `{"query":"mug"}`)
			s.call("update_cart", threeLines)
			s.Click("#panel summary")
			check("panel")
			open("#/cart", "Your cart", "panel-cart")
			s.Click("#panel summary")
			check("cart")
			open("#/browse/garden", "Garden", "collection")
			open("#/search/tea%20pot", "Results", "search")
			open("#/product/steel-bottle", "Steel Bottle", "product")
			open("#/policies", "Policies", "policies")
			open("#/browse/attic", "could not find", "not-found")
			open("#/checkout", "Checkout", "checkout")
			s.clickPay()
			waitForText(s.Page, ".problem", "Enter a name.")
			check("rejected")

			s.call("navigate_to_storefront", `{}`)
			s.fillCheckout().call("update_checkout", `{"discount_codes":["WELCOME10"]}`)
			s.findCenter("[name=pay]")
			check("ready")
			payment := s.startCall("complete_checkout", `{"expected_total":7020}`)
			s.Until(`document.querySelector("dialog[open]")`)
			check("dialog")
			require.NoError(t, s.Approve())
			s.waitForResult(payment)
			check("receipt")
			open("#/orders", "Your orders", "orders")
			open("#/cart", "empty", "empty-cart")
		})
	}
}
