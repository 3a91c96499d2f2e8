package remote

import (
	"context"
	"errors"
	"slices"
	"strconv"

	"github.com/webmcpgo/webmcp-go/internal/browser/transport"
	"github.com/webmcpgo/webmcp-go/internal/call/envelope"
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/webmcp"
	"github.com/webmcpgo/webmcp-go/webmcp/fetch"
)

// maxAttempts is how often a round is sent while instances reject its definition, as during a rolling deploy.
const maxAttempts = 8

func (c *clientCall) postWithRetries(ctx context.Context, options []fetch.Option) (jsontree.Node, error) {
	for attempt := 1; ; attempt++ {
		reply, err := c.post(ctx, options)
		if err != nil || !reply.Get(retryMember).True() || attempt == maxAttempts {
			return reply, err
		}
	}
}

// post sends one round of the call, and returns the Handler's reply.
func (c *clientCall) post(ctx context.Context, options []fetch.Option) (jsontree.Node, error) {
	response, err := fetch.Post[fetch.Response](withoutRedirects(ctx), c.path, c.arguments, options...)
	if failed, ok := errors.AsType[*fetch.Error](err); ok && failed.MayHaveRun {
		if ctx.Err() == nil {
			return jsontree.Node{}, envelope.NewFailure(webmcp.CodeUnavailable, "The server did not answer.", envelope.Unknown)
		}
		if !c.isReadOnly {
			go c.sendCancellation(context.WithoutCancel(ctx))
		}
	}
	if err != nil {
		return jsontree.Node{}, err
	}
	reply, err := jsontree.Read(string(response.Body), jsontree.DocumentDepth)
	if err == nil && reply.Get(toolMember).Content() == c.tool && reply.Get(resultMember).Exists() {
		return reply, nil
	}
	// The response is not from the Handler. It may be the response to the browser's own
	// resend of a request that ran, so it does not prove that a write was rejected.
	mayHaveRun := !c.isReadOnly || response.Status/100 == 2 || response.Status >= 500
	return jsontree.Node{}, envelope.NewFailure(webmcp.CodeUnavailable, describeResponse(response), envelope.OutcomeOf(mayHaveRun))
}

// sendCancellation cancels a write. The server treats a closed connection as a network fault, and lets the run finish.
func (c *clientCall) sendCancellation(ctx context.Context) {
	options := append(slices.Clone(c.options), fetch.Query(cancelParameter, c.id))
	_, _ = fetch.Post[fetch.Response](withoutRedirects(ctx), c.path, struct{}{}, options...)
}

// describeResponse tells the agent what to do about a response that is not the Handler's.
func describeResponse(response fetch.Response) string {
	prefix := "The server answered " + strconv.Itoa(response.Status)
	advice := transport.GetAdvice(response.Status, response.Header)
	switch {
	case requiresSignIn(response.Status):
		return "Ask the person to sign in, or to reload the page."
	case advice != "":
		return prefix + advice + "."
	case response.Status >= 500:
		return prefix + "; try again later."
	case response.Status == 400: // as some CSRF middleware responds to a stale token
		return prefix + "; the person may need to reload the page."
	case response.Status >= 400:
		return prefix + "."
	}
	return prefix + " with no result; the person may need to sign in."
}

func requiresSignIn(status int) bool {
	return status == transport.Redirect || status == 401 || status == 403
}

// withoutRedirects returns a context whose requests have the page's CSRF token, and follow
// no redirect. The Handler never redirects, so a redirect is to a sign-in page.
func withoutRedirects(ctx context.Context) context.Context {
	return transport.With(ctx, func(_ context.Context, req *transport.Request) (*transport.Response, error) {
		req.StopAtRedirect = true
		return sendWithToken(ctx, req)
	})
}

func sendWithToken(ctx context.Context, req *transport.Request) (*transport.Response, error) {
	header, token := getCSRFToken()
	if token != "" && req.Origin == "" {
		req.Header = slices.Insert(req.Header, 0, [2]string{header, token}) // so that an option's replaces it
	}
	return transport.Send(ctx, req)
}
