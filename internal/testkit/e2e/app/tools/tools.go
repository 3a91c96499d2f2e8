// Package tools holds the test app's tools, so that tests can make its tools.json.
package tools

import (
	"context"
	"encoding/json"

	"github.com/webmcpgo/webmcp-go/webmcp"
)

type input struct {
	Text string `json:"text,omitempty" jsonschema_description:"Any text, even </script> or é 世界."`
}

// A Question is what the tool "ask" puts to the person.
type Question struct {
	Title   string `json:"title,omitempty"`
	Message string `json:"message,omitempty"`
	Approve string `json:"approve,omitempty"`
}

// Confirm asks the question.
func (q Question) Confirm(ctx context.Context) error {
	return webmcp.Confirm(ctx, webmcp.Prompt{Title: q.Title, Message: q.Message, Approve: q.Approve})
}

// All returns the tools. Each call is reported to record; "quit" calls exit.
func All(prefix string, record, exit func(string)) []webmcp.Tool {
	tool := func(name string, run func(ctx context.Context, text string) error) webmcp.Tool {
		handler := webmcp.Func(func(ctx context.Context, in input) (string, error) {
			record(name + " " + in.Text)
			return prefix + in.Text, run(ctx, in.Text)
		})
		return webmcp.Tool{Name: prefix + name, Description: "The test tool " + name + ".", Handler: handler}
	}
	wait := func(ctx context.Context, _ string) error {
		<-ctx.Done()
		return ctx.Err()
	}
	ask := func(ctx context.Context, q Question) (string, error) {
		record("ask " + q.Title)
		return q.Title, q.Confirm(ctx)
	}
	return []webmcp.Tool{
		tool("echo", func(context.Context, string) error { return nil }),
		tool("wait", wait),
		tool("quit", func(ctx context.Context, how string) error {
			exit(how)
			return wait(ctx, how)
		}),
		{Name: prefix + "ask", Description: "Asks the person.", Handler: webmcp.Func(ask)},
	}
}

// A NavigateInput is the input of [Go].
type NavigateInput struct {
	To   string `json:"to"`
	Fail bool   `json:"fail,omitempty"`
}

// Go navigates, in a page or on a server.
func Go(ctx context.Context, input NavigateInput) (string, error) {
	if err := webmcp.Navigate(ctx, input.To); err != nil {
		return "", err
	}
	if input.Fail {
		return "", &webmcp.Error{Code: "changed_my_mind", Message: "No."}
	}
	return "going", nil
}

// AskInMiddleware is like the tool "ask", but its middleware does the asking.
func AskInMiddleware(record func(string)) webmcp.Tool {
	confirm := func(ctx context.Context, req webmcp.Request, next webmcp.Next) (json.RawMessage, error) {
		if req.Refusal != nil {
			return next(ctx, req)
		}
		var q Question
		if err := json.Unmarshal(req.Arguments, &q); err != nil {
			return nil, err
		}
		record("ask " + q.Title)
		if err := q.Confirm(ctx); err != nil {
			return nil, err
		}
		return next(ctx, req)
	}
	handler := webmcp.Func(func(_ context.Context, q Question) (string, error) { return q.Title, nil })
	return webmcp.Tool{Name: "ask", Description: "Asks the person.", Handler: handler, Middleware: []webmcp.Middleware{confirm}}
}
