package openapi

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"mime/multipart"
	"net/http"
	"net/url"
	"path"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/internal/server"
	"github.com/webmcpgo/webmcp-go/webmcp"
)

// newRequest builds the API request for validated arguments. An error is a message for the agent.
func (e *endpoint) newRequest(ctx context.Context, arguments *jsontree.Value) (*http.Request, error) {
	escapedPath, err := e.buildPath(arguments)
	if err != nil {
		return nil, err
	}
	query, err := e.buildQuery(arguments)
	if err != nil {
		return nil, err
	}
	body, contentType, err := e.buildBody(arguments)
	if err != nil {
		return nil, err
	}
	target := strings.TrimSuffix(escapedPath+"?"+query.Encode(), "?")
	r, err := http.NewRequestWithContext(routerlessContext{ctx}, e.method, target, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	r.RequestURI, r.Host, r.Header = target, "localhost", e.input.fixedHeader.Clone()
	if visitor := server.RequestFrom(ctx); visitor != nil {
		r.Host, r.RemoteAddr, r.TLS = visitor.Host, visitor.RemoteAddr, visitor.TLS
		for name, values := range visitor.Header {
			if !transportHeader.MatchString(name) {
				r.Header[name] = slices.Clone(values)
			}
		}
	}
	r.Header.Set("Accept", e.output.accept)
	if contentType != "" {
		r.Header.Set("Content-Type", contentType)
		r.Header.Set("Content-Length", strconv.Itoa(len(body)))
	}
	if e.isWrite() {
		r.Header.Set("Idempotency-Key", webmcp.CallID(ctx))
	}
	return r, nil
}

// transportHeader matches the headers that describe the tool call's own request, and not the visitor.
var transportHeader = regexp.MustCompile(`(?i)^((Content|If|Mcp|Webmcp)-.*|Accept-Encoding|Connection|Expect|Idempotency-Key|` +
	`Keep-Alive|Range|TE|Trailer|Transfer-Encoding|Upgrade|X-(HTTP-)?Method(-Override)?)$`)

// A routerlessContext hides the routing state that chi keeps in the visitor's context.
// A chi router that found that state would route by the visitor's method and path.
type routerlessContext struct{ context.Context }

func (c routerlessContext) Value(key any) any {
	value := c.Context.Value(key)
	t := reflect.TypeOf(value)
	if t != nil && t.Kind() == reflect.Pointer && t.Elem().Name() == "Context" && chiImportPath.MatchString(t.Elem().PkgPath()) {
		return nil
	}
	return value
}

var chiImportPath = regexp.MustCompile(`^github\.com/go-chi/chi(/v\d+)?$`)

// unsafeSegment matches a path segment that some router or proxy would split or resolve:
// one with a slash or a backslash, or a dot segment, under any number of percent-encodings.
var unsafeSegment = regexp.MustCompile(`(?i)[/\\]|%(25)*(2f|5c)|^(\.|%(25)*2e){1,2}(;|$)`)

// buildPath returns the escaped path. Escaping is not enough to keep a value in its segment, since many routers
// match the decoded path. So buildPath rejects each value that could select another route.
func (e *endpoint) buildPath(arguments *jsontree.Value) (string, error) {
	var err error
	var properties []string
	segments := strings.Split(e.template, "/")
	for i, template := range segments {
		segments[i] = templateVariable.ReplaceAllStringFunc(template, func(variable string) string {
			name := strings.Trim(variable, "{}")
			property := e.input.findProperty(inPath, name)
			properties = append(properties, property)
			text, problem := e.input.fields[property].style.formatPathValue(name, arguments.Get(property))
			if problem == nil && unsafeSegment.MatchString(text) {
				problem = errors.New(`must be one path segment: not "." or "..", and with no slash, escaped or not`)
			}
			if problem != nil {
				err = errors.Join(err, fmt.Errorf("%s: %w", property, problem))
			}
			return text
		})
	}
	if err != nil {
		return "", err
	}
	decoded := strings.Join(segments, "/")
	if properties != nil && slices.ContainsFunc(e.doc.operations, func(other *operation) bool { return e.isShadowedBy(other, decoded) }) {
		return "", fmt.Errorf("%s: this value selects another route of the API; send a different one", strings.Join(properties, ", "))
	}
	return (&url.URL{Path: decoded}).EscapedPath(), nil
}

// isShadowedBy reports whether a router could prefer other for requestPath, as it prefers /orders/export to /orders/{id}.
func (op *operation) isShadowedBy(other *operation, requestPath string) bool {
	if other.method != op.method {
		return false
	}
	matchesRequest, _ := path.Match(other.glob, requestPath)
	if !matchesRequest {
		return false
	}
	isMoreGeneral, _ := path.Match(other.glob, templateVariable.ReplaceAllString(op.template, "\x00"))
	return !isMoreGeneral
}

func (e *endpoint) buildQuery(arguments *jsontree.Value) (url.Values, error) {
	withoutFragment, _, _ := strings.Cut(e.path, "#")
	_, fixedQuery, _ := strings.Cut(withoutFragment, "?")
	query, _ := url.ParseQuery(fixedQuery) // a few documents put a constant query in the path
	for i := range arguments.Items {
		argument := &arguments.Items[i]
		f := e.input.fields[argument.Key]
		if f.location != inQuery {
			continue
		}
		values := url.Values{}
		if err := f.style.addTo(values, f.name, argument); err != nil {
			return nil, fmt.Errorf("%s: %w", argument.Key, err)
		}
		for key := range values {
			if key != f.name && (query.Has(key) || e.input.findProperty(inQuery, key) != "") {
				return nil, fmt.Errorf("%s: the key %q is another parameter of the request; remove it", argument.Key, key)
			}
		}
		maps.Copy(query, values)
	}
	return query, nil
}

// buildBody returns no content type for a request without a body.
func (e *endpoint) buildBody(arguments *jsontree.Value) (body []byte, contentType string, err error) {
	value, isPresent := jsontree.Obj(), e.input.bodyRequired
	for _, argument := range arguments.Items {
		switch f, isDeclared := e.input.fields[argument.Key]; {
		case !isDeclared && e.input.findProperty(inBody, argument.Key) != "":
			return nil, "", fmt.Errorf("%s: unknown key", argument.Key)
		case f.location == inBody && f.name == "":
			value, isPresent = argument, true
		case f.location == inBody || !isDeclared: // the body's additionalProperties allows an undeclared key
			value.Items, isPresent = append(value.Items, argument.As(cmp.Or(f.name, argument.Key))), true
		}
	}
	media := e.input.bodyMedia
	if media == nil || !isPresent {
		return nil, "", nil
	}
	e.doc.filter(request, &value, media.Get("schema"))
	switch mediaType := stripParameters(media.Key); {
	case mediaType == formMediaType || mediaType == multipartMediaType:
		return e.encodeForm(&value, mediaType)
	case mediaType == "" || strings.Contains(mediaType, "*"):
		return value.JSON(), jsonMediaType, nil
	case anyJSONType.MatchString(mediaType):
		return value.JSON(), media.Key, nil
	}
	return []byte(value.Text), media.Key, nil
}

func (e *endpoint) encodeForm(form *jsontree.Value, mediaType string) (body []byte, contentType string, err error) {
	values := url.Values{}
	for i := range form.Items {
		member := &form.Items[i]
		encoding := e.input.bodyMedia.Get("encoding").Get(member.Key)
		s := parseStyle(encoding, e.doc.isSwagger)
		if member.Kind == jsontree.Object && s.name == "" && encoding.Get("explode") == nil {
			s.name = "json" // the default content type of an object
		}
		if err := s.addTo(values, member.Key, member); err != nil {
			return nil, "", fmt.Errorf("%s: %w", member.Key, err)
		}
	}
	if mediaType == formMediaType {
		return []byte(values.Encode()), mediaType, nil
	}
	var buffer bytes.Buffer
	writer := multipart.NewWriter(&buffer)
	for _, name := range slices.Sorted(maps.Keys(values)) {
		for _, text := range values[name] {
			err = cmp.Or(err, writer.WriteField(name, text))
		}
	}
	err = cmp.Or(err, writer.Close())
	return buffer.Bytes(), writer.FormDataContentType(), err
}
