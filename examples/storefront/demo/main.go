//go:build !js

// Demo shops from search to receipt in headless Chrome, as an agent outside the
// page, and prints each call. Run it from the repository's root.
package main

import (
	"cmp"
	"context"
	"fmt"
	"log"
	"os"
	"os/signal"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/webmcpgo/webmcp-go/internal/call/envelope"
	"github.com/webmcpgo/webmcp-go/internal/cli/browser"
	"github.com/webmcpgo/webmcp-go/internal/cli/build"
	"github.com/webmcpgo/webmcp-go/internal/cli/devserver"
	"github.com/webmcpgo/webmcp-go/internal/testkit/devtools"
)

var steps = []struct{ tool, arguments, expectedCode string }{
	{"search_catalog", `{"query":"mug","limit":"3"}`, ""},
	{"update_cart", `{"lines":[{"variant_id":"everyday-mug-slate","quantity":2}]}`, "sold_out"},
	{"update_cart", `{"lines":[{"variant_id":"everyday-mug-moss","quantity":2}]}`, ""},
	{"proceed_to_checkout", `{}`, ""},
	{"update_checkout", `{"name":"Test Buyer","email":"buyer@example.com",` +
		`"street":"1 Test Street","city":"Portland","region":"Oregon","postal_code":"97201","country":"us"}`, ""},
	{"select_payment_method", `{"method":"wallet"}`, ""},
	{"fill_payment_form", `{"wallet_email":"buyer@example.com"}`, ""},
	{"get_order_summary", `{}`, ""},
	{"complete_checkout", `{"expected_total":5400}`, ""},
}

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	fmt.Println("Building the storefront...")
	pkg, err := build.Locate(ctx, "examples/storefront")
	if err != nil {
		return err
	}
	server, err := devserver.Start(ctx, pkg, devserver.Options{})
	if err != nil {
		return err
	}
	defer server.Close()
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	tab, err := devtools.Launch(ctx, browser.Options{})
	if err != nil {
		return err
	}
	defer tab.Close()
	agent, err := devtools.NewAgent(tab)
	if err == nil {
		err = chromedp.Run(tab, chromedp.Navigate(server.URL))
	}
	for _, step := range steps {
		if err == nil {
			err = callTool(tab, agent, step.tool, step.arguments, step.expectedCode)
		}
	}
	return err
}

func callTool(tab *browser.Tab, agent *devtools.Agent, tool, arguments, expectedCode string) error {
	fmt.Printf("\n> %s %s\n", tool, arguments)
	invocation, err := agent.Start(tool, arguments)
	if err == nil && tool == "complete_checkout" {
		fmt.Println("  (the page asks the buyer, and the demo clicks Pay for them)")
		err = tab.Approve()
	}
	if err != nil {
		return err
	}
	result, err := invocation.Result()
	if err != nil {
		return err
	}
	fmt.Printf("< %s\n", result)
	code := cmp.Or(envelope.ReadResult(string(result)).Failure(), &envelope.Failure{}).Code
	if code != expectedCode {
		return fmt.Errorf("%s ended with the code %q, not %q", tool, code, expectedCode)
	}
	return nil
}
