package tools

import (
	"context"

	"github.com/webmcpgo/webmcp-go/webmcp"
)

// NewScenarios returns the tools that the page script's tests run on every kind of provider.
func NewScenarios() []webmcp.Tool {
	rendezvous, release := make(chan struct{}), make(chan struct{})
	navigateTogether := func(ctx context.Context, input NavigateInput) (string, error) {
		select {
		case rendezvous <- struct{}{}:
		case <-rendezvous:
		}
		return Go(ctx, input)
	}
	askThenWait := func(ctx context.Context, q Question) (string, error) {
		if err := q.Confirm(ctx); err != nil {
			return "", err
		}
		select {
		case <-release:
			return q.Title, nil
		case <-ctx.Done():
			return "", ctx.Err()
		}
	}
	releaseCalls := func(context.Context, struct{}) (bool, error) {
		close(release)
		return true, nil
	}
	fail := webmcp.Func(func(context.Context, struct{}) (bool, error) {
		return false, &webmcp.Error{Code: "sold_out", Message: "None left at £5."}
	})
	return []webmcp.Tool{
		{Name: "go_together", Description: "Navigates once two calls run.", Handler: webmcp.Func(navigateTogether)},
		{
			Name: "ask", Description: "Asks, then waits for release.", Handler: webmcp.Func(askThenWait),
			Annotations: webmcp.Annotations{ReadOnlyHint: true, ConsequentialHint: true, UntrustedContentHint: true},
		},
		{
			Name: "release", Description: "Lets ask return.", Handler: webmcp.Func(releaseCalls),
			Annotations: webmcp.Annotations{ModifiesHint: true, TrustedContentHint: true},
		},
		{
			Name: "fail", Title: "Fail", Description: "Fails.", Handler: fail,
			Annotations: webmcp.Annotations{ReadOnlyHint: true, Debugging: true},
			ExposedTo:   []string{"https://partner.example"}, ComposedUnder: []string{"*"},
		},
	}
}
