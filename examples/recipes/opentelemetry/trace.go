// Package opentelemetry traces tool calls on a server. It is a module of its own,
// so that webmcp-go does not depend on OpenTelemetry.
package opentelemetry

import (
	"context"
	"encoding/json"
	"errors"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/trace"

	"github.com/webmcpgo/webmcp-go/webmcp"
)

// TraceCalls returns middleware that records a span for each round of a call, rejected calls included.
func TraceCalls(tracer trace.Tracer) webmcp.Middleware {
	return func(ctx context.Context, req webmcp.Request, next webmcp.Next) (json.RawMessage, error) {
		ctx, span := tracer.Start(ctx, "execute_tool "+req.Tool, trace.WithAttributes(
			attribute.String("gen_ai.tool.name", req.Tool),
			attribute.String("gen_ai.tool.call.id", webmcp.CallID(ctx)),
			attribute.Bool("webmcp.rejected", req.Refusal != nil),
		))
		defer span.End()
		result, err := next(ctx, req)
		failure, failed := errors.AsType[*webmcp.Error](err)
		switch {
		case failed && failure.Code == webmcp.CodePending:
			span.AddEvent("awaiting approval")
		case failed:
			span.SetAttributes(attribute.String("error.type", failure.Code), attribute.Bool("webmcp.may_have_run", failure.MayHaveRun))
			span.SetStatus(codes.Error, failure.Code)
		}
		return result, err
	}
}
