// Package openapi turns the operations of an existing HTTP API into tools, from its OpenAPI document.
//
//	tools, err := openapi.Tools(document, apiHandler, "listOrders", "cancelOrder", "GET /products/{id}")
//	handler, err := remote.NewHandler(tools...)
//
// A call becomes a request to the API's own handler, with the visitor's credentials, so the API's
// authentication, validation and error messages apply. The package is for servers; do not import it in a page's module.
package openapi

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"strconv"
	"strings"

	"github.com/webmcpgo/webmcp-go/internal/call/handler"
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/internal/schema/schematree"
	"github.com/webmcpgo/webmcp-go/webmcp"
)

// Tools returns one tool for each named operation of an OpenAPI 3.0, OpenAPI 3.1 or Swagger 2.0
// document, in JSON or YAML. A name is an operationId, or a method and a path such as "GET /products/{id}".
//
// A tool's input has the operation's path and query parameters and the properties of its body.
// It never has a header or cookie parameter. GET and HEAD are read-only, and DELETE is consequential.
// The caller may change the tools' names, descriptions, hints and middleware.
//
// api serves each call in process. The request has the context, host and headers of the visitor's
// request, and its path starts with the path of the document's first server URL, or its basePath.
//
// The error has one entry for each name that is unknown, or whose operation cannot be a tool.
// Tools never follows a $ref to a file or a URL.
func Tools(document []byte, api http.Handler, operations ...string) ([]webmcp.Tool, error) {
	if api == nil {
		return nil, errors.New("openapi: the API's handler is nil")
	}
	if len(operations) == 0 {
		return nil, errors.New(`openapi: no operation is named; pass each operationId or "METHOD /path" that agents may call`)
	}
	doc, err := parseDocument(document)
	if err != nil {
		return nil, fmt.Errorf("openapi: %w", err)
	}
	var tools []webmcp.Tool
	var errs []error
	isSelected, isNameTaken := map[*operation]bool{}, map[string]bool{}
	for _, name := range operations {
		op, err := doc.findOperation(name)
		if isSelected[op] {
			continue
		}
		var tool webmcp.Tool
		if err == nil {
			tool, err = newTool(op, api)
		}
		if err != nil {
			errs = append(errs, fmt.Errorf("openapi: operation %q: %w", name, err))
			continue
		}
		for base, suffix := tool.Name, 2; isNameTaken[tool.Name]; suffix++ { // as for /jobs and /jobs/
			tool.Name = base + "_" + strconv.Itoa(suffix)
		}
		isSelected[op], isNameTaken[tool.Name] = true, true
		tools = append(tools, tool)
	}
	if errs != nil {
		return nil, errors.Join(errs...)
	}
	return tools, nil
}

// An endpoint is the handler of one operation's tool.
type endpoint struct {
	*operation
	api    http.Handler
	input  *input
	output *output
}

func newTool(op *operation, api http.Handler) (_ webmcp.Tool, err error) {
	e := &endpoint{operation: op, api: api}
	if e.input, err = newInput(op); err != nil {
		return webmcp.Tool{}, err
	}
	if e.output, err = newOutput(op); err != nil {
		return webmcp.Tool{}, err
	}
	summary := strings.TrimSpace(op.Get("summary").Content())
	description := strings.TrimSpace(op.Get("description").Content())
	if !strings.HasPrefix(description, summary) {
		description = strings.TrimSpace(summary + "\n\n" + description)
	}
	tool := webmcp.Tool{
		Name:        deriveToolName(op),
		Title:       summary,
		Description: cmp.Or(description, op.route()),
		Annotations: webmcp.Annotations{
			ReadOnlyHint:      op.method == http.MethodGet || op.method == http.MethodHead,
			ConsequentialHint: op.method == http.MethodDelete,
		},
	}
	h := e.newHandler()
	handler.Put(&tool.Handler, h)
	return tool, h.Err
}

// newHandler returns a handler that publishes the defaults of the input schema, and leaves applying them
// to the API. If the handler applied them, a PATCH would overwrite each field that the agent omitted.
func (e *endpoint) newHandler() *handler.Handler {
	withoutDefaults := e.input.schema.Clone()
	schematree.Walk(&withoutDefaults, func(schema *jsontree.Value) { schema.Delete("default") })
	h := handler.Relayed(withoutDefaults.JSON(), e.output.schema, e.call)
	if schematree.Uses(&e.input.schema, "default") {
		h.InputSchema = handler.Relayed(e.input.schema.JSON(), nil, e.call).InputSchema
	}
	return h
}

var invalidNameCharacters = regexp.MustCompile(`[^A-Za-z0-9_.-]+`)

// deriveToolName returns the operationId, or else a name such as "get_products_by_id", in the characters that a tool name allows.
func deriveToolName(op *operation) string {
	const maxLength = 120 // of 128, which leaves space for a suffix
	fromRoute := strings.ToLower(op.method) + strings.ReplaceAll(op.path, "{", "by_")
	sanitize := func(name string) string { return strings.Trim(invalidNameCharacters.ReplaceAllString(name, "_"), "_") }
	name := cmp.Or(sanitize(op.Get("operationId").Content()), sanitize(fromRoute))
	return name[max(0, len(name)-maxLength):]
}
