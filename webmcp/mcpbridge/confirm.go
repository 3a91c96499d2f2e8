//go:build !js

package mcpbridge

// This file turns an elicitation into Confirm, for Tools.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/webmcpgo/webmcp-go/internal/call/caller"
	"github.com/webmcpgo/webmcp-go/webmcp"
)

// answerInputRequest shows a yes-or-no elicitation to the user.
func answerInputRequest(ctx context.Context, request mcp.InputRequest) (*mcp.ElicitResult, error) {
	params, ok := request.(*mcp.ElicitParams)
	if !ok {
		return nil, newUnsupportedInputError("sampling or roots")
	}
	if params.Mode == "url" {
		return nil, newUnsupportedInputError(urlElicitation)
	}
	prompt, yes, ok := parseYesNoForm(params)
	if !ok {
		return nil, newUnsupportedInputError("an elicitation with a form to fill in")
	}
	err := webmcp.Confirm(ctx, prompt)
	if errors.Is(err, caller.ErrUnanswered) {
		return &mcp.ElicitResult{Action: "cancel"}, nil
	}
	if failure, ok := errors.AsType[*webmcp.Error](err); ok && failure.Code == webmcp.CodeDeclined {
		return &mcp.ElicitResult{Action: "decline"}, nil
	}
	if err != nil {
		return nil, err
	}
	return &mcp.ElicitResult{Action: "accept", Content: yes}, nil
}

const urlElicitation = "an elicitation that opens a URL"

func newUnsupportedInputError(inputKind string) error {
	return &webmcp.Error{
		Code:    webmcp.CodeUnavailable,
		Message: "The tool stopped to ask for " + inputKind + ", but only a yes-or-no elicitation can be answered here.",
	}
}

// A form is an elicitation's requested schema.
type form struct {
	Properties map[string]formField
}

type formField struct {
	Type, Title, Description string
	Enum                     []any
	EnumNames                []string
	OneOf, AnyOf             []titledOption
}

type titledOption struct {
	Const any
	Title string
}

// parseYesNoForm returns the prompt for an elicitation, and the content that says yes.
// It reports false unless the form is empty, or has one field that is a yes or a no.
func parseYesNoForm(params *mcp.ElicitParams) (prompt webmcp.Prompt, yes map[string]any, ok bool) {
	requested, ok := decodeAs[form](params.RequestedSchema)
	if params.RequestedSchema != nil && !ok || len(requested.Properties) > 1 {
		return prompt, nil, false
	}
	prompt = webmcp.Prompt{Message: params.Message}
	if given, ok := decodeAs[metaPrompt](params.Meta[promptKey]); ok {
		return webmcp.Prompt(given), map[string]any{approvalField: true}, true
	}
	yes = map[string]any{}
	for name, field := range requested.Properties {
		option := field.findYesOption()
		yes[name] = option.Const
		if option.Const == nil {
			return prompt, nil, false
		}
		// The field may ask something other than the message does, so it is shown too.
		prompt.Message = joinNonEmpty([]string{prompt.Message, field.Description}, "\n\n")
		if option.Title != "" {
			prompt.Message = joinNonEmpty([]string{prompt.Message, field.Title}, "\n\n")
		}
		prompt.Approve = cmp.Or(option.Title, field.Title, name)
	}
	return prompt, yes, true
}

// findYesOption returns the option that means yes. Its Const is nil unless the field is a
// boolean, or has two options whose values, or else whose titles, are "yes" and "no".
func (f formField) findYesOption() titledOption {
	if f.Type == "boolean" {
		return titledOption{Const: true}
	}
	options := slices.Concat(f.OneOf, f.AnyOf)
	for i, value := range f.Enum {
		options = append(options, titledOption{Const: value})
		if i < len(f.EnumNames) {
			options[len(options)-1].Title = f.EnumNames[i]
		}
	}
	getValue := func(o titledOption) string { return fmt.Sprint(o.Const) }
	getTitle := func(o titledOption) string { return o.Title }
	for _, getText := range []func(titledOption) string{getValue, getTitle} {
		byText := map[string]titledOption{}
		for _, option := range options {
			byText[strings.ToLower(getText(option))] = option
		}
		if len(options) == 2 && byText["yes"].Const != nil && byText["no"].Const != nil {
			return byText["yes"]
		}
	}
	return titledOption{}
}
