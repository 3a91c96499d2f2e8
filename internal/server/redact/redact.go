// Package redact keeps a server's errors on the server, unless their author
// wrote them for the agent.
package redact

import (
	"cmp"
	"context"
	"errors"
	"log/slog"

	"github.com/webmcpgo/webmcp-go/internal/call/caller"
	"github.com/webmcpgo/webmcp-go/internal/call/envelope"
	"github.com/webmcpgo/webmcp-go/webmcp"
)

// LogTo returns a Caller's Log function for logger, or for [slog.Default] if logger is nil.
func LogTo(logger *slog.Logger) func(context.Context, string, error) {
	return func(ctx context.Context, tool string, err error) {
		cmp.Or(logger, slog.Default()).ErrorContext(ctx, "webmcp: a tool failed", "tool", tool, "error", err)
	}
}

// Error returns the failure that may leave the server for a tool's error. A plain
// Go error may hold secrets, so it is logged, and only its outcome is kept.
func Error(ctx context.Context, tool string, err error) *envelope.Failure {
	failure, isFailure := errors.AsType[*envelope.Failure](err)
	coded, isCoded := errors.AsType[*webmcp.Error](err)
	if isFailure && (!isCoded || !coded.Private) {
		return failure
	}
	log := caller.From(ctx).Log
	if log == nil {
		log = LogTo(nil)
	}
	log(ctx, tool, err)
	return envelope.NewFailure(webmcp.CodeInternal, envelope.SiteFault, envelope.OutcomeOf(!isFailure || failure.Outcome != envelope.NotRun))
}
