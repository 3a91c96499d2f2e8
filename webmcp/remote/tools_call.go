package remote

import (
	"context"
	"encoding/json/jsontext"
	"errors"
	"slices"

	"github.com/webmcpgo/webmcp-go/internal/browser/host"
	"github.com/webmcpgo/webmcp-go/internal/call/caller"
	"github.com/webmcpgo/webmcp-go/internal/call/callid"
	"github.com/webmcpgo/webmcp-go/internal/call/envelope"
	"github.com/webmcpgo/webmcp-go/internal/feature"
	"github.com/webmcpgo/webmcp-go/internal/json/attachment"
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/webmcp"
	"github.com/webmcpgo/webmcp-go/webmcp/fetch"
)

// A clientCall is one call of a server's tool. The dialog, navigation and duplicate
// detection are those of package webmcp, so it only implements the protocol. It cannot
// use the server's script, since webmcptest.Visit runs it without a browser.
type clientCall struct {
	*client
	tool, definition string
	isReadOnly       bool
	id               string
	arguments        jsontext.Value
}

// run has a value receiver, so that each call has its own id and arguments.
func (c clientCall) run(ctx context.Context, arguments jsontext.Value) (jsontext.Value, error) {
	_ = host.InstallPageScript() // it fires webmcp:result; Confirm and Navigate report its absence
	c.id = callid.New()
	c.arguments = arguments
	reply, err := c.runApprovalRounds(ctx)
	if err != nil {
		return nil, err
	}
	if reply.Get(relistMember).True() && c.onListChange != nil {
		c.onListChange()
	}
	result := reply.Get(resultMember).JSON()
	if reply.Get(resultMember).Get("isError").True() {
		return nil, envelope.ReadResult(string(result)).Failure()
	}
	if files := caller.From(ctx).Files; feature.Files && files != nil {
		files.SetOutputs(readFiles(reply))
	}
	if url := reply.Get(navigateMember); url.Exists() {
		return result, webmcp.Navigate(ctx, url.Content())
	}
	return result, nil
}

// readFiles returns the files whose descriptors are in the reply's result.
func readFiles(reply jsontree.Node) (files []attachment.File) {
	if feature.Probing {
		feature.Mention[webmcp.File]() // the server's tools may use files even if the program's own do not
	}
	for entry := reply.Get(filesMember).First(); entry.Exists(); entry = entry.Next() {
		if file, err := attachment.ParseDataURL(entry.Get("url").Content()); err == nil {
			files = append(files, file)
		}
	}
	return files
}

// runApprovalRounds sends the call, and again with the answer to each prompt, until a reply has no prompt.
func (c *clientCall) runApprovalRounds(ctx context.Context) (jsontree.Node, error) {
	options := slices.Concat(c.options, []fetch.Option{
		fetch.Query(toolParameter, c.tool),
		fetch.Query(idParameter, c.id),
		fetch.Query(definitionParameter, c.definition),
		fetch.Query(epochParameter, *c.epoch.Load()),
	})
	reply, err := c.postWithRetries(ctx, options)
	for err == nil && reply.Get(confirmMember).Exists() {
		prompt := reply.Get(confirmMember)
		earlierMayHaveRun := reply.Get(resultMember).Get("outcome").Content() == string(envelope.Unknown)
		confirmErr := webmcp.Confirm(ctx, webmcp.Prompt{
			Title:   prompt.Get("title").Content(),
			Message: prompt.Get("message").Content(),
			Approve: prompt.Get("approve").Content(),
			Decline: prompt.Get("decline").Content(),
		})
		answer, isAnswer := toAnswer(confirmErr)
		if !isAnswer {
			return reply, confirmErr
		}
		// The server's handler decides what a decline means.
		reply, err = c.postWithRetries(ctx, slices.Concat(options, []fetch.Option{
			fetch.Query(stateParameter, prompt.Get("state").Content()),
			fetch.Query(answerParameter, answerWords[answer]),
		}))
		if err != nil && confirmErr != nil && ctx.Err() == nil {
			// The decline stands even if the server is unreachable.
			return reply, envelope.NewFailure(webmcp.CodeDeclined, confirmErr.Error(), envelope.OutcomeOf(earlierMayHaveRun))
		}
	}
	return reply, err
}

// toAnswer converts the result of webmcp.Confirm. It reports false for an error that is no answer, such as a cancellation.
func toAnswer(confirmErr error) (answer caller.Answer, isAnswer bool) {
	if confirmErr == nil {
		return caller.Approved, true
	}
	if errors.Is(confirmErr, caller.ErrUnanswered) {
		return caller.Unanswered, true
	}
	failure, ok := errors.AsType[*webmcp.Error](confirmErr)
	return caller.Declined, ok && failure.Code == webmcp.CodeDeclined
}
